"""Barcoded cards, from a scanner on a serial port or one that acts as a keyboard."""

from collections.abc import Mapping

from drivers.keyboard import LOST, KeyboardCodec
from drivers.shoes.reports import Drawn, Heard, Unread

BAUD = 9600
LONGEST_CODE = 32

STANDARD_CODES = {
    f"{suit_number}{rank_number:02}0": rank + suit
    for suit_number, suit in enumerate("SHCD", 1)
    for rank_number, rank in enumerate("A23456789TJQK", 1)
}


class BarcodeCodec:
    def __init__(self, codes: Mapping[str, str], repeat_seconds: float) -> None:
        self._codes = codes
        self._repeat_seconds = repeat_seconds
        self._code = ""
        self._last_code = ""
        self._last_at = 0.0

    def reconnected(self) -> None:
        self._code = ""

    def feed(self, data: bytes, now: float) -> list[Heard]:
        return self.feed_text(data.decode("ascii", "ignore").upper(), now)

    def feed_text(self, text: str, now: float) -> list[Heard]:
        heard: list[Heard] = []
        for character in text:
            if character in "\r\n" and self._code:
                heard += self._scanned(self._code, now)
                self._code = ""
            elif (character.isalnum() or character == LOST) and len(self._code) <= LONGEST_CODE:
                self._code += character
        return heard

    def _scanned(self, code: str, now: float) -> list[Heard]:
        # A shoe does deal equal cards in a row, so only the time tells a double scan from a second card.
        double_scan = code == self._last_code and now - self._last_at < self._repeat_seconds
        self._last_code, self._last_at = code, now
        if double_scan:
            return []
        card = self._codes.get(code)
        return [(Drawn(card) if card else Unread("the barcode is not a card's"), "")]


class KeyboardBarcodeCodec(BarcodeCodec):
    def __init__(self, codes: Mapping[str, str], repeat_seconds: float) -> None:
        super().__init__(codes, repeat_seconds)
        self._keyboard = KeyboardCodec()

    def reconnected(self) -> None:
        super().reconnected()
        self._keyboard = KeyboardCodec()

    def feed(self, data: bytes, now: float) -> list[Heard]:
        return self.feed_text(self._keyboard.feed(data), now)
