"""An alarm stands until it is cured and no longer, and its remedy fits the case."""

import pytest

from firmware_app.displays import text
from firmware_app.displays.calls import calls, passing_notice
from firmware_app.games.bets import Spot
from firmware_app.records import events
from tests.core.no_wires import CoreBench
from tests.support import ANGEL_EYE, BANKER_NATURAL, bench

BET = "bet 1 banker 100"
ROUND = f"{BANKER_NATURAL}; next"


def standing(view):
    return [call.code for call in calls(view)]


@pytest.mark.parametrize(
    ("table", "cause", "code", "cure"),
    [
        ("baccarat", "cards QC; misread", "misread", "key-card 4S"),
        ("baccarat", "cards QC; misread", "misread", "no-card"),
        ("baccarat", "cards QC; misread", "misread", "void"),
        ("baccarat", "shuffle; misread", "misread", "key-card 2C"),
        ("squeeze", "cards QC; misread; cards AC 4H; open banker", "misread", "key-card 4S"),
        ("baccarat", f"{BANKER_NATURAL} 5D", "overdraw", "discard"),
        ("baccarat", f"{BANKER_NATURAL} 5D", "overdraw", "keep"),
        ("baccarat", f"{BET}; close; bet 1 banker 25; bet 2 tie 5; lift 2 tie", "late-bet", "lift 1 banker; " + BET),
        ("baccarat", f"{BET}; close; lift 1 banker", "bet-lifted", BET),
        ("baccarat", "bet 1 power9 7; close", "bet-refused", "lift 1 power9"),
        ("baccarat", "bet 1 tie 600; close", "bet-limit", "lift 1 tie; bet 1 tie 500"),
        ("baccarat", f"{BET}; slow-readers; cards QC; closing-read 1 banker 200 late; swept", "stake-doubt", "confirm"),
        ("baccarat", "cut-card; " + f"{ROUND}; " * 2 + "cards QC", "shoe-spent", "accept"),
        ("baccarat", "unplug shoe", "device-lost", "plug shoe"),
        ("baccarat", "cards AS 2S 3S 4S 5S; next; cards 6S 7S 8S KD KD; next", "unshuffled", "shuffle"),
    ],
)
def test_an_alarm_goes_when_it_is_cured(table, cause, code, cure):
    core = CoreBench(table=table).do(cause)
    assert standing(core.view) == [code]
    assert standing(core.do(cure).view) == []


def test_a_cured_misread_does_not_come_back_with_the_next():
    core = CoreBench().do("cards QC", events.Misread("smudged"), "key-card 4S", events.Misread("torn"))
    assert [call.detail for call in calls(core.view)] == ["torn"]


def test_a_dispute_stands_until_it_is_accepted_each_time():
    core = CoreBench().do("cards QC")
    for _ in range(2):
        assert standing(core.do(events.Key("hold", supervisor=True)).view) == ["dispute"]
        assert standing(core.do("accept").view) == []


def test_a_short_double_stands_until_its_chips_are_down():
    core = CoreBench(table="blackjack").do("bet 1 main 10; cards 5S 9D 6S", events.Key("double"), "cards 9H")
    assert standing(core.view) == ["stake-short"]
    assert standing(core.do("bet 1 main 10").view) == []


def test_an_unknown_chip_stands_for_as_long_as_it_lies_there():
    spot = Spot(1, "banker")
    core = CoreBench().do(
        events.ChipSuspect(spot, "E004"), events.Chips(spot, None), BANKER_NATURAL, events.Key("next")
    )
    assert (core.view.round, standing(core.view)) == (2, ["unknown-chip"])
    assert standing(core.do(events.Chips(spot, 0)).view) == []


def test_a_lost_device_keeps_its_cause_through_rounds_and_many_other_alarms():
    core = CoreBench().do("unplug chips", *(events.DeviceFault("shoe", f"error {n}") for n in range(50)))
    assert len(core.view.alarms) == 21
    assert [(call.device, call.detail) for call in calls(core.do(ROUND).view)] == [("chips", "chips: it is unplugged")]


@pytest.mark.parametrize(
    ("steps", "notice"),
    [("next", "the round is not over"), ("bet 1 banker-insurance 5", "no such insurance is on offer now")],
)
def test_a_refused_key_is_only_a_passing_notice(steps, notice):
    view = CoreBench().do(steps).view
    assert (calls(view), passing_notice(view).endswith(notice)) == ([], True)


@pytest.mark.parametrize(
    ("table", "settings", "steps", "words"),
    [
        ("baccarat", "", ["cards QC; misread"], "Enter the card that is asked for"),
        ("baccarat", ANGEL_EYE, ["cards QC; misread"], "Enter the card that is asked for"),
        ("baccarat", "", ["cards QC", events.Blind("a report was in doubt")], "Compare the cards"),
        ("baccarat", "set keypad.driver none", ["cards QC; misread"], "call a supervisor"),
        ("squeeze", "", ["cards QC; misread"], "once it is face up"),
        ("niu-niu", "", ["close", events.Shaken(), events.DiceUnread("a die is cocked")], "Shake again"),
        ("niu-niu", "", ["dice 3 4; misread"], "Enter the card that is asked for"),
        ("roulette", "", [events.WheelReport("unread", "001", text="no number")], "Enter the number"),
        ("baccarat", "", ["unplug shoe"], "Enter each card yourself"),
    ],
)
def test_a_remedy_fits_the_device_and_the_case(table, settings, steps, words):
    (remedy,) = {call.remedy for call in calls(CoreBench(settings, table).do(*steps).view)}
    assert words in remedy
    assert ("shake" in remedy.lower()) == ("Shake" in words)


@pytest.mark.parametrize(
    ("why", "words"),
    [
        ("it is unknown", "Do not pay it"),
        ("it was redeemed", "Do not pay it"),
        ("it is unknown, or has been paid", "Do not pay it"),
        ("it is held", "Do not pay it"),
        ("it has expired", "no longer valid"),
        ("the floor cannot be reached", "may try again"),
    ],
)
def test_a_refused_ticket_is_not_said_to_be_worth_anything(why, words):
    core = CoreBench("set floor.url postgresql://slot@floor/casino", "slot")
    core.do(events.Escrowed(0, "1" * 18, 0), events.TicketChecked(1, 0, why), events.NoteMoved("clear"))
    (call,) = calls(core.view)
    assert (call.code, words in call.remedy, "worth" in call.remedy) == ("ticket-refused", True, False)
    assert calls(core.do(events.Escrowed(2000, "", 0)).view) == []


@pytest.mark.parametrize("ending", [events.DoubtResolved("printed", user="pit"), events.Key("sign-off", True)])
def test_a_ticket_in_doubt_has_one_instruction_which_looks_before_it_pays(ending):
    core = CoreBench(table="slot").do(events.Escrowed(2000, "", 0), events.NoteMoved("stacked"))
    core.do(events.NoteMoved("clear"), events.CashOut("1" * 18, 0), events.Printed("in doubt"), "power-cut")
    (call,) = calls(core.view)
    assert call.remedy.startswith("1. Pay nothing yet.")
    assert call.remedy.index("found printed") < call.remedy.index("pay by hand")
    assert text.prompt(core.view)[0] == "CHECK TICKET FIRST"
    assert calls(core.do(ending).view) == []


def test_low_paper_stands_through_spins_until_paper_is_loaded():
    with bench(table="slot") as slot:
        slot.do("bill 20; fail low-paper; wait 5; spin; spin")
        assert [(call.detail, call.remedy) for call in calls(slot.view)] == [
            ("printer: the paper is low", "Load paper soon. Play goes on.")
        ]
        slot.do("mend printer; wait 5")
        assert (len(slot.rounds), calls(slot.view)) == (2, [])


def test_a_jackpot_stands_through_later_rounds_until_it_is_signed_off():
    core = CoreBench(table="niu-niu").do("bet 1 equal 10; bet 1 jackpot 5; dice 1 1")
    core.do("cards AS KS TS QS JS 2D 3D 9C 4D 7H; next")
    assert (core.view.round, standing(core.view)) == (2, ["jackpot to sign off"])
    assert standing(core.do("sign-off").view) == []
