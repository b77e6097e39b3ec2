"""The path of every event: into the core, onto the disk, and only then into the view."""

import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from drivers.hal import Callback, Loop, Timeout
from firmware_app.cabinet.state import Ticket
from firmware_app.controller.api import STALLED, Receipt, Watcher
from firmware_app.controller.journal_check import JournalCheck
from firmware_app.core import Core
from firmware_app.errors import UnusableInputError
from firmware_app.journal import chain
from firmware_app.journal.damage import lost_end
from firmware_app.journal.replay import recover
from firmware_app.journal.store import WritableJournal
from firmware_app.records.events import Blind, Entry, Escrowed, Event, JournalDamaged, NoteMoved, Printed, Started
from firmware_app.records.outcomes import AlarmCode, Outcome
from firmware_app.records.rules import Rules
from firmware_app.release import release_name
from firmware_app.station.station import Sweep, Timer
from firmware_app.station.view import LightsView, Task, View

log = logging.getLogger(__name__)

MOST_PENDING = 10_000  # records held in memory for a disk that has stopped
SLOW_SECONDS = 0.05
STALLED_SECONDS = 10.0
RETRY_SECONDS = 1.0
MARK_SYNC_SECONDS = 1.0  # less than a ticket takes to print
_OF_MONEY = Escrowed | NoteMoved | Printed


class _Batch(Struct):
    """One commit. The loop draws its lights while the disk is flushing it."""

    records: list[chain.Record]
    snapshot: chain.Snapshot | None
    outcomes: int  # how many of the pending ones it holds
    view: View | None = None
    show_lights: Callback | None = None


class CommitPipeline:
    """It alone holds the live core, which may run ahead of the disk. Its `view` never does."""

    def __init__(self, journal: WritableJournal, rules: Rules, loop: Loop, show: Watcher, resume: Callback) -> None:
        """`resume` is called when a halt is over."""
        self._journal = journal
        self._loop = loop
        self._worker = loop.worker("journal")
        self._upkeep = loop.worker("journal upkeep")
        self._show = show
        self._resume = resume
        self._deadline = Timeout(loop)
        self._head = journal.head
        self._pending: list[chain.Record] = []
        self._pending_kinds: list[type[Entry]] = []
        self._outcomes: list[Outcome] = []
        self._snapshot: chain.Snapshot | None = None
        self._receipts: list[tuple[int, list[Outcome], Receipt]] = []
        self._busy = False
        self._batch_without_view: _Batch | None = None
        self._overflowed = False
        self._mark_is_unsynced = False
        recovered = recover(journal)
        if recovered and (stranded := recovered.stranded_by(rules)):
            raise UnusableInputError(
                f"{journal.path.parent} holds {' and '.join(stranded)}, which {rules.game} cannot settle. "
                f"Settle that under its {recovered.station.rules.game} table file, or start with a new --state."
            )
        is_as_before = recovered and rules == recovered.state.rules
        started = Started(release_name(), None if is_as_before else rules, sweeps=True)
        self._core = core = recovered or Core.first(started)
        self.last_frame = core.last_frame  # as of the start
        self.view = core.station.view()
        self.on_sweep: Callable[[Sweep | None], None] = lambda sweep: None  # called at once when `sweep` changes
        self.on_post: Callable[[Event], None] = lambda event: None
        self.prepare_lights: Callable[[LightsView], Callback] = lambda view: lambda: None
        if recovered:
            self.post(started)
        else:
            self._write([started], core.state.round)
        if loss := lost_end(journal, self._now()):
            self.post(loss)
        JournalCheck(journal.path.parent, loop, self._upkeep, self._found_damage).start()
        if type(view := core.station.view()) is not type(self.view):
            self.view = view  # a table has become a cabinet or back, with nothing in play that could be lost

    @property
    def timers(self) -> list[Timer]:
        return self._core.station.timers

    @property
    def sweep(self) -> Sweep | None:
        """A sweep does not wait for the disk: it must read the chips as they lie at the close."""
        return self._core.station.sweep

    @property
    def ticket_to_print(self) -> Ticket | None:
        """With its whole number, which the view may not hold."""
        return None if self.is_saving() else self._core.ticket_to_print

    def is_saving(self, kind: Any = Entry) -> bool:
        return any(issubclass(pending, kind) for pending in self._pending_kinds)

    def post(self, event: Event, receipt: Receipt | None = None) -> bool:
        """Returns False if the event is dropped, because too much is waiting for the disk."""
        # Money's events are never dropped, and are few: a cabinet that is halted moves no more of it.
        if self.view.halt and len(self._pending) >= MOST_PENDING and not isinstance(event, _OF_MONEY):
            self._overflowed = True
            return False
        self.on_post(event)
        self._take_view()
        core = self._core
        snapshot, round_number, sweep = core.snapshot, core.state.round, self.sweep
        outcomes = core.apply(event)
        self._write([event, *outcomes], round_number)
        self._outcomes += outcomes
        if receipt:
            self._receipts.append((self._head.seq, outcomes, receipt))
        if core.snapshot is not snapshot:
            self._snapshot = chain.make_snapshot(self._journal.kind, self._head, core.snapshot)
        if self.view.task is Task.BETS and core.station.bets_are_closed:
            self._loop.later(SLOW_SECONDS, self._say_no_more_bets)
        if self.sweep != sweep:
            self.on_sweep(self.sweep)
        return True

    def finish(self) -> None:
        """Commit what is left, once the workers have stopped."""
        if left := [record for record in self._pending if record.seq > self._journal.head.seq]:
            self._journal.commit(left, self._snapshot)

    def _now(self) -> int:
        return int(self._loop.wall_time() * 1000)

    def _found_damage(self, detail: str) -> None:
        if not any(alarm.code == AlarmCode.JOURNAL_DAMAGED for alarm in self.view.alarms):
            self.post(JournalDamaged(detail))

    def _write(self, entries: list[Event | Outcome], round_number: int) -> None:
        self._pending += chain.append_turn(self._head, self._now(), round_number, entries)
        self._pending_kinds += map(type, entries)
        self._head = self._pending[-1].link
        if not self._busy:
            self._busy = True
            self._loop.later(0, self._send_batch)  # so that all from one read is committed together

    def _send_batch(self) -> None:
        batch = _Batch(list(self._pending), self._snapshot, len(self._outcomes))
        self._worker.submit_first(partial(self._commit, batch))
        batch.show_lights = self.prepare_lights(self._core.station.lights_view())
        self._batch_without_view = batch
        self._deadline.start(STALLED_SECONDS, partial(self._halt, STALLED, "a commit has not returned"))

    def _take_view(self) -> None:
        """It is put off until the commit ends or the core moves on, since a busy loop would hold up the lights."""
        if batch := self._batch_without_view:
            batch.view, self._batch_without_view = self._core.station.view(), None

    def _commit(self, batch: _Batch, before_flush: Callback) -> Callback:
        """It runs on the worker, and releases the lights without waiting for the loop."""
        try:
            self._journal.commit(batch.records, batch.snapshot, before_flush)
        except sqlite3.Error as error:
            return partial(self._failed, error)
        if batch.show_lights:  # a quick disk may finish first, and then the loop shows them
            batch.show_lights()
        return partial(self._committed, batch)

    def _committed(self, batch: _Batch) -> None:
        self._take_view()
        records, outcomes, view = len(batch.records), batch.outcomes, batch.view
        assert view, "it has been taken, now or before a later event"
        self._deadline.cancel()
        if not self._mark_is_unsynced:
            self._mark_is_unsynced = True
            self._loop.later(MARK_SYNC_SECONDS, self._sync_mark)
        durable, self._outcomes = self._outcomes[:outcomes], self._outcomes[outcomes:]
        del self._pending[:records], self._pending_kinds[:records]
        if self._snapshot and self._snapshot.seq <= self._journal.head.seq:
            self._snapshot = None
        self._busy = bool(self._pending)
        if self._busy:
            self._loop.later(0, self._send_batch)
            self._loop.later(SLOW_SECONDS, self._say_no_more_bets)
        was_halted, self.view = self.view.halt, view
        self._show(view, durable)
        while self._receipts and self._receipts[0][0] <= self._journal.head.seq:
            _, led_to, receipt = self._receipts.pop(0)
            receipt(led_to)
        if self._overflowed:
            self._overflowed = False
            self.post(Blind("input was dropped while the disk could not be written"))
            self._resume()
        elif was_halted:
            log.warning("The journal is being written again, and nothing was lost.")
            self._resume()

    def _sync_mark(self) -> None:
        self._mark_is_unsynced = False
        self._upkeep.submit(self._journal.sync_mark)

    def _failed(self, error: sqlite3.Error) -> None:
        self._halt("DISK FULL" if "full" in str(error) else "DISK FAULT", str(error))
        self._deadline.start(RETRY_SECONDS, self._send_batch)

    def _halt(self, fault: str, cause: str) -> None:
        if self.view.halt != fault:
            log.error(
                "%s cannot be written: %s. Play is stopped, and input is held in memory. "
                "Free some space or mend the disk, without restarting.",
                self._journal.path,
                cause,
            )
            self.view = replace(self.view, halt=fault, halt_cause=cause)
            self._show(self.view, [])
        while self._receipts:
            self._receipts.pop(0)[2](None)

    def _say_no_more_bets(self) -> None:
        """A slow disk must not leave the table inviting bets that will not count."""
        if self.view.task is Task.BETS and self._core.station.bets_are_closed and self.is_saving():
            self.view = self.view.with_bets_closed()
            self._show(self.view, [])
