"""A table with a dealer."""

from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from firmware_app.games.game import TableGame
from firmware_app.games.money import Cents
from firmware_app.records import events
from firmware_app.records.outcomes import (
    Alarm,
    AlarmCode,
    Concealed,
    MeterMoves,
    Outcome,
    PaymentsChecked,
    RoundEnded,
    Settlement,
)
from firmware_app.records.rules import Limit, Rules
from firmware_app.records.snapshot import SavedState
from firmware_app.station.commands import IN_PLAY, Command, CommandEvent, require
from firmware_app.station.station import LOST_ROUND, Route, Station, Sweep, Timer, ignore
from firmware_app.station.view import LightsView, Task
from firmware_app.table.books import Books
from firmware_app.table.cards.by_place import DealtByPlace
from firmware_app.table.cards.in_order import DealtInOrder
from firmware_app.table.commands import round_commands
from firmware_app.table.concealment import Concealment
from firmware_app.table.cures import SUSPECT_CHIP, is_cured, outlasts_round
from firmware_app.table.meters import RoundJackpots
from firmware_app.table.payments.lines import PaymentList
from firmware_app.table.phases import Blocker
from firmware_app.table.ratings import Ratings
from firmware_app.table.round import Round
from firmware_app.table.sources.queue import MOST_QUEUED, Queued, ReportQueue
from firmware_app.table.sources.shoe import ReadingShoe, ShoeState
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import FeltState
from firmware_app.table.view import TableView, lights_view, table_view

WHILE_PAUSED = ("shuffle", "sign-off")

# Why a command has no row, in a game that lacks the source that would give it one.
_LACKING = {
    **dict.fromkeys(("cut-card", "shuffle", "burnt"), "this game has no shoe"),
    **dict.fromkeys(("card", "no-card", "undo", "check", "correct-card"), "this game has no cards"),
    **dict.fromkeys(("discard", "keep"), "no card is overdrawn"),
    "shake": "the dice are not due",
}


class TableState(Struct):
    limits: dict[str, Limit] = field(default_factory=dict)  # a supervisor's, over those of the table file
    reopened_itself: bool = False  # so the dealer's `next` may be late, and is no mistake
    last_payments: PaymentList | None = None  # on the dealer's screen until the dealer's key or the next close


class Table(Station):
    """It owns the chips on the felt and the queue of reports. It opens each round, and hands it its events."""

    def __init__(self, saved: SavedState) -> None:
        super().__init__(saved)
        self._table = saved.part(TableState)
        self._chips = saved.part(FeltState)
        self._shoe = saved.part(ShoeState)
        self._queue = saved.part(ReportQueue)
        self._books = saved.part(Books)
        self._ratings = saved.part(Ratings)
        self._reports = 0
        self._unshuffled_shoe = 0  # the number of the last one that looked so
        self._open_round()

    def routes(self) -> Iterator[Route]:
        yield from super().routes()
        yield events.Chips, self._chips_moved
        yield events.Swept, self._swept
        yield events.ChipSuspect, self._suspect_chip
        yield events.ShoeEvent | events.WheelReport, self._queue_report
        yield events.DiceEvent, self._take_report
        yield events.Elapsed, self._time_out
        yield events.MachineEvent, ignore

    def commands(self) -> Iterator[Command]:
        round_, wait = self.round, {IN_PLAY: self.in_play}
        linked = {"its meters are the floor's. Use `croupier floor adjust`": self.rules.linked}
        # The pay interval got there first, or the last round's mistakes are still on show.
        is_late = round_.is_betting and (self._table.reopened_itself or self._last_payments)
        not_over = {"the round is not over": not round_.settlement and not is_late}
        held = {"the round is held. A supervisor enters `accept` first": round_.settlement and round_.holds}
        next_round = Command("next", "dealer", not_over | held, self._next, useful=not is_late or self._last_payments)
        for command in (next_round, *round_commands(round_, self._chips.felt)):
            if not self._staff.pause or command.name in WHILE_PAUSED:
                yield command
        yield from super().commands()
        yield from self._books.commands(self._staff.in_shift, self._emit)
        yield Command("player", "dealer", {}, self._seat_player, events.Seated)
        yield Command("limits", "supervisor", {}, self._change_limits, events.LimitsChanged)
        yield Command("adjust", "supervisor", linked | wait, self._adjust, events.MeterAdjusted, useful=round_.meters)
        yield Command("enrol", "technician", wait, ignore, events.ChipsEnrolled)

    def apply(self, event: events.Event) -> list[Outcome]:
        life = self._shoe.shoe
        is_shown = life.awaits_first_card and not life.first_card_unread and not self._staff.pause
        concealment = Concealment(self.round.cards, next_card_is_shown=is_shown)
        outcomes = super().apply(event)
        if concealment.covers(event, self.round.cards, face_down=self.game.face_down):
            outcomes.append(Concealed())
        return outcomes

    def resume(self) -> None:
        self._take_queued()
        self._outcomes.clear()  # the journal has these already

    @property
    def in_play(self) -> bool:
        return self.bets_are_closed or bool(self._queue.queued)

    @property
    def bets_are_closed(self) -> bool:
        return not self.round.is_betting

    @property
    def timers(self) -> list[Timer]:
        """The pay interval does not run while the dealer still has something to take, or to put right."""
        round_, wait = self.round, self._wait
        checker = round_.payments.checker
        timers = list(checker.timers)
        is_put_off = checker.losers_lying or checker.stops_play or round_.holds
        if wait and not (wait[0] == "pay-interval" and is_put_off):
            timers.append(Timer(*wait, round_.number, self._reports))
        return timers

    @property
    def _wait(self) -> tuple[events.Wait, float] | None:
        round_, rules = self.round, self.rules
        needs_a_person = round_.task in (Task.KEY_CARD, Task.CHECK_CARDS, Task.SUPERVISOR) or (
            round_.is_dealing and Blocker.NUMBER_TO_KEY in round_.blockers
        )
        if needs_a_person and not round_.settlement and not rules.has_keypad and not rules.has_console:
            return "abandon", rules.abandon_after
        return next(filter(None, (source.wait for source in round_.sources)), None)

    @property
    def _last_payments(self) -> PaymentList | None:
        return self._table.last_payments if self.round.is_betting else None

    @property
    def sweep(self) -> Sweep | None:
        return self.round.sweep

    @property
    def shoe_number(self) -> int:
        return self._shoe.shoe.number

    @property
    def has_secrets(self) -> bool:
        # A shoe that deals the hand ends a round with the next one's first card.
        face_down_cards = self.bets_are_closed and self.game.face_down
        return bool(self._shoe.shoe.has_secrets or self._shoe.kept or self._queue.queued or face_down_cards)

    def view(self) -> TableView:
        own = {"last_payments": self._last_payments, "players": dict(self._ratings.seated)}
        return table_view(self.round, self._chips, self._shoe.shoe, self._common_view() | own)

    def lights_view(self) -> LightsView:
        return lights_view(self.round, self._chips.felt, self._shoe.shoe, self._staff.pause)

    def trust(self, stored: Outcome) -> None:
        round_ = self.round
        if isinstance(stored, Settlement) and stored.round == round_.number:
            round_.adopt(stored)
        elif isinstance(stored, RoundEnded) and stored.round == round_.number and round_.last_settlement:
            round_.adopt(round_.last_settlement)
            self._end_round()
            self._take_queued()
        self._outcomes.clear()

    def outstanding(self) -> dict[str, object]:
        return {"a round that is not over": self.in_play or self._shoe.kept} | super().outstanding()

    def leave(self) -> None:
        self._shoe.change_game()
        self._chips.clear()
        self._table.limits.clear()
        self._table.last_payments = None
        self._books.close_shift()
        self._ratings.clear()

    # Opening and ending rounds.

    def _open_round(self) -> None:
        rules = self._state.rules
        if rules.game != self.rules.game:
            self._shoe.change_game()
            self._table.last_payments = None
        self._use_rules(replace(rules, limits=rules.limits | self._table.limits))
        rules, game = self.rules, self.game
        assert isinstance(game, TableGame), "rules with no cabinet are those of a table's game"
        jackpots = RoundJackpots(self._jackpots, rules.meters_of(game), self._state.round, rules.linked, self._emit)
        by_place = DealtByPlace(game) if rules.shoe_deals else None
        cards = by_place or DealtInOrder(game)
        self.round = round_ = Round(self._state, rules, game, cards, self._chips, jackpots, self._emit)
        if "dice" in game.equipment:
            from firmware_app.table.sources.dice import Dice

            round_.sources.append(Dice(round_, self._emit))
        if "wheel" in game.equipment:
            from firmware_app.table.sources.wheel import Wheel, WheelState

            round_.sources.append(Wheel(round_, self._saved.part(WheelState), self._equipment))
        if by_place:
            from firmware_app.table.sources.dealing_shoe import DealingShoe

            round_.sources.append(DealingShoe(round_, self._shoe, self._equipment, by_place, self._queue))
        elif "shoe" in game.equipment:
            round_.sources.append(ReadingShoe(round_, self._shoe, self._equipment))

    def _end_round(self, *, by_itself: bool = False, skip_to: int = 0) -> None:
        round_ = self.round
        if mark := round_.mark:
            self._shoe.shoe.add_mark(mark)
        settlement, payments = round_.end(), round_.payment_list
        self._table.reopened_itself = by_itself
        self._table.last_payments = payments if (by_itself and payments.lines) or payments.mistakes else None
        if payments.checks:
            self._emit(PaymentsChecked(round_.number, self._staff.dealer, payments.checks))
        if rated := self._ratings.end_round(settlement):
            self._emit(rated)
        self._next_round(settlement, round_.cards.in_words, skip_to)

    def _give_up_round(self, event: events.JournalDamaged | events.Salvaged, *, voids_result: bool) -> None:
        round_ = self.round
        self._queue.queued.clear()
        if not round_.is_void and (voids_result or not round_.settlement):
            round_.void(LOST_ROUND)
            round_.advance()
        self._end_round(skip_to=event.next_round)

    def _end_if_paid(self, *, by_itself: bool) -> None:
        checker = self.round.payments.checker
        self.round.is_ending = True
        checker.conclude()
        if not checker.stops_play:
            self._end_round(by_itself=by_itself)

    def _next(self, key: events.Key) -> None:
        """The last chips may have moved since their spots were read, so those are read again before any alarm."""
        round_ = self.round
        if not round_.settlement:
            self._table.reopened_itself, self._table.last_payments = False, None
        elif unsettled := round_.payments.checker.unsettled:
            round_.is_ending = True
            round_.ask_for_sweep(unsettled)
        else:
            self._end_round()

    def _swept(self, event: events.Swept) -> None:
        was_for_next = self.round.sweep and self.round.is_ending
        self.round.swept()
        if was_for_next:
            self._end_if_paid(by_itself=False)

    def _advance(self) -> None:
        round_ = self.round
        round_.advance()
        if round_.is_ending and self._queue.queued and not round_.payments.checker.stops_play:
            self._end_if_paid(by_itself=True)  # the shoe dealt on while a wrong payment kept the round
        self._take_queued()

    def _hand_over(self) -> None:
        super()._hand_over()
        if not self._staff.in_shift:
            self._books.close_shift()
        if not self._staff.is_open:
            self._ratings.clear()

    def _time_out(self, event: events.Elapsed) -> None:
        checker = self.round.payments.checker
        if event.spot and any(timer.spot == event.spot for timer in checker.timers):
            checker.time_out(event.spot)
        # Not by `timers`: an earlier release let the pay interval run with losers on the felt, and its journals replay.
        elif self._wait and self._wait[0] == event.wait:
            self._end_wait(event.wait)

    def _end_wait(self, wait: events.Wait) -> None:
        if wait == "abandon":
            self.round.void("the hand needed a keypad, and the table has none")
        elif wait != "pay-interval":
            for source in self.round.sources:
                source.time_out(wait)
        elif not self.round.holds:
            self._end_if_paid(by_itself=True)

    # Reports from the sources.

    def _source_of(self, report: events.Event) -> Source:
        """A round that began under another game's table file has no use for the new game's reports."""
        return next((source for source in self.round.sources if isinstance(report, source.reports)), Source())

    def _take_report(self, report: events.DiceEvent) -> None:
        self._source_of(report).take(report, self._chips.felt)

    def _queue_report(self, report: events.ShoeEvent | events.WheelReport) -> None:
        source, queued = self._source_of(report), self._queue.queued
        self._reports += 1
        self._queue.last_frame = report.frame
        if self._staff.pause:
            source.take_while_paused(report)
        elif len(queued) >= MOST_QUEUED:
            self.round.alarm_once(Alarm(AlarmCode.MISREAD, "the shoe is too many hands ahead of the table"))
        else:
            queued.append(Queued(report, dict(self._chips.felt)))
            # A round that was settled late keeps its result on show until the dealer has paid it.
            if len(queued) == 1 and self.round.task is Task.PAY and source.is_for_next_round(report):
                self._end_if_paid(by_itself=True)

    def _take_queued(self) -> None:
        queued = self._queue.queued
        while queued:
            source = self._source_of(queued[0].event)
            if source.is_for_next_round(queued[0].event):
                source.moved_on()
                return
            report = queued.pop(0)
            source.take(report.event, report.felt)
            self.round.advance()

    def _restart(self, event: events.Started) -> None:
        game = self.rules.game
        keyed = self.round.stakes.keyed if self.round.is_betting else {}
        if event.rules:
            self._keep_untouched_limits(event.rules)
        super()._restart(event)
        if event.rules and event.rules.game == game:  # the round has been opened afresh
            for spot, amount in keyed.items():
                self.round.stakes.key_amount(spot, amount, self._chips.felt)
        self._chips.sweeps = event.sweeps
        self.round.restarted()

    def _keep_untouched_limits(self, new: Rules) -> None:
        """A supervisor's limit stands until the table file changes that bet's own."""
        old = self._state.rules
        untouched = {bet for bet, limit in new.limits.items() if new.game == old.game and old.limits.get(bet) == limit}
        self._table.limits = {bet: limit for bet, limit in self._table.limits.items() if bet in untouched}

    def _device_lost(self, event: events.DeviceLost) -> None:
        super()._device_lost(event)
        if event.device in (events.SHOE, events.WHEEL):
            self.round.went_blind()

    def _device_back(self, event: events.DeviceBack) -> None:
        super()._device_back(event)
        if event.device in (events.SHOE, events.WHEEL):
            self.round.went_blind()

    def _input_lost(self, event: events.Blind) -> None:
        super()._input_lost(event)
        self.round.went_blind()

    # Chips, players, limits and meters.

    def _chips_moved(self, event: events.Chips) -> None:
        checker = self.round.payments.checker
        was_wrong = checker.finding(event.spot).is_wrong
        self._chips.record(event)
        if event.cents is not None:  # a suspect chip leaves its spot without a value
            self._alarms.cure(lambda alarm: alarm.code in SUSPECT_CHIP and alarm.spot == event.spot)
        self.round.chips_moved(event)
        # Chips that the dealer takes off to put a mistake right are no stake in a hand that was dealt meanwhile.
        if was_wrong and not checker.finding(event.spot).is_wrong:
            self._queue.lower_stakes(event.spot, 0 if event.replaced else event.cents or 0)

    def _suspect_chip(self, event: events.ChipSuspect) -> None:
        if event.also_on is None:
            self._emit(Alarm(AlarmCode.UNKNOWN_CHIP, f"chip {event.uid} is not in the register", event.spot))
        else:
            self._emit(Alarm(AlarmCode.DUPLICATE_CHIP, f"chip {event.uid} is also on {event.also_on}", event.spot))

    def _seat_player(self, event: events.Seated) -> None:
        self._ratings.seat(event, self.rules.all_seats, bets_are_open=self.round.is_betting)

    def _change_limits(self, event: events.LimitsChanged) -> None:
        require(event.least <= event.most, "the minimum is over the maximum")
        self._table.limits |= dict.fromkeys(event.bets, Limit(event.least, event.most))
        if not (self.bets_are_closed or self._chips.felt or self.round.stakes.keyed):
            self.round.use_limits(self._table.limits)
            self.rules = self.round.rules

    def _adjust(self, event: events.MeterAdjusted) -> None:
        require(event.meter in self.round.meters, f"this table has no {event.meter} meter")
        require(event.cents >= self.game.meters[event.meter].seed, "a meter cannot stand below its seed")
        self._jackpots.set_levels(self._jackpots.meters | {event.meter: event.cents})

    def _award(self, moves: MeterMoves, prices: tuple[Cents, ...]) -> None:
        if moves != self.round.jackpots.sent:
            super()._award(moves, prices)
            return
        self.round.jackpots.take_prices(prices)
        if self.round.settlement:
            self.round.settle()

    def _is_cured(self, alarm: Alarm) -> bool:
        if alarm.code == AlarmCode.UNSHUFFLED:
            return self.shoe_number != self._unshuffled_shoe
        return super()._is_cured(alarm) or is_cured(alarm, self.round, self._chips.felt)

    def _outlasts_round(self, alarm: Alarm) -> bool:
        return outlasts_round(alarm, self._chips.felt)

    def _emit(self, outcome: Outcome) -> None:
        super()._emit(outcome)
        if isinstance(outcome, Alarm) and outcome.code == AlarmCode.UNSHUFFLED:
            self._unshuffled_shoe = self.shoe_number

    def _name_of(self, event: CommandEvent) -> str:
        bet = event.spot.bet if isinstance(event, events.AmountKeyed) else ""
        if bet in self.rules.bets and self.game.bets[bet].kind == "insurance":
            return "insure"
        return super()._name_of(event)

    def _why_absent(self, name: str, event: CommandEvent) -> str:
        if isinstance(event, events.CabinetEvent):
            return "this table is no cabinet"
        if self._staff.pause and name not in WHILE_PAUSED:
            return "the table is closed or in service"
        return _LACKING.get(name, f"{name} is not allowed now")
