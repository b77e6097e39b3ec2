"""A cabinet's buttons, validator and printer. The last two act only on what the journal already holds."""

from collections.abc import Callable
from typing import Literal

from drivers.cabinet.validator import Order, Report
from drivers.device import Device, DeviceContext
from firmware_app.cabinet.lock_ups import LOST
from firmware_app.cabinet.state import NoteStage, Ticket
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.table_file import TableFile
from firmware_app.controller.commit_pipeline import CommitPipeline
from firmware_app.records import events
from firmware_app.region.local_time import local
from firmware_app.region.notation import notation_of

TICKET_DIGITS = 18


class CabinetIo:
    """It posts what the cabinet's devices report, and gives them the orders that each view calls for."""

    def __init__(
        self, context: Callable[[str], DeviceContext], table_file: TableFile, pipeline: CommitPipeline
    ) -> None:
        setup, buttons = table_file.setup, context("buttons")
        self._table = setup.table
        self._region = table_file.region
        self._bills = setup.validator.bills
        self._pipeline = pipeline
        self._posted_faults = dict(self._view.faults)
        self._loop, self._hardware = buttons.loop, buttons.hardware
        self._report = Report("moving")
        self._conditions: dict[str, str] = {}  # as each device last reported
        self.button_tester: Callable[[str], None] | None = None
        self._sent_to_print: Ticket | None = None
        self._validator = setup.validator.make(context(events.VALIDATOR), self._hear_validator)
        self.printer = setup.printer.make(context(events.PRINTER), self._hear_printer)
        button_switches = setup.buttons.make(buttons, self._press_detector(list(setup.buttons.pins)))
        self.devices: list[Device] = [self._validator, self.printer, button_switches]
        if setup.key_switch.fitted:
            self.devices.append(setup.key_switch.make(context("key_switch"), self._press_detector(["sign-off"])))

    def draw_stops(self) -> events.ReelsStopped:
        view = self._view
        assert view.reels, "the core waits for reels only once they turn"
        strips = view.game.machines[view.reels.machine].strips
        return events.ReelsStopped(tuple(self._hardware.random_below(len(strip)) for strip in strips))

    def act(self) -> None:
        """Call it with each view. It waits for the disk, so what it does survives a power cut."""
        pipeline, view = self._pipeline, self._view
        self._validator.accepting = not view.halt and not view.lock_ups and self._printer_is_ready
        if pipeline.is_saving():
            if view.halt and self._report.what == "escrow":
                self._validator.order("return")  # this alone needs no record, and the disk may stay unusable for long
            return
        self._validator.order(self._order(view))
        if (ticket := pipeline.ticket_to_print) and ticket is not self._sent_to_print:
            self._sent_to_print = ticket
            self.printer.print_ticket(self._wording(ticket), ticket.number, self._printed)

    def device_lost(self, device: str) -> None:
        """The cabinet takes a lost device to be faulty, until it is told otherwise."""
        self._conditions.pop(device, None)
        self._posted_faults[device] = self._posted_faults.get(device) or LOST

    def publish_all(self) -> None:
        for device, fault in sorted(self._conditions.items()):
            self._set_condition(device, fault)

    @property
    def _view(self) -> CabinetView:
        assert isinstance(self._pipeline.view, CabinetView), "a cabinet's table file never runs a table"
        return self._pipeline.view

    @property
    def _printer_is_ready(self) -> bool:
        """After a start nothing is known of it, and no money is taken until it has shown that it can pay out."""
        return self._conditions.get(events.PRINTER) == ""

    def _hear_printer(self, fault: str) -> None:
        self._set_condition(events.PRINTER, fault)
        self.act()

    def _printed(self, how: Literal["printed", "not printed", "in doubt"]) -> None:
        self._pipeline.post(events.Printed(how))

    def _order(self, view: CabinetView) -> Order:
        match self._report.what:
            case "escrow" if view.note is NoteStage.STACK and self._printer_is_ready:
                return "stack"
            case "escrow" if view.note is NoteStage.STACK and events.PRINTER in view.faults:
                return "return"  # it was held while the printer was checked
            case "escrow" if view.note in (NoteStage.RETURN, None):
                return "return"
            case "vend-valid":
                return "acknowledge"
            case "power-up" | "note-in-acceptor" | "note-in-stacker":
                return "reset"
        return ""

    def _hear_validator(self, report: Report) -> None:
        self._report = report
        holds_a_note = self._view.note or self._pipeline.is_saving(events.Escrowed)
        if report.what == "escrow":
            worth = self._bills[report.slot - 1] * 100 if report.slot else 0
            self._pipeline.post(events.Escrowed(worth, report.ticket, int(self._loop.wall_time())))
        elif report.what != "moving" and report.what != "fault" and (holds_a_note or report.what == "vend-valid"):
            self._pipeline.post(events.NoteMoved(report.what))
        self._set_condition(events.VALIDATOR, report.meaning)
        self.act()

    def _set_condition(self, device: str, fault: str) -> None:
        self._conditions[device] = fault
        if fault != self._posted_faults.get(device, "") and self._pipeline.post(events.Condition(device, fault)):
            self._posted_faults[device] = fault

    def _press_detector(self, names: list[str]) -> Callable[[int, bool], None]:
        """A button that is down from the start is stuck, and has not been pressed."""
        seen_up = set()

        def moved(index: int, down: bool) -> None:
            if not down:
                seen_up.add(index)
            elif index in seen_up and not self._pipeline.view.halt:
                self._press(names[index])

        return moved

    def _press(self, name: str) -> None:
        if self.button_tester:
            self.button_tester(name)
        elif name == "sign-off":
            self._pipeline.post(events.Key(name, supervisor=True))
        elif name == "cash-out":
            number = f"{self._hardware.secret_below(10**TICKET_DIGITS):0{TICKET_DIGITS}}"
            self._pipeline.post(events.CashOut(number, int(self._loop.wall_time())))
        elif name == "auto-play" or not self._view.in_play or self._pipeline.is_saving():
            self._pipeline.post(events.Button("spin" if name == "handle" else name))

    def _wording(self, ticket: Ticket) -> list[str]:
        expires = local(ticket.expires * 1000, self._region)
        name = self._table.name or self._table.id
        amount = notation_of(self._region, "ascii").full(ticket.cents)
        return [name, "CASH OUT TICKET", amount, f"Valid until {expires:%Y-%m-%d %H:%M %Z}"]
