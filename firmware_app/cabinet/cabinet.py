"""A slot cabinet."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from firmware_app.cabinet.books import Books
from firmware_app.cabinet.lamps import lamps
from firmware_app.cabinet.last_game import LastGame
from firmware_app.cabinet.lock_ups import LockUps
from firmware_app.cabinet.notes import STACKED_UNASKED, Notes, named
from firmware_app.cabinet.spins import Spins
from firmware_app.cabinet.state import SavedCabinet, Ticket
from firmware_app.cabinet.tickets import Tickets
from firmware_app.cabinet.view import CabinetView
from firmware_app.games.money import briefly, with_cents
from firmware_app.games.slot import SPIN, Slot
from firmware_app.records import events
from firmware_app.records.outcomes import (
    Alarm,
    AlarmCode,
    Concealed,
    Metered,
    Outcome,
    SettledBet,
    Settlement,
    TicketMoved,
)
from firmware_app.records.redaction import last_digits
from firmware_app.records.snapshot import SavedState
from firmware_app.station.commands import Command, CommandEvent, require
from firmware_app.station.jackpots import beyond_any_used
from firmware_app.station.station import LOST_ROUND, Route, Station, Timer, ignore
from firmware_app.station.view import Task

AUTO_PLAY_SECONDS = 0.8
FREE_SPIN_PAUSE_SECONDS = 1.5  # the last stop stays on show
FLOOR_ANSWER_SECONDS = 8.0
HANDED_BACK = (AlarmCode.TICKET_REFUSED, AlarmCode.BILL_REFUSED)


class Cabinet(Station):
    """It has no dealer and no felt. It takes each bet from its credit, and pays each game as the reels stop."""

    def __init__(self, saved: SavedState) -> None:
        super().__init__(saved)
        self._cabinet = saved.part(SavedCabinet).cabinet
        self._books = Books(self._cabinet, self._emit)
        self._lock_ups = LockUps(self._cabinet, self._staff, self._equipment)
        self._last_game = LastGame(self._cabinet)
        self._open_round()

    def routes(self) -> Iterator[Route]:
        yield from super().routes()
        yield events.Button, lambda event: self._spins.press(event.name)
        yield events.ReelsStopped, lambda event: self._spins.stop(event.stops)
        yield events.CashOut, self._cash_out
        yield events.Printed, lambda event: self._tickets.printed(event)
        yield events.Escrowed, self._escrowed
        yield events.TicketChecked, lambda event: self._notes.checked(event)
        yield events.NoteMoved, lambda event: self._notes.moved(event)
        yield events.Condition, self._condition
        yield events.Elapsed, self._time_out
        yield events.FeltEvent, ignore

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        books, tickets, found = self._books, self._tickets, events.DoubtResolved
        no_hand_pay = {"no hand pay is waiting": not self._cabinet.owed}
        no_note = {"no note is in doubt": not self._cabinet.note_in_doubt}
        no_ticket = {"no ticket is in doubt": not books.ticket_in_doubt}
        linked = {"tickets are the floor's. Use `croupier floor redeem`": self.rules.linked}
        unsure = {"the journal has lost its end. Enter `salvage` first": self._equipment.journal_is_short}
        yield Command("sign-off", "supervisor", unsure | no_hand_pay, lambda _: books.sign_off())
        yield Command("found stacked", "supervisor", no_note, self._notes.resolve_doubt, found)
        yield Command("found returned", "supervisor", no_note, self._notes.resolve_doubt, found)
        yield Command("found printed", "supervisor", no_ticket, lambda _: tickets.found_printed(), found)
        yield Command(
            "redeem",
            "supervisor",
            unsure | linked,
            tickets.pay_by_hand,
            events.TicketCashed,
            useful=self._cabinet.tickets,
        )

    def apply(self, event: events.Event) -> list[Outcome]:
        """No card is ever face up here, so one that somebody types in is masked."""
        outcomes = super().apply(event)
        return [*outcomes, Concealed()] if getattr(event, "card", None) else outcomes

    @property
    def in_play(self) -> bool:
        """Money that a fault has stopped must not keep the technician out."""
        cabinet = self._cabinet
        return self.bets_are_closed or bool((cabinet.printing or cabinet.note) and not cabinet.faults)

    @property
    def bets_are_closed(self) -> bool:
        return self._spins.play is not None

    @property
    def timers(self) -> list[Timer]:
        play, number = self._spins.play, self._state.round
        if self._notes.asking:
            return [Timer("floor-answer", FLOOR_ANSWER_SECONDS, number)]
        if play and not self._lock_ups.all:
            pause = FREE_SPIN_PAUSE_SECONDS if play.spins else 0
            return [Timer("reels", self._money_rules.spin_seconds + pause, number)]
        return [Timer("auto-play", AUTO_PLAY_SECONDS, number)] if self._cabinet.auto_play else []

    def view(self) -> CabinetView:
        cabinet, asking = self._cabinet, self._notes.asking
        view = CabinetView(
            **self._common_view(),
            task=Task.DEAL if self.bets_are_closed else Task.BETS,
            spots={},
            meters={},
            unsigned=tuple(self._jackpots.unsigned),
            credit=cabinet.credit,
            choice=self._spins.choice,
            reels=self._last_game.on_show,
            in_play=self.bets_are_closed,
            auto_play=cabinet.auto_play,
            buttons=self._spins.buttons,
            lock_ups=self._lock_ups.all,
            faults=dict(cabinet.faults),
            hand_pays=tuple(owed.hand_pay for owed in cabinet.owed),
            ticket_in_doubt=_masked(in_doubt) if (in_doubt := self._books.ticket_in_doubt) else None,
            note_in_doubt=named(cabinet.note_in_doubt) if cabinet.note_in_doubt else "",
            note=cabinet.note.stage if cabinet.note else None,
            claim=asking.claim if asking else 0,
            printing=cabinet.printing is not None,
            tickets=tuple(map(_masked, cabinet.tickets.values())),
            money_meters=dict(cabinet.meters),
        )
        return replace(view, spots=lamps(view))

    def trust(self, stored: Outcome) -> None:
        if isinstance(stored, Metered):
            self._books.trust(stored)
        elif isinstance(stored, Settlement) and stored.round == self._state.round:
            self._next_round(stored)
            self._outcomes.clear()

    def take_over(self, stored: Outcome, at: int) -> None:
        if isinstance(stored, Metered):
            self._books.take_over(stored)
            if stored.meter in ("bills-in", "tickets-in"):
                self._notes.forget()
            self._open_round()  # any game that was in play has ended
        elif isinstance(stored, TicketMoved):
            self._tickets.take_over(stored, at)

    def outstanding(self) -> dict[str, object]:
        cabinet = self._cabinet
        unpaid = sum(ticket.cents for ticket in cabinet.tickets.values())
        return {
            "a round that is not over": self.bets_are_closed,
            **super().outstanding(),
            f"credit of {with_cents(cabinet.credit)}": cabinet.credit,
            "a note in the validator": cabinet.note or cabinet.note_in_doubt,
            f"{with_cents(cabinet.on_its_way_out)} on its way out": cabinet.on_its_way_out,
            f"unpaid tickets worth {with_cents(unpaid)}": unpaid,
        }

    def _open_round(self) -> None:
        """These parts are made afresh for each game, since a new table file takes effect between games."""
        self._use_rules(self._state.rules)
        assert self.rules.cabinet and isinstance(self.game, Slot), "only a slot's rules have a cabinet"  # noqa: PT018
        state, books = self._cabinet, self._books
        self._money_rules = self.rules.cabinet
        self._spins = Spins(state, self.game, books, self._lock_ups)
        self._tickets = Tickets(state, self._money_rules, self.rules.linked, books, self._emit)
        self._notes = Notes(state, self._money_rules, books, self._tickets, self._lock_ups, self._emit)

    def _advance(self) -> None:
        settlement = self._settle()
        self._spins.stop_auto_play_if_stuck()
        if settlement:
            self._next_round(settlement)
        elif not self.bets_are_closed:
            self._last_game.note_between_games(self._outcomes)

    def _settle(self) -> Settlement | None:
        """Pay the game, if it is over."""
        play, reels, most = self._spins.play, self._cabinet.reels, self._money_rules.hand_pay_over
        if not (play and reels and play.finished):
            return None
        bet = SettledBet.at_odds(self.rules.rounding, SPIN, reels.stake, play.payout)
        settlement = Settlement(self._state.round, self._state.release, self.rules.game, play.result(), (bet,))
        self._emit(settlement)
        won = reels.stake + (bet.net or 0)
        self._books.enter("coin-out", won, to_credit=0 if won > most else won)
        if won > most:
            self._books.owe(won, f"a win of over {briefly(most)}")
        return settlement

    def _give_up_round(self, event: events.JournalDamaged | events.Salvaged, *, voids_result: bool) -> None:
        reels, bets = self._cabinet.reels, []
        if self.bets_are_closed and reels:
            bets.append(SettledBet.at_odds(self.rules.rounding, SPIN, reels.stake, Fraction(0)))
        void = Settlement(self._state.round, self._state.release, self.rules.game, None, tuple(bets), LOST_ROUND)
        self._emit(void)
        for bet in bets:
            self._books.enter("coin-out", bet.stake or 0, to_credit=bet.stake or 0)
        self._spins.stop_auto_play()
        self._notes.skip_claims(beyond_any_used(self._cabinet.claims, event.at))
        self._next_round(void, skip_to=event.next_round)

    def _escrowed(self, event: events.Escrowed) -> None:
        self._alarms.cure(lambda alarm: alarm.code in HANDED_BACK)
        self._notes.escrowed(event)

    def _cash_out(self, event: events.CashOut) -> None:
        self._spins.stop_auto_play()
        if not self.bets_are_closed and not self._cabinet.printing:
            require(not self._lock_ups.keeps_money_in, self._lock_ups.keeps_money_in)
            self._tickets.cash_out(event)

    def _condition(self, event: events.Condition) -> None:
        if was := self._cabinet.faults.get(event.device):
            self._alarms.cure_fault(event.device, was)
        self._lock_ups.note_condition(event.device, event.fault)
        if event.fault:
            self._emit(Alarm(AlarmCode.DEVICE_FAULT, event.fault, device=event.device))
            if event.device == events.VALIDATOR:
                self._notes.jammed()

    def _time_out(self, event: events.Elapsed) -> None:
        if event.wait == "auto-play" and self._cabinet.auto_play and not self.bets_are_closed:
            self._spins.begin(self._spins.choice)
        elif event.wait == "floor-answer" and (note := self._notes.asking):
            self._notes.checked(events.TicketChecked(note.claim, 0, "the floor did not answer"))

    def _restart(self, event: events.Started) -> None:
        super()._restart(event)
        self._spins.stop_auto_play()
        self._tickets.printed(events.Printed("in doubt"))

    def _device_lost(self, event: events.DeviceLost) -> None:
        super()._device_lost(event)
        self._lock_ups.note_loss(event.device)

    def _is_cured(self, alarm: Alarm) -> bool:
        if alarm.code in HANDED_BACK:  # the player has moved on
            return self.bets_are_closed or self._cabinet.printing is not None
        if alarm.code == AlarmCode.IN_DOUBT:
            return not (self._books.ticket_in_doubt if alarm.device == events.PRINTER else self._cabinet.note_in_doubt)
        if alarm == STACKED_UNASKED:  # until somebody has looked in the stacker
            return self._equipment.door_open
        return super()._is_cured(alarm)

    def _outlasts_round(self, alarm: Alarm) -> bool:
        return alarm == STACKED_UNASKED

    def _why_absent(self, name: str, event: CommandEvent) -> str:
        if isinstance(event, events.Booked | events.Reversed | events.Seated):
            return "a cabinet has no tray of chips, and no seats"
        return "a cabinet finishes each game by itself"


def _masked(ticket: Ticket) -> Ticket:
    return Ticket(last_digits(ticket.number), ticket.cents, ticket.expires)
