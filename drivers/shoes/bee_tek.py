"""The Bee-Tek shoe: `[mode]<event>` in ASCII, with no checksum."""

import re

from drivers.shoes.reports import GIVE_UP_SECONDS, Drawn, Fault, Garbled, Heard, Notice, Report, Unread

SAME_MISREAD_SECONDS = 0.5  # one bad card can bring both an alarm and a failed read
LONGEST_MESSAGE = 160

_TEXT = rb"[ -;=?-Z\\^-~]"  # printable, and none of []<>
_MESSAGE = re.compile(rb"\[%s{1,40}\]<(%s{1,100})>|<(W0x[0-9A-Fa-f]{1,8})>" % (_TEXT, _TEXT))
_CARD = re.compile(r"Card:(10|[2-9TJQKA])([CDHS])")
_PART_OF_A_CARD = re.compile(rb"Card:|<Card|:(10|[2-9TJQKA])[CDHS]>")  # one damaged byte leaves one of these whole
_CUT_SHORT = re.compile(rb"\[%s{0,40}(\](<%s{0,100})?)?[\r\n]*\Z" % (_TEXT, _TEXT))


class BeeTekCodec:
    def __init__(self) -> None:
        self._buffer = b""
        self._heard_at = 0.0
        self._misread_at: float | None = None

    def reconnected(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes, now: float) -> list[Heard]:
        reports = self._skip(len(self._buffer)) if now - self._heard_at >= GIVE_UP_SECONDS else []
        if data:
            self._buffer, self._heard_at = self._buffer + data, now
        while message := _MESSAGE.search(self._buffer):
            reports += self._skip(message.start())
            self._buffer = self._buffer[len(message[0]) :]
            reports += self._read((message[1] or message[2]).decode(), now)
        if len(self._buffer) > 2 * LONGEST_MESSAGE:
            reports += self._skip(len(self._buffer) - LONGEST_MESSAGE)
        elif b">" in self._buffer:  # it ends a message, and none matched
            reports += self._skip(self._buffer.rindex(b">") + 1)
        return [(report, "") for report in reports]

    def _skip(self, count: int) -> list[Report]:
        skipped, self._buffer = self._buffer[:count], self._buffer[count:]
        return [Garbled()] if _PART_OF_A_CARD.search(skipped) or _CUT_SHORT.search(skipped) else []

    def _read(self, event: str, now: float) -> list[Report]:
        if card := _CARD.fullmatch(event):
            self._misread_at = None
            return [Drawn(card[1].replace("10", "T") + card[2])]
        if event == "Game" or event.startswith("Card:") or re.match(r"Alarm:E3\b", event):
            if self._misread_at is not None and now - self._misread_at < SAME_MISREAD_SECONDS:
                return []
            self._misread_at = now
            return [Unread("the shoe could not read a card")]
        if event.startswith("Alarm:"):
            return [Fault(event.removeprefix("Alarm:"))]
        if event.startswith("W0x"):
            return [Notice(f"warning {event}")]
        # This could be a card's report with a byte changed, so its text stays out of the log.
        return [Garbled() if re.search(r":(10|[2-9TJQKA])[CDHS]$|^Card", event) else Notice("unknown message")]
