"""A shoe that deals the hand itself, names each card's place and calls the result."""

from collections.abc import Iterable

from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.equipment import Equipment
from firmware_app.station.view import Task
from firmware_app.table.cards.by_place import DealtByPlace
from firmware_app.table.phases import Blocker
from firmware_app.table.round import Round
from firmware_app.table.sources.queue import ReportQueue
from firmware_app.table.sources.shoe import OVERDRAW, Shoe, ShoeState
from firmware_app.table.stakes import Felt

SHOE_RESULT_SECONDS = 3.0  # after this the table goes by its own result, and checks the shoe's if it comes


class DealingShoe(Shoe):
    """The table works the result out for itself, and holds the round if the shoe's account differs."""

    def __init__(
        self, round_: Round, state: ShoeState, equipment: Equipment, cards: DealtByPlace, queue: ReportQueue
    ) -> None:
        super().__init__(round_, state, equipment)
        self._cards = cards
        self._queue = queue
        self._awaits_call = True

    @property
    def blockers(self) -> Iterable[Blocker]:
        still_to_come = self._cards.call is None and not self._cards.moved_on
        return [Blocker.SHOE_CALL] if self._awaits_call and still_to_come else []

    @property
    def wait(self) -> tuple[events.Wait, float] | None:
        if self._round.task is Task.SHOE_RESULT:
            return "shoe-result", SHOE_RESULT_SECONDS
        return ("pay-interval", self._round.rules.pay_interval) if self._round.settlement else super().wait

    def time_out(self, wait: events.Wait) -> None:
        super().time_out(wait)
        if wait == "shoe-result":
            self._awaits_call = False

    def take(self, report: events.ShoeEvent, felt: Felt) -> None:
        if isinstance(report, events.Overdraw):
            self._take_overdraw(report)
        elif not self._is_about_void_hand(report):
            super().take(report, felt)

    def is_for_next_round(self, report: events.ShoeEvent) -> bool:
        round_, cards = self._round, self._cards
        if round_.is_betting:
            return False
        match report:
            case events.CardDrawn(card, str(place)):
                if round_.is_void:
                    return not self._state.shoe_hand_is_void or place == round_.game.places[0]
                return cards.begins_another_hand(card, place)
            case events.Misread():
                return cards.call is not None
            case events.CardBurnt():
                return cards.count > 0
        return False

    def moved_on(self) -> None:
        """A misread alone may be no card at all, so it does not show that a face-down hand has been turned."""
        only_misreads = all(isinstance(each.event, events.Misread) for each in self._queue.queued)
        if not self._cards.moved_on and not (only_misreads and self._cards.deal.moves):
            self._cards.move_on()
            self._round.advance()

    def confirmed(self) -> None:
        if self._cards.deal.finished:
            self._awaits_call = False

    def voided(self) -> None:
        if self._cards.count and self._cards.call is None and not self._queue.queued:
            self._state.shoe_hand_is_void = True

    def check(self) -> None:
        round_, cards = self._round, self._cards
        # With no keypad to confirm on, a shoe that names every place and agrees with us is the check.
        if cards.call is not None and cards.deal.finished and not round_.rules.has_keypad:
            round_.confirm()
        if cards.to_key and not round_.needs_check:
            round_.alarm_once(Alarm(AlarmCode.MISREAD, f"the shoe did not give {cards.to_key}"))
        if cards.was_overdrawn and cards.deal.finished:
            round_.alarm_once(OVERDRAW)
        if cards.disagrees:
            round_.hold(AlarmCode.RESULT_MISMATCH, "the shoe's account of the hand differs from ours")
        super().check()

    def _is_about_void_hand(self, report: events.ShoeEvent) -> bool:
        """The shoe goes on with a hand that we have voided, until it calls it, restarts, burns or begins another."""
        state = self._state
        if isinstance(report, events.FrameLost | events.CutCard):
            return False
        begins_a_hand = isinstance(report, events.CardDrawn) and report.place == self._round.game.places[0]
        if begins_a_hand or isinstance(report, events.CardBurnt):
            state.shoe_hand_is_void = False
        was_void = state.shoe_hand_is_void
        if isinstance(report, events.ShoeResult | events.ShoeRestarted):
            state.shoe_hand_is_void = False
        return was_void

    def _take_hand_report(self, report: events.ShoeEvent, felt: Felt) -> None:
        round_, cards = self._round, self._cards
        match report:
            case events.CardRevealed(card, place):
                round_.begin_deal(felt)
                cards.reveal(card, place)
            case events.ShoeResult(()) if not round_.is_betting:
                self._abort("the shoe aborted the hand")
            case events.ShoeResult(call) if not round_.is_betting:
                round_.begin_deal()
                cards.take_call(call)
            case events.ShoeRestarted() if round_.is_dealing and cards.count and cards.call is None:
                self._abort("the shoe restarted in mid-hand")
            case _:
                super()._take_hand_report(report, felt)

    def _abort(self, reason: str) -> None:
        self._round.void(reason)
        self._state.shoe_hand_is_void = False  # the shoe has dropped the hand as well

    def _take_overdraw(self, report: events.Overdraw) -> None:
        cards = self._cards
        if report.fate == "drawn":
            cards.overdraw(report.card)
            return
        self._life.note_secret()
        if cards.overdrawn:
            self._remove_overdrawn(keep=report.fate == "kept")
        else:
            cards.withdraw()
        if report.fate == "kept":
            if not (self._round.is_betting or self._round.is_closing or cards.count):
                cards.draw(report.card)
            else:
                self._state.kept[:] = [report.card]
