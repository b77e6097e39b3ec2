"""Cammegh roulette wheels: ASCII status lines, `*X;state;count;number;flags;rpm;direction`, with no checksum."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

BAUD = 9600
QUIET_SECONDS = 0.8  # a status comes every half second, unless the wheel is in a mode in which it must be asked
SILENT_POLLS = 3
BALL_MISSING_SECONDS = 5.0
LONGEST_LINE = 120

Model = Literal["mercury-360", "slingshot-2"]

PLACE_BETS, BALL_IN_RIM, NO_MORE_BETS, WINNING_NUMBER, UNDECIDED = 2, 3, 4, 5, 7

_STATUS = re.compile(r"\*X;([1-7]);(\d{1,3});([ \d]{0,2});([0-9A-F]);\d+;\d(?:;[^;*]*){0,5}$")
_BASIC = re.compile(r"\*(?:(S)|(N)|W ?([ \d]?\d))$")

# What each flag means, and what it does to the spin.
_FLAGS: dict[Model, dict[int, tuple[str, str]]] = {
    "mercury-360": {
        1: ("rotor speed out of limits", "nothing"),
        2: ("ball runs with the rotor: spin again", "spin again"),
        4: ("rim sensor fault", "no result"),
        8: ("the wheel voided the game", "void"),
    },
    "slingshot-2": {
        1: ("ball missing", "void if it lasts"),
        2: ("ball runs with the rotor", "void and reset"),
        4: ("sensor or motor fault", "no result"),
        8: ("launch failed, retrying", "nothing"),
    },
}


class Report(NamedTuple):
    what: Literal["begun", "closed", "number", "unread", "impossible", "again", "void", "fault", "reset"]
    spin: str = ""  # the wheel's count of games, if it gives one
    number: int | None = None
    text: str = ""
    stale: bool = False  # the wheel was already showing this when we began to listen
    frame: str = ""


class CammeghCodec:
    def __init__(self, model: Model, last_frame: str = "") -> None:
        """`last_frame` is that of the last report before a restart, since the wheel may still be repeating it."""
        self._model = model
        self._frame = last_frame
        self._buffer = b""
        self._state: int | None = None
        self._number = ""
        self._flags = 0
        self._voided = False
        self._ball_missing_from: float | None = None
        self._last_basic = last_frame
        self.lines = 0

    def reconnected(self) -> None:
        self._buffer, self._state = b"", None

    def feed(self, data: bytes, now: float) -> list[Report]:
        *lines, rest = re.split(rb"[\r\n]", self._buffer + data)
        self._buffer = rest[-LONGEST_LINE:]
        reports: list[Report] = []
        for line in (line[-LONGEST_LINE:].decode("latin-1") for line in lines):
            if status := _STATUS.search(line):
                reports += self._status(int(status[1]), status[2].zfill(3), status[3], int(status[4], 16), now)
            elif basic := _BASIC.search(line):
                reports += self._basic(basic)
            self.lines += bool(status or _BASIC.search(line))
        return reports

    def _basic(self, message: re.Match[str]) -> list[Report]:
        frame = message[0].encode().hex()
        repeated, self._last_basic = frame == self._last_basic, frame
        report = Report("begun") if message[1] else Report("closed") if message[2] else _number(message[3])
        return [] if repeated else [report._replace(frame=frame)]

    def _status(self, state: int, spin: str, number: str, flags: int, now: float) -> list[Report]:
        frame, first_heard = f"{state}{spin}", self._state is None
        entered = frame != self._frame if first_heard else state != self._state
        changed = state == WINNING_NUMBER and not first_heard and number != self._number
        if entered and (state <= PLACE_BETS or spin != self._frame[1:]):
            self._voided = False
        self._state, self._frame, self._number = state, frame, number
        reports = []
        if entered and state in (PLACE_BETS, BALL_IN_RIM) and not self._voided:
            reports.append(Report("begun"))
        if entered and state in (NO_MORE_BETS, UNDECIDED) and not self._voided:
            reports.append(Report("closed"))
        effects = self._read_flags(state, entered, flags, now, reports)
        if entered and state == UNDECIDED and self._model == "slingshot-2" and not self._voided:
            reports.append(Report("unread", text="the wheel did not see the ball"))
        if state == WINNING_NUMBER and (entered or changed) and not self._voided and "spin again" not in effects:
            doubted = Report("unread", text="the wheel's number came with a fault")
            reports.append(doubted if "no result" in effects else _number(number))
        return [report._replace(spin=spin, stale=first_heard, frame=frame) for report in reports]

    def _read_flags(self, state: int, entered: bool, flags: int, now: float, reports: list[Report]) -> set[str]:
        if state not in (BALL_IN_RIM, NO_MORE_BETS, WINNING_NUMBER, UNDECIDED):
            flags &= 4  # between spins a wheel raises others that no manual explains
        raised, self._flags = flags & ~self._flags, flags
        effects = {effect: meaning for bit, (meaning, effect) in _FLAGS[self._model].items() if flags & bit}
        reports += [Report("fault", text=text) for bit, (text, _) in _FLAGS[self._model].items() if raised & bit]
        if "spin again" in effects and (raised or entered):
            reports.append(Report("again"))
        if "void if it lasts" not in effects or state != NO_MORE_BETS:
            self._ball_missing_from = None
        elif self._ball_missing_from is None:
            self._ball_missing_from = now
        elif now - self._ball_missing_from >= BALL_MISSING_SECONDS:
            effects["void"] = effects["void if it lasts"]
        if (reason := effects.get("void") or effects.get("void and reset")) and not self._voided:
            self._voided = True
            reports.append(Report("void", text=reason))
            if "void and reset" in effects:
                reports.append(Report("reset"))
        return set(effects)


def _number(text: str) -> Report:
    if not text.strip():
        return Report("unread", text="the wheel gave no number")
    if text == "00" or int(text) > 36:
        return Report("impossible", text=f"{text} is not on a single-zero wheel")
    return Report("number", number=int(text))


class Wheel(LoopDevice):
    def __init__(
        self,
        context: DeviceContext,
        port: SerialPort,
        codec: CammeghCodec,
        periodic: bool,
        on_report: Callable[[Report], None],
    ) -> None:
        """A wheel in its basic mode is not `periodic`, so its silence means nothing."""
        super().__init__(context)
        self._port = port
        self._codec = codec
        self._periodic = periodic
        self._on_report = on_report
        self._quiet = Timeout(self.loop)
        self._unanswered = 0

    def connect(self) -> None:
        self._codec.reconnected()
        self._line = self.hold(self.hardware.open_serial(self._port, self))

    def connected(self) -> None:
        if self._periodic:
            self._quiet.start(QUIET_SECONDS, self._poll)
        else:
            super().connected()

    def broke(self, error: OSError) -> None:
        self._quiet.cancel()
        super().broke(error)

    def received(self, data: bytes) -> None:
        lines = self._codec.lines
        reports = self._codec.feed(data, self.loop.now())
        if self._periodic and self._codec.lines != lines:
            self._unanswered = 0
            self._quiet.start(QUIET_SECONDS, self._poll)
            self.report_status(None)
        for report in reports:
            if report.what in ("fault", "impossible"):
                self.report_fault(report.text)
            if report.what not in ("fault", "reset"):
                self._on_report(report)
        if any(report.what == "reset" for report in reports):
            self._send(b"*R\r\n")

    def _poll(self) -> None:
        self._unanswered += 1
        if self._unanswered > SILENT_POLLS:
            self._codec.reconnected()
            self.report_status("the wheel has gone silent")
        self._quiet.start(QUIET_SECONDS, self._poll)
        self._send(b"*X\r\n")

    def _send(self, command: bytes) -> None:
        try:
            self._line.write(command)
        except OSError as error:
            self.broke(error)
