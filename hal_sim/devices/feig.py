"""FEIG readers on one bus."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from drivers.hal import Callback
from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

TAGS_IN_A_REPLY = 16
SILENCE_SECONDS = 0.005
INVENTORY_SECONDS = 0.015


@lru_cache(maxsize=4096)
def with_crc(frame: bytes) -> bytes:
    crc = 0xFFFF
    for byte in frame:
        for bit in range(8):
            crc = crc >> 1 ^ 0x8408 if (crc ^ byte >> bit) & 1 else crc >> 1
    return frame + bytes([crc & 0xFF, crc >> 8])


def reply_frame(address: int, status: int, uids: Sequence[str], *, advanced: bool, dsfid: int = 0) -> bytes:
    tags = b"".join(bytes([3, dsfid]) + bytes.fromhex(uid) for uid in uids)
    body = bytes([address, 0xB0, status]) + (bytes([len(uids)]) + tags if uids else b"")
    return with_crc((b"\x02" + (len(body) + 5).to_bytes(2) if advanced else bytes([len(body) + 3])) + body)


class FeigReaders:
    def __init__(self, cable: Cable, addresses: Iterable[int]) -> None:
        self.cable = cable
        self.tags: dict[int, list[str]] = {address: [] for address in addresses}
        self.dead: set[int] = set()
        self.errors: dict[int, int] = {}  # a status that a reader gives in place of its tags
        self.unread: dict[int, int] = {}  # inventories still to be taken before the host can know of a change
        self._waiting: dict[int, list[str]] = {}
        self._heard = b""
        self._quiet_from = 0.0
        cable.on_bytes = self._hear

    @property
    def all_read(self) -> bool:
        return not self.cable.plugged or self.unread.keys() <= self.dead

    def place(self, address: int, uids: list[str]) -> None:
        self.tags[address] = uids
        self.unread[address] = 2

    def await_sweep(self) -> None:
        self.unread = dict.fromkeys(self.tags, 1) | self.unread

    def _hear(self, data: bytes) -> None:
        self._heard += data
        advanced = self._heard[0] == 2
        length = int.from_bytes(self._heard[1:3]) if advanced else self._heard[0]
        if len(self._heard) < max(length, 3):
            return
        frame, self._heard = self._heard[:length], self._heard[length:]
        insist(with_crc(frame[:-2]) == frame, f"bad CRC in {frame.hex(' ')}")
        address, *command = frame[3 if advanced else 1 : -2]
        insist(command in ([0xB0, 1, 0], [0xB0, 1, 0x80]), f"unknown command in {frame.hex(' ')}")
        if self.cable.loop.now() < self._quiet_from:
            return  # it came too soon after another frame to be told from it
        if address == 0xFF and len(self.tags) == 1:
            (address,) = self.tags
        if address in self.tags and address not in self.dead:
            self._answer(address, more=command[2] == 0x80, advanced=advanced)

    def _answer(self, address: int, *, more: bool, advanced: bool) -> None:
        found = self._waiting.get(address, []) if more else self.tags[address]
        batch, self._waiting[address] = found[:TAGS_IN_A_REPLY], found[TAGS_IN_A_REPLY:]
        status = 0x94 if self._waiting[address] else 0x00 if batch else 0x01
        if address in self.errors:
            status, batch = self.errors[address], []
        frame = reply_frame(address, status, batch, advanced=advanced)
        self.cable.send(frame, after=INVENTORY_SECONDS, chunk=64)
        self._quiet_from = self.cable.free_at + SILENCE_SECONDS - 1e-6
        if status != 0x94 and address in self.unread:
            self.cable.loop.later(self.cable.free_at - self.cable.loop.now() + 1e-6, self._counter(address))

    def _counter(self, address: int) -> Callback:
        inventoried = self.tags[address]

        def count() -> None:
            if self.tags[address] is inventoried and address in self.unread:
                self.unread[address] -= 1
                if not self.unread[address]:
                    del self.unread[address]

        return count
