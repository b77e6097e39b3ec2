"""A JCM validator that speaks ID-003. It runs by its own timers, whatever becomes of the host."""

from binascii import crc_hqx
from collections import deque
from collections.abc import Sequence
from functools import lru_cache, partial

from drivers.hal import Callback, Timeout
from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

HEARING_SECONDS = 0.007
ANSWER_SECONDS = 0.003
MOVE_SECONDS = 0.3  # each leg of a note's way
INITIALISE_SECONDS = 0.6
ESCROW_SECONDS = 10.0  # without a command
UNPOLLED_SECONDS = 3.0  # in escrow, without a poll
US_BILLS, USA = (1, 2, 5, 10, 20, 50, 100, 0), 0x01

Note = int | str  # a bill's denomination slot, or a ticket's digits

_CODES = {
    "idle": 0x11, "accepting": 0x12, "escrow": 0x13, "stacking": 0x14, "vend valid": 0x15, "stacked": 0x16,
    "rejecting": 0x17, "returning": 0x18, "holding": 0x19, "disabled": 0x1A, "initialising": 0x1B,
    "power-up": 0x40, "note in acceptor": 0x41, "note in stacker": 0x42,
    "stacker-full": 0x43, "stacker-open": 0x44, "jam": 0x45, "stacker jam": 0x46, "cheated": 0x48, "failure": 0x49,
}  # fmt: skip
FAULTS = ("jam", "stacker-full", "stacker-open", "cheated", "failure")
_POWER_UPS = {"power-up", "note in acceptor", "note in stacker"}
_STARTING = {*_POWER_UPS, "initialising"}
_WAITING = {"escrow", "holding"}
_EMPTY = {"idle", "disabled", "initialising"}
# Each command's length of data, and the statuses in which it may be given.
_COMMANDS = {
    0x40: (0, _POWER_UPS), 0x41: (0, _WAITING), 0x43: (0, _WAITING), 0x44: (0, _WAITING), 0x50: (0, {"vend valid"}),
    0xC0: (2, _EMPTY), 0xC1: (2, _EMPTY), 0xC2: (1, _EMPTY), 0xC3: (1, _EMPTY), 0xC4: (1, _EMPTY),
    0xC5: (2, _EMPTY), 0xC6: (2, _EMPTY), 0xC7: (1, _EMPTY), 0x8A: (0, {*_EMPTY, "accepting", "escrow"}),
}  # fmt: skip
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@lru_cache(maxsize=256)
def framed(message: bytes) -> bytes:
    """KERMIT is the XMODEM CRC with every byte mirrored."""
    body = bytes([0xFC, len(message) + 4]) + message
    return body + crc_hqx(body.translate(_MIRRORED), 0).to_bytes(2).translate(_MIRRORED)


def bill_table(bills: Sequence[int], country: int) -> bytes:
    """Eight empty slots follow the bills, which makes the reply a long one. A worth that no bill has is left out."""
    table = b""
    for code, worth in zip([*range(0x61, 0x69), *range(0x71, 0x79)], [*bills, *[0] * 8], strict=True):
        value, power = worth, 0
        while value > 50 and value % 10 == 0:
            value, power = value // 10, power + 1
        table += bytes([code, country, value, power] if 0 < value < 256 else [code, 0, 0, 0])
    return table


class JcmValidator:
    """Takes a note through escrow to the stacker or back out, as the host commands."""

    def __init__(self, cable: Cable, bills: Sequence[int] = US_BILLS, country: int = 0) -> None:
        self.cable = cable
        self.table = bill_table(bills, country or USA)
        self.unknown_commands: set[int] = set()  # such as C6 and C7, in firmware that reads no barcodes
        self.stacked: list[Note] = []  # from the moment that a note can no longer come back
        self.returned: list[Note] = []
        self.settings: dict[int, bytes] = {}
        self.on_message: Callback = lambda: None
        self._state = "power-up"
        self._fault = ""
        self._note: Note | None = None  # one that can still come back
        self._motor = Timeout(cable.loop)
        self._unpolled = Timeout(cable.loop)
        self._reported: deque[str] = deque(maxlen=3)  # replies cross with commands when the host stalls or restarts
        self._heard = b""
        self._power_cuts = 0
        cable.on_bytes = self._hear

    @property
    def status(self) -> str:
        if self._fault and self._state not in _STARTING:
            return "stacker jam" if self._fault == "jam" and self._state == "vend valid" else self._fault
        return "disabled" if self._state == "idle" and self.settings.get(0xC3) != b"\x00" else self._state

    @property
    def idle(self) -> bool:
        """No note is inside, and it has been through its start."""
        return self._state == "idle" and self._note is None

    @property
    def accepting(self) -> bool:
        return self.status == "idle"

    def insert_bill(self, slot: int) -> None:
        self._insert(slot, 1 <= slot <= 8 and not self.settings.get(0xC0, b"\x00")[0] >> slot - 1 & 1)

    def insert_ticket(self, digits: str) -> None:
        readable = digits.isascii() and digits.isdigit() and list(self.settings.get(0xC6, b"")) == [1, len(digits)]
        self._insert(digits, readable and self.settings.get(0xC7) == b"\x00")

    def fail(self, name: str) -> None:
        """A note short of the stacker comes back, at once unless it is jammed. One beyond is announced when mended."""
        if name not in FAULTS:
            raise ValueError(f"a validator's faults are {', '.join(FAULTS)}")
        self._fault = name
        if self._state in _STARTING or self._state in ("vend valid", "stacked"):
            return
        self._enter("vend valid" if self._state == "stacking" and self._note is None else "idle")
        self._hand_back()

    def mend(self) -> None:
        self._fault = ""
        if self._state == "idle":
            self._hand_back()

    def lose_power(self) -> None:
        """It is back at once, with its settings forgotten."""
        in_stacker = self._state in ("stacking", "vend valid", "stacked", "note in stacker")
        self._enter("note in acceptor" if self._note is not None else "note in stacker" if in_stacker else "power-up")
        self.settings.clear()
        self._power_cuts += 1

    def _enter(self, state: str, seconds: float = 0, then: Callback | None = None) -> None:
        self._state = state
        self._unpolled.cancel()
        self._motor.cancel()
        if then:
            self._motor.start(seconds, then)

    def _insert(self, note: Note, good: bool) -> None:
        if self.accepting:
            self._note = note
            self._enter("accepting", MOVE_SECONDS, self._escrow if good else self._reject)
        else:
            self.returned.append(note)

    def _escrow(self) -> None:
        self._enter("escrow", ESCROW_SECONDS, self._reject)
        self._unpolled.start(UNPOLLED_SECONDS, self._reject)

    def _reject(self) -> None:
        self._enter("rejecting", MOVE_SECONDS, self._rest)

    def _rest(self) -> None:
        self._enter("idle")
        self._hand_back()

    def _hand_back(self) -> None:
        if self._note is not None and self._fault != "jam":
            self.returned.append(self._note)
            self._note = None

    def _pass_into_stacker(self) -> None:
        assert self._note is not None
        self.stacked.append(self._note)
        self._note = None
        self._enter("stacking", MOVE_SECONDS, partial(self._enter, "vend valid"))

    def _hear(self, data: bytes) -> None:
        self._heard += data
        while self._heard:
            insist(self._heard[0] == 0xFC, f"no sync byte in {self._heard.hex(' ')}")
            if len(self._heard) < 5 or len(self._heard) < (length := self._heard[1]):
                return
            frame, self._heard = self._heard[:length], self._heard[length:]
            insist(length >= 5 and framed(frame[2:-2]) == frame, f"bad length or CRC in {frame.hex(' ')}")
            self._check(frame[2], frame[3:-2])
            self.cable.loop.later(HEARING_SECONDS, partial(self._take, frame[2], frame[3:-2], self._power_cuts))

    def _check(self, code: int, data: bytes) -> None:
        if (code, data) != (0x11, b""):
            insist(code in _COMMANDS and len(data) == _COMMANDS[code][0], f"unknown command {code:02X} {data.hex()}")
            insist(_COMMANDS[code][1].intersection(self._reported), f"command {code:02X} after {list(self._reported)}")
            insist(code != 0xC2 or data == b"\x00", "only the polled mode is simulated")

    def _take(self, code: int, data: bytes, power_cuts: int) -> None:
        if power_cuts != self._power_cuts:
            return
        reply = self._report_status() if code == 0x11 else self._obey(code, data)
        self.on_message()
        if reply and power_cuts == self._power_cuts:
            self.cable.send(framed(reply), after=ANSWER_SECONDS)
            self.cable.loop.later(self.cable.free_at - self.cable.loop.now() + 1e-6, lambda: self.on_message())

    def _report_status(self) -> bytes:
        status, note = self.status, self._note
        self._reported.append(status)
        data = {"rejecting": b"\x76", "failure": b"\xa2"}.get(status, b"")
        if status == "escrow":
            self._unpolled.start(UNPOLLED_SECONDS, self._reject)
            data = bytes([0x60 + note]) if isinstance(note, int) else f"\x6f{note}".encode()
        return bytes([_CODES[status]]) + data

    def _obey(self, code: int, data: bytes) -> bytes:
        if code in self.unknown_commands:
            return b"\x4b"
        if self.status not in _COMMANDS[code][1]:  # things have moved on since the host was told
            return b"" if code == 0x50 else b"\x4b"
        match code:
            case 0x40:
                self._enter("initialising", INITIALISE_SECONDS, self._rest)
            case 0x41:
                self._enter("stacking", MOVE_SECONDS, self._pass_into_stacker)
            case 0x43:
                self._enter("returning", MOVE_SECONDS, self._rest)
            case 0x44:
                self._enter("holding", ESCROW_SECONDS, self._reject)
            case 0x50:
                self._enter("stacked", MOVE_SECONDS, self._rest)
                return b""
            case 0x8A:
                return b"\x8a" + self.table
            case _:
                self.settings[code] = data
                return bytes([code]) + data
        return b"\x50"
