"""One round, from open bets to its end."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.game import Result, TableGame
from firmware_app.games.money import Cents, briefly
from firmware_app.records.events import Chips
from firmware_app.records.outcomes import Alarm, AlarmCode, Award, SettledBet, Settlement
from firmware_app.records.rules import Limit, Rules
from firmware_app.station.station import Emit, StationState, Sweep
from firmware_app.station.view import Task
from firmware_app.table import pricing
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.insurance import Policies
from firmware_app.table.meters import Meters, RoundJackpots
from firmware_app.table.payments.lines import PaymentList
from firmware_app.table.payments.owed import OwedLines
from firmware_app.table.payments.payments import Payments
from firmware_app.table.phases import ROUND, Blocker, Phase
from firmware_app.table.raised_stakes import RaisedStakes
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt, FeltState, Stakes

SIGNED_OFF = "its jackpot has been signed off. End the round, and have a supervisor correct it"
DISPUTE = Alarm(AlarmCode.DISPUTE, "a supervisor has held the round")


class Round:
    """It owns its phase, its holds and its settlement. The table and the sources change them only by its methods."""

    def __init__(
        self,
        state: StationState,
        rules: Rules,
        game: TableGame,
        cards: Dealt,
        chips: FeltState,
        jackpots: RoundJackpots,
        emit: Emit,
    ) -> None:
        """`chips` is the table's live account of the felt. The round only reads it, and `state`."""
        self._state = state
        self._chips = chips
        self._emit = emit
        self._raised: set[Alarm] = set()
        self._held_for: set[Alarm] = set()  # now or earlier
        self._unchecked = False
        self._restarted = False  # since the close, so that the grace for closing reads is over
        self._is_behind = False  # it is played from queued reports, and the felt has moved on
        self._listed: Settlement | None = None  # the one that `payments` was last given
        self._seats_dealt: set[int] = set()
        self._raised_stakes = RaisedStakes()
        self._last_read_again: object = None
        self._sweeps = 0
        self.sweep: Sweep | None = None
        self.number = state.round
        self.phase = ROUND.start
        self.rules = rules
        self.game = game
        self.cards = cards
        self.jackpots = jackpots
        self.stakes = Stakes(rules, game, self.alarm_once)
        self.policies = Policies(self.stakes)
        self.sources: list[Source] = []
        self.holds: list[Alarm] = []
        self.payments = Payments(rules, self.number, emit, self._raised_stakes.busts_taken)
        self.is_ending = False  # the dealer has moved on, and only a wrong payment can keep the round
        self.last_settlement: Settlement | None = None  # kept when the round is reopened

    @property
    def is_betting(self) -> bool:
        return self.phase is Phase.BETTING

    @property
    def is_closing(self) -> bool:
        return self.phase is Phase.CLOSING

    @property
    def is_dealing(self) -> bool:
        return self.phase is Phase.DEALING

    @property
    def is_void(self) -> bool:
        return self.phase is Phase.VOID

    @property
    def settlement(self) -> Settlement | None:
        return self.last_settlement if self.phase in (Phase.PAYING, Phase.VOID, Phase.ENDED) else None

    @property
    def needs_check(self) -> bool:
        return self._unchecked

    @property
    def blockers(self) -> set[Blocker]:
        own = {
            Blocker.SWEEP: self.sweep,
            Blocker.STAKES_TO_CHECK: self.stakes.doubts and not self.sweep,
            Blocker.CARD_TO_KEY: self.cards.to_key,
            Blocker.CARDS_TO_CHECK: self._unchecked,
            Blocker.HOLD: self.holds,
        }
        standing = {blocker for blocker, stands in own.items() if stands}
        return standing.union(*(source.blockers for source in self.sources))

    @property
    def task(self) -> Task:
        """The phase, and in the deal the most urgent blocker."""
        if self.settlement:
            return Task.SUPERVISOR if self.holds else Task.PAY
        if not self.is_dealing:
            return Task.BETS if self.is_betting else Task.DEAL
        blockers, finished = self.blockers, self.cards.deal.finished
        if Blocker.STAKES_TO_CHECK in blockers:  # first, since the stakes say who is dealt to
            return Task.CHECK_STAKES
        if Blocker.CARD_TO_KEY in blockers:
            return Task.KEY_CARD
        # A missed card spoils the places of those after it. A number can only be checked once there is one.
        if Blocker.CARDS_TO_CHECK in blockers and (finished or "shoe" in self.game.equipment):
            return Task.CHECK_CARDS
        if Blocker.HOLD in blockers:
            return Task.SUPERVISOR
        return Task.SHOE_RESULT if finished and Blocker.SWEEP not in blockers else Task.DEAL

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Cards that the dealer enters are checked only at the end, which would be too late for insurance."""
        is_by_hand = self.task is Task.CHECK_CARDS and not self.holds and any(each.is_by_hand for each in self.sources)
        offers = self.cards.offers if (self.task is Task.DEAL or is_by_hand) and self.stakes.are_final else ()
        return tuple(offer for offer in offers if offer.bet in self.rules.bets)

    @property
    def meters(self) -> dict[str, Cents]:
        return self.settlement.meters if self.settlement and not self.rules.linked else self.jackpots.meters().levels

    @property
    def unsigned(self) -> list[Award]:
        return self.jackpots.unsigned(self.settlement)

    @property
    def mark(self) -> str:
        """The result as the history keeps it. There is none for a history that began after these cards were dealt."""
        result = self.settlement and self.settlement.result
        return self.game.mark(result) if result and not any(source.shuffled for source in self.sources) else ""

    @property
    def payment_list(self) -> PaymentList:
        awards, is_on_show = self.jackpots.lines(self.settlement), bool(self.settlement) or self._may_pay_early
        return self.payments.as_list(awards, is_on_show=is_on_show, is_over=self.phase is Phase.ENDED)

    @property
    def takes_missed_stakes(self) -> bool:
        """Bets are closed, but nothing has been dealt or rolled. So a spot with no sensor can still be entered."""
        has_begun = self.cards.count or self.cards.last_move or self.rules.has_wheel
        return (self.is_closing or self.is_dealing) and not has_begun and bool(self.rules.unsensed)

    @property
    def missing_chips(self) -> dict[Spot, Cents]:
        """What each box lacks for its doubles and splits."""
        return self._raised_stakes.missing(self.stakes, self.cards)

    def has_held_for(self, alarm: Alarm) -> bool:
        return alarm in self._held_for

    @property
    def _may_pay_early(self) -> bool:
        return self.is_dealing and self.task is Task.DEAL and self.stakes.are_final and not self._unchecked

    # The triggers.

    def close(self, felt: Felt | None = None) -> None:
        """Close the bets if they are open, and ask for the closing sweep.

        A report that was queued brings the chips as they lay when it came. If they have moved since, a sweep would
        read the wrong moment, so those chips play.
        """
        if not self.is_betting:
            return
        ROUND.fire("close", self)
        felt = self._chips.felt if felt is None else felt
        self._is_behind = felt != self._chips.felt
        sweeping = self._chips.sweeps and not self._is_behind
        self.jackpots.take_awards_as_paid()
        self.stakes.close(felt, sweeping=sweeping)
        if sweeping:
            self.ask_for_sweep()
        else:
            self.begin_deal()

    def begin_deal(self, felt: Felt | None = None) -> None:
        """From now on somebody may know something of the result. The closing sweep may still be running."""
        self.close(felt)
        if not self.is_closing:
            return
        ROUND.fire("deal", self)
        self._seats_dealt = self.stakes.seats_playing
        self.cards.begin(self.stakes.played)
        for source in self.sources:
            source.deal_begun()

    def settle(self) -> None:
        ROUND.fire("settle", self)
        deal = self.cards.deal
        price = partial(pricing.price, self.rules, self.game.bets, self.stakes, self.policies, deal)
        self._record(deal.result(), *self.jackpots.settle(price))

    def reopen(self) -> None:
        """Take back the result, if one is on show."""
        if ROUND.allows("reopen", self):
            ROUND.fire("reopen", self)
            self.is_ending = False

    def void(self, reason: str, felt: Felt | None = None) -> None:
        if self.jackpots.has_paid_an_award:  # a shoe that aborts the hand cannot take the award back either
            self.alarm_once(Alarm(AlarmCode.BAD_MOVE, f"{reason}, but {SIGNED_OFF}"))
            return
        was_betting = self.is_betting
        ROUND.fire("void", self)
        if was_betting:
            self.stakes.close(self._chips.felt if felt is None else felt, sweeping=False)
        self.sweep, self.is_ending = None, False
        self.holds.clear()
        for source in self.sources:
            source.voided()
        bets = tuple(pricing.refund(self.rules, self.stakes, self.policies))
        self._record(None, bets, self.jackpots.void(), reason)

    def adopt(self, stored: Settlement) -> None:
        """In a replay, take the journal's settlement in place of our own."""
        self.begin_deal()
        self.sweep = None
        if stored.result is not None:
            ROUND.fire("overrule" if self.is_void else "settle", self)
        elif not self.is_void:
            ROUND.fire("void", self)
        self.holds.clear()
        self.last_settlement = stored
        self._list_payments()

    def end(self) -> Settlement:
        """Only now does the round count toward the meters and the shoe: until then a void could undo it."""
        ROUND.fire("end", self)
        assert self.last_settlement, "the machine ends only a round that is paid or void"
        self.jackpots.end(self.last_settlement, self.meters)
        for source in self.sources:
            source.round_ended()
        return self.last_settlement

    # The blockers.

    def went_blind(self) -> None:
        """The table may have missed a card or a spin at this point."""
        if not self.settlement:
            self._unchecked = True
            self.cards.went_blind()

    def confirm(self) -> None:
        self._unchecked = False
        self.cards.confirmed()
        for source in self.sources:
            source.confirmed()

    def hold(self, code: AlarmCode, detail: str) -> None:
        """Wait for a supervisor."""
        alarm = Alarm(code, detail)
        if alarm not in self._held_for and not self.is_void:
            self._held_for.add(alarm)
            self.holds.append(alarm)
            self.reopen()
            self._emit(alarm)

    def hold_for_dispute(self) -> None:
        """A result that is on show stays there, since it is what the dispute is about."""
        if DISPUTE not in self.holds:
            self._held_for.add(DISPUTE)
            self.holds.append(DISPUTE)
            self._emit(DISPUTE)
        self.is_ending = False

    def restarted(self) -> None:
        self._restarted = not self.is_betting
        for source in self.sources:
            source.restarted()
        self.went_blind()

    def swept(self) -> None:
        sweep, self.sweep = self.sweep, None
        if sweep and sweep.only is None:
            self.stakes.end_sweep(self._chips.covered)

    def accept(self) -> None:
        """With a hold and a wrong payment both standing, each needs its own acceptance."""
        if not self.holds:
            self.payments.checker.accept()
        self.holds.clear()

    def advance(self) -> None:
        """Draw whatever conclusions the last event allows."""
        if not self.is_void:
            self._advance_deal()
        self._list_payments()

    def _advance_deal(self) -> None:
        if self.is_closing and not self.sweep:
            self.begin_deal()
        if self.is_dealing and self.stakes.are_final:
            self._follow_seats()
        if self.is_dealing and self.cards.count and self.cards.deal.pays_at_once:
            self._raised_stakes.observe(self.stakes, self.cards, self._chips.felt)
            if self.stakes.are_final and not self._unchecked:
                self._watch_raised_stakes()
        for source in self.sources:
            source.check()
        if (self._unchecked and not self.is_betting) or not self.stakes.are_final:
            return
        if self.is_dealing and self.cards.deal.finished and not self.blockers:
            for policy, stake in self.policies.withdraw_unfounded(self.cards.offers_made).items():
                insurance = f"the insurance of {briefly(stake)} at seat {policy.spot.seat}"
                self.alarm(AlarmCode.BET_REFUSED, f"{insurance} was taken on cards that were wrong")
            self.settle()
        for source in self.sources:
            source.check_leftovers()

    def _list_payments(self) -> None:
        owed = OwedLines(self.game, self.rules.rounding, self.stakes, self.policies, self.cards.deal)
        felt = None if self._is_behind else self._chips.felt
        if self.settlement and self.settlement is not self._listed:
            self._listed = self.settlement
            self.payments.order(owed.at_the_result(self.settlement), self.stakes, felt, is_result=True)
        elif self._may_pay_early and not self.cards.deal.finished:
            self.payments.order(owed.before_the_result(), self.stakes, felt, is_result=False)
            self.jackpots.note_ordered_in_deal()

    def chips_moved(self, chips: Chips) -> None:
        self.payments.checker.see(chips)
        if chips.closing and self.sweep and self.sweep.only is None:
            in_time = chips.closing == "in time" and self.is_closing and not self._restarted
            self.stakes.take_closing_read(chips, in_time=in_time)
        else:
            self._watch(chips.spot, chips.cents, covered=chips.covered)

    def use_limits(self, limits: Mapping[str, Limit]) -> None:
        self.rules = replace(self.rules, limits={**self.rules.limits, **limits})
        self.stakes = Stakes(self.rules, self.game, self.alarm_once)
        self.policies = Policies(self.stakes)

    def alarm(self, code: AlarmCode, detail: str, spot: Spot | None = None) -> None:
        self._emit(Alarm(code, detail, spot))

    def alarm_once(self, alarm: Alarm) -> None:
        if alarm not in self._raised:
            self._raised.add(alarm)
            self._emit(alarm)

    def ask_for_sweep(self, only: frozenset[Spot] | None = None) -> None:
        self._sweeps += 1
        self.sweep = Sweep(self.number, self._sweeps, only)

    def _follow_seats(self) -> None:
        """A stake that was confirmed or keyed after the deal began may add a seat to it, or take one away."""
        if self.game.deals_to_seats and self._seats_dealt != self.stakes.seats_playing:
            self._seats_dealt = self.stakes.seats_playing
            self.cards.begin(self.stakes.played)
            # A check that is due already keeps its place for the card that may have been missed.
            if self.cards.count and not self._unchecked:
                self.went_blind()

    def _watch(self, spot: Spot, worth: Cents | None, *, covered: bool = False) -> None:
        """Chips that move on a bet that is decided are the dealer's paying or taking it."""
        deal = self.cards.deal
        if not self.settlement and not (spot in self.stakes.played and self.is_dealing and deal.decided(spot)):
            self.stakes.watch(spot, worth, max(deal.stakes_down(spot), default=1), covered=covered)

    def _watch_raised_stakes(self) -> None:
        """Chips that went down as if to double or split are late once the hand has done neither."""
        for spot, stake in self.stakes.played.items():
            worth = self._chips.felt.get(spot)
            if stake and worth and worth > stake:
                self._watch(spot, worth)
        if self._chips.sweeps and (missing := self.missing_chips):
            self._raise_stake_short(missing)

    def _raise_stake_short(self, missing: dict[Spot, Cents]) -> None:
        """The chips may have gone down since a box was last read, so it is read again first."""
        finished = self.cards.deal.finished
        if self._last_read_again != (missing, finished):
            self._last_read_again = missing, finished
            self.ask_for_sweep(frozenset(missing))
        elif not self.sweep:
            for spot, amount in missing.items():
                self.stakes.name_short(spot, amount)
                self._raised_stakes.note_named(spot)
                if finished:
                    self.hold(AlarmCode.STAKE_SHORT, f"seat {spot.seat} still lacks {briefly(amount)} at the result")

    def _record(
        self, result: Result | None, bets: tuple[SettledBet, ...], meters: Meters, void_reason: str = ""
    ) -> None:
        self.last_settlement = Settlement(
            self.number,
            self._state.release,
            self.rules.game,
            result,
            bets,
            void_reason,
            meters.levels,
            tuple(meters.awards),
        )
        self._emit(self.last_settlement)
