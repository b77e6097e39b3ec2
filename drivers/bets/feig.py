"""The FEIG ISO host protocol, as far as taking an inventory of ISO 15693 tags."""

from functools import lru_cache
from typing import NamedTuple

from drivers.crc import crc16

INVENTORY = 0xB0
FINE, NO_TAG, MORE_TAGS = 0x00, 0x01, 0x94
LONGEST_FRAME = 1024

_ADVANCED = 0x02
_TAG_SIZE = 10  # type, DSFID and UID


def crc(data: bytes) -> bytes:
    """CRC-16/MCRF4XX."""
    return crc16(data, initial=0xFFFF)


@lru_cache(maxsize=1024)
def inventory_request(address: int, *, more: bool = False, advanced: bool = False) -> bytes:
    body = bytes([address, INVENTORY, 0x01, 0x80 if more else 0x00])
    frame = bytes([_ADVANCED, 0, len(body) + 5] if advanced else [len(body) + 3]) + body
    return frame + crc(frame)


class Reply(NamedTuple):
    address: int
    status: int
    uids: tuple[str, ...]


@lru_cache(maxsize=1024)  # most polls find what the one before found
def _reply(frame: bytes) -> Reply | None:
    body = frame[3 if frame[0] == _ADVANCED else 1 : -2]
    if len(body) < 3 or body[1] != INVENTORY or crc(frame[:-2]) != frame[-2:]:
        return None
    address, _, status = body[:3]
    if status == NO_TAG and len(body) > 3:
        return None  # our own request, which a two-wire adapter may echo
    if status not in (FINE, MORE_TAGS):
        return Reply(address, status, ())
    tags = body[4:]
    if len(body) < 4 or len(tags) != body[3] * _TAG_SIZE:
        return None
    uids = (tags[start + 2 : start + _TAG_SIZE].hex().upper() for start in range(0, len(tags), _TAG_SIZE))
    return Reply(address, status, tuple(uids))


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
            whole = command < end <= min(len(buffer), start + LONGEST_FRAME) and buffer[command] == INVENTORY
            if whole and (reply := _reply(buffer[start:end])):
                replies.append(reply)
                buffer, start = buffer[end:], 0
            else:
                start += 1
        self._buffer = buffer[-LONGEST_FRAME:]
        return replies
