import re
from pathlib import Path

import pytest

from firmware_app.displays.lights import COLOURS
from firmware_app.errors import UnusableInputError
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import parse_script
from tests.support import BANKER_NATURAL, play, script


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("bte 1 banker 5", "'bte' is not a step at this table. Did you mean 'bet'?"),
        ("bet 7 banker 5", "'7' is not a seat"),
        ("bet 0 banker 5", "'0' is not a seat"),
        ("bet 1 lucky6 5", "'lucky6' is not a bet at this table"),
        ("bet 1 banker", "Write: bet SEAT BET AMOUNT"),
        ("bet 1 banker -5", "not an amount"),
        ("bet 1 banker 5 5", "one word too many"),
        ("cards", "Write: cards CARD..."),
        ("cards 9S 1S", "'1S' is not a card"),
        ("wire shoe 0G", "'0g' is not a byte"),
        ("wire wheel 00", "'wheel' is not a device"),
        ("unplug shoo", "Did you mean 'shoe'?"),
        ("wait -1", "not a time"),
        ("wait nan", "not a time"),
        ("ball 17", "baccarat has no wheel"),
        ("press E", "'E' is not a key"),
        ("expect alarm latebet", "Did you mean 'late-bet'?"),
        ("set shoe.decks 6", "out of place"),
        ("table baccarat", "out of place"),
    ],
)
def test_a_step_that_cannot_be_read_is_refused_with_its_line(step, complaint):
    with pytest.raises(UnusableInputError, match=f"test, line 4: .*{re.escape(complaint)}"):
        script(f"close; # a comment; {step}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "line 1: a script starts by naming its table"),
        ("\nclose", "line 2: a script starts by naming its table"),
        ("table bacarat", "line 1: 'bacarat' is neither a preset nor a file. Did you mean 'baccarat'?"),
        ("table baccarat\nset shoe.decks 6\nset shoe.deks 6", "line 3: shoe.deks: there is no such key"),
        ("table baccarat\nset shoe.decks 99", "line 2: shoe.decks: 99 is not allowed"),
        ("table baccarat\nset shoe.decks", "line 2: something is missing"),
        ("table baccarat\nset shoe.driver.x 1", "line 2: shoe.driver.x"),
        ("table baccarat\nset door.pin 4", "GPIO4 is used by both"),
        ("table baccarat\nset keypad.driver none\nclose", "line 3: this step needs a keypad"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(text, complaint):
    with pytest.raises(UnusableInputError, match=re.escape(complaint)):
        parse_script(text, "test", Path())


@pytest.mark.parametrize(
    "expectation",
    [
        "winner player",
        "net 1 banker 100",
        "net 2 banker 0",
        "round 2",
        "alarm late-bet",
        "light 1 banker lose",
        "prompt PAY 1 BANKER 100",
        "result",
        "totals P 1",
    ],
)
def test_each_kind_of_expectation_can_fail(expectation):
    with pytest.raises(ExpectationError, match="test, line 4: expected"):
        play(f"bet 1 banker 100; {BANKER_NATURAL}; expect {expectation}")


def test_expecting_no_alarm_can_fail():
    with pytest.raises(ExpectationError, match="found 'bad-move'"):
        play("next; expect alarm none")


def test_a_light_is_reported_from_the_strip_and_not_from_the_settlement(monkeypatch):
    monkeypatch.setitem(COLOURS, "win", (255, 0, 0))
    (round_,) = play(f"bet 1 banker 100; {BANKER_NATURAL}")
    assert (round_["bets"][0]["net"], round_["bets"][0]["light"]) == ("95.00", "lose")
