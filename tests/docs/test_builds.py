"""The builds of docs/wiring.md do what it says of them."""

import pytest

from tests.docs.wiring_page import BUILDS
from tests.support import BANKER_NATURAL, bench, bets, croupier, one_round


@pytest.mark.parametrize("build", ["A screen alone", "A shoe and lights"])
@pytest.mark.slow
def test_a_small_build_is_sound_and_pays_a_keyed_stake(build):
    assert croupier("check", BUILDS[build])[0] == 0
    round_ = one_round(f"key-amount 1 banker 100; close; {BANKER_NATURAL}", table=BUILDS[build])
    assert (bets(round_), round_["alarms"]) == ({(1, "banker"): ("100.00", "95.00")}, [])


def test_with_no_sensors_the_winning_spots_are_lit():
    with bench(table=BUILDS["A shoe and lights"]) as table:
        table.do(BANKER_NATURAL)
        assert (table.view.spots[4, "banker"], table.view.spots.get((4, "player"))) == ("win", None)


def test_the_wiring_command_gives_the_counts_and_the_current():
    _, out, _ = croupier("wiring", "smart-baccarat")
    assert "48 presence sensors, 4 MCP23017 expanders, 3 RFID readers, 9 multiplexers, 48 antennas, 144 WS2812" in out
    assert "may draw 18 A at 5 V" in out  # 144 of 60 mA, and 44 of 200 mA
    assert "| buzzer.pin | 4 (7) |" in out
    assert "| chips3 | 1 | 2 | 1: `6:player`, 2: `6:banker`" in out
