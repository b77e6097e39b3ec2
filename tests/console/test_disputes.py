"""Recalling and holding the round on the felt, and the question before a correction."""

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.records.events import Corrected
from firmware_app.reports.corrections import could_produce
from tests.console.terminal import console
from tests.core.no_wires import table_file
from tests.support import ANGEL_EYE, BANKER_NATURAL, PLAYER_NATURAL, entries, play

ROUND = f"bet 1 banker 100; {BANKER_NATURAL}"


def test_the_round_on_the_felt_is_recalled_with_its_payments():
    with console() as (terminal, table):
        table.do(ROUND)
        recalled = terminal.ask("recall")
        assert recalled == terminal.ask("recall 1")
        assert all(words in recalled for words in ("1:banker holds 100.00", "card 4H", "PAY 1 BANKER 95 (won"))
        assert "has not been played" in terminal.ask("recall 2")


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_its_recall_is_the_same_whatever_lies_face_down(shoe):
    def recalled(cards):
        with console(table="squeeze", settings=shoe) as (terminal, table):
            table.do(f"bet 1 banker 100; cards {cards}; open player; wait 5")
            return [line[9:] for line in terminal.ask("recall").splitlines() if "users roles" not in line]

    assert recalled("9S 2D KH 3C") == recalled("9S 4S KH 4H")
    assert "9S KH" in "".join(recalled("9S 2D KH 3C"))


def test_a_hold_keeps_the_result_on_show_and_its_note_off_the_board():
    with console() as (terminal, table):
        table.do(ROUND)
        assert "held" in terminal.ask("hold seat 1 says it was 500")
        table.do("power-cut; expect prompt DISPUTE; expect winner banker; press B; expect round 1")
        assert "500" not in str(board_state(table.rig.table_file, table.view)["alarms"])
        terminal.log_in("pit")
        assert "key hold: seat 1 says it was 500 (by pit)" in terminal.ask("recall")
        table.do("accept; expect prompt PAY 1 BANKER 95; next; expect round 2")


def test_a_hold_in_mid_hand_keeps_the_result_back_and_may_be_made_again():
    steps = "console hold one; accept; console hold two; cards AC 4H; expect winner none; accept; expect winner banker"
    play(f"bet 1 banker 100; cards QC 4S; {steps}")


def test_a_held_round_outlasts_the_pay_interval_and_the_next_hand():
    steps = f"{ROUND}; console hold a test; wait 60; {PLAYER_NATURAL}; expect round 1; console void he is right; next"
    assert [each["status"] for each in play(f"{ANGEL_EYE}; {steps}")] == ["void", "settled"]


def test_there_is_nothing_to_hold_while_bets_are_open():
    play("console hold a test; expect console no round to hold; expect task bets")


@pytest.mark.parametrize(("answer", "made"), [("yes", 1), ("Y", 1), ("no", 0), ("", 0), ("status", 0), ("\x03", 0)])
def test_a_correction_that_the_bet_could_not_produce_needs_a_yes(answer, made, state):
    with console(table="dragon-tiger", state=state) as (terminal, table):
        table.do("bet 1 dragon 10; cards KS 2D; next")
        assert "10.00 on dragon could never have a net of -500.00" in terminal.ask("correct 1 1 dragon -500 a slip")
        assert terminal.ask(answer).endswith("pit>")
    assert len(entries(state, Corrected)) == made


def test_the_question_is_not_left_for_the_next_user(state):
    with console(table="dragon-tiger", settings="set console.idle_seconds 30", state=state) as (terminal, table):
        table.do("bet 1 dragon 10; cards KS 2D; next")
        terminal.ask("correct 1 1 dragon -500 a slip")
        table.do("wait 31")
        terminal.log_in("tech")
        assert "not known" in terminal.ask("yes")
    assert not entries(state, Corrected)


@pytest.mark.parametrize(
    ("table", "bet", "stake", "possible", "impossible"),
    [
        ("baccarat", "banker", 700, [665, -700, 0], [700, -701, 664]),
        ("baccarat", "banker", None, [475_000, -500_000], [475_001, -500_001]),
        ("baccarat", "power9", 500, [-500, 49_500, 20_000_000], [-501, 1]),
        ("baccarat", "player-insurance", 1000, [-1000, 2000, 2500], [-1001, 100_000]),
        ("dragon-tiger", "dragon", 1000, [-500, 1000], [-50_000, 500]),
        ("niu-niu", "super", 1000, [-5000, 7600], [-50_000, 7601]),
        ("blackjack", "main", 1000, [-6000, 6000, 1500, -500], [-7000, 2500]),
        ("roulette", "straight:17", 500, [17_500], [500, 18_000]),
        ("slot", "spin", 100, [-100, 10**7], [-101]),
    ],
)
@pytest.mark.slow
def test_what_a_bet_could_produce(table, bet, stake, possible, impossible):
    rules = table_file(table).rules
    assert [net for net in possible + impossible if could_produce(rules, bet, stake, net)] == possible


def test_a_round_is_corrected_by_the_seats_and_bets_that_it_had(state):
    changes = "console config set table.seat_numbers [1,2,3,5,6,7,8]; console config set table.bets ['dragon','tiger']"
    play(
        f"bet 4 dragon 10; bet 1 tie 10; cards KS 2D; next; {changes}; console restart;"
        "console correct 1 4 dragon 0 a slip; expect console Take 10.00;"
        "console correct 1 4 tiger 0 missed; expect console is not a seat;"
        "console correct 1 1 tie 0 a slip; expect console no longer on offer; expect console Pay 10.00",
        state,
        table="dragon-tiger",
    )
    assert [(str(each.spot), each.was) for each in entries(state, Corrected)] == [("4:dragon", 1000), ("1:tie", -1000)]
