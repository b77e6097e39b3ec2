"""The Angel Eye baccarat shoe: `05 | seq | type | payload | 03 | BCC`, each frame sent three times."""

import re
from functools import reduce
from operator import xor

from drivers.shoes import reports
from drivers.shoes.reports import Heard, Report

LONGEST_FRAME = 12

_FRAME = re.compile(rb"\x05([0-9][A-Za-z][^\x03\x05]{0,6}\x03)([0-9A-F]{2})")
_SUITS = {1: "D", 2: "C", 3: "S", 4: "H"}
_HANDS = {0: "player", 1: "banker"}
_BURNS = {2: False, 4: True, 5: False}  # whether the position is the shoe's first card
_WINNERS = {1: "player", 2: "tie", 4: "banker", 5: "banker"}
_ABORTED = 7
_UNREADABLE, _OVERDRAW = 1, 2
_ERRORS = {
    3: "a button was misused",
    4: "a card was pushed back",
    5: "a card was pushed back",
    6: "the cards have the wrong code",
    7: "a timeout",
}


class AngelEyeCodec:
    def __init__(self, last_frame: str = "") -> None:
        """`last_frame` is the one taken before a restart, whose repeats may still be coming."""
        self._buffer = b""
        self._last = bytes.fromhex(last_frame)
        self._counting = False  # the table has the cards checked after a restart, so a gap there needs no report
        self._overdrawn: reports.Overdrawn | None = None

    def reconnected(self) -> None:
        self._buffer = b""
        self._counting = False

    def feed(self, data: bytes, now: float) -> list[Heard]:
        self._buffer += data
        heard: list[Heard] = []
        while frame := _FRAME.search(self._buffer):
            self._buffer = self._buffer[frame.end() :]
            body = frame[1][:-1]
            if reduce(xor, frame[1]) == int(frame[2], 16) and body != self._last:
                heard += [(report, body.hex()) for report in self._take(body)]
        self._buffer = self._buffer[-LONGEST_FRAME:]
        return heard

    def _take(self, body: bytes) -> list[Report]:
        seq, kind, payload = body[0] - 0x30, chr(body[1]), body[2:]
        follows = not self._counting or kind == "S" or _follows(self._last[0] - 0x30, seq)
        self._last, self._counting = body, True
        return ([] if follows else [reports.FrameLost()]) + self._read(kind, payload)

    def _read(self, kind: str, payload: bytes) -> list[Report]:
        match kind, list(payload):
            case "S", _:
                self._overdrawn = None
                return [reports.Restarted()]
            case "D" | "I", [position, card]:
                return _card_at(position, card, drawn=kind == "D")
            case "G", [result]:
                return [_result(result)]
            case "d", [_, card]:
                self._overdrawn = reports.Overdrawn("drawn", _card(card))
                return [self._overdrawn]
            case "i" | "R", [_, card]:
                self._overdrawn = None
                return [reports.Overdrawn("discarded" if kind == "i" else "kept", _card(card))]
            case "E", [error]:
                return _error(error & 0x3F)
            case "e", _:  # cleared with no `i`: the overdrawn card stays in play
                kept, self._overdrawn = self._overdrawn, None
                return [reports.Overdrawn("kept", kept.card)] if kept else []
            case "C", _:
                return [reports.CutCard()]
            case "P", _:
                return []
            case "L" | "M", _:
                return [reports.Notice("its key lock changed" if kind == "L" else "a preset changed")]
        return [reports.Fault(f"a frame of type {kind} that we do not understand")]


def _follows(before: int, seq: int) -> bool:
    return seq == before + 1 or (before == 9 and seq in (0, 1))


def _card(byte: int) -> str | None:
    suit, rank = _SUITS.get(byte >> 4 & 7), byte & 0x0F
    return "A23456789TJQK"[rank - 1] + suit if suit and 1 <= rank <= 13 else None


def _card_at(position: int, card_byte: int, *, drawn: bool) -> list[Report]:
    group, number, card = position >> 4 & 7, position & 0x0F, _card(card_byte)
    if group in _BURNS:
        return [reports.Burnt(card, _BURNS[group])] if drawn else []
    if group not in _HANDS or not 1 <= number <= 3:
        return [reports.Fault("a card for a position that we do not know")]
    place = f"{_HANDS[group]}-{number}"
    if card is None and not (drawn and card_byte == 0x80):
        return [reports.Unread(f"the shoe gave no valid card for {place}")]
    return [reports.Revealed(card, place) if card and not drawn else reports.Drawn(card, place)]


def _result(byte: int) -> Report:
    code = byte >> 4 & 7
    if code == _ABORTED:
        return reports.Called(())
    pairs = [name for bit, name in enumerate(("player-pair", "banker-pair")) if byte >> bit & 1]
    return reports.Called((_WINNERS.get(code, "unknown"), *pairs))


def _error(code: int) -> list[Report]:
    if code == _UNREADABLE:
        return [reports.Unread("the shoe could not read a card")]
    if code == _OVERDRAW:
        return []  # the `d` frame that follows is the card
    return [reports.Fault(_ERRORS.get(code, f"error {code}"))]
