"""A cabinet's buttons, validator and printer. The last two act only on what the journal already holds."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime

from drivers.cabinet import id003
from drivers.cabinet.printer import TicketPrinter
from drivers.cabinet.validator import Order, Report, Validator
from drivers.device import Device, Socket
from drivers.hal import SerialPort
from drivers.switches import SWITCH_DEBOUNCE_SECONDS, Sensing, Switches
from firmware_app.config.table_file import TableFile
from firmware_app.controller.scribe import Scribe
from firmware_app.games.money import with_cents
from firmware_app.table import events
from firmware_app.table.cabinet.books import lock_ups
from firmware_app.table.cabinet.reels import play_of
from firmware_app.table.cabinet.state import Ticket

TICKET_DIGITS = 18


class CabinetIo:
    def __init__(self, socket: Callable[[str], Socket], table_file: TableFile, scribe: Scribe) -> None:
        setup, buttons = table_file.setup, socket("buttons")
        self._table = setup.table
        self._bills = setup.validator.bills
        self._scribe = scribe
        self._cabinet = scribe.table.standing.cabinet
        self._loop, self._hardware = buttons.loop, buttons.hardware
        self._report = Report("moving")
        self._conditions: dict[str, str] = {}  # as each device last reported
        self.button_tester: Callable[[str], None] | None = None
        self._sent_to_print: Ticket | None = None
        slots = [slot for slot, worth in enumerate(self._bills, 1) if worth]
        port = SerialPort(setup.validator.port, id003.BAUD, "E")
        self._validator = Validator(socket(events.VALIDATOR), port, slots, self._hear_validator)
        port = SerialPort(setup.printer.port, setup.printer.baud)
        self.printer = TicketPrinter(socket(events.PRINTER), port, lambda fault: self._note(events.PRINTER, fault))
        self.devices: list[Device] = [self._validator, self.printer, self._presses(buttons, setup.buttons.pins)]
        if setup.key_switch.driver != "none":
            self.devices.append(self._presses(socket("key_switch"), {"sign-off": setup.key_switch.pin}))

    def draw_stops(self) -> events.ReelsStopped:
        strips = play_of(self._scribe.table.round).machine.strips
        return events.ReelsStopped(tuple(self._hardware.random_below(len(strip)) for strip in strips))

    def act(self) -> None:
        """Call it with each view. It waits for the disk, so what it does survives a power cut."""
        scribe, cabinet = self._scribe, self._cabinet
        self._validator.accepting = not scribe.view.halt and not lock_ups(scribe.table.standing)
        if not scribe.caught_up:
            if scribe.view.halt and self._report.what == "escrow":
                self._validator.order("return")  # this alone needs no record, and the disk may be long in mending
            return
        self._validator.order(self._order())
        if cabinet.printing and cabinet.printing is not self._sent_to_print:
            ticket = self._sent_to_print = cabinet.printing
            self.printer.print_ticket(
                self._wording(ticket), ticket.number, lambda how: scribe.post(events.Printed(how))
            )

    def publish_all(self) -> None:
        for device in sorted(self._conditions.keys() - self._scribe.table.standing.lost.keys()):
            self._note(device, self._conditions[device])

    def _order(self) -> Order:
        stage = self._cabinet.note.stage if self._cabinet.note else "return"
        match self._report.what:
            case "escrow" if stage in ("stack", "return"):
                return "stack" if stage == "stack" else "return"
            case "vend-valid":
                return "acknowledge"
            case "power-up" | "note-in-acceptor" | "note-in-stacker":
                return "reset"
        return ""

    def _hear_validator(self, report: Report) -> None:
        self._report = report
        if report.what == "escrow":
            worth = self._bills[report.slot - 1] * 100 if report.slot else 0
            self._scribe.post(events.Escrowed(worth, report.ticket, int(self._loop.wall_time())))
        elif report.what != "moving" and report.what != "fault" and (self._cabinet.note or report.what == "vend-valid"):
            self._scribe.post(events.NoteMoved(report.what))
        self._note(events.VALIDATOR, report.meaning)
        self.act()

    def _note(self, device: str, fault: str) -> None:
        self._conditions[device] = fault
        if fault != self._cabinet.faults.get(device, ""):
            self._scribe.post(events.Condition(device, fault))

    def _presses(self, socket: Socket, pins: dict[str, int]) -> Switches:
        """A button that is down from the start is stuck, and has not been pressed."""
        names, seen_up = list(pins), set()

        def moved(index: int, down: bool) -> None:
            if not down:
                seen_up.add(index)
            elif index in seen_up and not self._scribe.view.halt:
                self._press(names[index])

        return Switches(socket, list(pins.values()), Sensing(True, SWITCH_DEBOUNCE_SECONDS, moved))

    def _press(self, name: str) -> None:
        if self.button_tester:
            self.button_tester(name)
        elif name == "sign-off":
            self._scribe.post(events.Key(name, supervisor=True))
        elif name == "cash-out":
            number = f"{secrets.randbelow(10**TICKET_DIGITS):0{TICKET_DIGITS}}"
            self._scribe.post(events.CashOut(number, int(self._loop.wall_time())))
        elif name == "auto-play" or not self._scribe.table.round.closed:
            self._scribe.post(events.Button("spin" if name == "handle" else name))

    def _wording(self, ticket: Ticket) -> list[str]:
        expires = datetime.fromtimestamp(ticket.expires, UTC)
        name = self._table.name or self._table.id
        return [name, "CASH OUT TICKET", with_cents(ticket.cents), f"Valid until {expires:%Y-%m-%d %H:%M} UTC"]
