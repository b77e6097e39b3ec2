"""Each kind of damage reaches the real file, and costs what docs/journal.md says."""

import pytest

from hal_sim.script.expect import ExpectationError
from tests.support import BANKER_NATURAL, play

ROUND = f"bet 1 banker 100; {BANKER_NATURAL}; next"
IN_ROUND_1, IN_ROUND_2 = 7, 17  # records of a card in each
SALVAGE = "expect alarm journal-damaged; console salvage"


def books(settled, void):
    return f"expect books handle {100 * settled}.00, settled {settled}, unsigned 0, void {void}, win -{95 * settled}.00"


@pytest.mark.parametrize(
    ("steps", "settled", "void", "following"),
    [
        ("damage flip snapshot 77; expect alarm none", 2, 0, 3),
        ("damage cut mark 100; damage flip mark 200; expect alarm none", 2, 0, 3),
        (f"damage flip record {IN_ROUND_1} 77; {SALVAGE}; expect console record {IN_ROUND_1} is damaged", 2, 1, 4),
        ("damage flip header 5; expect console did not start; expect console No record is lost", 2, 1, 4),
        (f"damage flip log {IN_ROUND_2} 77; {SALVAGE}", 1, 2, 4),
        (f"damage cut log {IN_ROUND_2}; {SALVAGE}", 1, 2, 4),
        (f"backup; {ROUND}; backup; damage flip backup 7 1; restore; expect console Backup 2 is refused", 2, 0, 3),
    ],
)
def test_the_books_go_on_from_what_is_left(steps, settled, void, following):
    rounds = play(f"{ROUND}; {ROUND}; {steps}; {books(settled, void)}; {ROUND}", table="starter")
    assert (rounds[-1]["round"], rounds[-1]["bets"][0]["net"]) == (following, "95.00")


def test_a_linked_table_that_is_restored_twice_from_one_backup_uses_no_number_again():
    table = 'set floor.url simulated; set table.bets ["banker"]'
    again = f"restore; {SALVAGE}; wait 10; {ROUND}"
    rounds = play(f"{table}; backup; {ROUND}; {again}; {again}; expect floor counted 3 settled", table="starter")
    assert len({each["round"] for each in rounds if each["status"] == "settled"}) == 3


def test_a_linked_cabinet_that_is_restored_to_before_a_salvage_makes_no_claim_again():
    """The floor would give the second ticket the answer that it gave the first."""
    loss = "damage flip header 1"
    before = f"clock back 300000000; {loss}; backup; {loss}; {loss}; floor issues 1 25; ticket 1"
    steps = f"{before}; restore; {SALVAGE}; floor issues 2 9; ticket 2"
    play(f"set floor.url simulated; {steps}; expect credit 9; expect floor counted 0 settled", table="slot")


def test_the_paper_outlasts_a_salvage():
    steps = f"bill 20; spin; cash-out; damage flip record 2 1; {SALVAGE}; ticket last; expect stacker 2"
    assert [each["status"] for each in play(f"seed 1; {steps}; expect balance 0.00", table="slot")] == ["settled"]


@pytest.mark.parametrize("step", ["damage flip record 99 1", "damage flip snapshot 1", "restore"])
def test_a_step_fails_if_there_is_nothing_for_it(step):
    with pytest.raises(ExpectationError, match="found none"):
        play(step, table="starter")
