"""A whole soak: its journals, its tally, and the script of a failure."""

import tempfile
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TextIO

from firmware_app.config.load import preset_names
from firmware_app.config.table_file import TableFile
from firmware_app.errors import UnusableInputError
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import parse_script
from hal_sim.script.player import on_its_floor, opened
from hal_sim.script.simulation import Simulation
from hal_sim.simulated_floor import ADDRESS
from hal_sim.soak.account import GAMES
from hal_sim.soak.cabinet_rounds import CabinetRounds
from hal_sim.soak.table_rounds import TableRounds
from hal_sim.soak.transcript import Tally, Transcript

ROUNDS_A_JOURNAL = 100  # then a new one, since each start, salvage and backup reads the whole journal


class BrokenPromiseError(Exception):
    """A check has failed. `script` plays up to the same failure."""

    def __init__(self, what: str, script: str) -> None:
        super().__init__(what)
        self.script = script


class Soak:
    """One seeded run of `croupier soak` on one table."""

    def __init__(self, table: str, settings: Sequence[tuple[str, str]], seed: int, harshness: int = 1) -> None:
        """Each of `settings` is a key of the table file and its value, as a script's `set` takes them."""
        if any("\n" in word for setting in settings for word in setting):
            raise UnusableInputError("--set: a key and its value become one line of a script. Remove the line break.")
        named = table if table.lower() in preset_names() else f'"{Path(table).resolve()}"'
        self._heading = _heading(named, settings)
        self._script = parse_script(self._heading, "the table and its --set", Path())
        if self._script.table_file.setup.floor.url not in (None, ADDRESS):
            # Neither the soak nor its script may reach a real floor, or show its password.
            others = [(key, value) for key, value in settings if key.lower().partition(".")[0] != "floor"]
            self._heading = _heading(named, [*others, ("floor.url", ADDRESS)])
            self._script = parse_script(self._heading, "the table and its --set", Path())
        self._chance = Random(seed)
        self._harshness = harshness
        self.tally = Tally()
        self.stopping = False
        _require_a_way_to_play(self._script.table_file)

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
        sim = Simulation(self._script.table_file, state, lambda report: None)
        sim.given = self._script.given
        with on_its_floor(sim), opened(sim):
            script = Transcript(sim, lines, self._chance, self.tally, self._harshness)
            script.do("auto-confirm off")
            game = CabinetRounds(script) if script.table_file.is_cabinet else TableRounds(script)
            for _ in range(min(rounds, ROUNDS_A_JOURNAL)):
                script.comment(f"round {self.tally.rounds + 1}")
                if not game.play_round():
                    self.tally.voids += 1
                self.tally.rounds += 1
                yield self.tally.rounds
                if self.stopping:
                    break
            game.finish()
            script.expect(f"audit {script.view.round - 1} rounds")


def _heading(table: str, settings: Sequence[tuple[str, str]]) -> str:
    return "".join([f"table {table}\n", *(f"set {key} {value}\n" for key, value in settings)])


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
    if table.is_cabinet and setup.key_switch.driver == "none":
        raise UnusableInputError(f"{table.source} has no key switch to sign off a hand pay. Set key_switch.driver.")
    if not table.is_cabinet and not (setup.takes_commands or setup.shoe.fitted or setup.wheel.fitted):
        raise UnusableInputError(
            f"{table.source} has no shoe, wheel or keypad, so nothing can tell it a result. "
            "Fit one of them, or set screen.controls."
        )
