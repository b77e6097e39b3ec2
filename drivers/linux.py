"""The real wires, as Linux offers them on a Raspberry Pi."""

import asyncio
import fcntl
import logging
import os
import termios
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import serial

from drivers.gpio import GpioPins, open_pin_factory
from drivers.hal import Callback, Closable, I2c, Line, Listener, SerialPort, Spi

log = logging.getLogger(__name__)

EVIOCGRAB = 0x40044590
SPIDEV_BUFSIZ = Path("/sys/module/spidev/parameters/bufsiz")


def list_ports(dev: Path = Path("/dev")) -> list[str]:
    """Each serial port and keyboard once, by the name that is likeliest to last."""
    # Adapters with no serial number share one name in by-id, so the others are known by their socket.
    patterns = ("serial/by-id/*", "serial/by-path/*", "serial[0-9]", "ttyAMA*", "input/by-id/*-event-kbd")
    names: dict[Path, str] = {}
    for pattern in patterns:
        with suppress(FileNotFoundError):  # udev removes a folder with its last link
            for path in sorted(dev.glob(pattern)):
                names.setdefault(path.resolve(), str(path))
    return list(names.values())


class LinuxHardware:
    def __init__(self, loop: asyncio.AbstractEventLoop, pin_library: str) -> None:
        self._loop = loop
        self._pin_library = pin_library
        self._pin_factory: Any = None
        self._pin_factory_lock = threading.Lock()

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        try:
            line = serial.Serial(port.path, port.baud, parity=port.parity, timeout=0, exclusive=True)
        except serial.SerialException as error:
            reason = os.strerror(error.errno) if error.errno else str(error)
            raise OSError(f"cannot open {port.path}: {reason}") from error
        except (termios.error, ValueError) as error:
            raise OSError(f"{port.path} refuses {port.baud} baud with parity {port.parity}: {error}") from error
        try:
            _tune(line, port)
        except termios.error as error:
            line.close()
            raise OSError(f"cannot set up {port.path}: {error}") from error
        return _Descriptor(self._loop, line.fileno(), line.close, listener)

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        try:
            self.grab(descriptor)
        except OSError as error:
            os.close(descriptor)
            raise OSError(f"cannot grab {path} as a keyboard: {error.strerror}") from error
        return _Descriptor(self._loop, descriptor, lambda: os.close(descriptor), listener)

    def grab(self, descriptor: int) -> None:
        """Without this, what is scanned or keyed would also be typed at the Pi's login prompt."""
        fcntl.ioctl(descriptor, EVIOCGRAB, 1)

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        return _Spidev(bus, chip_select, hertz)

    def open_i2c(self, bus: int) -> I2c:
        return _Smbus(bus)

    def random_below(self, limit: int) -> int:
        import secrets  # it loads OpenSSL, and only a cabinet draws numbers

        return secrets.randbelow(limit)  # the kernel's generator, with no modulo bias

    def secret_below(self, limit: int) -> int:
        return self.random_below(limit)

    def open_pins(self) -> GpioPins:
        return GpioPins(self.pin_factory())

    def pin_factory(self) -> Any:
        with self._pin_factory_lock:
            if self._pin_factory is None:
                self._pin_factory = open_pin_factory(self._pin_library)
            return self._pin_factory


def _tune(line: serial.Serial, port: SerialPort) -> None:
    attributes = termios.tcgetattr(line.fileno())
    attributes[0] |= termios.IGNBRK  # or a break, as from a device that loses power, is read as a byte 00
    if port.parity != "N":  # pyserial sends parity, and does not check it
        attributes[0] |= termios.INPCK
    termios.tcsetattr(line.fileno(), termios.TCSANOW, attributes)
    try:
        line.set_low_latency_mode(True)  # an FTDI adapter otherwise holds bytes for 16 ms
    except ValueError as error:
        log.debug("%s has no low-latency mode: %s", port.path, error)


class _Descriptor:
    """A non-blocking descriptor on the loop. It bypasses pyserial's write, which spins on a full buffer."""

    def __init__(self, loop: asyncio.AbstractEventLoop, descriptor: int, close: Callback, listener: Listener) -> None:
        self._loop = loop
        self._descriptor = descriptor
        self._close = close
        self._listener = listener
        loop.add_reader(descriptor, self._read)

    def write(self, data: bytes) -> None:
        if self.offer(data) < len(data):
            raise OSError("the port has stopped sending")

    def offer(self, data: bytes) -> int:
        try:
            return os.write(self._descriptor, data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        self._loop.remove_reader(self._descriptor)
        self._close()

    def _read(self) -> None:
        try:
            data = os.read(self._descriptor, 4096)
        except BlockingIOError:
            return
        except OSError as error:
            self._listener.broke(OSError(f"unplugged ({error.strerror})"))
            return
        if data:
            self._listener.received(data)
        else:
            self._listener.broke(OSError("unplugged"))


class _Spidev:
    def __init__(self, bus: int, chip_select: int, hertz: int) -> None:
        path = f"/dev/spidev{bus}.{chip_select}"
        try:
            import spidev
        except ImportError as error:
            raise OSError(f"{path} needs the spidev module: install python3-spidev") from error
        self._device = spidev.SpiDev()
        self.close: Callback = self._device.close
        self.write: Callable[[bytes], None] = self._device.writebytes2
        try:
            self._device.open(bus, chip_select)
            self._device.mode = 0
            self._device.max_speed_hz = hertz
            self.largest_transfer = int(SPIDEV_BUFSIZ.read_text())
        except OSError as error:
            self._device.close()
            raise OSError(f"cannot open {path}: {error.strerror}") from error

    def read(self, count: int) -> bytes:
        return bytes(self._device.readbytes(count))


class _Smbus:
    def __init__(self, bus: int) -> None:
        from smbus2 import SMBus

        self._bus = SMBus(bus)

    def write(self, address: int, register: int, data: bytes) -> None:
        self._bus.write_i2c_block_data(address, register, list(data))

    def read(self, address: int, register: int, count: int) -> bytes:
        return bytes(self._bus.read_i2c_block_data(address, register, count))

    def close(self) -> None:
        self._bus.close()
