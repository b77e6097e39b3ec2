"""Keypads, the reader of players' cards, and the records that the kernel makes of a USB keyboard's keys."""

import ctypes
from collections.abc import Sequence
from functools import partial

from drivers.hal import Loop
from hal_sim.devices.cable import Cable
from hal_sim.devices.header import Contacts, Header
from hal_sim.devices.wire import insist

KEYS = "123A456B789C*0#D"

KEY_ENTER = 28
MAIN_KEYS = {
    **dict(zip("1234567890", range(2, 12), strict=True)),
    **dict(zip("QWERTYUIOP", range(16, 26), strict=True)),
    **dict(zip("ASDFGHJKL", range(30, 39), strict=True)),
    **dict(zip("ZXCVBNM", range(44, 51), strict=True)),
}
KEY_TAB, KEY_CONTROL, KEY_SHIFT, KEY_ALT = 15, 29, 42, 56
_TEXT_KEYS = MAIN_KEYS | {"-": 12, "=": 13, "]": 27, ";": 39, "'": 40, ",": 51, ".": 52, "/": 53, " ": 57}
_WITH_SHIFT = {"%": "5", "^": "6", "+": "=", ":": ";", "?": "/"}
CARD_CHARACTERS = frozenset([*_TEXT_KEYS, *_WITH_SHIFT])
_NUMERIC_PAD = dict(zip(KEYS, (79, 80, 81, 98, 75, 76, 77, 55, 71, 72, 73, 74, 14, 82, 96, 78), strict=True))


class _InputEvent(ctypes.Structure):
    _fields_ = (
        ("seconds", ctypes.c_long),
        ("microseconds", ctypes.c_long),
        ("type", ctypes.c_uint16),
        ("code", ctypes.c_uint16),
        ("value", ctypes.c_int32),
    )


def key_records(code: int, down: bool) -> bytes:
    """The scan code, the key and the end of the report, as the kernel sends them."""
    records = ((4, 4, 0x70000 + code), (1, code, down), (0, 0, 0))
    return b"".join(bytes(_InputEvent(0, 0, *record)) for record in records)


def taps(*codes: int) -> bytes:
    return b"".join(key_records(code, down) for code in codes for down in (True, False))


def with_held(modifier: int, *codes: int) -> bytes:
    return key_records(modifier, True) + taps(*codes) + key_records(modifier, False)


def as_alt_code(character: str) -> bytes:
    """Alt, held over the character's ASCII number on the numeric pad."""
    return with_held(KEY_ALT, *(_NUMERIC_PAD[digit] for digit in str(ord(character))))


def as_keys(character: str) -> bytes:
    """As a US keyboard types it."""
    if character in "\r\t":
        return taps(KEY_ENTER if character == "\r" else KEY_TAB)
    if character < " ":
        return with_held(KEY_CONTROL, _TEXT_KEYS[chr(ord(character) + 64)])
    code = _TEXT_KEYS[_WITH_SHIFT.get(character, character)]
    return with_held(KEY_SHIFT, code) if character in _WITH_SHIFT or character.isalpha() else taps(code)


class UsbKeypad:
    def __init__(self, cable: Cable) -> None:
        self._cable = cable
        self.types_alt_codes = False  # and then its clear key is a decimal comma

    def hold(self, key: str, down: bool) -> None:
        if not self.types_alt_codes:
            self._cable.send(key_records(_NUMERIC_PAD[key], down), chunk=72)
        elif down:
            self._cable.send(as_alt_code(key.translate(str.maketrans("ABCD*#", "/*-+,\r"))), chunk=72)


class CardReader:
    """It types a card as a US keyboard would, with Shift for each capital, and then Enter."""

    def __init__(self, cable: Cable) -> None:
        self.cable = cable

    def swipe(self, text: str) -> None:
        self.cable.send(b"".join(map(as_keys, f"{text}\r")), chunk=72)


class MatrixKeypad(Contacts):
    """Sixteen bare contacts, with no diodes."""

    def __init__(self, loop: Loop, header: Header, rows: Sequence[int], columns: Sequence[int]) -> None:
        super().__init__(loop, len(KEYS))
        self._header = header
        self._rows = rows
        self._columns = columns
        header.drivers |= {gpio: partial(self._level, column) for column, gpio in enumerate(columns)}
        header.listeners |= {gpio: partial(self._row_changed, row) for row, gpio in enumerate(rows)}

    def hold(self, key: str, down: bool) -> None:
        self.set(KEYS.index(key), down)

    def changed(self, index: int) -> None:
        self._header.refresh(self._columns[index % 4])

    def _row_changed(self, row: int) -> None:
        for index in range(4 * row, 4 * row + 4):
            if self.closed[index]:
                self.changed(index)

    def _level(self, column: int) -> bool | None:
        joined = (gpio for row, gpio in enumerate(self._rows) if self.closed[4 * row + column] and self.plugged)
        levels = {self._header.output(gpio) for gpio in joined} - {None}
        insist(len(levels) < 2, "two keys short a row that is driven high to one that is driven low")
        return levels.pop() if levels else None
