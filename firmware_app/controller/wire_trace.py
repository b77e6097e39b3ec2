"""Listening in on a serial device. Nothing is kept unless somebody is listening."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from drivers.hal import Closable, Hardware, I2c, Line, Listener, Loop, SerialPort, Spi

Heard = tuple[float, str, bytes]  # when, which way, and what


class Trace:
    """The latest bytes to and from one device, kept until it is closed."""

    def __init__(self, traces: list["Trace"]) -> None:
        self._traces = traces
        self.heard: deque[Heard] = deque(maxlen=200)
        traces.append(self)

    def take(self) -> list[Heard]:
        return [self.heard.popleft() for _ in range(len(self.heard))]

    def close(self) -> None:
        self._traces.remove(self)


class _TracedLine:
    """It passes bytes both ways between a driver and its port, and copies them to each trace."""

    line: Line

    def __init__(self, traces: list[Trace], loop: Loop, listener: Listener) -> None:
        self._traces = traces
        self._loop = loop
        self._listener = listener
        self.broke = listener.broke

    def received(self, data: bytes) -> None:
        self._hear("<", data)
        self._listener.received(data)

    def write(self, data: bytes) -> None:
        self._hear(">", data)
        self.line.write(data)

    def offer(self, data: bytes) -> int:
        return self.line.offer(data)

    def close(self) -> None:
        self.line.close()

    def _hear(self, way: str, data: bytes) -> None:
        for trace in self._traces:
            trace.heard.append((self._loop.now(), way, data))


class TracedHardware:
    """A `Hardware` whose serial ports and keyboards can be traced."""

    def __init__(self, hardware: Hardware, loop: Loop, ports: Mapping[str, str]) -> None:
        """`ports` gives the path of each device that may be listened to. The console's carries passwords."""
        self.ports = ports
        self._hardware = hardware
        self._loop = loop
        self._traces: dict[str, list[Trace]] = {path: [] for path in ports.values()}

    def listen(self, device: str) -> Trace:
        return Trace(self._traces[self.ports[device]])

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        traced = _TracedLine(self._traces.get(port.path, []), self._loop, listener)
        traced.line = self._hardware.open_serial(port, traced)
        return traced

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        return self._hardware.open_keyboard(path, _TracedLine(self._traces.get(path, []), self._loop, listener))

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        return self._hardware.open_spi(bus, chip_select, hertz)

    def open_i2c(self, bus: int) -> I2c:
        return self._hardware.open_i2c(bus)

    def random_below(self, limit: int) -> int:
        return self._hardware.random_below(limit)

    def pin_factory(self) -> Any:
        return self._hardware.pin_factory()
