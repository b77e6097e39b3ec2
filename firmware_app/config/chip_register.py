"""The chip register: a CSV file that gives each RFID chip's worth."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from firmware_app.config.text_file import decode_text
from firmware_app.config.uid_order import FIRST_BYTE, written_backwards
from firmware_app.errors import UnusableInputError
from firmware_app.records.region import NO_REGION, Region
from firmware_app.region.notation import Notation, notation_of
from firmware_app.region.reading import is_foreign_code, is_own_sign, read_amount

LARGEST_FILE = 64 * 1024 * 1024
LONGEST_ROW = 2000
MOST_TITLES = 100

_UID = re.compile(r"[0-9A-F]{16}")
_DECIMAL_COMMA = re.compile(r"\d{1,13},\d{1,2}", re.ASCII)
_PARTED_VALUE = re.compile(r"\$?\d+,\d{1,3}(\.\d+)?", re.ASCII)
_PARTED_LOCAL_VALUE = re.compile(r"[^\d,]*\d[\d.'\u2019\s]*,\d{1,3}(\.\d+)?(?P<sign>[^\d,]*)")
_FORMULA = re.compile(r'="([^"]*)"')  # how a spreadsheet is kept from taking a UID for a number
_HEADINGS = {
    "UID": re.compile(r"((chip|tag|rfid)[ _-]?)?uid", re.IGNORECASE),
    "value": re.compile(
        r"(chip[ _-]?)?(value|denomination|amount|worth)( ?\((?P<sign>[A-Z]{3}|[A-Z]{0,3}[^\w\s()])\))?", re.IGNORECASE
    ),
    "colour": re.compile(r"(chip[ _-]?)?colou?r", re.IGNORECASE),
}


class Chip(NamedTuple):
    cents: int
    colour: str = ""


ChipRegister = Mapping[str, Chip]  # by UID, in upper-case hex


class LoadedRegister(NamedTuple):
    chips: dict[str, Chip]
    warnings: list[str]


class RegisterError(Exception):
    pass


class _Columns(NamedTuple):
    """What each column holds, by the last title row. "" is a column that is not ours."""

    names: tuple[str, ...] = tuple(_HEADINGS)
    separator: str = ""


def load_register(path: Path, region: Region = NO_REGION) -> LoadedRegister:
    return _in_readers_order(_parse(_read(path), str(path), region)[0], str(path))


def add_chips(path: Path, uids: Iterable[str], value: str, colour: str, region: Region = NO_REGION) -> bytes:
    """The register's text with these chips added in its own columns, checked, for the caller to write."""
    text = _read(path).rstrip("\n") if path.exists() else ""
    columns = _parse(text, str(path), region, may_be_empty=True)[1]
    if colour and "colour" not in columns.names:
        raise RegisterError(f"{path} has no column for a colour. Add one, headed colour.")
    added = io.StringIO()
    rows = csv.writer(added, delimiter=columns.separator or ",", lineterminator="\n")
    for uid in uids:
        cells = {"UID": uid, "value": value, "colour": colour}
        rows.writerow(cells.get(name, "") for name in columns.names)
    text = f"{text}\n{added.getvalue()}".lstrip("\n")
    _in_readers_order(_parse(text, str(path), region)[0], str(path))
    return text.encode()


def _in_readers_order(written: dict[str, Chip], source: str) -> LoadedRegister:
    backwards = written_backwards(written)
    chips = {uid: chip for uid, chip in written.items() if uid not in backwards}
    for uid, right in backwards.items():
        if chips.setdefault(right, written[uid]) != written[uid]:
            raise RegisterError(
                f"{source}: chip {right} is also listed last byte first, as {uid}, with a different value or colour. "
                "Remove one."
            )
    warnings = []
    if backwards:
        uid, right = next(iter(backwards.items()))
        warnings.append(
            f"{source} has {len(backwards)} of its {len(written)} UIDs last byte first, as a phone reports them. "
            f"They are read reversed: {uid} is chip {right}."
        )
    if strays := [uid for uid in chips if not uid.startswith(FIRST_BYTE)]:
        warnings.append(
            f"{source} has {len(strays)} of its {len(written)} UIDs with {FIRST_BYTE} at neither end, such as "
            f"{strays[0]}. No ISO 15693 chip has such a UID, so read those chips again."
        )
    return LoadedRegister(chips, warnings)


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_text(file.read(LARGEST_FILE + 1), str(path), LARGEST_FILE, save_as="CSV, in UTF-8")
    except OSError as error:
        raise RegisterError(f"{path}: {error.strerror}. Put the chip register there: rows of UID,value.") from error
    except UnusableInputError as error:
        raise RegisterError(str(error)) from error


def _parse(text: str, source: str, region: Region, *, may_be_empty: bool = False) -> tuple[dict[str, Chip], _Columns]:
    """Titles may come first, and `#` starts a comment."""
    register: dict[str, Chip] = {}
    columns, titles, money = _Columns(), 0, notation_of(region)
    for row in re.finditer(r"[^\n]+", text):
        try:
            cells, separator = _cells(row[0], columns.separator)
            if not any(cells) or cells[0].startswith("#"):
                continue
            if not register and _is_title(cells, region):
                headed = _columns(cells, separator)
                _require_own_currency(cells, (headed or columns).names, region)
                columns, titles = headed or columns, titles + 1
                if titles > MOST_TITLES:
                    raise ValueError("no row so far has a chip. Check that this is the file that you meant")
                continue
            if row[0].count('"') % 2:
                raise ValueError("a quote is not closed. Keep each cell on one line")
            uid, chip = _chip(cells, columns.names, separator, money)
            if register.setdefault(uid, chip) != chip:
                raise ValueError(f"chip {uid} is listed twice, with different values or colours. Remove one")
        except (ValueError, csv.Error) as error:
            number = text.count("\n", 0, row.start()) + 1
            raise RegisterError(f"{source}, line {number}: {error}.") from error
    if not register and not may_be_empty:
        raise RegisterError(f"{source} lists no chips. Give it rows of UID,value.")
    return register, columns


def _cells(line: str, separator: str) -> tuple[list[str], str]:
    if len(line) > LONGEST_ROW:
        raise ValueError(f"the row is over {LONGEST_ROW} characters. Put each chip on a line of its own")
    if not separator or separator not in line:
        first = re.search(r"[,;\t]", line)
        separator = first[0] if first else ","
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [_unwrapped(cell.strip()) for cell in cells], separator


def _unwrapped(cell: str) -> str:
    return formula[1].strip() if (formula := _FORMULA.fullmatch(cell)) else cell


def _is_title(cells: list[str], region: Region) -> bool:
    """A title has no value and nothing like a UID, so a damaged first row is not taken for one."""
    value = r"[^\w\s]?\s?\d[\d.,'\s]*[^\w\s]?" if region.has_money else r"[$\d.,]+"
    has_value = len(cells) > 1 and re.fullmatch(value, cells[1])
    return not has_value and not re.search(r"[0-9A-Fa-f]{10}", re.sub(r"[-:\s]", "", ",".join(cells)))


def _require_own_currency(titles: list[str], names: tuple[str, ...], region: Region) -> None:
    if not region.has_money:
        return
    for title, name in zip_longest(titles, names, fillvalue=""):
        heading = _HEADINGS["value"].fullmatch(title)
        has_foreign_sign = heading and heading["sign"] and not is_own_sign(heading["sign"], region)
        words = re.findall(r"[^\W_]+", title) if name == "value" else []
        if has_foreign_sign or any(is_foreign_code(word, region) for word in words):
            raise _another_currency(title)


def _another_currency(cell: str) -> ValueError:
    return ValueError(f"{cell[:40]!r} names another currency. Mend the values, or set money.currency")


def _columns(cells: list[str], separator: str) -> _Columns | None:
    """None if the row names no column of ours."""
    names = [next((name for name, words in _HEADINGS.items() if words.fullmatch(cell)), "") for cell in cells]
    if not any(names) or len([cell for cell in cells if cell]) < 2:
        return None
    other_headings = cells[3:] if names[2:3] == ["colour"] else cells[2:]
    for place, name in enumerate(("UID", "value")):
        if name not in names and not names[place] and not any(other_headings):
            names[place] = name  # under any heading, since no other column could be it
        if names.count(name) != 1 or names.count("colour") > 1:
            raise ValueError("the columns are not clear. Head one UID, one value, and at most one colour")
    for place, cell in enumerate(cells):
        if not names[place] and cell.lower() == "currency":
            names[place] = "currency"
    return _Columns(tuple(names), separator)


def _chip(cells: list[str], names: tuple[str, ...], separator: str, money: Notation) -> tuple[str, Chip]:
    given = dict(zip(names, cells, strict=False))
    uid_cell, value, colour = (given.get(name, "") for name in _HEADINGS)
    uid = re.sub(r"[-:\s]", "", uid_cell).upper()
    if not _UID.fullmatch(uid):
        raise ValueError(f"{uid_cell[:40]!r} is not a UID. Write its 16 hex digits, in a column headed UID")
    if any(cells[len(names) :]) or re.fullmatch(r"[\d.]+", colour):
        raise ValueError("the row has too many cells. Give each column a heading, and write 1000 for 1,000")
    if "currency" in given and is_foreign_code(given["currency"].upper(), money.region):
        raise _another_currency(given["currency"])
    with_next = ",".join(cells[names.index("value") :][:2])
    if separator == "," and "," not in value and _may_be_one_value(with_next, money):
        raise ValueError(f"{with_next} could be one cell or two. Write the value with two decimals, as in 25.00")
    return uid, Chip(_cents(value, separator, money), colour.lower())


def _may_be_one_value(two_cells: str, money: Notation) -> bool:
    """A comma that was not quoted has split a value, unless the first cell has its decimals already."""
    if not money.region.has_money:
        return bool(_PARTED_VALUE.fullmatch(two_cells))
    parted = _PARTED_LOCAL_VALUE.fullmatch(two_cells)
    if not parted or re.search(r"\.\d{1,2},", two_cells):
        return False
    sign = parted["sign"].strip()
    return not sign.isalpha() or is_own_sign(sign, money.region)


def _cents(value: str, separator: str, money: Notation) -> int:
    # Semicolons come with decimal commas, unless a locale says otherwise.
    if separator == ";" and not money.region.locale and re.fullmatch(r"\d+,\d{3}", value):
        raise ValueError(f"the comma in {value[:40]} could mark thousands or decimals. Write 1000 or 2,50")
    if _DECIMAL_COMMA.fullmatch(value):
        value = value.replace(",", ".")
    try:
        return read_amount(value, money)
    except ValueError as error:
        if money.region.has_money:
            raise ValueError(str(error).removesuffix(".")) from error
        remedy = "Write an amount above 0, such as 25, 2.50 or 1000, or set money.locale and money.currency"
        raise ValueError(f"{value[:40]!r} is not a chip's value. {remedy}") from error
