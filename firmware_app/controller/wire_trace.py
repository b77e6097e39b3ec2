"""Listening in on a table's wires. Nothing is kept unless somebody is tracing or capturing."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from drivers.hal import Closable, Hardware, I2c, Line, Listener, Loop, Pins, SerialPort, Spi
from firmware_app.capture.format import PINS, Broke, Drew, Opened, Passed, i2c_wire, spi_wire
from firmware_app.capture.recorded_inputs import RecordedI2c, RecordedPins, RecordedSpi, Recording
from firmware_app.capture.recorder import Recorder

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
    """It passes bytes both ways between a driver and its port, and copies them to whoever is listening."""

    line: Line

    def __init__(self, hardware: "TracedHardware", path: str, listener: Listener) -> None:
        self._hardware = hardware
        self._path = path
        self._listener = listener

    def received(self, data: bytes) -> None:
        self._hardware.hear(self._path, "<", data)
        self._listener.received(data)

    def broke(self, error: OSError) -> None:
        self._hardware.lines.pop(self._path, None)
        if recorder := self._hardware.recorder_of(self._path):
            recorder.add(Broke(recorder.now, self._path, str(error)))
        self._listener.broke(error)

    def write(self, data: bytes) -> None:
        self._hardware.hear(self._path, ">", data)
        self.line.write(data)

    def offer(self, data: bytes) -> int:
        return self.line.offer(data)

    def close(self) -> None:
        self._hardware.lines.pop(self._path, None)
        self.line.close()


class TracedHardware:
    """A `Hardware` whose serial ports and keyboards can be traced, and all of whose inputs can be captured."""

    def __init__(self, hardware: Hardware, loop: Loop, ports: Mapping[str, str], private: Collection[str]) -> None:
        """`ports` gives the path of each device that may be traced. No `private` path is ever captured."""
        self.ports = ports
        self.lines: dict[str, Listener] = {}  # the serial ports that are open, by path
        self._hardware = hardware
        self._loop = loop
        self._private = private
        self._traces: dict[str, list[Trace]] = {path: [] for path in ports.values()}
        self._recording = Recording()

    def listen(self, device: str) -> Trace:
        return Trace(self._traces[self.ports[device]])

    def record(self, recorder: Recorder) -> None:
        self._recording.record(recorder)

    def recorder_of(self, wire: str) -> Recorder | None:
        return None if wire in self._private else self._recording.recorder

    def hear(self, path: str, way: Literal["<", ">"], data: bytes) -> None:
        for trace in self._traces.get(path, ()):
            trace.heard.append((self._loop.now(), way, data))
        if recorder := self.recorder_of(path):
            recorder.add(Passed(recorder.now, path, way, data.hex()))

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        traced = _TracedLine(self, port.path, listener)
        with self._opening(port.path):
            traced.line = self._hardware.open_serial(port, traced)
        self.lines[port.path] = traced
        return traced

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        with self._opening(path):
            return self._hardware.open_keyboard(path, _TracedLine(self, path, listener))

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        with self._opening(wire := spi_wire(bus, chip_select)):
            return RecordedSpi(self._hardware.open_spi(bus, chip_select, hertz), wire, self._recording)

    def open_i2c(self, bus: int) -> I2c:
        with self._opening(wire := i2c_wire(bus)):
            return RecordedI2c(self._hardware.open_i2c(bus), wire, self._recording)

    def open_pins(self) -> Pins:
        with self._opening(PINS):
            return RecordedPins(self._hardware.open_pins(), self._recording)

    def random_below(self, limit: int) -> int:
        return self._noted(self._hardware.random_below(limit))

    def secret_below(self, limit: int) -> int:
        return self._noted(self._hardware.secret_below(limit))

    def _noted(self, number: int) -> int:
        if recorder := self._recording.recorder:
            recorder.add(Drew(recorder.now, number))
        return number

    @contextmanager
    def _opening(self, wire: str) -> Iterator[None]:
        trouble = ""
        try:
            yield
        except OSError as error:
            trouble = str(error)
            raise
        finally:
            if recorder := self.recorder_of(wire):
                recorder.add(Opened(recorder.now, wire, trouble))
