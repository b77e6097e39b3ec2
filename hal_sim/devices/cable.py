"""A serial or USB cable, seen from the device's end. Its other end is in memory, or is a pty."""

import logging
import os
import tty
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from drivers.hal import Listener, Loop, SerialPort
from drivers.realtime import RealLoop
from hal_sim.devices.wire import Pluggable, insist

USB_SECONDS = 0.002
TROUBLES = ("split", "repeat", "damage", "drop")
LONGEST_PAUSE = 0.004  # between the bytes of a message that is split
log = logging.getLogger(__name__)


class Cable(Pluggable, ABC):
    """Carries a device's bytes to the host at the line's speed, with any trouble that is set."""

    def __init__(self, loop: Loop, port: SerialPort | None) -> None:
        """A cable with no serial port is a USB keyboard's."""
        self.loop = loop
        self.port = port
        self.on_bytes: Callable[[bytes], None] = _one_way
        self.free_at = 0.0
        self.trouble, self.troubled = "", 0  # one of TROUBLES, and how many more messages it spoils
        self._chance = Random(0)
        self._in_flight = 0

    @property
    def idle(self) -> bool:
        return not self._in_flight

    def send(self, data: bytes, *, after: float = 0.0, chunk: int = 7) -> None:
        """Bytes take their time on the line, and arrive in pieces that ignore where frames end."""
        trouble = self.trouble if self.troubled and data else ""
        if trouble:
            self.troubled -= 1
            data = self._spoilt(data)
        if trouble == "split" and self.port:
            for byte in data:
                self.carry(bytes([byte]), max(after, self.free_at - self.loop.now()) + self._pause())
        else:
            self.carry(data, after, chunk)

    def carry(self, data: bytes, after: float = 0.0, chunk: int = 7) -> None:
        now = self.loop.now()
        at = max(now + after, self.free_at)
        for start in range(0, len(data), chunk):
            piece = data[start : start + chunk]
            at += len(piece) * (10 + (self.port.parity != "N")) / self.port.baud if self.port else USB_SECONDS
            self._in_flight += 1
            self.loop.later(at - now, partial(self._arrive, piece))
        self.free_at = at

    def _pause(self) -> float:
        return self._chance.uniform(0, LONGEST_PAUSE)

    def _spoilt(self, data: bytes) -> bytes:
        if self.trouble == "damage":
            at = self._chance.randrange(len(data))
            return data[:at] + bytes([data[at] ^ 0x80]) + data[at + 1 :]
        return data * {"repeat": 2, "drop": 0}.get(self.trouble, 1)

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


class PtyCable(Cable):
    """Its host end is a real pty, under a name that outlasts an unplug, as in /dev/serial/by-id."""

    def __init__(self, loop: RealLoop, port: SerialPort | None, link: Path) -> None:
        super().__init__(loop, port)
        self._asyncio = loop.asyncio
        self.link = link
        self.plugged = False
        self.plug()

    def plug(self) -> None:
        if self.plugged:
            return
        super().plug()
        self._master, self._slave = os.openpty()  # with no slave open, the master would read as hung up
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.link.symlink_to(os.ttyname(self._slave))
        self._asyncio.add_reader(self._master, lambda: self.on_bytes(os.read(self._master, 4096)))

    def unplug(self) -> None:
        if not self.plugged:
            return
        super().unplug()
        self._asyncio.remove_reader(self._master)
        self.link.unlink()
        os.close(self._master)
        os.close(self._slave)

    def deliver(self, piece: bytes) -> None:
        try:
            os.write(self._master, piece)
        except BlockingIOError:
            log.warning("%s overran: the host is not reading it", self.link.name)
