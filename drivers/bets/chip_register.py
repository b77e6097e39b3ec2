"""The chip register: a CSV file that gives each RFID chip's worth."""

import csv
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

LARGEST_FILE = 64 * 1024 * 1024

_UID = re.compile(r"[0-9A-F]{16}")
_VALUE = re.compile(r"\$?(\d{1,3}(,\d{3}){1,3}|\d{1,10})(\.\d{1,2})?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d{1,10},\d{1,2}", re.ASCII)


class Chip(NamedTuple):
    cents: int
    colour: str = ""


ChipRegister = Mapping[str, Chip]  # by UID, in upper-case hex


class RegisterError(Exception):
    pass


def load_register(path: Path) -> dict[str, Chip]:
    return parse_register(_read(path), str(path))


def add_chips(path: Path, uids: Iterable[str], value: str, colour: str) -> bytes:
    """The register's text with these chips added, checked, for the caller to write."""
    rows = _read(path).splitlines() if path.exists() else []
    text = "\n".join([*rows, *(f"{uid},{value},{colour}".rstrip(",") for uid in uids), ""])
    parse_register(text, str(path))
    return text.encode()


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise RegisterError(f"{path} is over {LARGEST_FILE >> 20} MB, which is too large for a chip register.")
        # Only a colour or a title can be outside ASCII, so a guess at the encoding harms no value.
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    except OSError as error:
        raise RegisterError(f"{path}: {error.strerror}. Put the chip register there: rows of UID,value.") from error


def parse_register(text: str, source: str) -> dict[str, Chip]:
    """Rows of UID, value and perhaps a colour. Titles may come first, and `#` starts a comment."""
    register: dict[str, Chip] = {}
    for number, line in enumerate(text.splitlines(), 1):
        try:
            cells = _cells(line)
            if not any(cells) or cells[0].startswith("#") or (not register and _is_title(cells)):
                continue
            uid, chip = _row(cells)
            if register.setdefault(uid, chip) != chip:
                raise ValueError(f"chip {uid} is listed twice, with different values. Remove one")
        except (ValueError, csv.Error) as error:
            raise RegisterError(f"{source}, line {number}: {error}.") from error
    if not register:
        raise RegisterError(f"{source} lists no chips. Give it rows of UID,value.")
    return register


def _cells(line: str) -> list[str]:
    separator = re.search(r"[,;\t]", line)
    cells = next(csv.reader([line], delimiter=separator[0] if separator else ",", skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _is_title(cells: list[str]) -> bool:
    """A title has no value and nothing like a UID, so a damaged first row is not taken for one."""
    has_value = len(cells) > 1 and re.fullmatch(r"[$\d.,]+", cells[1])
    return not has_value and not re.search(r"[0-9A-Fa-f]{10}", re.sub(r"[:\s]", "", ",".join(cells)))


def _row(cells: list[str]) -> tuple[str, Chip]:
    uid_cell, value, colour, *rest = [*cells, "", ""]
    uid = re.sub(r"[-:\s]", "", uid_cell).upper()
    if not _UID.fullmatch(uid):
        raise ValueError(f"{uid_cell[:40]!r} is not a UID. Write its 16 hex digits")
    if re.fullmatch(r"[\d.]+", colour) or any(rest):
        raise ValueError("the row has too many cells. Write UID,value or UID,value,colour, and 1000 for 1,000")
    if _DECIMAL_COMMA.fullmatch(value):
        value = value.replace(",", ".")
    if not _VALUE.fullmatch(value) or not (cents := int(Decimal(value.lstrip("$").replace(",", "")) * 100)):
        raise ValueError(f"{value[:40]!r} is not a chip's value. Write an amount above 0, such as 25 or 2.50")
    return uid, Chip(cents, colour.lower())
