"""A change to the table file keeps whatever live settings it does not touch."""

import pytest

from tests.support import BANKER_NATURAL, bets, play

NO_SENSORS = "set readers {}; set presence.driver none"


@pytest.mark.parametrize(("change", "stake"), [("set pays.tie 9", "80.00"), ("set limits.main.max 500", "100.00")])
def test_the_pits_limit_stands_until_the_file_changes_that_limit(state, change, stake):
    play("console limits main 10 80", state)
    (round_,) = play(f"{change}; bet 1 banker 100; {BANKER_NATURAL}; next", state)
    assert bets(round_)[1, "banker"][0] == stake


@pytest.mark.parametrize(
    ("change", "kept"), [("set pays.tie 9", ["banker", "tie"]), ('set table.bets ["banker"]', ["banker"])]
)
def test_a_keyed_stake_stands_while_its_bet_is_on_offer(state, change, kept):
    play(f"{NO_SENSORS}; key-amount 1 banker 100; key-amount 1 tie 10", state)
    (round_,) = play(f"{NO_SENSORS}; {change}; {BANKER_NATURAL}; next", state)
    assert sorted(bet for _, bet in bets(round_)) == kept
