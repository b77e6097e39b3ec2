"""The table: events go in, and outcomes come out."""

from typing import NamedTuple, Self

import msgspec

from firmware_app.table import commands, events, linking, management, shoe_reports, wheel_reports
from firmware_app.table.cabinet import turn
from firmware_app.table.cabinet.books import Books
from firmware_app.table.concealment import Concealment
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.outcomes import Alarm, AlarmCode, Concealed, Metered, Outcome, Refused, RoundEnded, Settlement
from firmware_app.table.round import Round
from firmware_app.table.rules import Rules
from firmware_app.table.shoe_life import ShoeLife
from firmware_app.table.standing import FloorAccount, Queued, Standing
from firmware_app.table.waits import current_wait

WHILE_PAUSED = ("shuffle", "sign-off")
MOST_QUEUED = 200  # shoe reports: a dozen hands


class Timer(NamedTuple):
    """A wait that the controller times, and reports as `Elapsed`. It starts afresh when any field changes."""

    wait: events.Wait
    seconds: float
    round: int
    shoe_reports: int


class Table:
    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.snapshot = b""  # of the moment that the current round opened
        self.latest_alarm: Alarm | None = None
        self.alarm_count = 0
        self._outcomes: list[Outcome] = []
        self._shoe_reports = 0
        self.round = Round(standing, standing.rules_in_force, standing.rules.load_game(), self._tell)

    @classmethod
    def first(cls, rules: Rules, release: str) -> Self:
        return cls(Standing(rules, release, floor=FloorAccount(joined=rules.linked)))

    @classmethod
    def from_snapshot(cls, snapshot: bytes) -> Self:
        table = cls(msgspec.msgpack.decode(snapshot, type=Standing))
        table._take_queued()
        table._outcomes.clear()  # the journal has these already
        return table

    def apply(self, event: events.Event) -> list[Outcome]:
        concealment = Concealment(self.round, self.standing)
        try:
            self._dispatch(event)
            if self.round.rules.cabinet:
                turn.hear(event, self.round, self._books())
        except commands.RefusedError as refusal:
            from_console = getattr(event, "user", "")
            self._tell(Refused(str(refusal)) if from_console else Alarm(AlarmCode.BAD_MOVE, str(refusal)))
        self.round.advance()
        if self.round.rules.cabinet:
            turn.conclude(self.round, self._books())
            if self.round.settlement:  # no dealer has to pay it
                self._end_round()
        self._take_queued()
        if concealment.covers(event, self.round):
            self._tell(Concealed())
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    @property
    def timer(self) -> Timer | None:
        wait = current_wait(self.round, self.standing)
        return wait and Timer(*wait, self.round.number, self._shoe_reports)

    def trust(self, stored: Outcome) -> None:
        """In a replay, what the journal says was done stands, whatever this release would have done."""
        if isinstance(stored, Metered):
            self.standing.cabinet.credit = stored.credit
        if not isinstance(stored, Settlement | RoundEnded) or stored.round != self.round.number:
            return
        if isinstance(stored, Settlement):
            self.round.closed = True
            self.round.settlement = stored
        else:
            self._end_round()
            self._take_queued()
            self._outcomes.clear()

    def _dispatch(self, event: events.Event) -> None:
        match event:
            case events.Chips(spot, worth):
                if worth == 0:
                    self.standing.felt.pop(spot, None)
                else:
                    self.standing.felt[spot] = worth
                self.round.watch(spot, worth)
            case events.Shaken() | events.DiceRead() | events.DiceUnread():
                self._hear_dice(event)
            case events.FromShoe():
                self._hear_shoe(event)
            case _ if isinstance(event, events.ConsoleEvent):
                self._manage(event)
            case _ if isinstance(event, events.DealerEvent) and not self.round.rules.cabinet:
                self._hear_dealer(event)
            case events.DoubtResolved() | events.TicketCashed():
                commands.require(self.round.rules.cabinet, "this table is no cabinet")
            case events.HitsPriced():
                in_play = linking.take_prices(event, self.round.share, self.standing, self._tell)
                if in_play and self.round.settlement:
                    self.round.settle()
            case events.SharedMeters(levels) if self.round.rules.linked:
                self.standing.meters = dict(levels)
            case events.Started():
                self._restart(event)
            case events.Elapsed(wait):
                self._time_out(wait)
            case events.ChipSuspect(spot, uid, None):
                self._tell(Alarm(AlarmCode.UNKNOWN_CHIP, f"chip {uid} is not in the register", spot))
            case events.ChipSuspect(spot, uid, other):
                self._tell(Alarm(AlarmCode.DUPLICATE_CHIP, f"chip {uid} is also on {other}", spot))
            case events.DeviceLost() | events.DeviceBack() | events.DeviceFault() | events.Door() | events.Blind():
                self._hear_device(event)

    def _hear_shoe(self, event: events.ShoeEvent | events.WheelReport) -> None:
        standing = self.standing
        self._shoe_reports += 1
        standing.last_frame = event.frame
        if standing.pause:
            self._hear_while_paused(event)
            return
        if len(standing.queued) >= MOST_QUEUED:
            self.round.alarm_once(Alarm(AlarmCode.MISREAD, "the shoe is too many hands ahead of the table"))
            return
        standing.queued.append(Queued(event, dict(standing.felt)))
        # A round that was settled late keeps its result on show until the dealer has paid it.
        on_time = len(standing.queued) == 1 and self.round.settlement
        if on_time and self._belongs_to_next_round(event):
            self._end_round(by_itself=True)

    def _hear_while_paused(self, event: events.ShoeEvent | events.WheelReport) -> None:
        if isinstance(event, events.WheelReport):
            if event.what != "begun":  # its bets closed without us, so its number is for no round
                self.standing.last_spin = event.spin
        elif isinstance(event, events.CardDrawn | events.CardBurnt | events.Misread | events.Overdraw):
            self.standing.shoe.spend()

    def _take_queued(self) -> None:
        queued = self.standing.queued
        while queued and not self._belongs_to_next_round(queued[0].event):
            report = queued.pop(0)
            if isinstance(report.event, events.WheelReport):
                wheel_reports.take_report(report.event, self.round, self.standing, report.felt)
            else:
                shoe_reports.take_report(report.event, self.round, self.standing, report.felt)
            self.round.advance()
        if queued and isinstance(queued[0].event, events.WheelReport):
            wheel_reports.missed_number(self.round)
        elif queued and isinstance(cards := self.round.cards, DealtByPlace) and not cards.moved_on:
            cards.move_on()
            self.round.advance()

    def _belongs_to_next_round(self, event: events.ShoeEvent | events.WheelReport) -> bool:
        if isinstance(event, events.WheelReport):
            return wheel_reports.belongs_to_next_round(event, self.round)
        return shoe_reports.belongs_to_next_round(event, self.round, self.standing)

    def _hear_dice(self, event: events.DiceEvent) -> None:
        round_ = self.round
        if round_.settlement or not round_.cards.deal.wants_roll:
            return  # the dealer keyed the roll first, or the round is void
        match event:
            case events.Shaken():
                round_.shake.end("done")
            case events.DiceRead(first, second):
                round_.cards.make(f"dice {first} {second}")
            case events.DiceUnread(reason):
                round_.shake.state = "no roll"
                round_.alarm(AlarmCode.MISREAD, reason)

    def _hear_dealer(self, event: events.DealerEvent) -> None:
        command = event.command if isinstance(event, events.Key) else ""
        commands.require(not self.standing.pause or command in WHILE_PAUSED, "the table is closed or in service")
        if command == "next":
            self._next()
        else:
            commands.obey(event, self.round, self.standing)

    def _manage(self, event: events.ConsoleEvent) -> None:
        management.manage(event, self.round, self.standing)
        nothing_staked = not (self.round.closed or self.standing.felt or self.round.stakes.keyed_spots())
        if isinstance(event, events.LimitsChanged) and nothing_staked:
            self.round.use_limits(self.standing.limits)

    def _next(self) -> None:
        if self.standing.reopened_itself and not self.round.closed:
            self.standing.reopened_itself = False
            return  # the pay interval got there first
        commands.require(self.round.settlement, "the round is not over")
        self._end_round()

    def _hear_device(self, event: events.DeviceEvent) -> None:
        match event:
            case events.DeviceLost(device, reason):
                self.standing.lost[device] = reason
                self._tell(Alarm(AlarmCode.DEVICE_LOST, reason, device=device))
                if device in (events.SHOE, events.WHEEL):
                    self.round.went_blind()
            case events.DeviceBack(device):
                self.standing.lost.pop(device, None)
                if device in (events.SHOE, events.WHEEL):
                    self.round.went_blind()
            case events.DeviceFault(device, meaning):
                self._tell(Alarm(AlarmCode.DEVICE_FAULT, meaning, device=device))
            case events.Door(is_open):
                self.standing.door_open = is_open
                self.standing.counters.door_openings += is_open
            case events.Blind(reason):
                self.round.alarm(AlarmCode.MISREAD, reason)
                self.round.went_blind()

    def _restart(self, event: events.Started) -> None:
        self.standing.release = event.release
        self.standing.lost.clear()  # each device reports afresh
        self.standing.service = ""
        if event.rules:
            self.standing.limits.clear()
            self.standing.rules = event.rules
            if not self.round.closed:
                self._open_round()
        self.round.shake.end("in doubt")
        self.round.went_blind()

    def _time_out(self, wait: events.Wait) -> None:
        if self.timer is None or self.timer.wait != wait:
            return
        match wait:
            case "overdraw-window":
                self.round.next_card_begins_a_hand = True
            case "pay-interval":
                self._end_round(by_itself=True)
            case "quiet-shoe":
                self.round.confirm()
            case "shoe-result":
                self.round.awaits_shoe = False
            case "abandon":
                commands.void(self.round, self.standing, "the hand needed a keypad, and the table has none")

    def _end_round(self, *, by_itself: bool = False) -> None:
        self.standing.reopened_itself = by_itself
        self._tell(RoundEnded(self.round.number, self.round.hands_in_words))
        self.round.end()
        self._open_round()
        self.snapshot = msgspec.msgpack.encode(self.standing)

    def _open_round(self) -> None:
        rules = self.standing.rules_in_force
        if rules.game != self.round.rules.game:
            self.standing.shoe = ShoeLife(self.standing.shoe.number + 1)
        game = self.round.game if rules == self.round.rules else rules.load_game()
        linking.join_or_leave(self.standing, rules, game, self._tell)
        self.round = Round(self.standing, rules, game, self._tell)

    def _books(self) -> Books:
        return Books(self.standing, self.round.rules, self._tell)

    def _tell(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        if isinstance(outcome, Alarm):
            self.latest_alarm = outcome
            self.alarm_count += 1
            alarms = self.standing.counters.alarms
            alarms[outcome.code.value] = alarms.get(outcome.code, 0) + 1
