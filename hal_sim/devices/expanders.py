"""Presence sensors behind MCP23017 expanders or a chain of 74HC165."""

import errno
from collections.abc import Sequence

from drivers.hal import Loop
from hal_sim.devices.header import Contacts, Header
from hal_sim.devices.wire import insist


class Mcp23017Bus(Contacts):
    """It is also the `I2c` that a driver holds. Registers are numbered as after a reset."""

    def __init__(self, loop: Loop, count: int, addresses: Sequence[int], active_low: bool) -> None:
        super().__init__(loop, count)
        self._addresses = list(addresses[: (count + 13) // 14])
        self._active_low = active_low
        self._covered = dict.fromkeys(self._addresses, 0)  # a bit for each pin, GPA0 lowest
        self.brown_out()

    def brown_out(self) -> None:
        self._registers = {address: bytearray(b"\xff\xff" + bytes(20)) for address in self._addresses}

    def plug(self) -> None:
        if not self.plugged:
            self.brown_out()
        super().plug()

    def changed(self, index: int) -> None:
        chip, number = divmod(index, 14)
        pin = 1 << number + (number >= 7)
        address = self._addresses[chip]
        self._covered[address] = self._covered[address] & ~pin | (pin if self.closed[index] else 0)

    def write(self, address: int, register: int, data: bytes) -> None:
        self._chip(address)[register : register + len(data)] = data
        insist(register != 0 or not any(byte & 0x80 for byte in data), "GPA7 and GPB7 must be outputs")

    def read(self, address: int, register: int, count: int) -> bytes:
        registers = self._chip(address)
        pull_ups, covered = int.from_bytes(registers[0x0C:0x0E], "little"), self._covered[address]
        levels = pull_ups & ~covered if self._active_low else pull_ups | covered  # a floating pin reads low
        registers[0x12:0x14] = (levels ^ int.from_bytes(registers[2:4], "little")).to_bytes(2, "little")
        return bytes(registers[register : register + count])

    def close(self) -> None:
        """The bus needs no closing."""

    def _chip(self, address: int) -> bytearray:
        if not self.plugged or address not in self._registers:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return self._registers[address]


class ShiftRegisters(Contacts):
    """It is also the `Spi` that a driver holds."""

    largest_transfer = 4096

    def __init__(self, loop: Loop, count: int, header: Header, load_pin: int, active_low: bool) -> None:
        super().__init__(loop, count)
        self._header = header
        self._load_pin = load_pin
        self._active_low = active_low
        self._shifting: list[bool] = []
        self.chips_connected = self._chips = (count + 9) // 8
        header.listeners[load_pin] = self._load

    def read(self, count: int) -> bytes:
        insist(self._header.output(self._load_pin), "the chain was clocked while it was loading")
        live = self._shifting[: 8 * self.chips_connected] if self.plugged else []
        bits = (live + [True] * 8 * count)[: 8 * count]  # a loose input floats high
        self._shifting = self._shifting[8 * count :]
        return bytes(sum(bits[8 * byte + bit] << 7 - bit for bit in range(8)) for byte in range(count))

    def write(self, data: bytes) -> None:
        insist(False, "a 74HC165 takes no data")

    def close(self) -> None:
        """The bus needs no closing."""

    def _load(self) -> None:
        if self._header.output(self._load_pin) is False:
            sensors = [closed != self._active_low for closed in self.closed]
            self._shifting = sensors + [spare % 2 == 0 for spare in range(8 * self._chips - len(sensors))]
