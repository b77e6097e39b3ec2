"""The table file that is in force: the one that was given, with what has been changed at the console.

The given file is never written. The state folder keeps the changed text, and the given text that it was made from.
"""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firmware_app.config.editing import Key, differences, edited
from firmware_app.config.flags import Flags
from firmware_app.config.load import LARGEST_FILE, document_of, read_table, table_of
from firmware_app.config.table_file import TableFile
from firmware_app.config.text_file import read_text
from firmware_app.config.toml_text import parse_toml
from firmware_app.config.wiring import require_sound_wiring
from firmware_app.errors import KeyProblemError, UnusableInputError
from firmware_app.files import replace_file

log = logging.getLogger(__name__)

CHANGED, GIVEN, LAST_GOOD = "table.console.toml", "table.given.toml", "table.last-good.toml"


class TableText(NamedTuple):
    name: str  # for messages
    given: str  # empty if it cannot be read
    text: str  # in force
    lapsed: str = ""  # says which of the console's changes gave way to an edit of the given file

    def table_file(self) -> TableFile:
        return table_of(self.name, self.text)

    def playable(self) -> TableFile:
        table_file = self.table_file()
        require_sound_wiring(table_file)
        return table_file

    def notes(self) -> list[str]:
        """What an owner who reads the given file would not know from it."""
        notes = [self.lapsed] if self.lapsed else []
        if self.text != self.given:
            try:
                keys = _named(list(differences(parse_toml(self.given), parse_toml(self.text))))
            except ValueError:
                keys = "the whole file, since the given one is not valid TOML"
            notes += [f"Set at the console, and not as the table file has it: {keys}."] if keys else []
        return notes


class TableSource:
    def __init__(self, name: str, read_given: Callable[[], str], state: Path) -> None:
        self.name = name
        self._read_given = read_given
        self._state = state

    @classmethod
    def of(cls, table: str, state: Path, flags: Flags | None = None) -> "TableSource":
        return cls(table, partial(_text_of, table, flags or Flags()), state)

    def read(self) -> TableText:
        changed, base = self._kept(CHANGED), self._kept(GIVEN)
        try:
            given = self._read_given()
        except UnusableInputError:
            if changed is None or base != "":
                raise
            given = ""  # the console has already stood in for it
        if changed is None or base is None:
            return TableText(self.name, given, given)
        text, lapsed = (changed, "") if given == base else _merged(base, changed, given)
        return TableText(
            self.name if text == given else f"{self.name} (as changed at the console)", given, text, lapsed
        )

    def read_or_empty(self) -> TableText:
        """For mending: a file that cannot be read counts as an empty one."""
        try:
            return self.read()
        except UnusableInputError:
            try:
                given = self._read_given()
            except UnusableInputError:
                given = ""
            return TableText(self.name, given, given)

    def last_good(self) -> str | None:
        return self._kept(LAST_GOOD)

    def keep(self, table_text: TableText) -> None:
        """A power cut between the two writes leaves a pair that merges to the same text, or to the given one."""
        if table_text.text == table_text.given:
            for name in (GIVEN, CHANGED):
                (self._state / name).unlink(missing_ok=True)
        else:
            self._write(CHANGED, table_text.text)
            self._write(GIVEN, table_text.given)

    def note_start(self, table_text: TableText) -> None:
        """The table has started on this text."""
        try:
            self.keep(table_text)
            self._write(LAST_GOOD, table_text.text)
        except OSError as error:
            log.warning("The table file cannot be copied to %s: %s", self._state, error)

    def _kept(self, name: str) -> str | None:
        path = self._state / name
        return read_text(path, LARGEST_FILE) if path.exists() else None

    def _write(self, name: str, text: str) -> None:
        path = self._state / name
        if not path.exists() or path.read_bytes() != text.encode():
            replace_file(path, text.encode())


def _text_of(table: str, flags: Flags) -> str:
    return flags.applied_to(*read_table(table))


def _merged(base: str, changed: str, given: str) -> tuple[str, str]:
    """The given file has been edited. Its edits win, and the console's other changes stand."""
    all_lapsed = given, "The table file was edited, and replaces all that was changed at the console."
    try:
        table_of("", base)  # if not, the console's text stood in for a broken file, which is now mended
        old, ours, theirs = (document_of("", text) for text in (base, changed, given))
        if theirs.get("game") != old["game"]:
            return all_lapsed
        edits, text, lapsed = differences(old, theirs), given, []
        for key, value in differences(old, ours).items():
            if not any(key[: len(edit)] == edit[: len(key)] for edit in edits):
                text = edited(text, key, value)
            elif key not in edits or edits[key] != value:
                lapsed.append(key)
    except (UnusableInputError, KeyProblemError):
        return all_lapsed
    return text, f"The table file was edited, and replaces the console's {_named(lapsed)}." if lapsed else ""


def _named(keys: list[Key]) -> str:
    return ", ".join(".".join(key) for key in keys[:20]) + (" and more" if len(keys) > 20 else "")
