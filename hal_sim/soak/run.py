"""A whole soak: its journals, its tally, and the script of a failure."""

import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TextIO

from firmware_app.config.load import preset_names
from firmware_app.config.table_file import TableFile
from firmware_app.errors import UnusableInputError
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import parse_script
from hal_sim.script.player import opened
from hal_sim.script.simulation import Simulation
from hal_sim.soak.account import GAMES
from hal_sim.soak.cabinet_rounds import CabinetRounds
from hal_sim.soak.table_rounds import TableRounds
from hal_sim.soak.transcript import Transcript

ROUNDS_A_JOURNAL = 2_000  # then a new one, so that `play` gets through a failure's script in a minute or two


class BrokenPromiseError(Exception):
    """A check has failed. `script` plays up to the same failure."""

    def __init__(self, what: str, script: str) -> None:
        super().__init__(what)
        self.script = script


@dataclass
class Tally:
    rounds: int = 0
    voids: int = 0
    mishaps: Counter[str] = field(default_factory=Counter)


class Soak:
    """One seeded run of `croupier soak` on one table."""

    def __init__(self, table: str, settings: Sequence[tuple[str, str]], seed: int, harshness: int = 1) -> None:
        """Each of `settings` is a key of the table file and its value, as a script's `set` takes them."""
        if any("\n" in word for setting in settings for word in setting):
            raise UnusableInputError("--set: a key and its value become one line of a script. Remove the line break.")
        named = table if table.lower() in preset_names() else f'"{Path(table).resolve()}"'
        self._heading = "".join([f"table {named}\n", *(f"set {key} {value}\n" for key, value in settings)])
        self._table_file = parse_script(self._heading, "the table and its --set", Path()).table_file
        self._chance = Random(seed)
        self._harshness = harshness
        self.tally = Tally()
        self.stopping = False
        _require_a_way_to_play(self._table_file)

    def play(self, rounds: int) -> Iterator[int]:
        """Gives the count after each round. Raises BrokenPromiseError at the first check that fails."""
        while self.tally.rounds < rounds and not self.stopping:
            with (
                tempfile.TemporaryDirectory(prefix="croupier-") as state,
                tempfile.TemporaryFile("w+", encoding="utf-8") as lines,
            ):
                try:
                    yield from self._fill_a_journal(Path(state), lines, rounds - self.tally.rounds)
                except (UnusableInputError, OSError):
                    raise  # the real disk has failed, which is no fault of the table's
                except Exception as error:
                    lines.seek(0)
                    raise BrokenPromiseError(_in_words(error), self._heading + lines.read()) from error

    def _fill_a_journal(self, state: Path, lines: TextIO, rounds: int) -> Iterator[int]:
        with opened(Simulation(self._table_file, state, lambda report: None)) as sim:
            script = Transcript(sim, lines, self._chance, self.tally.mishaps, self._harshness)
            script.do("auto-confirm off")
            game = CabinetRounds(script) if self._table_file.is_cabinet else TableRounds(script)
            number = 0
            while number < min(rounds, ROUNDS_A_JOURNAL) and not self.stopping:
                number += 1
                script.comment(f"round {number}")
                if not game.play_round(number):
                    self.tally.voids += 1
                self.tally.rounds += 1
                yield self.tally.rounds
            if isinstance(game, TableRounds):
                game.finish()
            script.expect(f"audit {number} rounds")


def _in_words(error: Exception) -> str:
    if isinstance(error, ExpectationError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"it crashed at {Path(frame.filename).name}, line {frame.lineno}: {error!r}"


def _require_a_way_to_play(table: TableFile) -> None:
    setup = table.setup
    if not table.is_cabinet and setup.game not in GAMES:
        raise UnusableInputError(
            f"the soak cannot check {setup.game}, as it has no account of that game's rules. "
            f"Add one to hal_sim/soak/account, or soak one of: {', '.join(GAMES)}, slot."
        )
    if table.rules.linked:
        raise UnusableInputError(
            f"{table.source} is linked to a floor, and a soak plays a table by itself. Add: --set floor {{}}"
        )
    if table.is_cabinet and setup.key_switch.driver == "none":
        raise UnusableInputError(f"{table.source} has no key switch to sign off a hand pay. Set key_switch.driver.")
    if not table.is_cabinet and not (setup.takes_commands or setup.shoe.fitted or setup.wheel.fitted):
        raise UnusableInputError(
            f"{table.source} has no shoe, wheel or keypad, so nothing can tell it a result. "
            "Fit one of them, or set screen.controls."
        )
