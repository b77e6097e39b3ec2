"""A short, harsh soak of every preset, and of the other shoes and sensors."""

import pytest

from firmware_app.config.load import preset_names
from hal_sim.soak.run import Soak

OTHER_EQUIPMENT = [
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


def test_a_long_soak_goes_on_in_a_new_journal(monkeypatch):
    monkeypatch.setattr("hal_sim.soak.run.ROUNDS_A_JOURNAL", 2)
    assert list(Soak("slot", [], seed=1).play(5)) == [1, 2, 3, 4, 5]
