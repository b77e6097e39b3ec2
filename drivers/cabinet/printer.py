"""An ESC/POS ticket printer. Its replies are single bytes with no label, so it is asked one thing at a time."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Literal

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

POLL_SECONDS = 1.0
BUSY_POLL_SECONDS = 0.1
REPLY_SECONDS = 0.5
SETTLE_SECONDS = 0.05
PRINT_SECONDS = 1.0  # the least time that a ticket is given
LONGEST_PRINT_SECONDS = 8.0
TRIES = 3

Outcome = Literal["printed", "not printed", "in doubt"]

_ASK_STATE, _ASK_PAPER = b"\x10\x04\x01", b"\x10\x04\x04"
_OFFLINE, _PAPER_LOW, _PAPER_OUT = 0x08, 0x0C, 0x60
_STATES = {byte for byte in range(256) if byte & 0x93 == 0x12}
_PAPERS = {0x12 | low | out for low in (0, _PAPER_LOW) for out in (0, _PAPER_OUT)}
# The two questions above are answered at once, even by a printer that has lost a ticket in a power cut.
# This one is queued, so its answer shows that the printer got to the end of all that it was sent.
_ASK_IN_TURN = b"\x1d\x72\x01"
_REACHED_WITH_PAPER = (0x00, 0x03)

_RESET_AND_CENTRE = b"\x1b\x40\x1b\x61\x01"
_BARCODE = b"\x1d\x68\xa0\x1d\x77\x03\x1d\x48\x02\x1d\x6b\x46\x12"  # height, width, a caption below; ITF of 18 digits
_FEED_AND_CUT = b"\n" * 5 + b"\x1d\x56\x01"  # the cutter lies beyond the print head


def ticket_bytes(lines: Sequence[str], number: str) -> bytes:
    if not re.fullmatch(r"([0-9]{18})?", number):
        raise ValueError("a ticket's number has 18 digits")
    text = "".join(re.sub(r"[^ -~]", "?", line) + "\n" for line in lines).encode()
    return _RESET_AND_CENTRE + text + (_BARCODE + number.encode() if number else b"") + _FEED_AND_CUT


@dataclass
class _Job:
    data: bytes
    done: Callable[[Outcome], None]
    asked_at: float
    sent: bool = False
    marked_at: float | None = None  # when the queued question was last asked
    answered_at: float = inf


class TicketPrinter(LoopDevice):
    def __init__(self, context: DeviceContext, port: SerialPort, on_condition: Callable[[str], None]) -> None:
        """`on_condition` hears why it cannot print, or "": on a change, and first after a connect or a silence."""
        super().__init__(context)
        self._port = port
        self._on_condition = on_condition
        self._timeout = Timeout(self.loop)
        self._jobs: deque[_Job] = deque()
        self._condition: str | None = None
        self._asked = b""
        self._open = self._resting = self._offline = self._low = False
        self._polled_at = 0.0
        self._unanswered = 0

    def print_ticket(self, lines: Sequence[str], number: str, done: Callable[[Outcome], None]) -> None:
        """`done` is called once, and never from within this call. "not printed" means that no byte was sent."""
        job = _Job(ticket_bytes(lines, number), done, self.loop.now())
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
        self._timeout.start(BUSY_POLL_SECONDS, self._poll)  # a reply from before a restart may still arrive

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
        for byte in data:
            if byte in _REACHED_WITH_PAPER and self._jobs and self._jobs[0].marked_at is not None:
                self._jobs[0].answered_at = self.loop.now()
            elif asked == _ASK_STATE and byte in _STATES:
                asked, self._offline = b"", bool(byte & _OFFLINE)
                self._ask(_ASK_PAPER)
            elif asked == _ASK_PAPER and byte in _PAPERS:
                asked = self._asked = b""
                self._heard(byte)

    def _poll(self) -> None:
        self._resting, self._polled_at = False, self.loop.now()
        self._ask(_ASK_STATE)

    def _ask(self, question: bytes) -> None:
        self._asked = question
        self._timeout.start(REPLY_SECONDS, self._missed)
        self._write(question)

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

    def _heard(self, paper: int) -> None:
        self._unanswered, self._resting = 0, not self._jobs
        self._timeout.start(POLL_SECONDS if self._resting else BUSY_POLL_SECONDS, self._poll)
        self.report_status(None)
        condition = "no paper" if paper & _PAPER_OUT else "the printer is offline" if self._offline else ""
        if condition != self._condition:
            self._condition = condition
            self._on_condition(condition)
        if not paper & _PAPER_OUT:
            was_low, self._low = self._low, bool(paper & _PAPER_LOW)
            if self._low and not was_low:
                self.report_fault("the paper is low")
        if self._jobs and self._polled_at >= self._jobs[0].asked_at:
            self._advance(self._jobs[0])

    def _advance(self, job: _Job) -> None:
        """An earlier ticket is first let out of the buffer, or its end would be taken for the end of this one."""
        caught_up = self._polled_at - job.answered_at > SETTLE_SECONDS
        if self._condition:
            self._give_up()
        elif job.marked_at is None:
            self._mark(job, b"")
        elif caught_up and not job.sent:
            job.sent = True
            self._timeout.start(PRINT_SECONDS, self._poll)
            self._mark(job, job.data)
        elif caught_up:
            self._jobs.popleft().done("printed")
        elif self._polled_at - job.marked_at > LONGEST_PRINT_SECONDS:
            self.report_fault("the printer does not confirm its work")
            self._give_up()

    def _mark(self, job: _Job, data: bytes) -> None:
        job.marked_at, job.answered_at = self.loop.now(), inf
        self._write(data + _ASK_IN_TURN)

    def _give_up(self) -> None:
        jobs, self._jobs = self._jobs, deque()
        for job in jobs:
            job.done("in doubt" if job.sent else "not printed")
