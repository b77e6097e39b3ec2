"""An ESC/POS printer. What it cannot print yet waits in its buffer, and comes out when it is mended."""

import re
from collections import deque
from functools import partial
from typing import NamedTuple

from drivers.hal import Callback, Timeout
from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

HEARING_SECONDS = 0.003
STEP_SECONDS = 0.03  # for each command or line
LINES_TO_THE_CUTTER = 4
FAULTS = ("no-paper", "low-paper", "offline")

_COMMAND = re.compile(
    rb"\x10\x04[\x01\x04] | \x1b@ | \x1ba[\x00-\x02] | \x1dh[\x01-\xff] | \x1dw[\x02-\x06] | \x1dH[\x00-\x03]"
    rb"| \x1dkF\x12[0-9]{18} | \x1dV\x01 | \x1dr\x01 | [\x20-\x7e]*\n",
    re.VERBOSE,
)
_UNFINISHED = re.compile(rb"\x10\x04?|\x1ba?|\x1d[hwHVr]?|\x1dk(F(\x12[0-9]{0,17})?)?|[ -~]*")


class Ticket(NamedTuple):
    lines: list[str]
    number: str  # the barcode, if it has one


class EscPosPrinter:
    """Prints one command at a time from its buffer, and keeps the finished `tickets`."""

    def __init__(self, cable: Cable) -> None:
        self.cable = cable
        self.tickets: list[Ticket] = []
        self.on_message: Callback = lambda: None
        self._faults: set[str] = set()
        self._heard = b""
        self._buffer: deque[bytes] = deque()
        self._head = Timeout(cable.loop)
        self._printing = False
        self._start_ticket()
        cable.on_bytes = self._hear

    @property
    def idle(self) -> bool:
        """Nothing more will come out unless it is sent more, or is mended."""
        return not self._printing

    def fail(self, name: str) -> None:
        if name not in FAULTS:
            raise ValueError(f"a printer's faults are {', '.join(FAULTS)}")
        self._faults.add(name)

    def mend(self) -> None:
        self._faults.clear()
        self._run()

    def lose_power(self) -> None:
        """It is back at once. Its buffer is lost, and a ticket that was not yet cut is spoilt."""
        self._buffer.clear()
        self._head.cancel()
        self._printing = False
        self._start_ticket()

    @property
    def _stopped(self) -> bool:
        return bool(self._faults - {"low-paper"})

    def _start_ticket(self) -> None:
        self._lines: list[str] = []
        self._number = ""
        self._fed = 0

    def _hear(self, data: bytes) -> None:
        self._heard += data
        while command := _COMMAND.match(self._heard):
            self._heard = self._heard[command.end() :]
            if command[0].startswith(b"\x10"):
                self.cable.loop.later(HEARING_SECONDS, partial(self._report_status, command[0][2]))
            else:
                self._buffer.append(command[0])
        insist(_UNFINISHED.fullmatch(self._heard), f"the printer was sent {self._heard[:40]!r}")
        self._run()

    def _report_status(self, kind: int) -> None:
        paper = 0x72 if "no-paper" in self._faults else 0x1E if "low-paper" in self._faults else 0x12
        self._answer(paper if kind == 4 else 0x1A if self._stopped else 0x12)
        self.on_message()

    def _answer(self, byte: int) -> None:
        self.cable.send(bytes([byte]))
        self.cable.loop.later(self.cable.free_at - self.cable.loop.now() + 1e-6, lambda: self.on_message())

    def _run(self) -> None:
        if self._buffer and not self._printing and not self._stopped:
            self._printing = True
            self._head.start(STEP_SECONDS, self._step)

    def _step(self) -> None:
        self._printing = False
        if not self._stopped:
            self._obey(self._buffer.popleft())
            self._run()
            self.on_message()

    def _obey(self, command: bytes) -> None:
        if command.startswith(b"\x1dk"):
            insist(not self._number, "a ticket has two barcodes")
            self._number, self._fed = command[4:].decode(), 0
        elif command.startswith(b"\x1dV"):
            insist(self._fed >= LINES_TO_THE_CUTTER, "the cut goes through the print")
            self.tickets.append(Ticket(self._lines, self._number))
            self._start_ticket()
        elif command.startswith(b"\x1dr"):
            self._answer(0x03 if self._faults else 0x00)
        elif command == b"\n":
            self._fed += 1
        elif not command.startswith((b"\x1b", b"\x1d")):
            self._lines += [""] * self._fed + [command[:-1].decode()]
            self._fed = 0
