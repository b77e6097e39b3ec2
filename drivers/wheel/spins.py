"""What a wheel's statuses say of its spins. Two tables decide: one over its states, and one over its flags."""

import re
from enum import Enum, auto
from typing import Literal, NamedTuple

Model = Literal["mercury-360", "slingshot-2"]
What = Literal["begun", "closed", "number", "unread", "missed", "impossible", "again", "void", "fault", "reset"]

BEFORE, PLACE_BETS, BALL_IN_RIM, NO_MORE_BETS, WINNING_NUMBER, IDLE, UNDECIDED = range(1, 8)
NO_NUMBER = "the spin ended with no number"


class Status(NamedTuple):
    state: int
    games: str  # the wheel's count
    number: str  # outside state 5 it is the previous result
    flags: int


class Report(NamedTuple):
    what: What  # `missed` is a spin that ended while the wheel could not be heard
    spin: str = ""  # the wheel's count of games as the spin began, if it gives one
    number: int | None = None
    text: str = ""
    stale: bool = False  # the wheel was already showing this when we began to listen
    frame: str = ""


class Stage(Enum):
    """How far the present spin has come."""

    NONE = auto()
    RUNNING = auto()
    CLOSED = auto()
    AGAIN = auto()  # it does not count, and its stakes stand for the next
    GIVEN_UP = auto()  # the table has been told that it has no number
    VOID = auto()


Move = tuple[Stage, tuple[What, ...]]

_AT_REST: Move = Stage.NONE, ()
_USUAL: dict[int, Move] = {
    BEFORE: _AT_REST,
    PLACE_BETS: (Stage.NONE, ("begun",)),
    BALL_IN_RIM: (Stage.RUNNING, ("begun",)),
    NO_MORE_BETS: (Stage.CLOSED, ("closed",)),
    WINNING_NUMBER: (Stage.NONE, ("number",)),
    IDLE: _AT_REST,
    UNDECIDED: (Stage.CLOSED, ("closed",)),
}
_STOPPED: dict[int, Move] = dict.fromkeys((BEFORE, IDLE), (Stage.GIVEN_UP, ("unread",)))
_BALL_OUT = (BALL_IN_RIM, NO_MORE_BETS, UNDECIDED)
_IN_A_SPIN = (*_BALL_OUT, WINNING_NUMBER)

# At each stage, what the wheel's entering each state leads to, and what the table is told.
MOVES: dict[Stage, dict[int, Move]] = {
    Stage.NONE: _USUAL,
    Stage.RUNNING: _USUAL | _STOPPED,
    Stage.CLOSED: _USUAL
    | _STOPPED
    | {PLACE_BETS: (Stage.NONE, ("unread", "begun")), BALL_IN_RIM: (Stage.RUNNING, ("fault", "again", "begun"))},
    Stage.AGAIN: _USUAL | {BEFORE: (Stage.AGAIN, ()), PLACE_BETS: (Stage.AGAIN, ("begun",)), IDLE: _STOPPED[IDLE]},
    Stage.GIVEN_UP: _USUAL | dict.fromkeys((NO_MORE_BETS, UNDECIDED), (Stage.GIVEN_UP, ())),
    Stage.VOID: _USUAL | dict.fromkeys(_IN_A_SPIN, (Stage.VOID, ())),
}
_MOVE_TEXTS = {"unread": NO_NUMBER, "fault": "the ball was spun again after no more bets"}


class Flag(NamedTuple):
    bit: int
    states: tuple[int, ...]  # in which it is read. Between spins a wheel raises others that no manual explains
    meaning: str
    leads_to: Stage | None = None  # with None it is a fault, and play goes on
    after_seconds: float = 0.0
    resets: bool = False


_BETWEEN_SPINS = (BEFORE, PLACE_BETS, IDLE)
FLAGS: dict[Model, tuple[Flag, ...]] = {
    "mercury-360": (
        Flag(1, _IN_A_SPIN, "rotor speed out of limits"),
        Flag(8, _IN_A_SPIN, "the wheel voided the game", Stage.VOID),
        Flag(2, _IN_A_SPIN, "ball runs with the rotor: spin again", Stage.AGAIN),
        Flag(4, _IN_A_SPIN, "rim sensor fault", Stage.GIVEN_UP),
        Flag(4, _BETWEEN_SPINS, "rim sensor fault"),
    ),
    "slingshot-2": (
        Flag(1, _IN_A_SPIN, "ball missing"),
        Flag(1, (NO_MORE_BETS,), "ball missing", Stage.VOID, after_seconds=5.0),
        Flag(2, _IN_A_SPIN, "ball runs with the rotor", Stage.VOID, resets=True),
        Flag(4, _IN_A_SPIN, "sensor or motor fault", Stage.GIVEN_UP),
        Flag(4, _BETWEEN_SPINS, "sensor or motor fault"),
        Flag(8, _IN_A_SPIN, "launch failed, retrying"),
        Flag(8, (PLACE_BETS,), "the launch keeps failing", after_seconds=10.0),
    ),
}

_TOLD_OF: dict[Stage, What] = {Stage.AGAIN: "again", Stage.GIVEN_UP: "unread", Stage.VOID: "void"}

# The state and the count; the spin, if that differs; the number on show; whether the spin is void or given up;
# and whether the count steps with the number. The first release kept only the first two.
_FRAME = re.compile(r"([1-7])(\d{3})(?:/(\d{3}))?(?::(\d*))?( void| unread)?( steps)?")
_MARKS = {Stage.VOID: " void", Stage.GIVEN_UP: " unread"}


class Spins:
    """It follows one wheel. What it must know after a restart is in each report's frame."""

    def __init__(self, model: Model, last_frame: str) -> None:
        self._model = model
        known = _FRAME.fullmatch(last_frame)
        self._state, self._count = (int(known[1]), known[2]) if known else (0, "")
        self._spin = (known[3] or known[2]) if known else ""
        marked = (stage for stage, mark in _MARKS.items() if known and known[5] == mark)
        self._stage = next(marked, _USUAL.get(self._state, _AT_REST)[0])
        self._steps = bool(known and known[6])  # its count stepped with the last number that was watched
        self._result = (self._count, self._spin) if self._state == WINNING_NUMBER else None  # until a ball is out
        self._number = known[4] if known else None
        self._raised_at: dict[Flag, float] = {}
        self._faults: set[str] = set()
        self._has_gap = False

    def follow(self, status: Status, now: float, *, was_blind: bool) -> list[Report]:
        spin, flags = self._spin_of(status, was_blind=was_blind), self._flags_in_force(status, now)
        # A void spin's count may have gone to another spin meanwhile.
        self._has_gap = was_blind or (self._has_gap and self._stage is Stage.VOID)
        is_respun = self._is_respun(status, flags)
        entered = (status.state, status.games) != (self._state, self._count) or is_respun
        corrected = status.state == WINNING_NUMBER and not was_blind and self._is_new(status.number)
        ending = self._end_earlier_spin(status, spin, was_blind=was_blind) if entered or was_blind else []
        reports = [Report("again")] if is_respun else []
        if is_respun:
            self._stage = Stage.NONE
        stage_before = self._stage
        if entered or corrected:
            reports += self._move(status, flags)
        reports += self._obey(flags, stage_before, entered=entered)
        reports += self._give_up(status)
        # The table drops a number that it was not waiting for, so it must also hear that it missed one.
        if self._has_gap and entered and status.state == WINNING_NUMBER and self._count:
            is_of_void_spin = stage_before is Stage.VOID and not self._is_new(status.number)
            if not is_of_void_spin:
                reports.append(Report("missed", number=number_report(status.number).number))
        if status.state == WINNING_NUMBER and self._state in _BALL_OUT and not was_blind:
            self._steps = spin != status.games
        self._remember(status, spin)
        reports = [*ending, *(report._replace(spin=spin) for report in reports)]
        return [report._replace(stale=was_blind, frame=self._frame) for report in reports]

    @property
    def _frame(self) -> str:
        spin = f"/{self._spin}" if self._state == WINNING_NUMBER and self._spin != self._count else ""
        steps = " steps" if self._steps else ""
        return f"{self._state}{self._count}{spin}:{self._number}{_MARKS.get(self._stage, '')}{steps}"

    def _is_new(self, number: str) -> bool:
        return self._number is not None and number.strip() != self._number

    def _spin_of(self, status: Status, *, was_blind: bool) -> str:
        """A Mercury counts finished games, and may step its count as the number comes."""
        if status.state != WINNING_NUMBER:
            return status.games
        if self._result and status.games == self._result[0]:
            return self._result[1]
        if was_blind and self._steps:
            return self._count_before(status.games)
        may_step = self._model == "mercury-360" and not was_blind and self._state in (PLACE_BETS, *_BALL_OUT)
        return self._count if may_step and _follows(status.games, self._count) else status.games

    def _count_before(self, count: str) -> str:
        return self._count if _follows(count, self._count) else f"{max(int(count) - 1, 0):03}"

    def _flags_in_force(self, status: Status, now: float) -> list[Flag]:
        raised = [flag for flag in FLAGS[self._model] if flag.bit & status.flags and status.state in flag.states]
        self._raised_at = {flag: self._raised_at.get(flag, now) for flag in raised}
        return [flag for flag in raised if now - self._raised_at[flag] >= flag.after_seconds]

    def _is_respun(self, status: Status, flags: list[Flag]) -> bool:
        """A Mercury waits in the same state and count, and a new spin only clears its flag."""
        waits = self._model == "mercury-360" and self._stage in (Stage.VOID, Stage.AGAIN)
        return waits and status.state in _BALL_OUT and not any(flag.leads_to is self._stage for flag in flags)

    def _end_earlier_spin(self, status: Status, spin: str, *, was_blind: bool) -> list[Report]:
        """The wheel may be at another count, with no word of how the last spin ended."""
        stage, has_moved_on = self._stage, bool(self._count) and spin != self._spin
        if has_moved_on and stage is not Stage.AGAIN:
            self._stage = Stage.NONE
        was_told = stage in (Stage.GIVEN_UP, Stage.VOID)
        skips_a_game = has_moved_on and not (was_told or (self._result and _follows(spin, self._spin)))
        has_played = bool(status.number.strip())  # a wheel that has restarted shows no number
        if (
            was_blind
            and has_played
            and status.state != WINNING_NUMBER
            and (skips_a_game or self._is_new(status.number))
        ):
            self._stage = Stage.NONE
            is_counted = has_moved_on and (status.state != IDLE or self._steps)
            return [
                Report("missed", self._count_before(spin) if is_counted else spin, number_report(status.number).number)
            ]
        if has_moved_on and stage in (Stage.RUNNING, Stage.CLOSED):
            return [Report("unread", self._spin, text=NO_NUMBER)]
        return []

    def _move(self, status: Status, flags: list[Flag]) -> list[Report]:
        self._stage, told = MOVES[self._stage][status.state]
        if told == ("number",):
            return [] if any(flag.leads_to for flag in flags) else [number_report(status.number)]
        return [Report(what, text=_MOVE_TEXTS.get(what, "")) for what in told]

    def _obey(self, flags: list[Flag], stage_before: Stage, *, entered: bool) -> list[Report]:
        """Each fault is named once for as long as it stands. The first flag that decides the spin has its way."""
        meanings = dict.fromkeys(flag.meaning for flag in flags)
        reports = [Report("fault", text=meaning) for meaning in meanings if meaning not in self._faults]
        self._faults = set(meanings)
        flag = next((flag for flag in flags if flag.leads_to), None)
        if flag is None or flag.leads_to is None or self._stage is Stage.VOID:
            return reports
        if stage_before is not flag.leads_to or (entered and flag.leads_to is Stage.AGAIN):
            what = _TOLD_OF[flag.leads_to]
            reports.append(Report(what, text=flag.meaning))
            if flag.resets:
                reports.append(Report("reset"))
        self._stage = flag.leads_to
        return reports

    def _give_up(self, status: Status) -> list[Report]:
        if self._stage is not Stage.CLOSED or status.state != UNDECIDED or self._model != "slingshot-2":
            return []
        self._stage = Stage.GIVEN_UP
        return [Report("unread", text="the wheel did not see the ball")]

    def _remember(self, status: Status, spin: str) -> None:
        if status.state == WINNING_NUMBER:
            self._result, self._spin = (status.games, spin), spin
        elif status.state in (PLACE_BETS, *_BALL_OUT) or self._result is None:
            self._result, self._spin = None, spin
        self._state, self._count, self._number = status.state, status.games, status.number.strip()


def _follows(count: str, before: str) -> bool:
    """No manual says where the count wraps, or whether to 0 or to 1."""
    return int(count) == int(before) + 1 or int(count) <= 1 < int(before)


def number_report(text: str) -> Report:
    if not text.strip():
        return Report("unread", text="the wheel gave no number")
    if text == "00" or int(text) > 36:
        return Report("impossible", text=f"{text} is not on a single-zero wheel")
    return Report("number", number=int(text))
