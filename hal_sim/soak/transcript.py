"""The script that a soak writes as it goes. Each line is read and acted out just as `play` would."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import TextIO

import msgspec

from firmware_app.cabinet.view import CabinetView
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import parse_step
from hal_sim.script.simulation import Simulation
from hal_sim.soak.account.expected_round import Keys

RATE = 0.005  # of most mishaps, at each moment when one could come


@dataclass
class Tally:
    rounds: int = 0
    voids: int = 0
    mishaps: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)  # of the rarer things that are no mishaps


class Transcript:
    """Acts out script lines and writes them down. It also draws and counts the mishaps."""

    def __init__(self, sim: Simulation, lines: TextIO, chance: Random, tally: Tally, harshness: int) -> None:
        self.sim = sim
        self.table_file = sim.rig.table_file
        self.keys: Keys = msgspec.to_builtins(self.table_file.setup) | msgspec.to_builtins(self.table_file.settings)
        self.chance = chance
        self.mishaps = tally.mishaps
        self._tally = tally
        self._lines = lines
        self.harshness = harshness
        sim.upcoming = "cards"  # no line here depends on the one after it

    @property
    def view(self) -> View:
        return self.sim.view

    @property
    def table_view(self) -> TableView:
        return self.sim.table_view

    @property
    def cabinet(self) -> CabinetView:
        return self.sim.dealer.cabinet_view

    @property
    def is_stored(self) -> bool:
        """Whether every event so far is on the disk."""
        return not self.sim.dealer.controller.is_saving()

    @property
    def uses_screen(self) -> bool:
        return self.sim.dealer.uses_screen

    def has(self, *devices: str) -> bool:
        """Where there is no keypad, a touch screen stands in for it and for the key switch."""
        stood_in_for = ("keypad", "key_switch") if self.uses_screen else ()
        return all(name in stood_in_for or getattr(self.table_file.setup, name).driver != "none" for name in devices)

    def button(self, keys: str, command: str) -> str:
        """The line that gives a command and does nothing else."""
        return f"tap {command}" if self.uses_screen else f"press {keys}"

    def comment(self, text: str) -> None:
        self._lines.write(f"# {text}\n")

    def do(self, *lines: str) -> None:
        for line in lines:
            self._lines.write(line + "\n")
            self._act(line)
            self.sim.catch_floor_up()

    def expect(self, what: str) -> None:
        """An `expect` that passes takes no time and changes nothing, so only a failing one is written down."""
        try:
            self._act(f"expect {what}")
        except ExpectationError:
            self._lines.write(f"expect {what}\n")
            raise

    def holds(self, what: str) -> bool:
        """For where more than one thing may be expected. It is not written down, so it must be one that never waits."""
        try:
            self._act(f"expect {what}")
        except ExpectationError:
            return False
        return True

    def note(self, what: str) -> None:
        """Count something that is no mishap, and so excuses no alarm."""
        self._tally.notes[what] += 1

    def happens(self, mishap: str, rate: float, *needs: str, when: bool = True) -> bool:
        """Whether this mishap happens now. It cannot unless `when` holds and the table has the devices in `needs`.

        One random number is drawn either way.
        """
        if self.chance.random() >= rate * self.harshness or not when or not self.has(*needs):
            return False
        self.mishaps[mishap] += 1
        self.comment(mishap)
        return True

    def _act(self, line: str) -> None:
        self.sim.perform(parse_step(line, self.table_file)[1](self.sim))
