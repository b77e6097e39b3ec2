"""One round, from open bets to its end."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.game import Result, TableGame
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import Alarm, AlarmCode, Award, SettledBet, Settlement
from firmware_app.records.rules import Limit, Rules
from firmware_app.station.station import Emit, StationState
from firmware_app.station.view import Task
from firmware_app.table import pricing
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.insurance import Policies
from firmware_app.table.meters import Meters, RoundJackpots
from firmware_app.table.phases import ROUND, Blocker, Phase
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt, Stakes


class Round:
    """It owns its phase, its holds and its settlement. The table and the sources change them only by its methods."""

    def __init__(
        self,
        state: StationState,
        rules: Rules,
        game: TableGame,
        cards: Dealt,
        felt: Felt,
        jackpots: RoundJackpots,
        emit: Emit,
    ) -> None:
        """`felt` is the table's live account of the chips. The round only reads it, and `state`."""
        self._state = state
        self._felt = felt
        self._emit = emit
        self._raised: set[Alarm] = set()
        self._accepted: set[Alarm] = set()
        self._unchecked = False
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
        self.shown_early: set[Spot] = set()  # bets that were paid or taken before the result
        self.last_settlement: Settlement | None = None  # kept when the round is reopened

    @property
    def is_betting(self) -> bool:
        return self.phase is Phase.BETTING

    @property
    def is_dealing(self) -> bool:
        return self.phase is Phase.DEALING

    @property
    def is_void(self) -> bool:
        return self.phase is Phase.VOID

    @property
    def settlement(self) -> Settlement | None:
        return None if self.is_betting or self.is_dealing else self.last_settlement

    @property
    def needs_check(self) -> bool:
        return self._unchecked

    @property
    def blockers(self) -> set[Blocker]:
        own = {
            Blocker.CARD_TO_KEY: self.cards.to_key,
            Blocker.CARDS_TO_CHECK: self._unchecked,
            Blocker.HOLD: self.holds,
        }
        standing = {blocker for blocker, stands in own.items() if stands}
        return standing.union(*(source.blockers for source in self.sources))

    @property
    def task(self) -> Task:
        """The phase, and in the deal the most urgent blocker."""
        if not self.is_dealing:
            return Task.BETS if self.is_betting else Task.PAY
        blockers, finished = self.blockers, self.cards.deal.finished
        if Blocker.CARD_TO_KEY in blockers:
            return Task.KEY_CARD
        # A missed card spoils the places of those after it. A number can only be checked once there is one.
        if Blocker.CARDS_TO_CHECK in blockers and (finished or "shoe" in self.game.equipment):
            return Task.CHECK_CARDS
        if Blocker.HOLD in blockers:
            return Task.SUPERVISOR
        return Task.SHOE_RESULT if finished else Task.DEAL

    @property
    def offers(self) -> tuple[Offer, ...]:
        offers = self.cards.offers if self.task is Task.DEAL else ()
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
    def early_bets(self) -> tuple[SettledBet, ...]:
        """The bets that are decided, and to be paid or taken, before the round's result."""
        deal = self.cards.deal
        if not deal.pays_at_once or self.task is not Task.DEAL:
            return ()
        return tuple(pricing.price_decided(self.rules, self.stakes, deal))

    # The triggers.

    def close(self, felt: Felt | None = None) -> None:
        """Close the bets if they are open. A report that was queued brings the chips as they lay when it came."""
        if not self.is_betting:
            return
        ROUND.fire("close", self)
        self.stakes.close(self._felt if felt is None else felt)
        self.cards.begin(self.stakes.played)
        for source in self.sources:
            source.bets_closed()

    def settle(self) -> None:
        ROUND.fire("settle", self)
        deal = self.cards.deal
        price = partial(pricing.price, self.rules, self.game.bets, self.stakes, self.policies, deal)
        self._record(deal.result(), *self.jackpots.settle(price))

    def reopen(self) -> None:
        """Take back the result, if one is on show."""
        if ROUND.allows("reopen", self):
            ROUND.fire("reopen", self)

    def void(self, reason: str, felt: Felt | None = None) -> None:
        was_betting = self.is_betting
        ROUND.fire("void", self)
        if was_betting:
            self.stakes.close(self._felt if felt is None else felt)
        for source in self.sources:
            source.voided()
        bets = tuple(pricing.refund(self.rules, self.stakes, self.policies))
        self._record(None, bets, self.jackpots.void(), reason)

    def adopt(self, stored: Settlement) -> None:
        """In a replay, take the journal's settlement in place of our own."""
        self.close()
        if stored.result is not None:
            ROUND.fire("overrule" if self.is_void else "settle", self)
        elif not self.is_void:
            ROUND.fire("void", self)
        self.last_settlement = stored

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
        if alarm not in self.holds and alarm not in self._accepted and not self.is_void:
            self.holds.append(alarm)
            self.reopen()
            self._emit(alarm)

    def accept(self) -> None:
        self._accepted.update(self.holds)
        self.holds.clear()

    def advance(self) -> None:
        """Draw whatever conclusions the last event allows."""
        if self.is_void:
            return
        if self.is_dealing and not self._unchecked and self.cards.count and self.cards.deal.pays_at_once:
            self._watch_raised_stakes()
        for source in self.sources:
            source.check()
        if self._unchecked and not self.is_betting:
            return
        if self.task is Task.DEAL:
            self.shown_early = {bet.spot for bet in self.early_bets}
        if self.is_dealing and self.cards.deal.finished and not self.blockers:
            self.settle()
        for source in self.sources:
            source.check_leftovers()

    def watch(self, spot: Spot, worth: Cents | None) -> None:
        """Chips have moved. On a bet that is decided, that is the dealer paying or taking it."""
        deal = self.cards.deal
        if not self.settlement and not (spot in self.stakes.played and deal.decided(spot)):
            self.stakes.watch(spot, worth, max(deal.stakes_down(spot), default=1))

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

    def _watch_raised_stakes(self) -> None:
        """Chips that went down as if to double or split are late once the hand has done neither."""
        for spot, stake in self.stakes.played.items():
            worth = self._felt.get(spot)
            if stake and worth and worth > stake:
                self.watch(spot, worth)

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
