"""A person's turn as a script: their steps, the pauses between them, and what else reached the journal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from firmware_app.journal.chain import Record
from firmware_app.records import events
from firmware_app.records.outcomes import Outcome, Refused
from hal_sim.demo.staff_steps import StaffSteps
from hal_sim.script.simulation import wait_ended_by

LONGEST_PAUSE = 30.0  # longer than a device or the keypad waits for anything. The table's own waits are counted
SHORTEST_PAUSE = 0.02
SETTLE_SECONDS = 1.0  # a replay polls its devices at other moments, and may hear from one later
PRESS_SECONDS = 0.3  # a button has reached the table by then
MOST_ACTIONS = 20_000

# A replay's own devices and clock report these again.
_FROM_DEVICES = events.FeltEvent | events.MachineEvent | events.DeviceEvent | events.Elapsed | events.Started
_FROM_THE_KEYPAD = events.DealerEvent | events.Seated


class WaitEnded(NamedTuple):
    name: str
    count_so_far: int
    at: float


@dataclass
class Action:
    """Something that was done during a turn, and when."""

    lines: list[str]  # of the script
    listed: list[str]  # on the page
    seq: int  # of the journal's last record before it
    began: float
    ended: float | None = None
    after: WaitEnded | None = None  # the last of the table's waits to run out in the pause before it
    has_reached_the_table: bool = False


class Recording:
    """Whatever the journal holds is either a device's, or becomes a step, or is named as left out."""

    def __init__(self, staff: StaffSteps, seq: int, now: float) -> None:
        self._staff = staff
        self._began = self._last_record_at = now
        self._waits: Counter[str] = Counter()
        self._latest_wait: WaitEnded | None = None
        self._acting: Action | None = None
        self._made_by_the_step: set[int] = set()
        self.seq = seq  # of the last record that has been taken
        self.actions: list[Action] = []

    @property
    def is_full(self) -> bool:
        return len(self.actions) >= MOST_ACTIONS

    def begin_step(self, step: str, listed: list[str], now: float) -> Action:
        self._acting = self._add([step], listed, now)
        return self._acting

    def note_made_by_the_step(self, seqs: range) -> None:
        self._made_by_the_step.update(seqs)

    def end_step(self, now: float) -> None:
        self._made_by_the_step.clear()
        if self._acting:
            self._acting.ended, self._acting = now, None
        self._latest_wait = None  # the step itself waits for it

    def add_unlisted(self, lines: list[str], now: float) -> None:
        self._add(lines, [], now).ended = now

    def take(self, stored: list[tuple[Record, events.Entry]], *, face_down: bool) -> None:
        """Every record that follows `seq`, with its entry. An event and its outcomes are always stored together."""
        refused = {record.seq - 1 for record, entry in stored if isinstance(entry, Refused)}
        for record, entry in stored:
            if name := wait_ended_by(record):
                self._waits[name] += 1
                self._latest_wait = WaitEnded(name, self._waits[name], record.at / 1000)
            elif record.seq in self._made_by_the_step or self._is_from_the_rig(entry):
                self._take_from_the_rig(record.at / 1000)
            elif not isinstance(entry, Outcome):
                self._take_from_staff(entry, record.at / 1000, is_refused=record.seq in refused, face_down=face_down)
            self.seq, self._last_record_at = record.seq, record.at / 1000

    def ending(self, now: float) -> Action:
        """The pause after the last step, for as long as the table was still doing something, such as printing."""
        return Action([], [], self.seq, min(now, self._last_record_at + SETTLE_SECONDS), after=self._latest_wait)

    def lines(self, actions: list[Action]) -> Iterator[str]:
        free_at = self._began  # when a replay has done all so far, by the page's clock
        for action in actions:
            if action.after:
                yield f"wait-until {action.after.name} {action.after.count_so_far}"
                free_at = max(free_at, action.after.at)
            pause = round(action.began - free_at, 2)
            if pause >= SHORTEST_PAUSE:  # a shorter one is added to the next
                yield f"wait {min(pause, LONGEST_PAUSE):g}"
                free_at += pause
            yield from action.lines
            free_at += (action.ended or action.began) - action.began

    def _add(self, lines: list[str], listed: list[str], now: float) -> Action:
        self.actions.append(Action(lines, listed, self.seq, now, after=self._latest_wait))
        self._latest_wait = None
        return self.actions[-1]

    def _is_from_the_rig(self, entry: events.Entry) -> bool:
        if getattr(entry, "user", ""):
            return False
        return isinstance(entry, _FROM_DEVICES) or (isinstance(entry, _FROM_THE_KEYPAD) and self._acting is not None)

    def _take_from_the_rig(self, at: float) -> None:
        """A wait that ran out between a step's start and its press came first, and must in a replay too."""
        step = self._acting
        if step and not step.has_reached_the_table:
            step.has_reached_the_table = True
            if at < step.began + PRESS_SECONDS:
                step.after = self._latest_wait or step.after

    def _take_from_staff(self, event: events.Entry, at: float, *, is_refused: bool, face_down: bool) -> None:
        steps = [] if is_refused else self._staff.to_repeat(event)
        lines = listed = steps or [_left_out(event, is_refused=is_refused)]
        if face_down and (card := getattr(event, "card", None)):
            listed = [line.replace(card, "??") for line in lines]  # somebody else may have keyed it
        elif isinstance(event, events.Login | events.Logout | events.UsersListed):
            listed = []
        if not self.is_full:
            self._add(lines, listed, at).ended = at


def _left_out(event: events.Entry, *, is_refused: bool) -> str:
    """It gives no field but the user, since any other may be a secret."""
    user = "" if isinstance(event, events.Login) and not event.ok else getattr(event, "user", "")
    by = f" by {user!a}" if user else ""
    why = ", which the table refused" if is_refused else ""
    return f"# Left out: the event '{event.__struct_config__.tag}'{by}{why}."
