"""FEIG readers on one bus, as they are shipped, with their multiplexers and the tags over each antenna.

No times are published. Those here are computed from the bit rates of the air and the line, and are not measured.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, prod
from random import Random

from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

TAGS_IN_A_REPLY = 16
SILENCE_SECONDS = 0.005
INVENTORY_SECONDS = 0.015
TAG_SECONDS = 0.016
SWITCH_SECONDS = 0.020
RESET_SECONDS = 0.015
QUICK_SECONDS = 0.001  # for a reply that needs no radio
MISSED_AT_THE_EDGE = 0.3  # the share of inventories that miss a tag at the edge of the field

_TO_A_MULTIPLEXER = bytes.fromhex("BF 01 00 20 02 1F 02 DD FE")


@lru_cache(maxsize=4096)
def with_crc(frame: bytes) -> bytes:
    crc = 0xFFFF
    for byte in frame:
        for bit in range(8):
            crc = crc >> 1 ^ 0x8408 if (crc ^ byte >> bit) & 1 else crc >> 1
    return frame + bytes([crc & 0xFF, crc >> 8])


def framed(body: bytes, *, advanced: bool = True) -> bytes:
    return with_crc((b"\x02" + (len(body) + 5).to_bytes(2) if advanced else bytes([len(body) + 3])) + body)


def tag_list(status: int, uids: Sequence[str], dsfid: int = 0) -> bytes:
    """An inventory's reply, from its command on."""
    tags = b"".join(bytes([3, dsfid]) + bytes.fromhex(uid) for uid in uids)
    return bytes([0xB0, status]) + (bytes([len(uids)]) + tags if uids else b"")


@dataclass
class _Reader:
    channels: dict[tuple[int, ...], int] = field(default_factory=dict)  # of each multiplexer, by the path to it
    quiet_until: dict[str, float] = field(default_factory=dict)  # each tag that it has reported
    waiting: list[str] = field(default_factory=list)  # found, and too many for the last reply
    busy_until: float = 0.0


class FeigReaders:
    """Antennas are numbered from 1, through the first reader's and on through the next."""

    def __init__(self, cable: Cable, antennas: Iterable[int], multiplexers: Sequence[int] = ()) -> None:
        """`multiplexers` gives the channels in use at each level, from a reader outwards."""
        self.cable = cable
        self._levels = multiplexers
        self.tags: dict[int, list[str]] = {number: [] for number in antennas}
        self._readers = {(number - 1) // prod(multiplexers) + 1: _Reader() for number in self.tags}
        self._chance = Random(0)
        self._heard = b""
        self._quiet_from = 0.0
        self.tag_seconds = TAG_SECONDS
        self.quiet_seconds = (
            inf  # how long a reported tag stays quiet. Some models take 0.2, and 0 is the changed setting
        )
        self.dead: set[int] = set()  # antennas. Where a reader has only one, the reader itself
        self.dead_readers: set[int] = set()
        self.dead_level = 0  # the multiplexers at this level do not answer
        self.errors: dict[int, int] = {}  # a status that an antenna's inventory ends with, after part of its list
        self.edges: set[int] = set()  # antennas whose top tag is at the edge of the field
        self.ignored = 0  # requests that came while a reader was busy
        self.inventories: dict[int, int] = dict.fromkeys(self.tags, 0)
        cable.on_bytes = self._hear

    def works(self, antenna: int) -> bool:
        reader = (antenna - 1) // prod(self._levels) + 1
        is_broken = antenna in self.dead or antenna in self.errors or reader in self.dead_readers or self.dead_level
        return self.cable.plugged and not is_broken

    def forget_channels(self) -> None:
        """The multiplexers lose power for a moment, and come back on channel 1."""
        for reader in self._readers.values():
            reader.channels.clear()

    def _hear(self, data: bytes) -> None:
        self._heard += data
        insist(self._heard[0] == 2, "not every model takes the standard frame")
        length = int.from_bytes(self._heard[1:3])
        if len(self._heard) < max(length, 3):
            return
        frame, self._heard = self._heard[:length], self._heard[length:]
        insist(with_crc(frame[:-2]) == frame, f"bad CRC in {frame.hex(' ')}")
        address, now = frame[3], self.cable.loop.now()
        if address == 0xFF and len(self._readers) == 1:
            (address,) = self._readers
        reader = self._readers.get(address)
        if reader is None or address in self.dead_readers or (not self._levels and address in self.dead):
            return
        if now < reader.busy_until or now < self._quiet_from:  # the second is too soon to be told from the last frame
            self.ignored += 1
            return
        seconds, reply = self._obey(address, reader, frame[4:-2])
        on_the_line = len(frame) * 11 / self.cable.port.baud if self.cable.port else 0
        reader.busy_until = now + on_the_line + seconds
        self.cable.send(framed(bytes([address]) + reply), after=on_the_line + seconds, chunk=64)
        self._quiet_from = self.cable.free_at + SILENCE_SECONDS - 1e-6

    def _obey(self, address: int, reader: _Reader, command: bytes) -> tuple[float, bytes]:
        """How long it takes, and the reply from its command on."""
        if command == b"\x69":
            reader.quiet_until.clear()
            return RESET_SECONDS, b"\x69\x00"
        if command == b"\x65":
            return QUICK_SECONDS, b"\x65\x00" + bytes([1, 6, 0, 0, 0x4B, 0, 8])
        if command.startswith(_TO_A_MULTIPLEXER) and len(command) == 12:
            insist(command[11] == 0, "the unused input must be given channel 0")
            return SWITCH_SECONDS, self._switch(reader, level=command[9], channel=command[10])
        insist(command in (b"\xb0\x01\x00", b"\xb0\x01\x80"), f"unknown command {command.hex(' ')}")
        if command[2] == 0x80:
            return QUICK_SECONDS, self._next_part(reader)
        return self._inventory(self._antenna(address, reader), reader)

    def _path(self, reader: _Reader) -> tuple[int, ...]:
        path: tuple[int, ...] = ()
        for _ in self._levels:
            path += (reader.channels.get(path, 1),)
        return path

    def _antenna(self, address: int, reader: _Reader) -> int:
        number = address - 1
        for channel, channels in zip(self._path(reader), self._levels, strict=True):
            number = number * channels + channel - 1
        return number + 1

    def _switch(self, reader: _Reader, level: int, channel: int) -> bytes:
        if not 1 <= level <= len(self._levels) or level == self.dead_level:
            return b"\xbf\x01"
        if not 1 <= channel <= 8:
            return bytes.fromhex("BF 00 00 11 4F 0E")
        insist(channel <= self._levels[level - 1], f"nothing is wired to channel {channel} of multiplexer {level}")
        before = self._path(reader)
        reader.channels[before[: level - 1]] = channel
        if self._path(reader) != before:
            reader.quiet_until.clear()
        return bytes.fromhex("BF 00 00 00 47 0F")

    def _inventory(self, antenna: int, reader: _Reader) -> tuple[float, bytes]:
        if antenna in self.dead or antenna not in self.tags:
            return INVENTORY_SECONDS, tag_list(0x84, [])
        self.inventories[antenna] += 1
        now, in_field = self.cable.loop.now(), self.tags[antenna]
        if antenna in self.edges and self._chance.random() < MISSED_AT_THE_EDGE:
            in_field = in_field[:-1]
        found = [uid for uid in in_field if reader.quiet_until.get(uid, 0) <= now]
        if antenna in self.errors:
            found = found[: min(TAGS_IN_A_REPLY, len(found) // 2)]
        seconds = INVENTORY_SECONDS + self.tag_seconds * len(found)
        reader.quiet_until |= dict.fromkeys(found, now + seconds + self.quiet_seconds)
        reader.waiting = found
        return seconds, tag_list(self.errors[antenna], found) if antenna in self.errors else self._next_part(reader)

    def _next_part(self, reader: _Reader) -> bytes:
        part, reader.waiting = reader.waiting[:TAGS_IN_A_REPLY], reader.waiting[TAGS_IN_A_REPLY:]
        return tag_list(0x94 if reader.waiting else 0x00 if part else 0x01, part)
