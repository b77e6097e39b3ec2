"""A state folder that goes on under another table file, with money still outstanding."""

import pytest

from firmware_app.errors import UnusableInputError
from tests.cabinet.books import LOSS
from tests.support import BANKER_NATURAL, bench, entries, play

A_HAND = f"bet 1 banker 10; {BANKER_NATURAL}"


@pytest.mark.parametrize(
    ("steps", "stranded"),
    [
        ("bill 20", "credit of 20.00"),
        ("bill 20; cash-out", "unpaid tickets worth 20.00"),
        ("bill 20; fail no-paper; cash-out", "20.00 on its way out"),
        ("bill 1; button spin; door open", "a round that is not over"),
        ("fail-after 500 jam; bill 20; mend validator", "a note in the validator"),
    ],
)
def test_a_cabinet_that_owes_something_does_not_become_a_table(steps, stranded, state):
    play(steps, state, "slot")
    before = entries(state)
    with pytest.raises(UnusableInputError, match=f"holds {stranded}, which baccarat cannot settle"):
        play(A_HAND, state)
    assert entries(state) == before


def test_a_table_does_not_become_a_cabinet_in_mid_round(state):
    play(A_HAND, state)
    with pytest.raises(UnusableInputError, match="holds a round that is not over, which slot cannot settle"):
        play("bill 5", state, "slot")


def test_with_nothing_outstanding_either_becomes_the_other(state):
    rounds = play(f"{A_HAND}; next", state) + play(f"bill 1; {LOSS}; spin", state, "slot") + play(A_HAND, state)
    assert [(each["round"], each["game"]) for each in rounds] == [(1, "baccarat"), (2, "slot"), (3, "baccarat")]


def test_a_game_in_play_is_finished_on_a_machine_that_has_been_withdrawn(state):
    play("bill 50; lines 9; button spin; door open", state, "slot")
    withdrawn = 'set slot.games ["evening-star"]; set slot.line_bets [3]'
    old, new = play(f"{withdrawn}; seed 1; door shut; wait 5; spin", state, "slot")
    assert (old["result"]["machine"], old["bets"][0]["stake"]) == ("crown-orchard", "9.00")
    assert old["result"]["credit"] == f"{50 - 9 + old['result']['pay']}.00"
    assert (new["result"]["machine"], new["bets"][0]["stake"]) == ("evening-star", "15.00")


def test_a_cabinets_meters_outlast_its_time_as_a_table(state):
    play(f"{A_HAND}; next", state)
    play(f"bill 1; {LOSS}; spin", state, "slot")
    play(f"{A_HAND}; next; {A_HAND}; next", state)  # each round's end saves a new snapshot
    with bench("", state, "slot") as cabinet:
        assert cabinet.view.money_meters == {"bills-in": 100, "coin-in": 100, "coin-out": 0}
