"""Each mishap really reaches the table, and each reading really looks."""

import pytest

from firmware_app.errors import UnusableInputError
from hal_sim.script.expect import ExpectationError
from tests.support import ANGEL_EYE, BANKER_NATURAL, BANKER_NATURAL_RESULT, bets, one_round, play, script


@pytest.mark.parametrize(
    ("table", "steps"),
    [
        ("baccarat", "line shoe drop 1; cards QC; expect task bets; cards 4S; expect task deal"),
        ("baccarat", "noise shoe 3c 43 61 72 64 3e; expect alarm misread"),
        ("baccarat", "disk-errors 1; close; expect task disk fault; wait 2; expect task deal"),
        ("baccarat", "disk-errors 1; disk ok; close; expect task deal"),
        ("baccarat", "auto-confirm off; power-cut-after 1 events; cards QC; power-back; expect task check-cards"),
        ("slot", "bill 20; cash-out; clock forward 2600000; ticket last; expect alarm ticket-refused"),
        ("slot", "fail-after 900 jam; bill 20; mend validator; expect stacker 1; expect balance 0.00"),
        ("slot", "unplug-after 100 printer; expect task bets; wait 1; expect task printer: lost"),
        ("slot", "bill 20; blackout-after 300 ms; cash-out; power-back; wait 3; expect paper 0; expect task hand pay"),
        (
            "slot",
            "bill 20; power-cut-after 600 ms; cash-out; power-back; wait 3; expect last-ticket 20; "
            "expect balance -20.00; found printed; expect balance 0.00",
        ),
    ],
)
def test_a_mishap_has_its_effect(table, steps):
    assert play(steps, table=table) == []


def test_a_sensor_that_is_stuck_covered_makes_a_bet_of_unknown_worth_where_no_reader_says_otherwise():
    steps = f"sensor 2 tie covered; {BANKER_NATURAL}"
    assert bets(one_round(f"set readers.chips.driver none; {steps}")) == {(2, "tie"): (None, None)}
    assert bets(one_round(steps)) == {}


def test_a_result_that_was_stored_as_the_power_failed_is_reported_once():
    assert one_round("cards QC 4S AC; power-cut-after 1 events; cards 4H")["result"] == BANKER_NATURAL_RESULT


def test_a_card_that_is_face_up_is_not_hidden():
    with pytest.raises(ExpectationError, match="QC on the board"):
        play("cards QC 4S; expect hidden QC")


@pytest.mark.parametrize(
    "step", ["blackout-after 1 ms", "expect stacker 0", "line keypad drop 1", "line shoe drop 0", "clock back soon"]
)
def test_a_step_that_cannot_be_used_is_refused_with_its_line(step):
    with pytest.raises(UnusableInputError, match="line 2"):
        script(step)


@pytest.mark.parametrize("loss", ["disk full; cards 9S; unplug shoe; power-cut; disk ok", "line shoe drop 1; cards 9S"])
@pytest.mark.parametrize("keying", ["key-card 9S; cards TC QD AH", "cards TC QD AH; key-card 9S"])
def test_a_card_that_is_keyed_while_an_angel_eye_is_unplugged_does_not_leave_the_shoe_twice(loss, keying):
    """The shoe would take the hand's last card for the first of the next hand."""
    first, second = play(
        f"{ANGEL_EYE}; {loss}; unplug shoe; close; {keying}; key-card TC; key-card QD; key-card AH; "
        f"confirm; plug shoe; next; {BANKER_NATURAL}"
    )
    assert first["result"] == {"winner": "player", "player": ["9S", "QD"], "banker": ["TC", "AH"]}
    assert (second["result"], second["alarms"]) == (BANKER_NATURAL_RESULT, [])
