"""A ticket as ESC/POS commands. Its ITF barcode is too long to lie across the roll, so it is drawn along it."""

import re
import textwrap
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

RESET = b"\x1b\x40"
LINE_DOTS, CHARACTER_DOTS = 30, 12  # a printer's usual line spacing and font
SIDE_MARGIN_MM = 4
QUIET_BARS = 10  # the blank at each end of an ITF code, in narrow bars
LINES_TO_THE_CUTTER = 5  # it lies beyond the print head

_CENTRE = b"\x1b\x61\x01"
_CUT = b"\x1d\x56\x01"
_RASTER, _SCALE = b"\x1d\x76\x30\x03", 2  # each dot is doubled both ways, which takes a quarter of the bytes
# The widths of bars and spaces in turn, in narrow bars.
_START, _STOP = "1111", "311"
_DIGITS = ("11331", "31113", "13113", "33111", "11313", "31311", "13311", "11133", "31131", "13131")
_CODE_BARS = 171  # the length of 18 digits with the start and the stop


class Layout(Struct, frozen=True):
    length_mm: float = 156.0
    width_mm: float = 65.0
    narrow_bar_mm: float = 0.5
    bar_length_mm: float = 20.0
    dpi: int = 203

    def parts(self, lines: Sequence[str], number: str) -> list[bytes]:
        """The text, each band of the barcode, and the rest up to the cut. A band ends in a space, to hide its seam."""
        if not re.fullmatch(r"([0-9]{18})?", number):
            raise ValueError("a ticket's number has 18 digits")
        text = self._wrapped(lines)
        head = RESET + _CENTRE + "".join(line + "\n" for line in text).encode()
        if not number:
            return [head, b"\n" * LINES_TO_THE_CUTTER + _CUT]
        spare_lines, spare_dots = divmod(max(self.spare_dots(len(text)), 0), LINE_DOTS)
        before, after = spare_lines // 2, spare_lines - spare_lines // 2
        quiet = b"\n" * self._quiet_lines
        tail = _raster(1, bytes(spare_dots // _SCALE)) + quiet + number.encode() + b"\n"
        tail += b"\n" * (after + LINES_TO_THE_CUTTER) + _CUT
        return [head + b"\n" * before + quiet, *map(self._band, _itf(number)), tail]

    def spare_dots(self, text_lines: int) -> int:
        """What is left of the length. Below 0, the ticket comes out that much too long."""
        lines = text_lines + 2 * self._quiet_lines + 1 + LINES_TO_THE_CUTTER
        return round(self._dots(self.length_mm)) - lines * LINE_DOTS - _CODE_BARS * self._narrow_rows * _SCALE

    def _dots(self, mm: float) -> float:
        return mm * self.dpi / 25.4

    @property
    def _narrow_rows(self) -> int:
        return max(round(self._dots(self.narrow_bar_mm) / _SCALE), 1)

    @property
    def _quiet_lines(self) -> int:
        return ceil(QUIET_BARS * self._narrow_rows * _SCALE / LINE_DOTS)

    def _wrapped(self, lines: Sequence[str]) -> list[str]:
        columns = int(self._dots(self.width_mm - 2 * SIDE_MARGIN_MM) // CHARACTER_DOTS)
        wrapped = []
        for line in lines:
            plain = re.sub(r"[^ -~]", "?", line)
            wrapped += [plain] if len(plain) <= columns else textwrap.wrap(plain, columns)
        return wrapped

    def _band(self, widths: str) -> bytes:
        row_bytes = round(self._dots(self.bar_length_mm) / _SCALE / 8)
        rows = b""
        for index, width in enumerate(widths):
            ink = b"\x00" if index % 2 else b"\xff"
            rows += ink * (row_bytes * int(width) * self._narrow_rows)
        return _raster(row_bytes, rows)


def _itf(number: str) -> list[str]:
    """The start, each pair of digits, and the stop. A pair has one digit in its bars, and the next in its spaces."""
    pairs = []
    for first, second in zip(number[::2], number[1::2], strict=True):
        bars, spaces = _DIGITS[int(first)], _DIGITS[int(second)]
        pairs.append("".join(bar + space for bar, space in zip(bars, spaces, strict=True)))
    return [_START, *pairs, _STOP]


def _raster(row_bytes: int, rows: bytes) -> bytes:
    if not rows:
        return b""
    return _RASTER + row_bytes.to_bytes(2, "little") + (len(rows) // row_bytes).to_bytes(2, "little") + rows
