"""Shoes that only read cards, and what the dealer can do to any shoe."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from hal_sim.devices.cable import Cable
from hal_sim.devices.keypads import as_alt_code, as_keys

SCAN_ENDINGS = {"enter": "\r", "cr-lf": "\r\n", "tab": "\t", "etx": "\x03", "silence": ""}


class Shoe(ABC):
    ends_in_silence = False  # its last report had no end, so the table cannot yet know that it was whole

    def __init__(self, cable: Cable) -> None:
        self.cable = cable

    @abstractmethod
    def draw(self, card: str) -> None: ...

    @abstractmethod
    def misread(self) -> None: ...

    def send_raw(self, data: bytes) -> None:
        self.cable.send(data)


class BeeTekShoe(Shoe):
    def draw(self, card: str) -> None:
        self.send_raw(f"[Manual Burn Cards]<Card:{card}>\r\n".encode())

    def misread(self) -> None:
        self.send_raw(b"[Game]<Alarm:E3 Card Not Read>\r\n")


class BarcodeShoe(Shoe):
    def __init__(self, cable: Cable, codes: Mapping[str, str] | None) -> None:
        """`codes` gives each code's card, for a deck that is not coded by suit and rank."""
        super().__init__(cable)
        self._codes = {card: code for code, card in (codes or {}).items()}
        self.prefix, self.ending = "", "\r"
        self.types_alt_codes = False

    def draw(self, card: str) -> None:
        suit, rank = "SHCD".index(card[1]) + 1, "A23456789TJQK".index(card[0]) + 1
        self._scan(self._codes.get(card) or str(suit * 1000 + rank * 10))

    def misread(self) -> None:
        self._scan("SMUDGED0")

    def send_raw(self, data: bytes) -> None:
        self.ends_in_silence = not (self.cable.port and data[-1:] < b" ")
        super().send_raw(data)

    def _scan(self, code: str) -> None:
        text = self.prefix + code + self.ending
        self.ends_in_silence = not self.ending
        if self.cable.port:
            self.cable.send(text.encode())
        else:
            self.cable.send(b"".join(map(as_alt_code if self.types_alt_codes else as_keys, text)), chunk=72)
