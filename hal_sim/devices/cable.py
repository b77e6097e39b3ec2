"""A serial or USB cable, seen from the device's end."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from drivers.hal import Listener, Loop, SerialPort
from hal_sim.devices.wire import Pluggable, insist

USB_SECONDS = 0.002


class Cable(Pluggable, ABC):
    def __init__(self, loop: Loop, port: SerialPort | None) -> None:
        """A cable with no serial port is a USB keyboard's."""
        self.loop = loop
        self.port = port
        self.on_bytes: Callable[[bytes], None] = _one_way
        self.free_at = 0.0
        self._in_flight = 0

    @property
    def idle(self) -> bool:
        return not self._in_flight

    def send(self, data: bytes, *, after: float = 0.0, chunk: int = 7) -> None:
        """Bytes take their time on the line, and arrive in pieces that ignore where frames end."""
        now = self.loop.now()
        at = max(now + after, self.free_at)
        for start in range(0, len(data), chunk):
            piece = data[start : start + chunk]
            at += len(piece) * (10 + (self.port.parity != "N")) / self.port.baud if self.port else USB_SECONDS
            self._in_flight += 1
            self.loop.later(at - now, partial(self._arrive, piece))
        self.free_at = at

    def _arrive(self, piece: bytes) -> None:
        self._in_flight -= 1
        if self.plugged:
            self.deliver(piece)

    @abstractmethod
    def deliver(self, piece: bytes) -> None: ...


def _one_way(data: bytes) -> None:
    insist(False, f"the host sent {data.hex(' ')} to a device that takes no commands")


class MemoryCable(Cable):
    """Its host end is the `Line` that a driver holds."""

    _listener: Listener | None = None
    stalled = False

    def open(self, port: SerialPort | None, listener: Listener) -> "MemoryCable":
        if not self.plugged:
            raise OSError("the port is not there")
        insist(port == self.port, f"the host opened {port}, and the device speaks {self.port}")
        insist(self._listener is None, "the port was opened twice")
        self._listener = listener
        return self

    def write(self, data: bytes) -> None:
        insist(self._listener, "the host wrote to a port that it had closed")
        self.on_bytes(data)

    def offer(self, data: bytes) -> int:
        if not self.stalled:
            self.write(data)
        return 0 if self.stalled else len(data)

    def close(self) -> None:
        self._listener = None

    def deliver(self, piece: bytes) -> None:
        if self._listener:  # a port keeps nothing from before it was opened
            self._listener.received(piece)

    def unplug(self) -> None:
        super().unplug()
        if self._listener:
            self._listener.broke(OSError("unplugged"))
