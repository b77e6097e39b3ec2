"""A file of the board's words in one language: CSV, with a column headed `key` and one headed `words`."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware_app.config.text_file import read_text
from firmware_app.errors import UnusableInputError

LARGEST_FILE = 1 << 20
MOST_LINES = 2000
LONGEST_WORDS = 120

_SEPARATORS = ",;\t"
_LOST_LETTERS = re.compile(r"^\?|\?[\w?]|\ufffd")  # a spreadsheet's plain CSV has ? for each letter that it lacks


class Row(NamedTuple):
    line: int
    key: str
    words: str  # empty if they are yet to be written
    cells: dict[str, str]  # by heading
    fault: str  # why the words cannot be used


def plain_key(key: str) -> str:
    return " ".join(key.lower().split())


def read_rows(path: Path) -> list[Row]:
    try:
        is_file = path.is_file()  # to open a pipe would be to wait for ever
    except OSError as error:
        raise UnusableInputError(f"{path}: {error.strerror}. Give the path of a file that you can read.") from error
    if not is_file:
        raise UnusableInputError(f"{path}: there is no such file. `croupier words` prints one to fill in.")
    return parse_rows(read_text(path, LARGEST_FILE), str(path))


def parse_rows(text: str, source: str) -> list[Row]:
    """Titles may come before the headings, and `#` starts a comment."""
    lines = text.rstrip("\n").split("\n")
    if len(lines) > MOST_LINES:
        raise UnusableInputError(f"{source} has over {MOST_LINES:,} lines. Check that it is the file that you meant.")
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            headings = [plain_key(cell).strip('"') for cell in line.rstrip(f"{separator} ").split(separator)]
            if "key" in headings and "words" in headings:
                if headings.count("key") + headings.count("words") > 2:
                    raise UnusableInputError(f"{source}, line {number}: head only one column key, and one words.")
                return list(_rows("\n".join(lines[number:]), number, headings, separator, source))
    raise UnusableInputError(
        f"{source} has no row with the headings key and words. `croupier words` prints a file to compare it with."
    )


def _rows(text: str, lines_before: int, headings: list[str], separator: str, source: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = lines_before + 1
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            given = dict(zip(headings, cells, strict=False))
            key, words = plain_key(given.get("key", "")), given.get("words", "")
            if (key or words) and not cells[0].startswith("#") and (key, words.lower()) != ("key", "words"):
                yield Row(line, key, words, given, _fault(row, headings, words, separator))
            line = lines_before + reader.line_num + 1
    except csv.Error as error:
        raise UnusableInputError(
            f"{source}, line {line}: {error}. Look there for a quote that is not closed."
        ) from error


def _fault(row: list[str], headings: list[str], words: str, separator: str) -> str:
    # A line break in a cell is a spreadsheet's. With a separator as well, it is the rows that follow.
    if any("\n" in cell and separator in cell.partition("\n")[2] for cell in row):
        return "a quote is not closed. Close it, and keep each cell on one line."
    if any(cell.strip() for cell in row[len(headings) :]):
        return f"the row has too many cells. Put words that hold {separator!r} between double quotes."
    if len(words) > LONGEST_WORDS:
        return f"the words are {len(words)} characters long. Use at most {LONGEST_WORDS}."
    if hidden := next((letter for letter in words if unicodedata.category(letter) == "Cc"), ""):
        return f"the words hold the control character U+{ord(hidden):04X}. Retype them, and save the file in UTF-8."
    if _LOST_LETTERS.search(words):
        return f"'{words}' lost letters when it was saved. Retype it, and save the file as CSV UTF-8."
    return ""
