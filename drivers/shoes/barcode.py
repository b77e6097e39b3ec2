"""Barcoded cards, from a scanner on a serial port or one that acts as a keyboard."""

from collections.abc import Mapping

from drivers.keyboard import LOST, KeyboardCodec
from drivers.shoes.reports import Drawn, Garbled, Heard, Unread

BAUD = 9600
LONGEST_CODE = 32
PAUSE_SECONDS = 0.2  # far longer than a scan, and shorter than a dealer needs for a card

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
        self._since_pause = ""  # the end of the code
        self._heard_at = 0.0
        self._last_code = ""
        self._last_at = 0.0

    def reconnected(self) -> None:
        self._code = self._since_pause = ""

    def feed(self, data: bytes, now: float) -> list[Heard]:
        return self.feed_text(data.decode("ascii", "ignore").upper(), now)

    def feed_text(self, text: str, now: float) -> list[Heard]:
        heard: list[Heard] = []
        if now - self._heard_at > PAUSE_SECONDS:
            self._since_pause = ""
        self._heard_at = now
        for character in text:
            if character in "\r\n" and self._code:
                if self._code not in self._codes and self._since_pause in self._codes:
                    heard.append((Garbled(), ""))  # an earlier scan lost its end, and must not spoil this one
                    self._code = self._since_pause
                heard += self._scanned(self._code, now)
                self._code = self._since_pause = ""
            elif character.isalnum() or character == LOST:
                self._code = (self._code + character)[: LONGEST_CODE + 1]
                self._since_pause = (self._since_pause + character)[: LONGEST_CODE + 1]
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
