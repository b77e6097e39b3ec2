"""Each trouble of the simulated floor reaches the table, with the amounts worked out by hand."""

import pytest

from firmware_app.errors import UnusableInputError
from tests.support import play, script

TABLE = 'set floor.url simulated; set table.seats 2; set table.bets ["banker", "power9"]'
HIT = "bet 1 power9 5; cards 4D 9C 4S QH"  # of the banker meter, which starts at 500
PENDING = "expect net 1 power9 -5"
ROUND = "banker 9C QH, player 4D 4S, winner banker | 1 power9 5.00 {net}"
MOVES = " | banker +0.25 | player +0.25 | star +0.25 | 1 hits 1 of banker"


@pytest.mark.parametrize(
    ("steps", "net"),
    [
        (f"floor feeds banker 100; {HIT}; expect net 1 power9 595.25; next", "595.25"),
        (f"floor feeds banker 100; floor hits banker; floor repeats; {HIT}; next", "495.25"),
        (f"floor delays 3; {HIT}; {PENDING}; wait 3; expect net 1 power9 495.25; next; floor ok", "495.25"),
        (f"unplug floor; {HIT}; {PENDING}; next; floor feeds banker 100; plug floor", "595.25"),
        (f"floor loses; {HIT}; {PENDING}; next; floor feeds banker 100; power-cut; floor ok", "495.25"),
        (f"floor dies-before-commit; {HIT}; {PENDING}; next; floor feeds banker 100; floor ok", "595.25"),
        (f"floor dies-after-commit; {HIT}; {PENDING}; next; floor feeds banker 100; floor ok", "495.25"),
    ],
)
def test_a_hit_is_priced_as_the_meter_stands_when_the_floor_counts_it(steps, net):
    checks = f"expect floor round 1 {ROUND.format(net=net)}{MOVES}; expect floor counted 1 settled"
    assert len(play(f"{TABLE}; {steps}; {checks}", table="starter")) == 1


@pytest.mark.parametrize(
    ("steps", "stacked", "unpaid"),
    [
        ("ticket 7; ticket 7", 1, "0 unpaid, worth 0.00"),
        ("floor cashes 7; ticket 7", 0, "0 unpaid, worth 0.00"),
        ("floor delays 7; ticket 7; floor ok", 1, "0 unpaid, worth 0.00"),
        ("floor delays 9; ticket 7; floor ok", 0, "1 unpaid, worth 25.00"),
        ("floor dies-after-commit; ticket 7; floor ok", 0, "1 unpaid, worth 25.00"),
    ],
)
def test_another_cabinets_ticket_is_paid_at_most_once(steps, stacked, unpaid):
    checks = f"expect stacker {stacked}; expect floor tickets {unpaid}, and 0 held; expect balance 0.00"
    assert play(f"set floor.url simulated; floor issues 7 25; {steps}; {checks}", table="slot") == []


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("floor loses", "needs the simulated floor"),
        ("expect floor counted 0 settled", "needs the simulated floor"),
        ("set floor.url simulated; floor hits jackpot", "not a meter"),
        ("set floor.url simulated; floor issues 7 25", "no cabinet"),
    ],
)
def test_a_step_that_cannot_be_used_is_refused(steps, cause):
    with pytest.raises(UnusableInputError, match=cause):
        script(steps)
