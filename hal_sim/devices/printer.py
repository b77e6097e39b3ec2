"""An ESC/POS printer. What it cannot print yet waits in its buffer, and comes out when it is mended."""

import re
from collections import deque
from itertools import groupby
from typing import NamedTuple

from drivers.hal import Callback, Timeout
from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

LINE_SECONDS = 0.02  # to print a line or a picture, or to cut
COMMAND_SECONDS = 0.002
RESTART_SECONDS = 0.5  # it hears nothing for this long after a loss of power
PIECE_BYTES = 128  # what the host sends crosses the wire in pieces, which is cheaper than byte by byte
BUFFER_BYTES = 4096
LINES_TO_THE_CUTTER = 4
MODEL_ID, TYPE_ID = 0x20, 0x02
FAULTS = ("no-paper", "low-paper", "offline", "no-confirm", "power-dip", "cut-off")

_RESET = b"\x1b@"
_COMMAND = re.compile(
    rb"\x00+ | \x10\x04[\x01\x04] | \x1b@ | \x1ba[\x00-\x02] | \x1dV\x01 | \x1dI[\x01\x02] | [\x20-\x7e]*\n"
    rb"| \x1dv0\x03 (?P<width>[\x01-\x24])\x00 (?P<rows>[\x01-\xff])\x00",
    re.VERBOSE,
)
_UNFINISHED = re.compile(rb"\x10\x04?|\x1ba?|\x1d[VI]?|\x1dv(0(\x03.{0,3})?)?|[ -~]*", re.DOTALL)
_WEIGHTS = (1, 2, 4, 7, 0)  # of an ITF digit's five bars. Two are wide, and a sum of 11 is 0


class Ticket(NamedTuple):
    lines: list[str]
    number: str  # the barcode, if it has one


def _read_barcode(rows: bytes) -> str:
    """`rows` has the first byte of each row of the pictures, from the top of the ticket down."""
    runs = [len(list(run)) for _, run in groupby(rows.strip(b"\x00"))]
    if not runs:
        return ""
    wide = [run > runs[0] for run in runs]
    insist(len(wide) == 97 and not any(wide[:4]) and wide[-3:] == [True, False, False], "no ITF code of 18 digits")
    digits = ""
    for pair in range(4, 94, 10):
        for bars in (wide[pair : pair + 10 : 2], wide[pair + 1 : pair + 10 : 2]):
            insist(sum(bars) == 2, "a digit of the barcode has not two wide bars")
            digits += str(sum(weight for weight, is_wide in zip(_WEIGHTS, bars, strict=True) if is_wide) % 11)
    return digits


class EscPosPrinter:
    """Prints one command at a time from its buffer, and keeps the whole `tickets`."""

    def __init__(self, cable: Cable) -> None:
        assert cable.port, "a printer is on a serial port"
        self.cable = cable
        self.tickets: list[Ticket] = []
        self.on_message: Callback = lambda: None
        self._byte_seconds = 10 / cable.port.baud
        self._faults: set[str] = set()
        self._wire = b""  # sent by the host, and not yet here
        self._crossing = Timeout(cable.loop)
        self._heard = b""
        self._deaf_until = 0.0
        self._lost_bytes = False  # so what it hears may be rubbish, until a reset
        self._buffer: deque[bytes] = deque()
        self._head = Timeout(cable.loop)
        self._printing = False
        self._start_ticket(spoilt=False)
        cable.on_bytes = self._sent

    @property
    def idle(self) -> bool:
        """Nothing more will come out unless it is sent more, or is mended."""
        return not self._printing and not self._wire

    def fail(self, name: str) -> None:
        """A `power-dip` and a `cut-off`, which loses what is on the wire, are over at once."""
        if name not in FAULTS:
            raise ValueError(f"a printer's faults are {', '.join(FAULTS)}")
        if name == "power-dip":
            self.lose_power()
        elif name == "cut-off":
            self._lost_bytes |= bool(self._wire)
            self._wire = b""
        else:
            self._faults.add(name)

    def mend(self) -> None:
        self._faults.clear()
        self._run()

    def lose_power(self) -> None:
        """Its buffer is lost, and a ticket that was not yet cut is spoilt. The host sees a break, as a byte 00."""
        self._buffer.clear()
        self._head.cancel()
        self._printing = False
        self._heard, self._lost_bytes = b"", True
        self._deaf_until = self.cable.loop.now() + RESTART_SECONDS
        self._start_ticket(spoilt=True)
        self.cable.carry(b"\x00")

    @property
    def _stopped(self) -> bool:
        return bool(self._faults & {"no-paper", "offline"})

    def _start_ticket(self, *, spoilt: bool) -> None:
        self._lines: list[str] = []
        self._rows = b""
        self._caption = ""
        self._fed = 0
        self._spoilt = spoilt

    def _sent(self, data: bytes) -> None:
        was_quiet = not self._wire
        self._wire += data
        if was_quiet:
            self._carry()

    def _carry(self) -> None:
        count = min(len(self._wire), PIECE_BYTES)
        if count:
            self._crossing.start(count * self._byte_seconds, lambda: self._arrive(count))

    def _arrive(self, count: int) -> None:
        piece, self._wire = self._wire[:count], self._wire[count:]
        self._carry()
        if self.cable.loop.now() >= self._deaf_until:
            self._heard += piece
            self._hear()

    def _hear(self) -> None:
        while command := self._next_command():
            if command.startswith(b"\x10"):
                self._report_status(command[2])
            elif not command.startswith(b"\x00"):
                self._lost_bytes &= command != _RESET
                self._buffer.append(command)
        insist(sum(map(len, self._buffer)) <= BUFFER_BYTES, "the printer's buffer has overflowed")
        self._run()

    def _next_command(self) -> bytes:
        """A picture swallows whatever follows, status requests too, until it has all its rows."""
        while not (found := _COMMAND.match(self._heard)):
            if _UNFINISHED.fullmatch(self._heard):
                return b""
            insist(self._lost_bytes, f"the printer was sent {self._heard[:40]!r}")
            self._heard = self._heard[1:]
        end = found.end() + (found["width"][0] * found["rows"][0] if found["rows"] else 0)
        if len(self._heard) < end:
            return b""
        command, self._heard = self._heard[:end], self._heard[end:]
        return command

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
            moves_paper = not self._buffer[0].startswith((b"\x1b", b"\x1dI"))
            self._head.start(LINE_SECONDS if moves_paper else COMMAND_SECONDS, self._step)

    def _step(self) -> None:
        self._printing = False
        if not self._stopped:
            self._obey(self._buffer.popleft())
            self._run()
            self.on_message()

    def _obey(self, command: bytes) -> None:
        if command == _RESET:
            self._start_ticket(spoilt=False)  # the attendant has torn off any part of an earlier one
        elif command.startswith(b"\x1dv"):
            insist(self._spoilt or not (self._rows and self._fed), "a line feed splits the barcode")
            self._rows += command[8 :: command[4]]
            self._fed = 0
        elif command.startswith(b"\x1dV"):
            self._cut()
        elif command.startswith(b"\x1dI"):
            if "no-confirm" not in self._faults:
                self._answer(MODEL_ID if command[2] == 1 else TYPE_ID)
        elif command == b"\n":
            self._fed += 1
        elif not command.startswith(b"\x1b"):
            if self._rows.strip(b"\x00"):
                self._caption += command[:-1].decode()
            else:
                self._lines += [""] * self._fed + [command[:-1].decode()]
            self._fed = 0

    def _cut(self) -> None:
        if not self._spoilt:
            insist(self._fed >= LINES_TO_THE_CUTTER, "the cut goes through the print")
            number = _read_barcode(self._rows)
            insist(self._caption == number, "the barcode and its caption differ")
            self.tickets.append(Ticket(self._lines, number))
        self._start_ticket(spoilt=False)
