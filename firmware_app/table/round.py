"""One round, from open bets to its settlement."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any

from msgspec.structs import replace

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.cards import DECK, Card
from firmware_app.games.game import Game
from firmware_app.games.money import Cents
from firmware_app.table import pricing
from firmware_app.table.dealt import Dealt
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.dealt_in_order import DealtInOrder
from firmware_app.table.insurance import Policies
from firmware_app.table.jackpots import FloorsMeters, Meters
from firmware_app.table.linking import FloorShare
from firmware_app.table.outcomes import Alarm, AlarmCode, Award, Outcome, SettledBet, Settlement, SignedOff
from firmware_app.table.rules import Limit, Rules
from firmware_app.table.shaking import Shake
from firmware_app.table.stakes import Felt, Stakes
from firmware_app.table.standing import Standing

_OVERDRAW = Alarm(AlarmCode.OVERDRAW, "a card was drawn that no hand is due")


class Task(StrEnum):
    """What the round is waiting for."""

    BETS = "bets"
    DEAL = "deal"
    SHOE_RESULT = "shoe-result"
    KEY_CARD = "key-card"
    CHECK_CARDS = "check-cards"
    SUPERVISOR = "supervisor"
    PAY = "pay"


class Round:
    def __init__(self, standing: Standing, rules: Rules, game: Game, tell: Callable[[Outcome], None]) -> None:
        self._standing = standing
        self._tell = tell
        self._accepted: set[Alarm] = set()
        self._raised: set[Alarm] = set()
        self._overdraws_told = 0
        self._discarded: list[Card | None] = []
        self.number = standing.round
        self.rules = rules
        self.game = game
        self.stakes = Stakes(rules, game, self.alarm_once)
        self.policies = Policies(self.stakes)
        self.shoe = standing.shoe  # a shuffle while it is being paid does not change it
        self.cards: Dealt = DealtByPlace(game) if rules.shoe_deals else DealtInOrder(game)
        self.shake = Shake(rules.has_shaker, tell)
        self.share = FloorShare(standing, tell)
        self.spin = ""  # the wheel's count when it closed the bets
        self.heard_number = False
        self.needs_number = False  # the wheel could not give it
        self.closed = False
        self.unchecked = False  # a card may have been drawn unseen
        self.next_card_begins_a_hand = False
        self.awaits_shoe = rules.shoe_deals
        self.holds: list[Alarm] = []
        self.shown_early: set[Spot] = set()
        self.signed_off: list[Award] = []
        self.settlement: Settlement | None = None

    @property
    def task(self) -> Task:
        if self.settlement:
            return Task.PAY
        if not self.closed:
            return Task.BETS
        if self.cards.to_key:
            return Task.KEY_CARD
        if self.unchecked and (self.cards.deal.finished or "shoe" in self.game.equipment):
            return Task.CHECK_CARDS
        if self.holds:
            return Task.SUPERVISOR
        return Task.SHOE_RESULT if self.cards.deal.finished else Task.DEAL

    @property
    def is_void(self) -> bool:
        return self.settlement is not None and self.settlement.result is None

    @property
    def offers(self) -> tuple[Offer, ...]:
        standing = self.cards.offers if self.task is Task.DEAL else ()
        return tuple(offer for offer in standing if offer.bet in self.rules.bets)

    @property
    def meters(self) -> dict[str, int]:
        return self.settlement.meters if self.settlement and not self.rules.linked else self._meters().levels

    @property
    def unsigned(self) -> list[Award]:
        """Every award that is still to be signed off, this round's included, oldest first."""
        won = self.settlement.awards if self.settlement else ()
        return [*self._standing.unsigned, *(award for award in won if award not in self.signed_off)]

    @property
    def mark(self) -> str:
        result = self.settlement and self.settlement.result
        return self.game.mark(result) if result else ""

    @property
    def early_bets(self) -> tuple[SettledBet, ...]:
        """The bets that are decided, and to be paid or taken, before the round's result."""
        deal = self.cards.deal
        if not deal.pays_at_once or self.task is not Task.DEAL:
            return ()
        return tuple(pricing.price_decided(self.rules, self.stakes, deal))

    def watch(self, spot: Spot, worth: Cents | None) -> None:
        """A bet that is decided is being paid or taken. Chips on an empty spot are late until the end."""
        deal = self.cards.deal
        if self.settlement or (spot in self.stakes.played and deal.decided(spot)):
            return
        self.stakes.watch(spot, worth, max(deal.stakes_down(spot), default=1))

    def watch_raised_stakes(self) -> None:
        """Chips that went down as if to double or split are late once the hand has done neither."""
        for spot, stake in self.stakes.played.items():
            worth = self._standing.felt.get(spot)
            if stake and worth and worth > stake and not self._standing.queued:
                self.watch(spot, worth)

    def alarm(self, code: AlarmCode, detail: str, spot: Spot | None = None) -> None:
        self._tell(Alarm(code, detail, spot))

    def alarm_once(self, alarm: Alarm) -> None:
        if alarm not in self._raised:
            self._raised.add(alarm)
            self._tell(alarm)

    @property
    def hands_in_words(self) -> tuple[str, ...]:
        hands = self.cards.deal.hands if self.cards.count else ()
        return tuple(" ".join([hand.name, *(card or "??" for card in hand.cards)]) for hand in hands)

    def use_limits(self, limits: Mapping[str, Limit]) -> None:
        self.rules = replace(self.rules, limits={**self.rules.limits, **limits})
        self.stakes = Stakes(self.rules, self.game, self.alarm_once)
        self.policies = Policies(self.stakes)

    def close(self, felt: Felt) -> None:
        if self.closed:
            return
        self.closed = True
        self.stakes.close(felt)
        self.cards.begin(self.stakes.played)
        if self.cards.deal.wants_roll:
            self.shake.order()
        for card in self._standing.kept:
            self.cards.draw(card)
        if self._standing.kept and self.unchecked:
            self.cards.went_blind()  # the kept card left the shoe before any that was missed
        self._standing.kept.clear()

    def went_blind(self) -> None:
        if not self.settlement and not self.rules.cabinet:
            self.unchecked = True
            self.cards.went_blind()

    def confirm(self) -> None:
        self.unchecked = False
        self.cards.confirmed()
        self.awaits_shoe = self.awaits_shoe and not self.cards.deal.finished

    def hold(self, code: AlarmCode, detail: str) -> None:
        """Wait for a supervisor. A result that is already on show is taken back."""
        alarm = Alarm(code, detail)
        if alarm not in self.holds and alarm not in self._accepted and not self.is_void:
            self.holds.append(alarm)
            self.settlement = None
            self._tell(alarm)

    def accept(self) -> None:
        self._accepted.update(self.holds)
        self.holds.clear()

    def sign_off(self) -> None:
        award = self.unsigned[0]
        self._standing.unsigned[:1] = []
        self.signed_off.append(award)
        self._tell(SignedOff(award))

    def take_overdrawn(self, *, keep: bool) -> Card | None:
        self._overdraws_told -= 1
        self.shoe.has_secrets = True
        card = self.cards.remove_overdrawn().card
        self._discarded += [] if keep else [card]
        return card

    def _cards_to_tell_of(self) -> list[Card | None]:
        """At a table of secrets an overdrawn card is one too."""
        extra = [*self._discarded, *(drawn.card for drawn in self.cards.overdrawn)]
        return self.cards.face_up + ([None] * len(extra) if self.game.face_down else extra)

    def void(self, felt: Felt, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self.stakes.close(felt)
        bets = tuple(pricing.refund(self.rules, self.stakes, self.policies))
        if self.rules.linked:
            self.share.send(self._meters())
        self._record(result=None, bets=bets, void_reason=reason, meters=self._meters().levels)

    def end(self) -> None:
        """Only now does the round count toward the meters and the shoe: until then a void could undo it."""
        standing, cards = self._standing, self.cards
        standing.unsigned = self.unsigned
        standing.meters |= self.meters
        if self.settlement:
            standing.counters.count(self.settlement)
        if cards.count or self.mark:
            self.shoe.note(self._cards_to_tell_of())
            self.shoe.end_hand(self.mark)
            self.shoe.has_secrets |= cards.count > len(list(filter(None, cards.face_up))) or bool(cards.overdrawn)
        if self.rules.shuffled_every_round:
            standing.shoe = standing.shoe.shuffled(self.rules)
        standing.round += 1

    def advance(self) -> None:
        """Draw whatever conclusions the last event allows."""
        if self.is_void:
            return
        if isinstance(self.cards, DealtByPlace):
            self._check_against_shoe(self.cards)
        if self.unchecked and self.closed:
            return
        if self.cards.count and not self.settlement:
            if self.cards.deal.pays_at_once:
                self.watch_raised_stakes()
            self.check_cards(self.cards.face_up)
            if self.shoe.hands_left == 0:
                self.hold(AlarmCode.SHOE_SPENT, "a hand was begun after the last hand of the shoe")
        if self.task is Task.DEAL:
            self.shown_early = {bet.spot for bet in self.early_bets}
        if self.task is Task.SHOE_RESULT and not self.awaits_shoe:
            self.settle()
        if len(self.cards.overdrawn) > self._overdraws_told:
            self._tell(_OVERDRAW)
            if len(self.cards.overdrawn) <= len(DECK):  # or a shoe that babbles would make each card cost more
                self._check_order(self._cards_to_tell_of())
        self._overdraws_told = len(self.cards.overdrawn)

    def check_cards(self, cards: list[Card | None], *, burnt: bool = False) -> None:
        """Raise the alarms that go by cards' values. They must be cards that the table may tell of."""
        if not self.rules.hears_of_shuffles:
            return
        for card in self.shoe.one_too_many(cards, self.rules.decks):
            which = "a burnt card" if burnt else card
            self.hold(AlarmCode.IMPOSSIBLE_CARD, f"{which} has come more often than the decks hold it")
        self._check_order(cards)

    def _check_order(self, cards: list[Card | None]) -> None:
        if self.shoe.looks_unshuffled(cards):
            self.alarm_once(Alarm(AlarmCode.UNSHUFFLED, "eight cards of one suit came in order"))

    def _check_against_shoe(self, cards: DealtByPlace) -> None:
        if cards.moved_on:
            self.awaits_shoe = False
        if cards.call is not None:
            self.awaits_shoe = False
            # With no keypad to confirm on, a shoe that names every place and agrees with us is the check.
            if not self.rules.has_keypad and cards.deal.finished:
                self.unchecked = False
        if cards.to_key and not self.unchecked:
            self.alarm_once(Alarm(AlarmCode.MISREAD, f"the shoe did not give {cards.to_key}"))
        if cards.was_overdrawn and cards.deal.finished:
            self.alarm_once(_OVERDRAW)
        if cards.disagrees:
            self.hold(AlarmCode.RESULT_MISMATCH, "the shoe's account of the hand differs from ours")

    def _meters(self) -> Meters:
        in_play = {name: meter for name, meter in self.game.meters.items() if meter.bet in self.rules.bets}
        return Meters(in_play, self._standing.meters, self.number)

    def settle(self) -> None:
        deal, meters = self.cards.deal, self._meters()
        price = partial(pricing.price, self.rules, self.game.bets, self.stakes, self.policies, deal)
        bets = tuple(price(meters))
        if self.rules.linked:
            self.share.send(meters)
            meters = FloorsMeters(self._meters(), self.share.prices)
            bets = tuple(price(meters))
        self._record(result=deal.result(), bets=bets, meters=meters.levels, awards=tuple(meters.awards))

    def _record(self, **fields: Any) -> None:
        self.settlement = Settlement(self.number, self._standing.release, self.rules.game, **fields)
        self._tell(self.settlement)
