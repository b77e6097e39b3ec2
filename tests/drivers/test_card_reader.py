"""The reader of players' cards, from its key codes to the seat."""

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import FILE_NAME
from hal_sim.devices.keypads import MAIN_KEYS, key_records
from tests.support import bench, script

SMART = "smart-baccarat"


def swipe(table, card):
    table.perform(table.dealer.swipe(card))


@pytest.mark.parametrize(
    ("card", "player"),
    [
        ("0004213377", "0004213377"),
        ("04A1B2C3", "04A1B2C3"),
        ("%B123^SURNAME/GIVEN^99?;6011=2512?", "6011=2512"),
        (";6011?", "6011"),
        ("%E?;6011?+E?", "6011"),
    ],
)
def test_a_card_is_seated_by_the_dealers_keys(card, player, state):
    with bench(table=SMART, state=state) as table:
        swipe(table, card)
        table.do("expect prompt PLAYER TO SEAT _; press 3; expect prompt RATE SEAT 3? ENTER; press enter")
        assert table.view.players == {3: player}
        swipe(table, card)
        table.do("expect prompt SEAT 3 LEAVES? ENTER; press enter; expect alarm none")
        assert table.view.players == {}
    assert b"SURNAME" not in b"".join(path.read_bytes() for path in state.glob(f"{FILE_NAME}*"))


@pytest.mark.parametrize(
    "card",
    [";E?", "%B123^SURNAME/GIVEN^99?", "%B1^SURNAME?;E?", "SURNAME/GIVEN^99?;6011?", ";6011", "1" * 65, "1" * 999],
)
def test_a_bad_read_seats_nobody(card):
    with bench(table=SMART) as table:
        swipe(table, card)
        table.do("expect prompt SWIPE AGAIN; expect prompt PLACE BETS; swipe 77; press 1 enter")
        assert table.view.players == {1: "77"}


def test_half_a_card_is_not_the_start_of_the_next():
    with bench(table=SMART) as table:
        table.rig.card_reader.cable.send(key_records(MAIN_KEYS["5"], True))
        table.do("wait 2; swipe 77; press 1 enter")
        assert table.view.players == {1: "77"}


def test_a_card_does_not_break_into_another_entry_and_is_dropped_if_no_seat_is_keyed():
    with bench(table=SMART) as table:
        table.do("press D 1; swipe 77; expect prompt SEAT 1 BET _; press clear; swipe 77; press 9; wait 16; press A")
        assert (table.view.players, table.view.task) == ({}, "deal")


def test_it_is_lost_and_taken_back():
    with bench(table=SMART) as table:
        table.do("unplug card_reader; expect prompt CARD READER LOST; plug card_reader; swipe 77; press 1 enter")
        assert table.view.players == {1: "77"}


def test_it_needs_a_keypad():
    with pytest.raises(UnusableInputError, match="Fit a keypad"):
        script("set keypad.driver none", SMART)
