"""A short, harsh soak of every preset. The long tests have each variant of the long soak too."""

import pytest

from firmware_app.config.load import preset_names
from hal_sim.soak.run import Soak
from hal_sim.soak.transcript import Transcript
from tests.proof import soak as long_soak
from tests.proof.soak import ANGEL_EYE, BY_HAND, LINKED, WARNS, variants

SCANNER, BY_SEAT = {"shoe.driver": "barcode"}, {"niu_niu.reveal": "by-seat"}
HIDDEN_VALUES = ANGEL_EYE | LINKED | {"shoe.hides_values": "true"}


def soaked(table, settings, rounds, harshness, seed=1):
    soak = Soak(table, list(settings.items()), seed, harshness)
    assert list(soak.play(rounds))[-1] == rounds
    return soak.tally


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        pytest.param(name, settings, marks=[pytest.mark.long] if settings else [], id=f"{name} {settings or ''}")
        for name in preset_names()
        for settings in variants(name)
    ],
)
def test_the_promises_hold_through_mishaps(table, settings):
    assert soaked(table, settings, 15 if table == "slot" else 3, harshness=6).mishaps.total() >= 3


@pytest.mark.parametrize(
    ("table", "settings", "seed", "harshness"),
    [
        pytest.param("blackjack", SCANNER | WARNS, 100141, 8, id="a late bet on a split box with a bust hand"),
        pytest.param("blackjack", SCANNER | WARNS, 100191, 4, id="a closing sweep that outlasts the deal"),
        pytest.param("blackjack", SCANNER | WARNS, 100291, 4, id="a scan that never ends, before insurance"),
        pytest.param("blackjack", SCANNER | WARNS, 100391, 8, id="noise after a smudged code that never ends"),
        pytest.param("niu-niu", BY_SEAT | WARNS, 100193, 8, id="a late bet where a jackpot stake was collected"),
        pytest.param("baccarat", HIDDEN_VALUES, 100340, 8, id="a journal that loses the void of a result"),
    ],
)
@pytest.mark.long
def test_rare_overlaps_of_mishaps(table, settings, seed, harshness):
    assert soaked(table, settings, 100, harshness, seed).mishaps.total() > 100


def test_each_mistake_at_the_touch_screen_comes_up():
    assert set(soaked("blackjack", BY_HAND | {"table.seats": "3"}, 8, harshness=8).mishaps) >= {
        "card left out, and inserted",
        "card entered twice, and removed",
        "wrong card, and replaced",
        "wrong card, and undone",
        "wrong suit, and replaced at the check",
        "decision left out, and inserted",
        "wrong decision, and removed",
        "wrong decision, and replaced",
    }


def test_face_down_cards_are_entered_once_they_are_opened():
    assert soaked("squeeze", BY_HAND, 3, harshness=2).notes["screen: card dealt face down, and entered once opened"]


@pytest.mark.parametrize(
    ("table", "settings"),
    [("slot", LINKED), ("dragon-tiger", BY_HAND | LINKED), ("roulette", {"readers": "{}"})],
    ids=["slot", "dragon-tiger", "roulette"],
)
@pytest.mark.slow
def test_play_goes_on_right_through_much_damage(monkeypatch, table, settings):
    monkeypatch.setattr("hal_sim.soak.technician.DAMAGE_RATE", 0.5)
    mishaps = soaked(table, settings, 12, harshness=1).mishaps
    assert sum(count for name, count in mishaps.items() if name.startswith("damage:")) >= 2


def test_a_long_soak_goes_on_in_a_new_journal(monkeypatch):
    monkeypatch.setattr("hal_sim.soak.run.ROUNDS_A_JOURNAL", 2)
    assert list(Soak("slot", [], seed=1).play(5)) == [1, 2, 3, 4, 5]


def test_the_long_soak_plays_every_variant_of_every_preset_and_no_seed_twice():
    pieces = [piece.arguments for piece in long_soak.plan(preset_names(), 50_001, seed=1)]
    assert sum(rounds for *_, rounds in pieces) == 50_001
    assert len({seed for _, _, seed, _, _ in pieces}) == len(pieces)
    for name in preset_names():
        for settings in variants(name):
            assert len({piece[3] for piece in pieces if piece[:2] == (name, list(settings.items()))}) >= 2


def test_the_dealer_takes_back_no_misread_that_a_silent_scanner_has_yet_to_show(monkeypatch):
    """The key took back the card that was keyed before it, and the dealer then confirmed a hand that lacked it."""
    often = {"misread": 0.5, "misread that was no card": 1}
    right = Transcript.happens
    monkeypatch.setattr(
        Transcript,
        "happens",
        lambda script, name, rate, *needs, **when: right(script, name, often.get(name, 0), *needs, **when),
    )
    monkeypatch.setattr("hal_sim.soak.faults.SCAN_ENDINGS", ["silence"])
    tally = soaked("baccarat", {"shoe.driver": "barcode", "readers": "{}", "table.seats": "1"}, 2, harshness=1)
    assert set(tally.mishaps) == set(often)
