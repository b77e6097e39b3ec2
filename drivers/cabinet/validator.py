"""A JCM bill and ticket validator. The driver decides nothing about money: it reports, and acts on orders."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from drivers.cabinet import id003
from drivers.cabinet.bills import Agreement, Bills
from drivers.cabinet.id003 import Frame
from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

IDLE_POLL_SECONDS = 0.2
BUSY_POLL_SECONDS = 0.1
GAP_SECONDS = 0.005
REPLY_SECONDS = 0.2
FRESH_SECONDS = 0.5  # after a longer stall of ours, another note may be in the place of the one that we heard of
HOLD_SECONDS = 2.0  # well within the 10 s after which a validator gives a note back
REFUSAL_SECONDS = 5.0  # how long a command that keeps failing stands as a fault
TRIES = 5

What = Literal[
    "clear", "escrow", "moving", "vend-valid", "stacked", "power-up", "note-in-acceptor", "note-in-stacker", "fault"
]
Order = Literal["", "stack", "return", "acknowledge", "reset"]


class Report(NamedTuple):
    what: What
    slot: int = 0  # escrow of a bill: 1 to 8
    ticket: str = ""  # escrow of a ticket: its digits
    meaning: str = ""  # fault, in a technician's words


_STATUSES: dict[int, What] = {
    **dict.fromkeys((id003.IDLE, id003.DISABLED, id003.ACCEPTING, id003.REJECTING, id003.RETURNING), "clear"),
    **dict.fromkeys((id003.STACKING, id003.INITIALISING, id003.PAUSE), "moving"),
    id003.VEND_VALID: "vend-valid",
    id003.STACKED: "stacked",
    id003.POWER_UP: "power-up",
    id003.NOTE_IN_ACCEPTOR: "note-in-acceptor",
    id003.NOTE_IN_STACKER: "note-in-stacker",
}
_ORDERS: dict[tuple[What, Order], int] = {
    ("escrow", "stack"): id003.STACK,
    ("escrow", "return"): id003.RETURN,
    ("vend-valid", "acknowledge"): id003.ACKNOWLEDGE,
    ("power-up", "reset"): id003.RESET,
    ("note-in-acceptor", "reset"): id003.RESET,
    ("note-in-stacker", "reset"): id003.RESET,
}
_POLL, _ASK_BILLS = Frame(id003.POLL), Frame(id003.BILL_TABLE)
READS_NO_TICKETS = "it reads no tickets, and takes only bills"
_BARCODE_SETTINGS = (id003.BARCODE, id003.BARCODE_INHIBIT)
_ANSWERED_IN_KIND = (*id003.SETTINGS, id003.BILL_TABLE)


class Validator(LoopDevice):
    """A command only ever follows a fresh status that calls for it, so a lost reply needs no case of its own."""

    def __init__(
        self, context: DeviceContext, port: SerialPort, bills: Bills, on_report: Callable[[Report], None]
    ) -> None:
        """`on_report` hears of each change, and of the first status after a connect or a silence."""
        super().__init__(context)
        self.accepting = False
        self._port = port
        self._bills = bills
        self._on_report = on_report
        self._timeout = Timeout(self.loop)
        self._asked: Frame | None = None
        self._order: Order = ""
        self._status = 0
        self._polled_at = self._hold_at = 0.0
        self._unanswered = 0
        self._forget()

    def order(self, order: Order) -> None:
        """It applies to the last report alone, and is repeated until that ends. One that does not fit is ignored."""
        self._order = order

    def connect(self) -> None:
        self._line = self.hold(self.hardware.open_serial(self._port, self))

    def connected(self) -> None:
        self._unanswered = 0
        self._timeout.start(BUSY_POLL_SECONDS, self._poll)  # a reply from before a restart may still arrive

    def close(self) -> None:
        self._timeout.cancel()
        self._asked = None
        self._forget()
        super().close()

    def received(self, data: bytes) -> None:
        for reply in self._codec.feed(data) if self._asked else ():
            if self._asked and _answers(self._asked, reply):
                asked, self._asked = self._asked, None
                self._answered(asked, reply)

    def _forget(self) -> None:
        self._report: Report | None = None
        self._order = ""
        self._failures: Counter[int] = Counter()
        self._faulted_until = 0.0
        self._forget_the_unit()

    def _forget_the_unit(self) -> None:
        """After a silence or a power-up it may be another validator, or have other firmware."""
        self._echoed: dict[int, Frame] = {}
        self._settings = id003.settings(self._bills.slots)
        self._agreement = None if self._bills.checked else Agreement(self._bills.slots)

    def _poll(self) -> None:
        self._polled_at = self.loop.now()
        self._send(_POLL)

    def _send(self, command: Frame) -> None:
        if command.code == id003.ACKNOWLEDGE:  # the one command that has no reply
            self._timeout.start(BUSY_POLL_SECONDS, self._poll)
        else:
            self._asked, self._codec = command, id003.Id003Codec()
            self._echoed.pop(command.code, None)
            seconds = REPLY_SECONDS + (id003.LONGEST_FRAME_SECONDS if command == _ASK_BILLS else 0)
            self._timeout.start(seconds, lambda: self._missed(command))
        try:
            self._line.write(id003.encode(command))
        except OSError as error:
            self.broke(error)

    def _missed(self, asked: Frame) -> None:
        self._asked = None
        self._timeout.start(GAP_SECONDS, self._poll)
        self._unanswered += 1
        if self._unanswered >= TRIES:
            self._forget()
            self.report_status("the validator does not answer")
        elif asked != _POLL:
            self._refused(asked, f"the validator does not answer command {asked.code:02X}")

    def _answered(self, asked: Frame, reply: Frame) -> None:
        self._unanswered = 0
        self._timeout.start(BUSY_POLL_SECONDS, self._poll)
        self.report_status(None)
        if reply.code == id003.LINE_ERROR:
            self._failed(asked, "the validator keeps reporting line errors")
        elif reply.code == id003.BAD_COMMAND or (asked.code in id003.SETTINGS and reply != asked):
            self._refused(asked, f"the validator refuses command {asked.code:02X}")
        elif asked == _ASK_BILLS:
            self._check_bills(reply.data)
        else:
            del self._failures[asked.code]
            if asked == _POLL:
                self._heard(reply)
            elif asked.code in id003.SETTINGS:
                self._echoed[asked.code] = reply
                if self._echoed.keys() >= set(_BARCODE_SETTINGS):
                    self.report_lasting_fault(READS_NO_TICKETS, stands=False)
                self._timeout.start(GAP_SECONDS, self._act)
            elif asked.code == id003.HOLD:
                self._hold_at = self.loop.now() + HOLD_SECONDS

    def _check_bills(self, data: bytes) -> None:
        table = id003.bills_in(data)
        if table is None:
            self._failed(_ASK_BILLS, "its bill table makes no sense")
        else:
            del self._failures[id003.BILL_TABLE]
            self._agreement = self._bills.compare(table)
            self._timeout.start(GAP_SECONDS, self._poll)

    def _refused(self, asked: Frame, meaning: str) -> None:
        if asked.code in _BARCODE_SETTINGS and self._failures[asked.code] + 1 >= TRIES:
            self._settings = [setting for setting in self._settings if setting.code not in _BARCODE_SETTINGS]
            self.report_lasting_fault(READS_NO_TICKETS, stands=True)
        elif asked == _ASK_BILLS:
            self._failed(asked, "it gives no bill table: see validator.check_bills")
        else:
            self._failed(asked, meaning)

    def _failed(self, asked: Frame, meaning: str) -> None:
        self._failures[asked.code] += 1
        if self._failures[asked.code] >= TRIES:
            self._faulted_until = self.loop.now() + REFUSAL_SECONDS
            self._publish(Report("fault", meaning=meaning))

    def _heard(self, status: Frame) -> None:
        before, self._status = self._status, status.code
        if status.code != before and status.code in (*id003.POWER_UPS, id003.INITIALISING):
            self._forget_the_unit()
        elif status.code == (id003.DISABLED if self.accepting else id003.IDLE):
            self._echoed.pop(id003.INHIBIT, None)
        self._timeout.start(GAP_SECONDS, self._act)
        if self.loop.now() >= self._faulted_until:
            self._publish(self._read(status))

    def _read(self, status: Frame) -> Report:
        """A note that we cannot name is only `moving`: it waits for the bill table, or is about to be given back."""
        slots, problem = self._agreement or Agreement()
        if problem and (status.code == id003.ESCROW or _STATUSES.get(status.code) == "clear"):
            return Report("fault", meaning=problem)
        if status.code == id003.HOLDING:
            return self._report if self._report and self._report.what == "escrow" else Report("moving")
        if status.code == id003.ESCROW:
            slot, ticket = id003.slot_in(status.data), id003.ticket_in(status.data)
            return Report("escrow", slot, ticket) if ticket or slot in slots else Report("moving")
        if status.code in _STATUSES:
            return Report(_STATUSES[status.code])
        return Report("fault", meaning=id003.fault_in(status))

    def _publish(self, report: Report) -> None:
        if report != self._report:
            self._report, self._order = report, ""
            self._hold_at = self.loop.now() + HOLD_SECONDS
            if report.what != "fault":
                self._failures.clear()
            self._on_report(report)

    def _act(self) -> None:
        age = self.loop.now() - self._polled_at
        if age < FRESH_SECONDS and (command := self._command()):
            self._send(command)
        else:
            busy = id003.ACCEPTING <= self._status <= id003.HOLDING or self._status == id003.INITIALISING
            self._timeout.start(max((BUSY_POLL_SECONDS if busy else IDLE_POLL_SECONDS) - age, 0), self._poll)

    def _command(self) -> Frame | None:
        what = self._report.what if self._report else "fault"
        if code := _ORDERS.get((what, self._order)):
            return Frame(code)
        if what == "escrow":
            return Frame(id003.HOLD) if self.loop.now() >= self._hold_at else None
        if self._status == id003.ESCROW and self._agreement is None and what != "fault":
            return _ASK_BILLS  # the bill came in before we had asked, as it can just after a restart
        if self._status in (id003.ESCROW, id003.HOLDING):
            return Frame(id003.RETURN)
        if self._status not in (id003.IDLE, id003.DISABLED, id003.INITIALISING):
            return None
        inhibit = Frame(id003.INHIBIT, bytes([not self.accepting]))
        set_up = list(self._settings)
        if self._agreement is None and self._status != id003.INITIALISING:
            set_up.append(_ASK_BILLS)
        wanted = [*set_up, inhibit] if self.accepting else [inhibit, *set_up]  # shut first, open last
        return next((command for command in wanted if self._echoed.get(command.code) != command), None)


def _answers(asked: Frame, reply: Frame) -> bool:
    """Replies carry no sequence number, so a late one is known only by being of the wrong kind."""
    if reply.code in (id003.LINE_ERROR, id003.BAD_COMMAND):
        return True
    if asked == _POLL:
        return reply.code != id003.ACKNOWLEDGE and reply.code not in _ANSWERED_IN_KIND
    return reply.code == (asked.code if asked.code in _ANSWERED_IN_KIND else id003.ACKNOWLEDGE)
