import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_app.controller.key_entry import KeyEntry
from firmware_app.games.bets import Spot
from firmware_app.records.events import AmountKeyed, CardKeyed, Key
from tests.support import BANKER_NATURAL, one_round


def entry():
    return KeyEntry({"1": "stand"}, {"player": "PLAYER", "banker": "BANKER"}, seats=(1, 2, 3, 4, 5, 6))


@pytest.mark.parametrize(
    ("keys", "event"),
    [
        ("A", Key("close")),
        ("1", Key("stand")),
        ("C1A#", CardKeyed("AS")),
        ("C10B#", CardKeyed("TH")),
        ("C13C#", CardKeyed("KC")),
        ("C9A*C2D#", CardKeyed("2D")),
        ("C0#", CardKeyed(None)),
        ("D62125#", AmountKeyed(Spot(6, "banker"), 12500)),
        ("D110D05#", AmountKeyed(Spot(1, "player"), 5)),
        ("D110#", AmountKeyed(Spot(1, "player"), 0)),
        ("C9A12#", CardKeyed("9S", number=12)),
        ("9#", Key("shuffle")),
        ("01#", Key("void", supervisor=False)),
    ],
)
def test_only_the_last_key_sends(keys, event):
    assert list(map(entry().press, keys)) == [None] * (len(keys) - 1) + [event]


@pytest.mark.parametrize("keys", ["C14", "C#", "C9#", "C9AB", "CA", "D7", "D13", "D11#", "D111D005", "09", "0#"])
def test_a_key_that_does_not_fit_is_refused_and_the_entry_kept(keys):
    keypad = entry()
    for key in keys[:-1]:
        keypad.press(key)
    echo = keypad.echo
    with pytest.raises(ValueError, match="entry"):
        keypad.press(keys[-1])
    assert keypad.echo == echo != ""


@given(st.text("0123456789ABCD*#", max_size=30))
def test_clear_always_gets_the_dealer_out(keys):
    keypad = entry()
    for key in keys:
        try:
            keypad.press(key)
        except ValueError:
            assert keypad.echo
    assert (keypad.press("*"), keypad.press("B")) == (None, Key("next"))


def test_an_entry_that_is_left_half_done_expires():
    assert one_round(f"press C 9; wait 16; {BANKER_NATURAL}; next; expect round 2")["alarms"] == []
