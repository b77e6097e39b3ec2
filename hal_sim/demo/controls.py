"""A person's turn at the simulated table. What they do is the steps of a script, and is kept as one."""

import asyncio
import secrets
import time
from typing import Protocol, cast

from firmware_app.cabinet.view import CabinetView
from firmware_app.errors import UnusableInputError
from firmware_app.station.view import View
from hal_sim.demo.real_time import RealTimeSimulation, perform
from hal_sim.person import Act
from hal_sim.script import mishaps
from hal_sim.script.parse import parse_step
from hal_sim.script.simulation import Simulation

MOST_STEPS = 10_000
ONLY_IN_SCRIPTS = ("expect", "disk", "wait", "console", *(usage.split()[0] for usage in mishaps.STEPS))


class People(Protocol):
    """The simulated people who play while nobody has taken over."""

    def sit_down(self) -> Act: ...

    def play_round(self) -> Act: ...

    def leave(self) -> Act: ...

    def hurry(self) -> None: ...

    def clear_away(self) -> Act: ...

    def resume(self) -> Act: ...


class Controls:
    """Hands the table between the simulated people and a person at the simulator's page."""

    def __init__(self, sim: RealTimeSimulation, crowd: People) -> None:
        self._sim = sim
        self._crowd = crowd
        self._one_at_a_time = asyncio.Lock()
        self._handed_back = asyncio.Event()
        self._auto_play_from: float | None = None
        self.dealing = "simulated"  # or "handing over", or "person"
        self.steps: list[str] = []

    async def run(self, rounds: int | None) -> None:
        """Returns once the simulated dealer has played that many rounds."""
        await perform(self._crowd.sit_down())
        while rounds != 0:
            if self.dealing == "handing over":
                await perform(self._crowd.clear_away())
                self.dealing, self.steps, self._auto_play_from = "person", [], None
                self._handed_back.clear()
                if isinstance(self.view, CabinetView):  # so that the script's reels stop where the person's did
                    await self.do(f"seed {secrets.randbelow(10**6)}")
                await self._handed_back.wait()
                await perform(self._crowd.resume())
            else:
                await perform(self._crowd.play_round())
                rounds = rounds and rounds - 1
        await perform(self._crowd.leave())

    async def take_over(self, wanted: bool) -> None:
        """The simulated dealer first hurries its round to an end, so that the script starts on a clear felt."""
        if wanted and self.dealing == "simulated":
            self.dealing = "handing over"
            self._crowd.hurry()
        elif not wanted and self.dealing == "person":
            async with self._one_at_a_time:
                self.dealing = "simulated"
                self._handed_back.set()

    async def do(self, text: str) -> None:
        line, step = parse_step(text, self._sim.rig.table_file)
        if line.verb in ONLY_IN_SCRIPTS:
            raise UnusableInputError(f"`{line.verb}` is only for scripts.")
        async with self._one_at_a_time:
            if self.dealing != "person" or len(self.steps) >= MOST_STEPS:
                raise UnusableInputError("Take over from the simulated dealer first.")
            act = None if line.verb == "power-cut" else step(cast(Simulation, self._sim))
            if self._auto_play_from is not None:  # the one thing that goes on between steps
                self.steps.append(f"wait {time.monotonic() - self._auto_play_from:.1f}")
            self.steps.append(f"{line.verb} {line.rest}".strip())
            await (perform(act) if act else self._sim.power_cut())
            self._auto_play_from = (
                time.monotonic() if isinstance(self.view, CabinetView) and self.view.auto_play else None
            )

    @property
    def view(self) -> View:
        return self._sim.view

    @property
    def script(self) -> str:
        return "\n".join([f"table {self._sim.rig.table_file.source}", *self.steps, ""])
