"""Real ports and ptys for the cables, and the rig for everything else."""

from typing import Any

from drivers.hal import Closable, I2c, Line, Listener, SerialPort, Spi
from drivers.linux import LinuxHardware
from drivers.realtime import RealLoop
from hal_sim.devices.pty_cable import PtyCable
from hal_sim.rig import Rig


class PtyHardware(LinuxHardware):
    def __init__(self, loop: RealLoop, rig: Rig) -> None:
        super().__init__(loop.asyncio, pin_library="mock")
        self._rig = rig
        self._links = {path: str(cable.link) for path, cable in rig.cables.items() if isinstance(cable, PtyCable)}

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        return super().open_serial(port._replace(path=self._links[port.path]), listener)

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        return super().open_keyboard(self._links[path], listener)

    def grab(self, descriptor: int) -> None:
        """A pty cannot be grabbed, and types at no login prompt."""

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        return self._rig.open_spi(bus, chip_select, hertz)

    def open_i2c(self, bus: int) -> I2c:
        return self._rig.open_i2c(bus)

    def random_below(self, limit: int) -> int:
        return self._rig.random_below(limit)

    def pin_factory(self) -> Any:
        return self._rig.pin_factory()
