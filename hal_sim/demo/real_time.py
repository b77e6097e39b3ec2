"""The real daemon on a rig whose cables are ptys, with a power switch."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from math import ceil
from pathlib import Path
from typing import Any

from drivers.hal import Closable, I2c, Line, Listener, SerialPort, Spi
from drivers.linux import LinuxHardware
from drivers.realtime import RealLoop
from firmware_app.config.table_file import TableFile
from firmware_app.controller.api import Watcher
from firmware_app.daemon import PowerCutError, running
from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim.dealer import Dealer
from hal_sim.devices.cable import PtyCable
from hal_sim.person import Act, Until
from hal_sim.rig import Rig

POLL_SECONDS = 0.01
KEY_PRESS_SECONDS = 0.2
KEY_PRESS_STEP_SECONDS = 0.005
POWER_OFF_SECONDS = 1.5


class PtyHardware(LinuxHardware):
    """Real ports and ptys for the cables, and the rig for everything else."""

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

    def secret_below(self, limit: int) -> int:
        return self._rig.secret_below(limit)

    def pin_factory(self) -> Any:
        return self._rig.pin_factory()


class RealTimeSimulation:
    """The demo's counterpart of `Simulation`: the same rig and dealer, in real time."""

    upcoming = "cards"  # steps read this, as on a `Simulation`. Here the next step is never known
    floor = None  # the floor link runs as a separate process

    def __init__(self, table_file: TableFile, state: Path, watcher: Watcher, capture: Path | None = None) -> None:
        self._capture = capture
        self._state = state
        self._watcher = watcher
        self._ports = tempfile.TemporaryDirectory()
        self._powered = AsyncExitStack()
        self.world = RealLoop(asyncio.get_running_loop())
        self.rig = Rig(table_file, self.world, self._cable)
        self.dealer = Dealer(self.rig)

    @property
    def view(self) -> View:
        return self.dealer.view

    @property
    def table_view(self) -> TableView:
        return self.dealer.table_view

    async def switch_on(self) -> None:
        journal = self._powered.enter_context(write_journal(self._state, "simulated", WritableJournal))
        hardware = PtyHardware(self.world, self.rig)
        daemon = running(self.rig.table_file, journal, hardware, self._watcher, self.rig.register, self._capture)
        self._capture = None  # it ends at a power cut, as a real one does
        self.dealer.controller = await self._powered.enter_async_context(daemon)

    async def perform(self, act: Act) -> None:
        clock = self.world.asyncio
        for wait in act:
            if isinstance(wait, Until):
                give_up_at = clock.time() + wait.at_most
                await asyncio.sleep(0)
                while not wait.condition() and clock.time() < give_up_at:
                    await asyncio.sleep(POLL_SECONDS)
            elif 0 < wait <= KEY_PRESS_SECONDS:
                # In short sleeps, or a busy machine would release a key before the driver had debounced it.
                for _ in range(ceil(wait / KEY_PRESS_STEP_SECONDS)):
                    await asyncio.sleep(KEY_PRESS_STEP_SECONDS)
            else:
                await asyncio.sleep(wait)

    async def power_cut(self) -> None:
        await self._powered.__aexit__(PowerCutError, PowerCutError(), None)
        # LEDs lose their picture, and a pty must be new before it takes parity again.
        for device in (self.rig.strip, self.rig.display, *self.rig.cables.values()):
            if device and device.plugged:
                device.unplug()
                device.plug()
        await asyncio.sleep(POWER_OFF_SECONDS)
        await self.switch_on()
        await self.perform(self.dealer.all_sensors_read())

    def plug_floor(self, *, plugged: bool) -> Act:
        raise UnusableInputError("The demo runs no floor link. Start or stop `croupier floor link` yourself.")

    async def close(self) -> None:
        try:
            await self._powered.aclose()
        finally:
            self.world.stop()
            for cable in self.rig.cables.values():
                cable.unplug()
            self._ports.cleanup()

    def _cable(self, name: str, port: SerialPort | None) -> PtyCable:
        return PtyCable(self.world, port, Path(tempfile.mkdtemp(dir=self._ports.name), "tty"))
