"""Reading a whole script before any of it is acted out."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware_app.config.editing import as_text
from firmware_app.config.load import build, document_of, override, read_table
from firmware_app.config.source import TableSource
from firmware_app.config.table_file import TableFile
from firmware_app.config.text_file import decode_text, read_text
from firmware_app.config.wiring import require_sound_wiring
from firmware_app.errors import KeyProblemError, UnusableInputError, suggest
from hal_sim.script.simulation import Step
from hal_sim.script.steps import STEPS
from hal_sim.script.words import Words

LARGEST_SCRIPT = 16 << 20
MOST_LINES = 1_000_000
LONGEST_LINE = 1_000_000

_USAGES = {usage.split()[0]: usage for usage in STEPS}
_BEFORE_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"|")*+')


class Line(NamedTuple):
    where: str
    verb: str
    rest: str


class Script(NamedTuple):
    table_file: TableFile
    steps: list[tuple[Line, Step]]
    given: str  # the table file with the script's own settings, and without those of the console


def read_script(name: str, state: Path | None = None) -> Script:
    """`name` is a path, or `-` for standard input."""
    if name == "-":
        source = "standard input"
        if sys.stdin is None:
            raise UnusableInputError(f"{source} is closed. Pipe a script in, or name its file.")
        return parse_script(
            decode_text(sys.stdin.buffer.read(LARGEST_SCRIPT + 1), source, LARGEST_SCRIPT), source, Path(), state
        )
    return parse_script(read_text(Path(name), LARGEST_SCRIPT), name, Path(name).parent, state)


def parse_script(text: str, source: str, folder: Path, state: Path | None = None) -> Script:
    """`folder` is where a table file's path starts from. `state` may hold changes that were made at the console."""
    lines = list(_lines(text, source))
    if not lines or lines[0].verb != "table" or not lines[0].rest:
        where = lines[0].where if lines else f"{source}, line 1"
        raise UnusableInputError(f"{where}: a script starts by naming its table. Write: table baccarat")
    first_step = next((index for index, line in enumerate(lines[1:], 1) if line.verb != "set"), len(lines))
    table_file, given = _table(lines[0], lines[1:first_step], folder)
    if state and (reading := TableSource(table_file.source, lambda: given, state).read()).text != given:
        table_file = reading.playable()
    steps = [(line, step_of(line, table_file)) for line in lines[first_step:]]
    _require_a_ticket_to_name(lines[first_step:])
    return Script(table_file, steps, given)


def parse_step(text: str, table_file: TableFile) -> tuple[Line, Step]:
    lines = list(_lines(text, "step"))
    if len(lines) != 1:
        raise UnusableInputError("Give one step.")
    return lines[0], step_of(lines[0]._replace(where="step"), table_file)


def _lines(text: str, source: str) -> Iterator[Line]:
    if text.count("\n") > MOST_LINES:
        raise UnusableInputError(f"{source} has over {MOST_LINES:,} lines. Play it in parts, with one --state.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise UnusableInputError(f"{source}, line {number}: it is over {LONGEST_LINE:,} characters. Split it.")
        step = _BEFORE_COMMENT.match(line)
        if step and step[0].strip():
            verb, *rest = step[0].split(maxsplit=1)
            yield Line(f"{source}, line {number}", verb.lower(), "".join(rest).strip())


def _table(naming: Line, settings: list[Line], folder: Path) -> tuple[TableFile, str]:
    try:
        source, text = read_table(naming.rest.strip('"'), folder)
        document = document_of(source, text)
    except UnusableInputError as error:
        raise UnusableInputError(f"{naming.where}: {error}") from error
    set_at: dict[str, str] = {}
    try:
        for line in settings:
            key, *value = line.rest.split(maxsplit=1) or [""]
            if not value:
                raise UnusableInputError(f"{line.where}: something is missing. Write: set KEY VALUE")
            set_at[key.lower()] = line.where
            override(document, key.lower(), value[0])
        table_file = build(source, document)
        require_sound_wiring(table_file)
    except KeyProblemError as problem:
        blamed = [at for key, at in set_at.items() if key.startswith(problem.key) or problem.key.startswith(key)]
        raise UnusableInputError(f"{blamed[-1] if blamed else f'{naming.where}: {source}'}: {problem}") from problem
    return table_file, as_text(document) if settings else text


def step_of(line: Line, table_file: TableFile) -> Step:
    try:
        if line.verb in ("table", "set"):
            raise ValueError(f"'{line.verb}' is out of place. `table` comes first, and each `set` right after it.")
        if line.verb not in _USAGES:
            raise ValueError(f"'{line.verb[:40]}' is not a step at this table. {suggest(line.verb, _USAGES)}")
        words = Words(line.rest.split(), _USAGES[line.verb], table_file)
        step = STEPS[_USAGES[line.verb]](words)
        words.end()
    except ValueError as error:
        raise UnusableInputError(f"{line.where}: {error}") from error
    return step


def _require_a_ticket_to_name(lines: list[Line]) -> None:
    for line in lines:
        if "cash-out" in (line.verb, line.rest.lower()):
            return
        if line.verb in ("ticket", "redeem") and line.rest.lower().startswith("last"):
            raise UnusableInputError(f"{line.where}: no ticket has been printed. Cash out first, or give a number.")
