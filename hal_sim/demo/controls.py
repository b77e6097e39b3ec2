"""Who has the simulated table: the simulated people, or a person at the simulator's page."""

import asyncio
import random
from typing import Protocol

from firmware_app.errors import UnusableInputError
from firmware_app.station.view import View
from hal_sim.demo import script_check
from hal_sim.demo.real_time import RealTimeSimulation
from hal_sim.demo.turn import SavedTurn, Turn
from hal_sim.person import Act
from hal_sim.script import mishaps
from hal_sim.script.parse import parse_step

LONGEST_STEP = 300
TURNS_KEPT = 5
ONLY_IN_SCRIPTS = (
    *("expect", "disk", "wait", "wait-until", "console", "command", "found", "redeem"),
    *(usage.split()[0] for usage in mishaps.STEPS),
)


class People(Protocol):
    """The simulated people who play while nobody has taken over."""

    def sit_down(self) -> Act: ...

    def play_round(self) -> Act: ...

    def leave(self) -> Act: ...

    def hurry(self) -> None: ...

    def clear_away(self) -> Act: ...

    def resume(self) -> Act: ...


class Controls:
    """Hands the table between the simulated people and a person, and keeps the person's latest turns."""

    def __init__(
        self, sim: RealTimeSimulation, crowd: People, chance: random.Random, settings: dict[str, float]
    ) -> None:
        """`settings` are those in which the table differs from its file."""
        self._sim = sim
        self._crowd = crowd
        self._chance = chance
        self._settings = settings
        self._one_at_a_time = asyncio.Lock()
        self._one_check_at_a_time = asyncio.Lock()
        self._handed_back = asyncio.Event()
        self._checked: tuple[SavedTurn, str] | None = None
        self.dealing = "simulated"  # or "handing over", or "person"
        self.turns: dict[int, Turn] = {}  # by their numbers, from 1

    async def run(self, rounds: int | None) -> None:
        """Returns once the simulated dealer has played that many rounds."""
        perform = self._sim.perform
        await perform(self._crowd.sit_down())
        while rounds != 0:
            if self.dealing == "handing over":
                await perform(self._crowd.clear_away())
                await self._begin_a_turn()
                await self._handed_back.wait()
                await perform(self._crowd.resume())
                if self.dealing == "handing over":  # again, and the last turn's chips may still be down
                    self._crowd.hurry()
                    await perform(self._crowd.play_round())
            else:
                await perform(self._crowd.play_round())
                if rounds is not None:
                    rounds -= 1
        await perform(self._crowd.leave())

    async def take_over(self, wanted: bool) -> None:
        """The simulated dealer first hurries its round to an end, so that the script starts on a clear felt."""
        async with self._one_at_a_time:
            if wanted and self.dealing == "simulated":
                self.dealing = "handing over"
                self._crowd.hurry()
            elif not wanted and self.dealing == "person":
                await self._turn.end()
                self.dealing = "simulated"
                self._handed_back.set()

    async def do(self, text: str) -> None:
        if len(text) > LONGEST_STEP:
            raise UnusableInputError(f"A step here is at most {LONGEST_STEP} characters.")
        line, _ = parse_step(text, self._sim.rig.table_file)
        if line.verb in ONLY_IN_SCRIPTS:
            raise UnusableInputError(f"`{line.verb}` is only for scripts.")
        async with self._one_at_a_time:
            await self._turn.do(line)

    async def draw_at_random(self) -> None:
        async with self._one_at_a_time:
            await self._turn.draw_at_random()

    async def script(self, number: int | None = None) -> str:
        """Of that turn, or else of the latest."""
        async with self._one_at_a_time:
            turn = self.turns.get(number or max(self.turns, default=0))
            if turn is None:
                raise UnusableInputError("There is no such script. Take over, and play.")
            saved = turn.saved()
        if self.view.rules.linked:
            return script_check.as_text(saved, ["Not checked against the page: that would play on the floor."])
        async with self._one_check_at_a_time:
            if not self._checked or self._checked[0] != saved:
                findings = await script_check.check(saved, self._sim.dealer.controller.state)
                self._checked = saved, script_check.as_text(saved, findings)
            return self._checked[1]

    def listing(self) -> list[str]:
        return self.turns[max(self.turns)].listing() if self.turns else []

    @property
    def view(self) -> View:
        return self._sim.view

    @property
    def _turn(self) -> Turn:
        if self.dealing != "person":
            raise UnusableInputError("Take over from the simulated dealer first.")
        return self.turns[max(self.turns)]

    async def _begin_a_turn(self) -> None:
        await self._sim.perform(self._sim.dealer.shown())
        turn = Turn(self._sim, self._chance, self._settings)
        await turn.begin()
        number = max(self.turns, default=0) + 1
        self.turns[number] = turn
        self.turns.pop(number - TURNS_KEPT, None)
        self._handed_back.clear()
        self.dealing = "person"
