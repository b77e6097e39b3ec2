"""An idle table polls its bet sensors less often, and no stake depends on that."""

import pytest

from firmware_app.games.bets import Spot
from tests.support import BANKER_NATURAL, bench, bets, one_round

BANKER = Spot(1, "banker")
PRESETS = pytest.mark.parametrize("preset", ["baccarat", "smart-baccarat"])


def readings_in(table, seconds):
    readers, number = table.rig.antenna(BANKER)
    before = readers.inventories[number]
    table.do(f"wait {seconds}")
    return readers.inventories[number] - before


@PRESETS
def test_a_stack_is_read_less_often_until_any_chip_moves(preset):
    with bench(table=preset) as table:
        table.do("bet 1 banker 100")
        assert readings_in(table, 9) >= 25
        table.do("wait 2")
        assert 2 <= readings_in(table, 9) <= 3
        table.do("bet 3 tie 5")
        assert readings_in(table, 9) >= 25


@pytest.mark.parametrize(("steps", "least"), [("close", 25), (BANKER_NATURAL, 25), ("unplug presence", 5)])
def test_the_readers_keep_their_pace_after_the_close_and_without_presence_sensors(steps, least):
    with bench(table="smart-baccarat") as table:
        table.do("bet 1 banker 100; wait 15")
        table.do(f"{steps}; wait 15")
        assert readings_in(table, 9) >= least


@PRESETS
def test_a_new_bet_at_an_idle_table_is_valued_in_half_a_second(preset):
    with bench(table=preset) as table:
        table.do("bet 1 banker 100")
        for seat in range(2, 7):
            table.do(f"wait 1{seat}.0{seat}; quick bet {seat} player 50; wait 0.5")
            assert table.view.felt[Spot(seat, "player")] == 5000


@PRESETS
def test_chips_that_move_just_before_the_key_at_an_idle_table_play_as_they_lie(preset):
    steps = "bet 1 banker 100; bet 2 banker 20; wait 30; quick bet 1 banker 100; quick lift 2 banker"
    round_ = one_round(f"{steps}; quick bet 3 player 50; close; {BANKER_NATURAL}", preset)
    played = {(1, "banker"): ("200.00", "190.00"), (3, "player"): ("50.00", "-50.00")}
    assert (bets(round_), round_["alarms"]) == (played, [])


def test_an_idle_table_still_sees_a_top_up_and_finds_a_dead_reader():
    with bench() as table:
        table.do("bet 1 banker 100; wait 30; quick bet 1 banker 25; wait 3.5")
        assert table.view.felt[BANKER] == 12500
        table.do("wait 30; sensor 6 tie dead; wait 540")
        assert table.view.lost == ("chips",)
