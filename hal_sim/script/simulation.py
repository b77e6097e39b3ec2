"""The real controller on a simulated rig and disk, with a dealer and the virtual clock."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from firmware_app.cabinet.view import CabinetView
from firmware_app.config.source import TableSource
from firmware_app.config.table_file import TableFile
from firmware_app.config.template import commented
from firmware_app.console import cabinet, status
from firmware_app.console.command import Shell
from firmware_app.console.host import Host, Repair, Upkeep, attempted
from firmware_app.console.ports import Consoles
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import Record, Snapshot
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records.events import Elapsed, Event, Serviced
from firmware_app.records.outcomes import Alarm, Outcome, TicketMoved
from firmware_app.region.notation import notation_of
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim import cabinet_acts
from hal_sim.clock import VirtualClock, VirtualLoop
from hal_sim.dealer import Dealer
from hal_sim.person import Act, Until
from hal_sim.rig import Rig
from hal_sim.script.report import Reporter, RoundReport, codes
from hal_sim.script.typist import Typist
from hal_sim.simulated_floor import SimulatedFloor

_COMMANDS = {command.name: command for command in (*status.COMMANDS, *cabinet.COMMANDS)}
EXACT_WAIT_SECONDS = 120.0  # beyond this a wait goes in jumps, or a day of idle polling would take minutes
MOST_JUMPS = 500

Step = Callable[["Simulation"], Act]


def wait_ended_by(record: Record) -> str | None:
    """The name of the table's own wait, if this record is of its running out."""
    if record.is_a("reels-stopped"):
        return "reels"
    entry = record.entry() if record.is_a("elapsed") else None
    return entry.wait if isinstance(entry, Elapsed) else None


@dataclass
class Disk:
    """The disk's faults, which outlast a power cut."""

    errors: int = 0  # this many more commits will fail
    waits_ended: Counter[str] = field(default_factory=Counter)  # how often it has stored the end of each wait
    on_commit: Callable[[Sequence[Record]], None] | None = None  # called before the table learns that they are durable


class JournalOnSimulatedDisk(WritableJournal):
    """A journal whose disk can fill up or fail."""

    disk: Disk | None = None
    full = False
    real_error: sqlite3.Error | None = None  # from the disk under the simulation, which no script can mend

    def commit(
        self, records: Sequence[Record], snapshot: Snapshot | None, before_flush: Callable[[], None] = lambda: None
    ) -> None:
        if self.full:
            raise sqlite3.OperationalError("database or disk is full")
        if self.disk and self.disk.errors:
            self.disk.errors -= 1
            raise sqlite3.OperationalError("disk I/O error")
        try:
            super().commit(records, snapshot, before_flush)
        except sqlite3.Error as error:
            self.real_error = error
            raise
        if self.disk:
            self.disk.waits_ended.update(filter(None, map(wait_ended_by, records)))
        if self.disk and self.disk.on_commit:
            self.disk.on_commit(records)


class ScriptShell:
    """Runs console commands with no login and in no time. It is as much of a `Shell` as they need."""

    user = "script"

    def __init__(self, controller: Controller) -> None:
        self.api = controller
        self.diagnostics, self.loop = controller.diagnostics, controller.loop
        self.table_file, self.state = controller.table_file, controller.state
        self.money = notation_of(self.table_file.region, "ascii")
        self._lines: list[str] = []

    def say(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def work(self, job: Callable[[], Iterable[str]]) -> None:
        self.say(job())

    def submit(self, event: Event, then: object) -> None:
        self.api.submit(event)

    def ask(self, name: str, *words: str) -> str:
        self._lines = []
        _COMMANDS[name].run(cast(Shell, self), *words)
        return "\n".join(self._lines)


def _wiring(table_file: TableFile) -> object:
    return table_file.setup.game, table_file.setup.device_sections, table_file.spots


class Simulation:
    """A table that a script can play: it runs acts on the virtual clock, and can cut the power."""

    def __init__(self, table_file: TableFile, state: Path, on_round: Callable[[RoundReport], None]) -> None:
        self._state = state
        self._powered = ExitStack()
        self._disk_full = False
        self.disk = Disk()
        self.cut_to_come: Callable[[], None] | None = None
        self.clock = VirtualClock()
        self.rig = Rig(table_file, VirtualLoop(self.clock))
        self.dealer = Dealer(self.rig)
        self.reporter = Reporter(self.rig, on_round)
        self.typist: Typist | None = None  # once a script has used the console, until the power fails
        self.given: str | None = None  # the table file's text, if a script has named one
        self._source = TableSource(table_file.source, lambda: self.given or commented(table_file), state)
        self._restarts: list[Repair | None] = []  # that a console has asked for
        self.reply_at_restart = ""
        self.capture: Path | None = None  # for the next start
        self.upcoming = ""  # what the dealer will do next
        self.floor: Callable[[], Act] | None = None  # lets the floor link catch up
        self.floor_is_plugged = True
        self.simulated_floor: SimulatedFloor | None = None

    @property
    def view(self) -> View:
        return self.dealer.view

    @property
    def table_view(self) -> TableView:
        return self.dealer.table_view

    @property
    def console(self) -> ScriptShell:
        return ScriptShell(self.dealer.controller)

    @property
    def console_reply(self) -> str:
        return self.typist.reply if self.typist else self.reply_at_restart

    @property
    def alarms(self) -> list[str]:
        return codes(self.reporter.alarms)

    def perform(self, act: Act) -> None:
        for wait in act:
            if isinstance(wait, Until):
                self.clock.run(wait.at_most, wait.condition)
            else:
                self.clock.run(wait)
            if error := self._journal.real_error:
                raise UnusableInputError(
                    f"{self._journal.path} cannot be written: {error}. Play has stopped, and every round "
                    "that was reported is safe. Free some space or mend the disk."
                )

    def switch_on(self) -> None:
        self._journal = self._powered.enter_context(write_journal(self._state, "simulated", JournalOnSimulatedDisk))
        self._journal.full, self._journal.disk = self._disk_full, self.disk
        loop = VirtualLoop(self.clock)
        controller = Controller(
            self.rig.table_file, self._journal, loop, self.rig, self.rig.register, capture=self.capture
        )
        self.capture = None
        controller.subscribe(self.watch)
        self._powered.callback(controller.close)
        self._powered.callback(setattr, loop, "alive", False)
        self.dealer.controller = controller
        self.host = Host.of(controller, Upkeep(self._source, self._restarts.append, self.rig.list_ports))
        Consoles(self.host)
        self.typist, self.reply_at_restart = None, ""
        controller.start()

    def note_table_file(self) -> None:
        """As the daemon does once it has started."""
        reading = self._source.read()
        if reading.lapsed:
            self.dealer.controller.submit(Serviced(reading.lapsed))
        self._source.note_start(reading)

    def restart_if_asked(self) -> Act:
        if not self._restarts:
            return
        repair, reply = self._restarts[0], self.console_reply
        self._restarts.clear()
        yield from self.dealer.shown()
        self.switch_off()
        said = attempted(repair) if repair else []
        table_file = self._source.read().playable()
        rewired = _wiring(table_file) != _wiring(self.rig.table_file)
        if rewired:
            self.rig = self.reporter.rig = Rig(table_file, VirtualLoop(self.clock))
            self.dealer = Dealer(self.rig)
        self.rig.table_file = table_file
        self.switch_on()
        self.note_table_file()
        self.reply_at_restart = "\n".join([reply, *said])
        if rewired:
            self.dealer.take_over()
        if repair:
            self.after_salvage()
        yield from self.dealer.all_sensors_read()
        if table_file.is_cabinet:
            yield from cabinet_acts.devices_polled(self.dealer)

    def after_salvage(self) -> None:
        """It has ended the round that was being dealt and reported. The chips, the tray and the paper stay."""
        self.dealer.drop_hand()
        self.report_the_round_so_far()

    def report_the_round_so_far(self) -> None:
        """An earlier run may have left a round with alarms, or printed tickets since its last game."""
        start = self._journal.first_of_round(self.view.round) - 1
        so_far = [each.entry() for each in self._journal.sound_records(after=start) if isinstance(each, Record)]
        self.reporter.alarms = [entry for entry in so_far if isinstance(entry, Alarm)]
        self.reporter.tickets = [
            each.number for each in so_far if isinstance(each, TicketMoved) and each.fate == "issued"
        ]

    def catch_floor_up(self) -> None:
        if self.floor:
            self.perform(self.floor())

    def plug_floor(self, *, plugged: bool) -> Act:
        self.floor_is_plugged = plugged
        if self.floor:
            yield from self.floor()

    def switch_off(self) -> None:
        """Without warning: what is not yet durable is lost."""
        self._powered.close()

    def watch(self, view: View, outcomes: list[Outcome]) -> None:
        self.reporter.watch(view, outcomes)

    def type_at_console(self, line: str) -> Act:
        if self.dealer.power_is_off:
            yield from self.dealer.power_back()
        self.typist = self.typist or Typist(self.host)
        yield from self.typist.enter(line)
        yield from self.restart_if_asked()
        yield from self.dealer.taken_in()

    def power_cut(self) -> Act:
        self.switch_off()
        self.switch_on()
        yield from self.dealer.all_sensors_read()

    def wait(self, seconds: float) -> Act:
        yield min(seconds, EXACT_WAIT_SECONDS)
        left = seconds - EXACT_WAIT_SECONDS
        while left > 0 and isinstance(view := self.view, CabinetView) and (view.auto_play or view.in_play):
            if view.halt or view.lock_ups:
                break
            yield min(left, EXACT_WAIT_SECONDS)
            left -= EXACT_WAIT_SECONDS
        jumps = min(MOST_JUMPS, int(left) + 1)
        for _ in range(jumps if left > 0 else 0):
            self.clock.skip(left / jumps)

    def set_disk(self, *, full: bool, stall: float) -> Act:
        self._disk_full = self._journal.full = full
        self.clock.stalls["journal"] = stall
        self.dealer.disk_is_slow = stall > 0
        if not full and not stall:
            self.disk.errors = 0
            yield Until(lambda: not self.dealer.controller.is_saving(), at_most=3600)
