"""The `croupier` command, with the bench's ptys for its ports and stand-ins for SPI, I2C and the pins.

Each transfer on a stand-in is one system call, as it is on a Pi.
"""

# ruff: noqa: E402
import os

from firmware_app.cli.unused_modules import keep_out_unused_modules

keep_out_unused_modules()  # as `croupier run` does, which the imports below would get ahead of

import wires

from drivers import linux
from drivers.bets.mcp23017 import GPIO
from firmware_app.cli.main import main


class Spi:
    largest_transfer = 65536

    def __init__(self, bus):
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        self.write = wires.send_frame if bus == 0 else lambda data: os.write(self._nowhere, data)

    def close(self):
        os.close(self._nowhere)


class I2c:
    """The expanders' inputs are bytes of a file that the bench writes, two at each address."""

    def __init__(self):
        self._inputs = os.open(f"{wires.FOLDER}/expanders", os.O_RDONLY)
        self._registers = {}

    def write(self, address, register, data):
        self._registers[address, register] = data

    def read(self, address, register, count):
        inputs = os.pread(self._inputs, count, 2 * address)
        return inputs if register == GPIO else self._registers[address, register]

    def close(self):
        os.close(self._inputs)


class BenchHardware(linux.LinuxHardware):
    def open_serial(self, port, listener):
        return super().open_serial(port._replace(path=pty_for(port.path)), listener)

    def open_keyboard(self, path, listener):
        return super().open_keyboard(pty_for(path), listener)

    def grab(self, descriptor):
        """A pty cannot be grabbed."""

    def open_spi(self, bus, chip_select, hertz):
        return Spi(bus)

    def open_i2c(self, bus):
        return I2c()


def pty_for(path):
    return f"{wires.FOLDER}/{path.rpartition('/')[2]}"


def mock_pins(library):
    from gpiozero.pins.mock import MockFactory, MockPin

    MockPin._change_state = forgetful_change
    return MockFactory(revision="c03111")


def forgetful_change(pin, level):
    """A mock pin would keep every change for ever."""
    changed, pin._state = pin._state != level, level
    return changed


if os.environ.get("INSTANT_SENSORS"):
    from drivers.bets import feig_line
    from firmware_app.config.devices.chips import PresenceSection

    feig_line.GAP_SECONDS = PresenceSection.settle_seconds = 0

linux.LinuxHardware = BenchHardware
if "STAND_IN_PI" not in os.environ:
    linux.open_pin_factory = mock_pins
main()
