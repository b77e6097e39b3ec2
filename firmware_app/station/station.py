"""The base of a table and of a cabinet: events go in, and outcomes come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, with_cents
from firmware_app.records import events
from firmware_app.records.outcomes import (
    Alarm,
    AlarmCode,
    Award,
    LateAward,
    MeterMoves,
    Outcome,
    Refused,
    RoundEnded,
    Settlement,
)
from firmware_app.records.rules import Rules
from firmware_app.records.snapshot import SavedState
from firmware_app.station.alarms import Alarms
from firmware_app.station.commands import IN_PLAY, Command, CommandEvent, RefusedError, command_name, require
from firmware_app.station.equipment import Equipment
from firmware_app.station.jackpots import Jackpots
from firmware_app.station.staff import Staff
from firmware_app.station.totals import Totals
from firmware_app.station.view import LightsView, View

LOST_ROUND = "the journal was damaged"  # the reason for its void

Emit = Callable[[Outcome], None]
Route = tuple[Any, Callable[[Any], object]]  # an event type or a union of them, and the method that takes it


class Timer(NamedTuple):
    """A wait that the controller times, and reports as `Elapsed`. It starts afresh when any field changes."""

    wait: events.Wait
    seconds: float
    round: int
    serial: int = 0  # it goes up with whatever must start the wait again, such as a report from the shoe
    spot: Spot | None = None


class Sweep(NamedTuple):
    """A request that the controller read spots afresh, and then report `Swept`. It starts again if a field changes."""

    round: int
    serial: int
    only: frozenset[Spot] | None = None  # None is the closing sweep, of every spot


class StationState(Struct):
    rules: Rules  # for the next round to open
    release: str
    round: int = 1
    counters: Totals = field(default_factory=Totals)


def ignore(event: events.Event) -> None:
    """The route of an event that is only recorded."""


class Station(ABC):
    """A deterministic function of its events. Each type of event has exactly one route, to one method."""

    def __init__(self, saved: SavedState) -> None:
        self._saved = saved
        self._state = saved.part(StationState)
        self._staff = saved.part(Staff)
        self._equipment = saved.part(Equipment)
        self._jackpots = saved.part(Jackpots)
        self._totals = self._state.counters
        self._outcomes: list[Outcome] = []
        self._alarms = Alarms()
        self.rules, self.game = self._state.rules, self._state.rules.load_game()  # of the round in play
        self._handlers = {kind: take for kinds, take in self.routes() for kind in get_args(kinds) or [kinds]}

    def apply(self, event: events.Event) -> list[Outcome]:
        try:
            self._handlers[type(event)](event)
        except RefusedError as refusal:
            has_user = getattr(event, "user", "")
            self._emit(Refused(str(refusal)) if has_user else Alarm(AlarmCode.BAD_MOVE, str(refusal)))
        self._advance()
        if not self.in_play:
            self._hand_over()
        self._alarms.cure(self._is_cured)
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def resume(self) -> None:  # noqa: B027
        """Do again what followed the snapshot within the same event."""

    def routes(self) -> Iterator[Route]:
        yield events.Started, self._restart
        yield events.JournalDamaged, self._journal_damaged
        yield events.Salvaged, self._salvaged
        yield events.Archived, ignore
        yield CommandEvent, self._obey
        yield events.Login, self._staff.count_login
        yield events.Logout | events.Serviced, ignore
        yield events.UsersListed, self._staff.list_users
        yield events.DeviceLost, self._device_lost
        yield events.DeviceBack, self._device_back
        yield events.DeviceFault, self._device_fault
        yield events.FaultCured, self._fault_cured
        yield events.Door, self._door
        yield events.Blind, self._input_lost
        yield events.HitsPriced, self._hits_priced
        yield events.SharedMeters, self._shared_meters

    def commands(self) -> Iterator[Command]:
        yield from self._staff.commands(self.in_play)
        yield Command("capture", "supervisor", {}, ignore, events.Capture)
        yield Command("correct", "supervisor", {}, self._correct, events.Corrected, useful=self._state.round > 1)

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a round or a payment is under way, so that service must wait."""

    @property
    @abstractmethod
    def bets_are_closed(self) -> bool: ...

    @property
    @abstractmethod
    def timers(self) -> list[Timer]: ...

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def trust(self, stored: Outcome) -> None:
        """In a replay, what the journal says was done stands, whatever this release would have done."""

    def lights_view(self) -> LightsView:
        return self.view().lights

    @property
    def sweep(self) -> Sweep | None:
        return None

    @property
    def shoe_number(self) -> int:
        return 0

    @property
    def has_secrets(self) -> bool:
        """Whether the journal names a card of this shoe that nobody has seen."""
        return False

    def leave(self) -> None:  # noqa: B027
        """The other kind of station is taking over this state folder."""

    def take_over(self, stored: Outcome, at: int) -> None:  # noqa: B027
        """In a salvage, count an outcome whose events cannot be replayed. `at` is in seconds since 1970."""

    def holdings(self) -> Iterator[str]:
        """In words, for a salvage to say what it carries over."""
        totals = self._totals
        yield f"{totals.rounds} rounds, handle {with_cents(totals.handle)}, house's win {with_cents(totals.win)}"
        yield from (f"the {name} meter at {with_cents(level)}" for name, level in self._jackpots.meters.items())
        yield from (what for what, is_there in self.outstanding().items() if is_there)
        if self._staff.in_shift:
            yield "the open shift, with its books"

    def outstanding(self) -> dict[str, object]:
        """Each thing that the other kind of station could not finish or pay, and whether there is any."""
        return {"a jackpot to sign off": self._jackpots.unsigned}

    @abstractmethod
    def _advance(self) -> None:
        """Draw whatever conclusions the last event allows."""

    @abstractmethod
    def _open_round(self) -> None: ...

    @abstractmethod
    def _give_up_round(self, event: events.JournalDamaged | events.Salvaged, *, voids_result: bool) -> None:
        """End the round in play, whose records are lost, and open `event.next_round`."""

    @abstractmethod
    def _why_absent(self, name: str, event: CommandEvent) -> str:
        """The refusal of a command that has no row."""

    def _is_cured(self, alarm: Alarm) -> bool:
        """It is asked after every event. An alarm that is cured as soon as it is raised is only a passing notice."""
        if alarm.code == AlarmCode.JOURNAL_DAMAGED:
            return alarm != self._damage_alarm
        if alarm.code == AlarmCode.DEVICE_LOST:
            return self._equipment.lost.get(alarm.device) != alarm.detail
        return alarm.code == AlarmCode.BAD_MOVE

    def _outlasts_round(self, alarm: Alarm) -> bool:
        return False

    def _name_of(self, event: CommandEvent) -> str:
        return command_name(event)

    def _obey(self, event: CommandEvent) -> None:
        """A key carries the position of the supervisor's switch. The console checks the role of its own users."""
        name = self._name_of(event)
        command = next((row for row in self.commands() if row.name == name and row.event is type(event)), None)
        if command is None:
            raise RefusedError(self._why_absent(name, event))
        if isinstance(event, events.Key) and command.role == "supervisor":
            require(event.supervisor, f"{name} needs the supervisor's key")
        require(not command.refusal, command.refusal)
        command.effect(event)

    def _correct(self, event: events.Corrected) -> None:
        require(event.round < self._state.round, IN_PLAY)
        self._totals.count_correction(event.was, event.now)
        if event.by_cage:  # the correction now says what is owed, so the award must not be paid as well
            self._jackpots.withdraw(event.round, event.spot.seat)

    def _restart(self, event: events.Started) -> None:
        self._state.release = event.release
        self._equipment.restart()
        self._staff.restart()
        self._alarms.restart()
        if event.rules:
            self._state.rules = event.rules
            if not self.bets_are_closed:
                self._open_round()
        if alarm := self._damage_alarm:
            self._raise_lasting(alarm)

    @property
    def _damage_alarm(self) -> Alarm | None:
        damage = self._equipment.journal_damage
        return Alarm(AlarmCode.JOURNAL_DAMAGED, damage, device="journal") if damage else None

    def _journal_damaged(self, event: events.JournalDamaged) -> None:
        self._equipment.note_damage(event.detail, is_short=bool(event.next_round))
        if event.next_round:
            self._go_on_after_loss(event, voids_result=False)
        if alarm := self._damage_alarm:
            self._raise_lasting(alarm)
        if event.next_round:
            self._saved.take_snapshot()  # again, so that a restart has the count of that alarm too

    def _salvaged(self, event: events.Salvaged) -> None:
        self._equipment.clear_damage()
        self._go_on_after_loss(event, voids_result=event.voids_result)

    def _go_on_after_loss(self, event: events.JournalDamaged | events.Salvaged, *, voids_result: bool) -> None:
        self._give_up_round(event, voids_result=voids_result)
        if self.rules.linked:
            self._emit(self._jackpots.skip_serials(self._state.round, event.at))
        self._saved.take_snapshot()

    def _device_lost(self, event: events.DeviceLost) -> None:
        self._equipment.lose(event.device, event.reason)
        self._raise_lasting(Alarm(AlarmCode.DEVICE_LOST, event.reason, device=event.device))

    def _device_back(self, event: events.DeviceBack) -> None:
        self._equipment.regain(event.device)

    def _device_fault(self, event: events.DeviceFault) -> None:
        raise_alarm = self._raise_lasting if event.lasts else self._emit
        raise_alarm(Alarm(AlarmCode.DEVICE_FAULT, event.meaning, device=event.device))

    def _fault_cured(self, event: events.FaultCured) -> None:
        self._alarms.cure_fault(event.device, event.meaning)

    def _door(self, event: events.Door) -> None:
        self._equipment.move_door(event.open)
        if event.open:
            self._totals.count_door_opening()

    def _input_lost(self, event: events.Blind) -> None:
        self._emit(Alarm(AlarmCode.MISREAD, event.reason))

    def _hits_priced(self, event: events.HitsPriced) -> None:
        if moves := self._jackpots.take_prices(event):
            self._award(moves, event.cents)

    def _award(self, moves: MeterMoves, prices: tuple[Cents, ...]) -> None:
        """The floor has priced the hits of a round that has ended."""
        for hit, amount in zip(moves.hits, prices, strict=True):
            award = Award(moves.round, hit.seat, hit.meter, amount)
            self._jackpots.add_unsigned([award])
            self._totals.count_late_award(amount)
            self._emit(LateAward(award, hit.bet))

    def _shared_meters(self, event: events.SharedMeters) -> None:
        if self.rules.linked:
            self._jackpots.set_levels(event.levels)

    def _use_rules(self, rules: Rules) -> None:
        """For the round that is being opened."""
        if rules != self.rules:
            self.rules, self.game = rules, rules.load_game()
        if moves := self._jackpots.join_or_leave(rules.linked, rules.meters_of(self.game), self._state.round):
            self._emit(moves)

    def _next_round(self, settlement: Settlement, hands: tuple[str, ...] = (), skip_to: int = 0) -> None:
        following = max(self._state.round + 1, skip_to)
        self._emit(RoundEnded(self._state.round, hands, following if following > self._state.round + 1 else 0))
        self._alarms.end_round(self._outlasts_round)
        self._totals.count_round(settlement)
        self._state.round = following
        self._hand_over()
        self._open_round()
        self._saved.take_snapshot()

    def _hand_over(self) -> None:
        if handed_over := self._staff.hand_over():
            self._emit(handed_over)

    def _emit(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        if isinstance(outcome, Alarm):
            self._alarms.add(outcome)
            self._totals.count_alarm(outcome)

    def _raise_lasting(self, alarm: Alarm) -> None:
        self._emit(alarm)
        self._alarms.make_lasting(alarm)

    def _common_view(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "game": self.game,
            "round": self._state.round,
            "allowed": {row.name: row.role for row in self.commands() if row.useful and not row.refusal},
            "counters": replace(self._totals, alarms=dict(self._totals.alarms)),
            "staff": replace(self._staff, failed_logins=dict(self._staff.failed_logins)),
            "pause": self._staff.pause,
            "is_mid_round": self.in_play,
            "lost": tuple(self._equipment.lost),
            "door_open": self._equipment.door_open,
            "alarms": self._alarms.standing,
            "latest_alarm": self._alarms.latest,
            "alarm_count": self._alarms.count,
            "pending_hits": tuple(self._jackpots.floor.pending),
            "floor_serial": self._jackpots.floor.serial,
        }
