"""The FEIG ISO host protocol: inventories of ISO 15693 tags, the RF reset, and multiplexers."""

from functools import lru_cache
from typing import NamedTuple

from drivers.crc import crc16

INVENTORY, RF_RESET, VERSION, TRANSPARENT = 0xB0, 0x69, 0x65, 0xBF
FINE, NO_TAG, RF_ERROR, RF_WARNING, OVERFLOW, MORE_TAGS = 0x00, 0x01, 0x83, 0x84, 0x93, 0x94
GAP_SECONDS = 0.005  # the silence before a frame
LONGEST_FRAME = 1024
LONGEST_SHORT_REPLY = 64  # the first piece of any reply is no longer than this

_COMMANDS = (INVENTORY, RF_RESET, VERSION, TRANSPARENT)
_TO_A_MULTIPLEXER = bytes.fromhex("01 00 20 02 1F 02 DD FE")
_ADVANCED = 0x02
_TAG_SIZE = 10  # type, DSFID and UID


def crc(data: bytes) -> bytes:
    """CRC-16/MCRF4XX."""
    return crc16(data, initial=0xFFFF)


class Request(NamedTuple):
    address: int
    command: int
    frame: bytes


class Reply(NamedTuple):
    address: int
    command: int
    status: int
    uids: tuple[str, ...] = ()
    multiplexer_status: int | None = None


def inventory(address: int, *, more: bool = False) -> Request:
    return _request(address, INVENTORY, bytes([0x01, 0x80 if more else 0x00]))


def rf_reset(address: int) -> Request:
    return _request(address, RF_RESET)


def version(address: int) -> Request:
    return _request(address, VERSION)


def select(address: int, level: int, channel: int) -> Request:
    """A multiplexer's address is its level, from 1. Its second input is not used."""
    return _request(address, TRANSPARENT, _TO_A_MULTIPLEXER + bytes([level, channel, 0]))


@lru_cache(maxsize=2048)
def _request(address: int, command: int, data: bytes = b"") -> Request:
    """Always the advanced frame, which is the only one that every model takes."""
    frame = bytes([_ADVANCED, 0, len(data) + 7, address, command]) + data
    return Request(address, command, frame + crc(frame))


@lru_cache(maxsize=1024)  # most polls find what the one before found
def _reply(frame: bytes) -> Reply | None:
    body = frame[3 if frame[0] == _ADVANCED else 1 : -2]
    if len(body) < 3 or crc(frame[:-2]) != frame[-2:]:
        return None
    (address, command, status), data = body[:3], body[3:]
    if status == NO_TAG and data:
        return None  # our own request, which a two-wire adapter may echo
    if command == TRANSPARENT and status == FINE:
        return Reply(address, command, status, multiplexer_status=data[1]) if len(data) == 4 else None
    if command != INVENTORY or status not in (FINE, MORE_TAGS):
        return Reply(address, command, status)  # the part of a list that comes with an error is of no use
    tags = data[1:]
    if not data or len(tags) != data[0] * _TAG_SIZE:
        return None
    uids = (tags[start + 2 : start + _TAG_SIZE].hex().upper() for start in range(0, len(tags), _TAG_SIZE))
    return Reply(address, command, status, tuple(uids))


class FeigCodec:
    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> list[Reply]:
        """A frame has no start marker, and noise can pass for a length, so every offset is tried."""
        buffer, replies, start = self._buffer + data, [], 0
        while start < len(buffer):
            advanced = buffer[start] == _ADVANCED
            end = start + (int.from_bytes(buffer[start + 1 : start + 3]) if advanced else buffer[start])
            command = start + (4 if advanced else 2)
            whole = command < end <= min(len(buffer), start + LONGEST_FRAME) and buffer[command] in _COMMANDS
            if whole and (reply := _reply(buffer[start:end])):
                replies.append(reply)
                buffer, start = buffer[end:], 0
            else:
                start += 1
        self._buffer = buffer[-LONGEST_FRAME:]
        return replies
