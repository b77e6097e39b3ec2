"""The soak can fail. Each test plants a fault in the product, and the script of the failure must show it again."""

import re
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

from firmware_app.backup.restore import restore
from firmware_app.cabinet.cabinet import Cabinet
from firmware_app.cabinet.lock_ups import LockUps
from firmware_app.cabinet.notes import Notes
from firmware_app.cabinet.tickets import Tickets
from firmware_app.floor import outbox
from firmware_app.floor.endpoint import Endpoint
from firmware_app.floor.messages import START, Alarm, Amendment, Moves
from firmware_app.floor.outbox import Outbox
from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.slot.reels import Machine
from firmware_app.journal.damage import Checked
from firmware_app.journal.store import Journal, WritableJournal
from firmware_app.records.outcomes import Settlement
from firmware_app.reports.shifts import ShiftFigures
from firmware_app.station.station import Station
from firmware_app.station.totals import Totals
from firmware_app.table.cards.in_order import DealtInOrder
from firmware_app.table.payments.spot_watch import SpotWatch
from firmware_app.table.table import Table
from hal_sim.probe import Probe
from hal_sim.script import player
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import parse_script
from hal_sim.script.simulation import Simulation
from hal_sim.soak.run import BrokenPromiseError, Soak
from tests.proof.soak import BY_HAND, LINKED, NO_SENSORS, STOPS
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


def decision_not_corrected(patch):
    right = DealtInOrder.correct
    patch.setattr(DealtInOrder, "correct", lambda cards, *asked: bool(asked[-1]) or right(cards, *asked))


def outbox_begins_again(patch):
    right = Outbox._look_up
    patch.setattr(Outbox, "_look_up", lambda outbox, cursor, journal: right(outbox, START, journal))


def outbox_takes_a_batch_for_counted(patch):
    right = Outbox._look_up
    patch.setattr(Outbox, "_look_up", lambda outbox, *asked: outbox._bookmark or right(outbox, *asked))


def _floor_is_sent(patch, wrong):
    right = outbox._item
    patch.setattr(outbox, "_item", lambda *asked: wrong(right(*asked), *asked))


def contributions_not_sent(patch):
    _floor_is_sent(patch, lambda item, *_: replace(item, contributions={}) if isinstance(item, Moves) else item)


def late_award_not_sent(patch):
    _floor_is_sent(patch, lambda item, *_: None if isinstance(item, Amendment) else item)


def late_award_not_counted(patch):
    patch.setattr(Totals, "count_late_award", lambda *_: None)


def burnt_cards_sent(patch):
    def with_cards(item, entry, record, age):
        return Alarm(age, record.round, "misread", entry.card, of_play=True) if record.is_a("card") else item

    patch.setattr(outbox, "_KINDS", (*outbox._KINDS, "card"))
    _floor_is_sent(patch, with_cards)


def face_down_cards_in_the_status(patch):
    right = Endpoint._status_of

    def leaky(endpoint, view):
        cards = Probe(endpoint._controller).round.cards.on_felt
        return replace(right(endpoint, view), state=" ".join(filter(None, cards)))

    patch.setattr(Endpoint, "_status_of", leaky)


def ticket_not_released(patch):
    patch.setattr(Notes, "_release", lambda *_: None)


def old_records_not_checked(patch):
    patch.setattr("firmware_app.controller.journal_check.check_some", lambda *_: Checked())


def mark_ignored(patch):
    patch.setattr(Journal, "is_cut_short", False)


def salvage_loses_the_handle(patch):
    right = Station._salvaged

    def salvaged(station, event):
        station._totals.handle = 0
        right(station, event)

    patch.setattr(Station, "_salvaged", salvaged)


def damaged_cabinet_pays_out(patch):
    patch.setattr(LockUps, "keeps_money_in", "")


def damaged_backup_restored(patch):
    patch.setattr("hal_sim.script.damage_steps.restore", partial(restore, even_damaged=True))


# The tables are the cheapest that show each fault, and the seeds those that show it soonest.
SLOT, LINKED_SLOT = ("slot", {}), ("slot", LINKED)
ON_A_SCREEN = ("starter", {"table.seats": "1", "table.bets": '["player", "banker"]'})
JACKPOTS = ("starter", LINKED | {"table.seats": "2", "table.bets": '["banker", "power9"]'})
SQUEEZE = ("squeeze", NO_SENSORS | LINKED | {"table.seats": "1", "table.bets": '["banker"]'})
PAYMENTS = ("dragon-tiger", STOPS | {"table.seats": "2"})

FAULTS = [
    (wrong_payout, ON_A_SCREEN, 1, 0, "expected net"),
    (correction_ignored, ON_A_SCREEN, 1, 8, "expected (net|shown|task|offers)"),
    (decision_not_corrected, ("blackjack", BY_HAND | {"table.seats": "2"}), 2, 8, "expected (net|shown|task)"),
    (wrong_line_pay, SLOT, 1, 0, "expected recorded"),
    (dropped_commit, ON_A_SCREEN, 1, 0, "expected recorded"),
    (leaked_card, SQUEEZE, 1, 0, "expected hidden .* on the display"),
    (leaked_ticket, SLOT, 9, 2, r"expected hidden .*\d{18} on the"),
    (ticket_paid_twice, SLOT, 27, 2, "expected stacker"),
    (bill_lost_in_a_power_cut, SLOT, 6, 2, "expected till"),
    (loser_not_noticed, PAYMENTS, 2, 4, "expected round"),
    (outbox_begins_again, LINKED_SLOT, 2, 2, "expected floor .* came twice"),
    (outbox_takes_a_batch_for_counted, LINKED_SLOT, 19, 3, "expected floor .* and found 'unknown'"),
    (contributions_not_sent, JACKPOTS, 3, 0, r"expected floor .*star \+"),
    (late_award_not_sent, JACKPOTS, 1, 8, "expected floor .* hits"),
    (late_award_not_counted, JACKPOTS, 1, 8, "expected books"),
    (burnt_cards_sent, SQUEEZE, 1, 0, "expected floor 'nowhere', .* on the floor"),
    (face_down_cards_in_the_status, SQUEEZE, 1, 0, "expected hidden .* on the floor"),
    (ticket_not_released, LINKED_SLOT, 7, 4, "expected floor .* and [1-9] held"),
]
FAULTS_IN_DAMAGE = [
    (old_records_not_checked, ON_A_SCREEN, 2, 1, "expected alarm 'journal-damaged'"),
    (mark_ignored, ON_A_SCREEN, 1, 1, "expected (round|alarm)"),
    (salvage_loses_the_handle, ON_A_SCREEN, 2, 1, "expected books"),
    (damaged_cabinet_pays_out, SLOT, 3, 1, "expected till"),
    (damaged_backup_restored, ON_A_SCREEN, 1, 5, "expected console 'Backup 1 is restored"),
]


@pytest.mark.parametrize(
    ("plant", "table", "seed", "harshness", "complaint"),
    [pytest.param(*fault, id=fault[0].__name__) for fault in FAULTS + FAULTS_IN_DAMAGE],
)
@pytest.mark.slow
def test_a_planted_fault_is_found_and_its_script_shows_it_again(plant, table, seed, harshness, complaint):
    preset, settings = table
    with pytest.MonkeyPatch.context() as patch:
        plant(patch)
        if any(plant is fault[0] for fault in FAULTS_IN_DAMAGE):
            patch.setattr("hal_sim.soak.technician.DAMAGE_RATE", 0.5)
        with pytest.raises(BrokenPromiseError, match=complaint) as broken:
            list(Soak(preset, list(settings.items()), seed, harshness).play(250))
        steps = broken.value.script.removeprefix(f"table {preset}\n")
        with pytest.raises(ExpectationError) as again:
            play(steps, table=preset)
    last_line = len(broken.value.script.splitlines())
    assert _in_any_run(again.value) == _in_any_run(f"test, line {last_line}: {broken.value}")
    _play_without_the_audit(broken.value.script)  # with the fault mended, the same script passes


def _play_without_the_audit(text):
    """It may end before a damaged journal is salvaged."""
    script = parse_script(text, "test", Path())
    with tempfile.TemporaryDirectory() as state:
        player.play(script, Simulation(script.table_file, Path(state), lambda report: None))


def test_a_tray_that_the_books_do_not_explain_is_found(monkeypatch):
    fills_left_out(monkeypatch)
    with pytest.raises(BrokenPromiseError, match="expected console 'Variance"):
        list(Soak(PAYMENTS[0], list(PAYMENTS[1].items()), 42, 0).play(2))


def _in_any_run(message):
    """Tickets' numbers, temporary folders and the times in their names differ, whatever the seed."""
    return re.sub(r"\d{18}|/\S+/|\d{8}-\d{6}", "...", str(message))
