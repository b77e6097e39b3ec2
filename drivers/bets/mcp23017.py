"""MCP23017 expanders on I2C. They are polled, since one missed interrupt would freeze a chip."""

from collections.abc import Sequence

from drivers.bets.scanner import Scanner
from drivers.device import DeviceContext
from drivers.switches import Sensing

INPUTS_PER_CHIP = 14  # GPA7 and GPB7 corrupt the bus as inputs
CHECK_SECONDS = 1.0

IODIR, IPOL, IOCON, GPPU, GPIO = 0x00, 0x02, 0x0A, 0x0C, 0x12
_SEVEN_INPUTS = b"\x7f\x7f"


class Expanders(Scanner):
    def __init__(
        self, context: DeviceContext, inputs: int, sensing: Sensing, bus: int, addresses: Sequence[int]
    ) -> None:
        super().__init__(context, inputs, sensing)
        self._bus_number = bus
        self._addresses = addresses[: -(-inputs // INPUTS_PER_CHIP)]
        self._last_sample = -1
        self._check_at = 0.0

    def connect(self) -> None:
        self._bus = self.hold(self.hardware.open_i2c(self._bus_number))
        pull_ups = _SEVEN_INPUTS if self.sensing.active_low else bytes(2)
        for address in self._addresses:
            try:
                self._bus.write(address, IOCON, b"\0")
                self._bus.write(address, IPOL, bytes(2))
                self._bus.write(address, GPPU, pull_ups)
                self._bus.write(address, IODIR, _SEVEN_INPUTS)
            except OSError as error:
                raise _silent(address) from error

    def sample(self) -> int:
        sample = 0
        for chip, address in enumerate(self._addresses):
            port_a, port_b = self._read(address, GPIO)
            sample |= (port_a & 0x7F | (port_b & 0x7F) << 7) << chip * INPUTS_PER_CHIP
        # A brown-out drops the pull-ups, and the floating inputs would read as bets.
        if sample != self._last_sample or self.loop.now() >= self._check_at:
            self._check_configuration()
        self._last_sample = sample
        return sample

    def _check_configuration(self) -> None:
        self._check_at = self.loop.now() + CHECK_SECONDS
        for address in self._addresses:
            if self._read(address, IODIR) != _SEVEN_INPUTS:
                raise OSError(f"the expander at {address:#04x} lost its configuration: check its power")

    def _read(self, address: int, register: int) -> bytes:
        try:
            return self._bus.read(address, register, 2)
        except OSError as error:
            raise _silent(address) from error


def _silent(address: int) -> OSError:
    return OSError(f"the expander at {address:#04x} does not answer")
