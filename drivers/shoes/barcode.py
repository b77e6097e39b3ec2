"""Barcoded cards, from a scanner on a serial port or one that acts as a keyboard."""

import re
from collections.abc import Mapping

from drivers.keyboard import LOST, KeyboardCodec
from drivers.shoes.reports import GIVE_UP_SECONDS, PAUSE_SECONDS, Drawn, Garbled, Heard, Unread

LONGEST_CODE = 32
LONGEST_SCAN = 2 * LONGEST_CODE  # with a prefix, and any noise

_SYMBOLOGY = re.compile(r"\][A-Z][0-9A-Z]")  # a prefix that names the kind of barcode
_NOISE = re.compile(f"[^0-9A-Z{LOST}]")

STANDARD_CODES = {
    f"{suit_number}{rank_number:02}0": rank + suit
    for suit_number, suit in enumerate("SHCD", 1)
    for rank_number, rank in enumerate("A23456789TJQK", 1)
}


class BarcodeCodec:
    """A code may end with Enter or Tab, with any other control character, or with silence.

    Whatever else comes ends as a card or an alarm, but for the control characters that some scanners put around a code.
    """

    def __init__(self, codes: Mapping[str, str], repeat_seconds: float) -> None:
        self._codes = codes
        self._repeat_seconds = repeat_seconds
        self._scan = ""
        self._since_pause = ""  # the end of the scan
        self._heard_at = 0.0
        self._last_code = ""
        self._last_at = 0.0
        self._is_repeating = False

    def reconnected(self) -> None:
        self._scan = self._since_pause = ""

    def feed(self, data: bytes, now: float) -> list[Heard]:
        return self.feed_text(data.upper().decode("latin-1"), now)

    def feed_text(self, text: str, now: float) -> list[Heard]:
        heard = self._after_silence(now - self._heard_at)
        if text:
            self._heard_at = now
        for character in text:
            if character >= " ":
                self._scan = (self._scan + character)[: LONGEST_SCAN + 1]
                self._since_pause = (self._since_pause + character)[: LONGEST_SCAN + 1]
            # Any other control character may be noise in mid-code, so it ends only a code that is whole.
            elif self._scan and (character in "\r\n\t" or self._is_whole):
                heard += self._end_scan()
        return heard

    @property
    def _is_whole(self) -> bool:
        return _code_in(self._scan) in self._codes or _code_in(self._since_pause) in self._codes

    def _after_silence(self, seconds: float) -> list[Heard]:
        if seconds < PAUSE_SECONDS or not self._scan:
            return []
        if self._is_whole:
            return self._end_scan()
        self._since_pause = ""
        if seconds < GIVE_UP_SECONDS:
            return []
        self._scan = ""
        return [(Garbled(), "")]

    def _end_scan(self) -> list[Heard]:
        code, since_pause = _code_in(self._scan), _code_in(self._since_pause)
        self._scan = self._since_pause = ""
        if code not in self._codes and since_pause in self._codes:
            return [(Garbled(), ""), *self._scanned(since_pause)]  # an earlier scan lost its end
        return self._scanned(code) if code else [(Garbled(), "")]

    def _scanned(self, code: str) -> list[Heard]:
        """A double scan looks like two equal cards that are dealt fast, so the dealer must say which it was."""
        was_repeating = self._is_repeating
        self._is_repeating = code == self._last_code and self._heard_at - self._last_at < self._repeat_seconds
        self._last_code, self._last_at = code, self._heard_at
        if self._is_repeating:
            return [] if was_repeating else [(Garbled(), "")]
        card = self._codes.get(code)
        return [(Drawn(card) if card else Unread("the barcode is not a card's"), "")]


def _code_in(scan: str) -> str:
    return scan if len(scan) > LONGEST_SCAN else _NOISE.sub("", _SYMBOLOGY.sub("", scan))


class KeyboardBarcodeCodec(BarcodeCodec):
    def __init__(self, codes: Mapping[str, str], repeat_seconds: float) -> None:
        super().__init__(codes, repeat_seconds)
        self._keyboard = KeyboardCodec()

    def reconnected(self) -> None:
        super().reconnected()
        self._keyboard = KeyboardCodec()

    def feed(self, data: bytes, now: float) -> list[Heard]:
        return self.feed_text(self._keyboard.feed(data), now)
