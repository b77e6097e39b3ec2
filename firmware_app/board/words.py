"""The board's languages. The daemon reads them and sends them with the view, as the board's user can open no file."""

import csv
import io
import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from firmware_app.board.vocabulary import BET, own_bets, shipped_english, shipped_for, shipped_rows
from firmware_app.config.board import SHIPPED_LANGUAGES
from firmware_app.config.table_file import TableFile
from firmware_app.config.words_file import Row, plain_key, read_rows
from firmware_app.errors import UnusableInputError, abridged, printable, suggest

log = logging.getLogger(__name__)

MOST_LISTED = 10

_BLANK = re.compile(r"\{\w*\}")
_TAG = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8}){0,3}", re.IGNORECASE | re.ASCII)


class Language(NamedTuple):
    words: dict[str, str]  # those that can be used, by plain key
    warnings: list[str]
    failures: list[str]


def read_languages(table_file: TableFile) -> list[Language]:
    """A row or a file that cannot be used is left out, and is among the failures."""
    shipped, own = shipped_for(table_file), own_bets(table_file)
    languages = []
    for name in table_file.setup.board.languages:
        if name.lower() in SHIPPED_LANGUAGES:
            languages.append(_shipped(name.lower(), shipped))
        else:
            languages.append(_from_file(Path(table_file.source).parent / name, [*shipped, *own]))
    return languages


def board_words(table_file: TableFile) -> dict[str, Any]:
    """As JSON, for the pages."""
    languages, shipped, own = read_languages(table_file), shipped_for(table_file), own_bets(table_file)
    for language in languages:
        for finding in (*language.failures, *language.warnings):
            log.warning("warning: board.languages: %s", printable(abridged(finding)))
    return {"languages": [_complete(language.words, shipped | own) for language in languages]}


def offline_words() -> dict[str, Any]:
    """For a page that has yet to hear from its table."""
    english = shipped_english()
    return {"languages": [_complete(_shipped(name, english).words, english) for name in SHIPPED_LANGUAGES]}


def file_to_fill_in(table_files: Iterable[TableFile]) -> str:
    """Every word that ships, and these tables' own bets. The byte-order mark tells a spreadsheet that it is UTF-8."""
    rows = {row.key: (row.cells["shown at"], row.words) for row in shipped_rows("en")}
    for table_file in table_files:
        for key, label in own_bets(table_file).items():
            rows.setdefault(key, (table_file.setup.game, label))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["key", "shown at", "english", "words"])
    writer.writerows([key, *cells, ""] for key, cells in rows.items())
    return f"\ufeff{text.getvalue()}"


def _shipped(name: str, keys: Collection[str]) -> Language:
    return Language({row.key: row.words for row in shipped_rows(name) if row.key in keys}, [], [])


def _complete(words: dict[str, str], english: dict[str, str]) -> dict[str, str]:
    return {key: words.get(plain_key(key), in_english) for key, in_english in english.items()}


def _from_file(path: Path, keys: list[str]) -> Language:
    try:
        rows = read_rows(path)
    except UnusableInputError as error:
        return Language({}, [], [str(error)])
    english, needed = {row.key: row.words for row in shipped_rows("en")}, list(map(plain_key, keys))
    known = dict.fromkeys([*needed, *english])
    words: dict[str, str] = {}
    faulty, other_bets = [], []
    for row in rows:
        if row.key.startswith(BET) and row.key not in known and not row.fault:
            other_bets.append(row)  # several tables may share the file
        elif row.key not in known or _fault(row, english, words):
            faulty.append((row, _fault(row, english, words)))
        elif row.words:
            words[row.key] = row.words
    failures = [f"{path}, line {row.line}: {fault or _unknown(row.key, known)}" for row, fault in faulty[:MOST_LISTED]]
    if len(faulty) > MOST_LISTED:
        failures.append(f"{path} has {len(faulty) - MOST_LISTED} more faults.")
    bets = [key for key in needed if key.startswith(BET)] or needed
    warnings = [
        f"{path}, line {row.line}: this table has no '{row.key[:80]}', so the row is not used. {suggest(row.key, bets)}"
        for row in other_bets[:MOST_LISTED]
    ]
    if missing := [key for key in needed if key not in words]:
        listed = ", ".join(missing[:MOST_LISTED]) + (" and more" if len(missing) > MOST_LISTED else "")
        warnings.append(f"{path} lacks {len(missing)} of this table's words, which will be in English: {listed}.")
    return Language(words, warnings, failures)


def _unknown(key: str, known: Iterable[str]) -> str:
    if not key:
        return "the row has words and no key. Give it its key, or remove it."
    nearest = suggest(key, known)
    return f"'{key[:80]}' is not a key. {nearest if nearest.endswith('?') else '`croupier words` lists them.'}"


def _fault(row: Row, english: dict[str, str], earlier: dict[str, str]) -> str:
    if row.fault or not row.words:
        return row.fault
    if earlier.get(row.key, row.words) != row.words:
        return f"'{row.key}' is listed twice, with different words. Remove one."
    if row.key == "language" and not _TAG.fullmatch(row.words):
        return f"'{row.words}' is not a language's code. Write one such as vi, ko or zh-Hant."
    blanks = set(_BLANK.findall(english.get(row.key, "")))
    if row.key in english and set(_BLANK.findall(row.words)) != blanks:
        wanted = " and ".join(sorted(blanks)) or "nothing between braces"
        return f"the words for '{row.key}' must hold {wanted}, as in '{english[row.key]}'."
    return ""
