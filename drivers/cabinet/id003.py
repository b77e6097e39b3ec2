"""The JCM ID-003 protocol: `FC | total length | code | data | CRC low, high`."""

from collections.abc import Collection
from typing import NamedTuple

from drivers.crc import crc16

BAUD = 9600
LONGEST_FRAME = 255  # all that its length can say. A bill table may need it
LONGEST_FRAME_SECONDS = LONGEST_FRAME * 11 / BAUD

# Commands and statuses share their numbers, so a code means nothing without its direction.
POLL, RESET, STACK, RETURN, HOLD, ACKNOWLEDGE = 0x11, 0x40, 0x41, 0x43, 0x44, 0x50
DENOMINATIONS, SECURITY, MODE, INHIBIT, DIRECTION, OPTIONS, BARCODE, BARCODE_INHIBIT = SETTINGS = range(0xC0, 0xC8)
BILL_TABLE = 0x8A

IDLE, ACCEPTING, ESCROW, STACKING, VEND_VALID, STACKED = range(0x11, 0x17)
REJECTING, RETURNING, HOLDING, DISABLED, INITIALISING = range(0x17, 0x1C)
POWER_UP, NOTE_IN_ACCEPTOR, NOTE_IN_STACKER = POWER_UPS = range(0x40, 0x43)
PAUSE, FAILURE, LINE_ERROR, BAD_COMMAND = 0x47, 0x49, 0x4A, 0x4B

_SYNC = 0xFC
_SHORTEST_FRAME = 5
_FIRST_SLOT, _TICKET = 0x61, b"\x6f"
_FAULTS = {
    0x43: "the stacker is full",
    0x44: "the stacker is open",
    0x45: "a jam in the acceptor",
    0x46: "a jam in the stacker",
    0x48: "a note was tampered with",
}


class Frame(NamedTuple):
    code: int
    data: bytes = b""


class Bill(NamedTuple):
    slot: int  # 1 to 8, or else 0
    country: int
    worth: int  # in whole units of its currency


def _crc(data: bytes) -> bytes:
    """CRC-16/KERMIT."""
    return crc16(data, initial=0)


def encode(frame: Frame) -> bytes:
    body = bytes([_SYNC, _SHORTEST_FRAME + len(frame.data), frame.code]) + frame.data
    return body + _crc(body)


class Id003Codec:
    def __init__(self) -> None:
        self.buffer = b""

    def feed(self, data: bytes) -> list[Frame]:
        """Every sync byte is tried, so noise that looks like a frame's start cannot hold up a true frame behind it."""
        buffer, frames = self.buffer + data, []
        start = used = 0
        while (start := buffer.find(_SYNC, start, -1)) >= 0:
            length = buffer[start + 1]
            frame = buffer[start : start + length]
            if _SHORTEST_FRAME <= length == len(frame) and _crc(frame[:-2]) == frame[-2:]:
                frames.append(Frame(frame[2], frame[3:-2]))
                start = used = start + length
            else:
                start += 1
        self.buffer = buffer[used:][-LONGEST_FRAME:]
        return frames


def settings(slots: Collection[int]) -> list[Frame]:
    """All but the inhibit: these bills and 18-digit ITF tickets, any way round, polled, at normal security."""
    refused = sum(1 << bit for bit in range(8) if bit + 1 not in slots)
    return [
        Frame(DENOMINATIONS, bytes([refused, 0])),
        Frame(SECURITY, b"\x00\x00"),
        Frame(MODE, b"\x00"),
        Frame(DIRECTION, b"\x00"),
        Frame(OPTIONS, b"\x00\x00"),
        Frame(BARCODE, b"\x01\x12"),
        Frame(BARCODE_INHIBIT, b"\x00"),
    ]


def slot_in(escrow: bytes) -> int:
    """A bill's denomination slot, 1 to 8, or else 0."""
    return escrow[0] - _FIRST_SLOT + 1 if len(escrow) == 1 and 0 <= escrow[0] - _FIRST_SLOT < 8 else 0


def bills_in(table: bytes) -> list[Bill] | None:
    """The slots that are not empty, or None if this is no bill table."""
    if len(table) % 4:
        return None
    entries = [table[start : start + 4] for start in range(0, len(table), 4)]
    return [
        Bill(slot_in(bytes([code])), country, value * 10**power) for code, country, value, power in entries if value
    ]


def ticket_in(escrow: bytes) -> str:
    return escrow[1:].decode() if escrow.startswith(_TICKET) and escrow[1:].isdigit() else ""


def fault_in(status: Frame) -> str:
    if status.code == FAILURE:
        return f"the validator has failed, with code {status.data.hex().upper() or 'unknown'}"
    return _FAULTS.get(status.code, f"the validator gives the unknown status {status.code:02X}")
