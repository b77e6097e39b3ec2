"""A chain of 74HC165 shift registers on SPI1.

Its spare inputs, two at least, are tied high and low by turns, so that a broken chain cannot read as no bets.
"""

from drivers.bets.scanner import Scanner
from drivers.device import DeviceContext
from drivers.switches import Sensing

HERTZ = 1_000_000


def chips_for(inputs: int) -> int:
    return (inputs + 2 + 7) // 8


class ShiftChain(Scanner):
    """Input 0 is pin H of the chip next to the Pi, which is the first bit to arrive."""

    def __init__(self, context: DeviceContext, inputs: int, sensing: Sensing, chip_select: int, load_pin: int) -> None:
        super().__init__(context, inputs, sensing)
        self._chip_select = chip_select
        self._load_pin = load_pin
        self._chips = chips_for(inputs)
        self._spare_pattern = ("10" * 5)[: self._chips * 8 - inputs]

    def connect(self) -> None:
        self._spi = self.hold(self.hardware.open_spi(1, self._chip_select, HERTZ))
        self._set_load = self.hold(self.hardware.open_pins()).output(self._load_pin, high=True)

    def sample(self) -> int:
        self._set_load(False)
        self._set_load(True)
        bits = f"{int.from_bytes(self._spi.read(self._chips)):0{self._chips * 8}b}"
        if bits[self.inputs :] != self._spare_pattern:
            raise OSError("the 74HC165 chain is broken: its spare inputs do not read high and low by turns")
        return int(bits[: self.inputs][::-1], 2)
