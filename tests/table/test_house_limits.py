"""The differential, limits by kind, and a win that rounds to nothing."""

import pytest

from firmware_app.errors import KeyProblemError
from hal_sim.soak.run import Soak
from tests.core import no_wires
from tests.games.test_odds import table
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, bench, bets, one_round

DIFFERENTIAL = "set limits.differential 1000"
UNEVEN = "bet 1 player 500; bet 2 banker 2000; bet 3 banker 1000"


def stakes(round_):
    return {spot: stake for spot, (stake, _) in bets(round_).items()}


@pytest.mark.parametrize(
    ("placed", "played", "alarms"),
    [
        (UNEVEN, "500.00 1000.00 500.00", ["bet-limit"]),
        ("bet 1 player 500; bet 2 banker 1000; bet 3 banker 500; bet 4 tie 500", "500.00 1000.00 500.00 500.00", []),
        ("bet 1 player 1000; bet 2 player 1000; bet 3 player 1000", "333.33 333.33 333.33", ["bet-limit"]),
        ("bet 1 player 9000; bet 2 banker 4000", "5000.00 4000.00", ["bet-limit"]),  # each stake's own limit is first
        ("bet 1 player 0.01; bet 2 player 5000", "0.00 999.99", ["bet-limit"]),
    ],
)
def test_the_heavier_side_plays_for_the_lighter_and_the_differential(placed, played, alarms):
    round_ = no_wires.one_round(f"{DIFFERENTIAL}; {placed}; {PLAYER_NATURAL}")
    assert " ".join(stake for _, stake in sorted(stakes(round_).items())) == played
    assert round_["alarms"] == alarms


def test_dragon_tiger_has_a_differential_too():
    round_ = no_wires.one_round(f"{DIFFERENTIAL}; bet 1 dragon 3000; bet 2 tiger 100; cards KH 2S", "dragon-tiger")
    assert bets(round_)[1, "dragon"] == ("1100.00", "1100.00")


def test_what_does_not_play_is_handed_back_and_checked():
    round_ = one_round(
        f"{DIFFERENTIAL}; {UNEVEN}; {BANKER_NATURAL}; expect prompt RETURN 2 BANKER 1000;"
        "expect prompt PAY 2 BANKER 950; next",
        table="smart-baccarat",
    )
    assert round_["alarms"] == ["bet-limit"]
    assert {bet["checked"] for bet in round_["bets"]} == {"right"}


def test_the_differential_goes_by_the_closing_sweep():
    round_ = one_round(f"{DIFFERENTIAL}; bet 2 banker 2000; quick bet 1 player 1000; close; {BANKER_NATURAL}")
    assert (stakes(round_)[2, "banker"], round_["alarms"]) == ("2000.00", [])


def test_a_stake_that_is_keyed_after_the_close_counts_from_then():
    table_ = no_wires.CoreBench(DIFFERENTIAL).do("bet 2 banker 2000; slow-readers; close")
    table_.do(f"closing-read 1 player ?; swept; key-amount 1 player 700; {BANKER_NATURAL}")
    assert stakes(table_.finish()[0]) == {(1, "player"): "700.00", (2, "banker"): "1700.00"}


@pytest.mark.parametrize("preset", ["baccarat", "dragon-tiger"])
@pytest.mark.slow
def test_the_soak_agrees_about_the_differential(preset):
    soak = Soak(preset, [("limits.differential", "20")], seed=1, harshness=1)
    assert list(soak.play(8))[-1] == 8
    assert soak.tally.mishaps["over the differential"]


def test_a_positions_limit_comes_before_its_kinds():
    own = (
        '{ straight = { min = 1, max = 100 }, "straight:0" = { min = 1, max = 20 }, six_line = { min = 1, max = 300 },'
    )
    own += " even-money = { min = 5, max = 900 }, red = { min = 5, max = 800 } }"
    limits = table("roulette", f"limits.bets {own}").limits
    wanted = {"straight:17": 100, "straight:0": 20, "six-line:1-2-3-4-5-6": 300, "odd": 900, "red": 800}
    assert {bet: limits[bet].most // 100 for bet in wanted} == wanted
    assert limits["dozen:1"] == table("roulette").limits["dozen:1"]


def test_a_supervisor_sets_a_kinds_limit():
    with bench(table="roulette") as sim:
        sim.do("console limits straight 1 50; bet 1 straight:17 80; bet 1 black 80; ball 17")
        sim.do("expect net 1 straight:17 1750; expect net 1 black 80")


@pytest.mark.parametrize(
    ("preset", "setting", "complaint"),
    [
        ("roulette", "limits.bets { strait = { min = 1, max = 2 } }", "Did you mean 'straight'"),
        ("roulette", "limits.bets { dozen = { min = 3, max = 2 } }", "limits.bets.dozen.min: 3 is over the max"),
        ("baccarat", "limits.bets { straight = { min = 1, max = 2 } }", "no such bet here"),
        ("blackjack", "limits.differential 100", "blackjack has no two sides"),
    ],
)
def test_a_limit_that_cannot_apply_is_refused(preset, setting, complaint):
    with pytest.raises(KeyProblemError, match=complaint):
        table(preset, setting)


def test_a_win_that_rounds_to_nothing_is_listed_as_a_win_and_needs_no_chips():
    with bench("set payouts.rounding chip-down; set payouts.smallest_chip 25", table="smart-baccarat") as sim:
        sim.do(f"bet 2 banker 25; {BANKER_NATURAL}; expect light 2 banker win; expect net 2 banker 0; console status")
        sim.do("expect console RETURN 2 BANKER 25 (won less than a chip); next; console recall 1")
        sim.do("expect console wins 0.00")
    assert [(bet["light"], bet["checked"]) for bet in sim.rounds[0]["bets"]] == [("win", "right")]
