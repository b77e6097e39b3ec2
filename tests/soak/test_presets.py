"""A short, harsh soak of every preset, and of the other shoes and sensors."""

import pytest

from firmware_app.config.load import preset_names
from hal_sim.soak.run import Soak

ON_THE_SCREEN = {"keypad.driver": "none", "key_switch.driver": "none", "screen.controls": "true"}
NO_SENSORS = {"presence.driver": "none", "readers": "{}"}

OTHER_EQUIPMENT = [
    ("blackjack", ON_THE_SCREEN | NO_SENSORS | {"shoe.driver": "none"}),
    ("niu-niu", ON_THE_SCREEN | NO_SENSORS | {"shoe.driver": "none"}),
    ("roulette", ON_THE_SCREEN | NO_SENSORS | {"wheel.driver": "none"}),
    ("squeeze", ON_THE_SCREEN),
    ("squeeze", {"shoe.driver": "angel-eye", "presence.driver": "74hc165"}),
    ("dragon-tiger", {"shoe.driver": "barcode", "readers": "{}"}),
    ("super6", {"shoe.driver": "barcode-keyboard", "keypad.driver": "usb", "presence.driver": "none"}),
    *((name, {"payments.check": "stop"}) for name in ("blackjack", "niu-niu", "roulette")),
]


@pytest.mark.parametrize(("table", "settings"), [*((name, {}) for name in preset_names()), *OTHER_EQUIPMENT])
def test_the_promises_hold_through_mishaps(table, settings):
    rounds = 15 if table == "slot" else 4
    soak = Soak(table, list(settings.items()), seed=1, harshness=4)
    assert list(soak.play(rounds))[-1] == rounds
    assert soak.tally.mishaps.total() >= 3


def test_the_soak_of_starter_makes_each_mistake_of_entering_cards():
    soak = Soak("starter", [], seed=1, harshness=8)
    assert list(soak.play(20))[-1] == 20
    assert set(soak.tally.mishaps) >= {
        "card left out, and inserted",
        "card entered twice, and removed",
        "wrong card, and replaced",
        "wrong card, and undone",
        "wrong suit, and replaced at the check",
        "power cut in mid-act",
    }


def test_a_long_soak_goes_on_in_a_new_journal(monkeypatch):
    monkeypatch.setattr("hal_sim.soak.run.ROUNDS_A_JOURNAL", 2)
    assert list(Soak("slot", [], seed=1).play(5)) == [1, 2, 3, 4, 5]
