"""A wheel's ASCII lines, which have no checksum: `*X;state;count;number;flags;rpm;direction`, or the basic mode's."""

import re

from drivers.wheel.spins import NO_NUMBER, Model, Report, Spins, Status, number_report

BAUD = 9600
LONGEST_LINE = 120

_STATUS = re.compile(r"\*X;([1-7]);(\d{1,3});([ \d]{0,2});([0-9A-F]);\d+;\d(?:;[^;*]*){0,5}$")
_BASIC = re.compile(r"\*(?:(S)|(N)|W ?([ \d]?\d))$")
_START, _NO_MORE_BETS = b"*S".hex(), b"*N".hex()


class CammeghCodec:
    def __init__(self, model: Model, last_frame: str = "") -> None:
        """`last_frame` is that of the last report before a restart, since the wheel may still be repeating it."""
        self._spins = Spins(model, last_frame)
        self._buffer = b""
        self._last_basic = last_frame
        self._was_blind = True
        self.lines = 0

    def reconnected(self) -> None:
        self._buffer, self._was_blind = b"", True

    def feed(self, data: bytes, now: float) -> list[Report]:
        *lines, rest = re.split(rb"[\r\n]", self._buffer + data)
        self._buffer = rest[-LONGEST_LINE:]
        reports: list[Report] = []
        for line in (line[-LONGEST_LINE:].decode("latin-1") for line in lines):
            if found := _STATUS.search(line):
                status = Status(int(found[1]), found[2].zfill(3), found[3], int(found[4], 16))
                reports += self._spins.follow(status, now, was_blind=self._was_blind)
            elif found := _BASIC.search(line):
                reports += self._basic(found)
            if found:
                self.lines += 1
                self._was_blind = False
        return reports

    def _basic(self, message: re.Match[str]) -> list[Report]:
        """With no count, only the order of the messages shows that a spin's end was not heard."""
        frame, before = message[0].encode().hex(), self._last_basic
        self._last_basic = frame
        if frame == _START and before == _NO_MORE_BETS:
            reports = [Report("unread", text=NO_NUMBER), Report("begun")]
        elif frame == before == _START and self._was_blind:
            reports = [Report("missed"), Report("begun")]
        elif frame == before:
            reports = []
        else:
            reports = [Report("begun") if message[1] else Report("closed") if message[2] else number_report(message[3])]
        return [report._replace(frame=frame) for report in reports]
