"""The real controller on a simulated rig, with a dealer and the virtual clock."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from firmware_app.config.table_file import TableFile
from firmware_app.console.ports import Consoles
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import write_journal
from firmware_app.table.outcomes import Outcome, TicketMoved
from firmware_app.table.view import View
from hal_sim.clock import VirtualClock, VirtualLoop
from hal_sim.dealer import Dealer
from hal_sim.disk import Disk, JournalOnSimulatedDisk
from hal_sim.hands import Act, Until
from hal_sim.rig import Rig
from hal_sim.script.report import Reporter, RoundReport

EXACT_WAIT_SECONDS = 120.0  # beyond this a wait goes in jumps, or a day of idle polling would take minutes
MOST_JUMPS = 500

Step = Callable[["Stage"], Act]


class Stage:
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
        self.upcoming = ""  # what the dealer will do next
        self.floor: Callable[[], Act] | None = None  # lets the floor link catch up
        self.floor_is_plugged = True

    @property
    def view(self) -> View:
        return self.dealer.view

    @property
    def alarms(self) -> list[str]:
        return self.reporter.alarm_codes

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
        controller = Controller(self.rig.table_file, self._journal, loop, self.rig, self.watch, self.rig.register)
        self._powered.callback(controller.close)
        self._powered.callback(setattr, loop, "alive", False)
        self.dealer.controller = controller
        Consoles(controller)
        controller.start()

    def tickets_since_last_game(self) -> list[str]:
        records = self._journal.records_of_kind("ticket", after=self._journal.first_of_round(self.view.round) - 1)
        moves = (record.entry() for record in records)
        return [move.number for move in moves if isinstance(move, TicketMoved) and move.fate == "issued"]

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

    def power_cut(self) -> Act:
        self.switch_off()
        self.switch_on()
        yield from self.dealer.all_sensors_read()

    def wait(self, seconds: float) -> Act:
        yield min(seconds, EXACT_WAIT_SECONDS)
        left = seconds - EXACT_WAIT_SECONDS
        while left > 0 and self.view.cabinet and (self.view.cabinet.auto_play or self.view.cabinet.in_play):
            if self.view.halt or self.view.cabinet.lock_ups:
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
            yield Until(lambda: self.dealer.controller.scribe.caught_up, at_most=3600)
