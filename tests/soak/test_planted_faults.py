"""The soak can fail. Each test plants a fault in the product, and the script of the failure must show it again."""

import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from firmware_app.cabinet.cabinet import Cabinet
from firmware_app.cabinet.tickets import Tickets
from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.slot.reels import Machine
from firmware_app.journal.store import WritableJournal
from firmware_app.records.outcomes import Settlement
from firmware_app.reports.shifts import ShiftFigures
from firmware_app.table.cards.in_order import DealtInOrder
from firmware_app.table.payments.spot_watch import SpotWatch
from firmware_app.table.table import Table
from hal_sim.script.expect import ExpectationError
from hal_sim.soak.run import BrokenPromiseError, Soak
from tests.support import play


def wrong_payout(patch):
    """Banker is paid with no commission."""
    right = BaccaratDeal.payout
    patch.setattr(BaccaratDeal, "payout", lambda *asked: 1 if (pays := right(*asked)) == Fraction(19, 20) else pays)


def correction_ignored(patch):
    patch.setattr(DealtInOrder, "correct", lambda *asked: True)


def wrong_line_pay(patch):
    right = Machine.wins
    patch.setattr(Machine, "wins", lambda machine, window, lines, multiplier: right(machine, window, lines, 3))


def dropped_commit(patch):
    """The disk says that a result is stored, and it is not."""
    right = WritableJournal.commit

    def commit(journal, records, *rest):
        if any(isinstance(record.entry(), Settlement) and record.round == 2 for record in records):
            journal.head = records[-1].link
        else:
            right(journal, records, *rest)

    patch.setattr(WritableJournal, "commit", commit)


def leaked_card(patch):
    right = Table.view

    def leaky(table):
        return replace(right(table), instruction=" ".join(filter(None, table.round.cards.on_felt)))

    patch.setattr(Table, "view", leaky)


def leaked_ticket(patch):
    patch.setattr("firmware_app.cabinet.notes.last_digits", str)


def ticket_paid_twice(patch):
    right = Tickets.redeem

    def redeem(tickets, *paid):
        unpaid = dict(tickets._state.tickets)
        right(tickets, *paid)
        tickets._state.tickets.update(unpaid)

    patch.setattr(Tickets, "redeem", redeem)


def bill_lost_in_a_power_cut(patch):
    right = Cabinet._restart

    def restart(cabinet, event):
        cabinet._cabinet.note = None
        right(cabinet, event)

    patch.setattr(Cabinet, "_restart", restart)


def loser_not_noticed(patch):
    patch.setattr(SpotWatch, "holds_a_loser", False)


def fills_left_out(patch):
    right = ShiftFigures.sum_of
    patch.setattr(ShiftFigures, "sum_of", lambda shift, kind: 0 if kind == "fill" else right(shift, kind))


@pytest.mark.parametrize(
    ("plant", "table", "seed", "harshness", "complaint"),
    [
        (wrong_payout, "baccarat", 3, 1, "expected net"),
        (wrong_payout, "starter", 3, 1, "expected net"),
        (correction_ignored, "starter", 1, 4, "expected (net|shown|task|offers)"),
        (wrong_line_pay, "slot", 1, 1, "expected recorded"),
        (dropped_commit, "dragon-tiger", 1, 1, "expected recorded"),
        (leaked_card, "squeeze", 1, 1, "expected hidden .* on the display"),
        (leaked_ticket, "slot", 7, 2, r"expected hidden .*\d{18} on the"),
        (ticket_paid_twice, "slot", 7, 2, "expected stacker"),
        (bill_lost_in_a_power_cut, "slot", 11, 2, "expected till"),
        (loser_not_noticed, "smart-baccarat", 1, 4, "expected round"),
    ],
)
def test_a_planted_fault_is_found_and_its_script_shows_it_again(plant, table, seed, harshness, complaint):
    with pytest.MonkeyPatch.context() as patch:
        plant(patch)
        with pytest.raises(BrokenPromiseError, match=complaint) as broken:
            list(Soak(table, [], seed, harshness).play(100))
        steps = broken.value.script.removeprefix(f"table {table}\n")
        with pytest.raises(ExpectationError) as again:
            play(steps, table=table)
    last_line = len(broken.value.script.splitlines())
    assert _any_ticket(again.value) == _any_ticket(f"test, line {last_line}: {broken.value}")
    play(steps, table=table)  # with the fault mended, the same script passes


def test_a_tray_that_the_books_do_not_explain_is_found(monkeypatch):
    fills_left_out(monkeypatch)
    with pytest.raises(BrokenPromiseError, match="expected console 'Variance"):
        list(Soak("dragon-tiger", [("payments.check", "warn")], 1, 0).play(25))


def _any_ticket(message):
    """Their numbers come from the secure generator, whatever the seed."""
    return re.sub(r"\d{18}", "TICKET", str(message))
