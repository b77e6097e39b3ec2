"""A cable whose host end is a real pty, under a name that outlasts an unplug, as in /dev/serial/by-id."""

import logging
import os
import tty
from pathlib import Path

from drivers.hal import SerialPort
from drivers.realtime import RealLoop
from hal_sim.devices.cable import Cable

log = logging.getLogger(__name__)


class PtyCable(Cable):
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
