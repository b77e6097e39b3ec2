"""An ESC/POS ticket printer. Its replies are single bytes with no label, so it is asked one thing at a time."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Literal

from drivers.cabinet.ticket import RESET, Layout
from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

POLL_SECONDS = 1.0
BUSY_POLL_SECONDS = 0.1
REPLY_SECONDS = 0.5
SETTLE_SECONDS = 0.05
PRINT_SECONDS = 0.5  # the least time that a ticket is given, once it has crossed the wire
CONFIRM_SECONDS = 8.0  # and the most
ASK_AGAIN_SECONDS = 2.0
TRIES = 3
MOST_BYTES = 4000  # of a ticket. The line has no flow control, and a port and a printer each hold 4 KB
PAPER_IS_LOW = "the paper is low"
CANNOT_CONFIRM = "it cannot confirm tickets"

Outcome = Literal["printed", "not printed", "in doubt"]

_ASK_STATE, _ASK_PAPER = b"\x10\x04\x01", b"\x10\x04\x04"
_OFFLINE, _PAPER_LOW, _PAPER_OUT = 0x08, 0x0C, 0x60
_STATES = {byte for byte in range(256) if byte & 0x93 == 0x12}
_PAPERS = {0x12 | low | out for low in (0, _PAPER_LOW) for out in (0, _PAPER_OUT)}
# The two questions above are answered at once, even by a printer that has lost a ticket in a power cut.
# These two are queued, so their answers show how far it has got. Neither answer is 00, which is how a break arrives.
_ASK_MODEL, _ASK_TYPE = b"\x1d\x49\x01", b"\x1d\x49\x02"
_TYPES = {0x02, 0x03, 0x06, 0x07}  # each has a cutter
_MODELS = set(range(1, 128)) - _TYPES - _STATES - {0x11, 0x13}  # the last two are XON and XOFF
# A printer that was cut off in a raster takes all that follows for dots. This fills the band, and is otherwise ignored.
_PADDING = bytes(512)


def ticket_bytes(parts: Sequence[bytes]) -> bytes:
    """A question follows each part. A printer that restarts in mid-ticket answers the last, but misses another."""
    return b"".join(part + _ASK_MODEL for part in parts) + _ASK_TYPE


def wire_seconds(count: int, baud: int) -> float:
    return count * 10 / baud


def longest_ticket_seconds(baud: int) -> float:
    """The printer may have to finish an earlier ticket first."""
    return 2 * (CONFIRM_SECONDS + POLL_SECONDS) + wire_seconds(MOST_BYTES, baud)


@dataclass
class _Job:
    parts: list[bytes]
    done: Callable[[Outcome], None]
    asked_at: float
    sent: bool = False


@dataclass
class _Wait:
    """For the answers to the queued questions: those in a ticket, or else those of a check that it is ready for one."""

    since: float
    asked_at: float
    parts: int = 0  # of the ticket
    models: Counter[int] = field(default_factory=Counter)  # heard since the last type
    answered_at: float = inf


class TicketPrinter(LoopDevice):
    def __init__(
        self, context: DeviceContext, port: SerialPort, layout: Layout, on_condition: Callable[[str], None]
    ) -> None:
        """`on_condition` hears why it cannot print, or "": on a change, and first after a connect or a silence.

        It hears "" only once the printer has shown that it can confirm a ticket.
        """
        super().__init__(context)
        self._port = port
        self._layout = layout
        self._on_condition = on_condition
        self._timeout = Timeout(self.loop)
        self._jobs: deque[_Job] = deque()
        self._wait: _Wait | None = None
        self._condition: str | None = None
        self._asked = b""
        self._open = self._resting = self._offline = self._confirms = False
        self._polled_at = 0.0
        self._unanswered = self._model = 0

    def print_ticket(self, lines: Sequence[str], number: str, done: Callable[[Outcome], None]) -> None:
        """`done` is called once, and never from within this call. "not printed" means that no byte was sent."""
        job = _Job(self._layout.parts(lines, number), done, self.loop.now())
        if not self._open:
            self.loop.later(0, partial(done, "not printed"))
            return
        self._jobs.append(job)
        if self._resting:
            self._timeout.start(0, self._poll)

    def connect(self) -> None:
        self._line = self.hold(self.hardware.open_serial(self._port, self))

    def connected(self) -> None:
        self._open, self._unanswered = True, 0
        self._send(_PADDING)  # its pause also lets a reply from before a restart go by

    def close(self) -> None:
        self._timeout.cancel()
        self._open = self._resting = False
        self._asked, self._condition = b"", None
        super().close()

    def broke(self, error: OSError) -> None:
        super().broke(error)
        self._give_up()

    def received(self, data: bytes) -> None:
        asked = self._asked  # no byte of this read can answer a question that we have yet to ask
        wait = self._wait
        for byte in data:
            if wait and byte in _MODELS:
                wait.models[byte] += 1
            elif wait and byte in _TYPES:
                self._heard_type(wait)
            elif asked == _ASK_STATE and byte in _STATES:
                asked, self._offline = b"", bool(byte & _OFFLINE)
                self._ask(_ASK_PAPER)
            elif asked == _ASK_PAPER and byte in _PAPERS:
                asked = self._asked = b""
                self._heard(byte)

    def _heard_type(self, wait: _Wait) -> None:
        if wait.models and not wait.parts:
            self._model = list(wait.models)[-1]
            wait.answered_at = self.loop.now()
        elif wait.models and wait.models[self._model] == wait.parts:
            wait.answered_at = self.loop.now()
        wait.models.clear()

    def _poll(self) -> None:
        self._resting, self._polled_at = False, self.loop.now()
        self._ask(_ASK_STATE)

    def _ask(self, question: bytes) -> None:
        self._asked = question
        self._timeout.start(REPLY_SECONDS, self._missed)
        self._write(question)

    def _send(self, data: bytes, pause: float = BUSY_POLL_SECONDS) -> None:
        """The next poll waits until this has crossed the wire, or it would seem to go unanswered."""
        self._resting = False
        self._timeout.start(wire_seconds(len(data), self._port.baud) + pause, self._poll)
        self._write(data)

    def _write(self, data: bytes) -> None:
        try:
            self._line.write(data)
        except OSError as error:
            self.broke(error)

    def _missed(self) -> None:
        self._asked = b""
        self._timeout.start(BUSY_POLL_SECONDS, self._poll)
        self._unanswered += 1
        if self._unanswered >= TRIES:
            self._condition = None
            self.report_status("the printer does not answer")
            self._give_up()
        if self._unanswered % TRIES == 0:
            self._send(_PADDING)

    def _heard(self, paper: int) -> None:
        self._unanswered = 0
        self._timeout.start(BUSY_POLL_SECONDS, self._poll)
        self.report_status(None)
        if not paper & _PAPER_OUT:
            self.report_lasting_fault(PAPER_IS_LOW, stands=bool(paper & _PAPER_LOW))
        if paper & _PAPER_OUT or self._offline:
            self._tell("no paper" if paper & _PAPER_OUT else "the printer is offline")
            self._give_up()
        elif self._wait:
            self._follow(self._wait)
        elif self._jobs or not self._confirms:
            self._check()
        if self._open and not self._jobs and not self._wait:
            self._resting = True
            self._timeout.start(POLL_SECONDS, self._poll)

    def _check(self) -> None:
        """It also lets an earlier ticket out of the buffer, whose answers would be taken for those of the next."""
        self._wait = _Wait(self.loop.now(), self.loop.now())
        self._send(_ASK_MODEL + _ASK_TYPE)

    def _follow(self, wait: _Wait) -> None:
        if self._polled_at - wait.answered_at > SETTLE_SECONDS:
            self._confirmed()
        elif wait.answered_at < inf:
            return
        elif self._polled_at - wait.since > CONFIRM_SECONDS:
            if wait.parts:
                self.report_fault("the printer does not confirm its work")
            else:
                self._tell(CANNOT_CONFIRM)
            self._give_up()
        elif not wait.parts and self._polled_at - wait.asked_at > ASK_AGAIN_SECONDS:
            wait.asked_at = self.loop.now()
            self._send(_PADDING + RESET + _ASK_MODEL + _ASK_TYPE)  # the reset drops a question taken for text

    def _confirmed(self) -> None:
        self._wait, self._confirms = None, True
        self._tell("")
        job = self._jobs[0] if self._jobs else None
        if job and job.sent:
            self._jobs.popleft().done("printed")
        elif job and self._polled_at >= job.asked_at:
            data, job.sent = ticket_bytes(job.parts), True
            arrives_at = self.loop.now() + wire_seconds(len(data), self._port.baud)
            self._wait = _Wait(arrives_at, arrives_at, len(job.parts))
            self._send(data, PRINT_SECONDS)

    def _tell(self, condition: str) -> None:
        if condition != self._condition:
            self._condition = condition
            self._on_condition(condition)

    def _give_up(self) -> None:
        """Whatever went wrong, it must show again that it confirms its work."""
        jobs, self._jobs = self._jobs, deque()
        self._wait, self._confirms = None, False
        for job in jobs:
            job.done("in doubt" if job.sent else "not printed")
