"""Blackjack's settings, and what they allow a hand and pay it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from firmware_app.games.bets import LOSE, PUSH
from firmware_app.games.blackjack.side_bets import BlackjackSideBet
from firmware_app.games.cards import Card, rank
from firmware_app.games.settings import Odds, Percent, Section, doc
from firmware_app.games.side_bets import SIDE_BETS

ACE, TEN = 1, 10


class Pays(Section, frozen=True):
    """What each bet pays, to 1. The stake comes back as well."""

    blackjack: Annotated[Odds, doc("An ace and a ten-value as a seat's first two cards.")] = Decimal("1.5")
    pairs: Annotated[Odds, doc("The seat's first two cards share a rank.")] = Decimal(11)
    insurance: Annotated[Odds, doc("The dealer shows an ace and makes blackjack.")] = Decimal(2)


class Play(Section, frozen=True):
    """What a hand may do. All cards are face up, and the dealer has no hole card."""

    dealer_hits_soft_17: Annotated[bool, doc("Otherwise the dealer stands on every 17.")] = False
    double_after_split: Annotated[bool, doc("A split hand may double, unless it is of aces.")] = True
    most_hands: Annotated[int, Meta(ge=1, le=4), doc("The hands that a seat may split into. Aces split once.")] = 3
    surrender: Annotated[bool, doc("A seat's first decision may give up half, except against an ace.")] = True
    surrender_beats_blackjack: Annotated[bool, doc("It stands even if the dealer then makes blackjack.")] = True
    dealer_blackjack_takes: Annotated[
        Literal["all", "original"], doc("Doubles and splits too, or only a seat's original bet.")
    ] = "all"
    insurance_percent: Annotated[Percent, doc("The most that a seat may insure, of its main bet.")] = Decimal(50)
    dealer_always_draws: Annotated[bool, doc("Otherwise the dealer draws only while a bet depends on it.")] = False


class BlackjackSettings(Section, frozen=True):
    pays: Pays = Pays()
    side_bets: Annotated[dict[str, BlackjackSideBet], SIDE_BETS] = msgspec.field(default_factory=dict)
    blackjack: Play = Play()


def value(card: Card) -> int:
    """An ace is 1 here."""
    return min(TEN, rank(card))


def best_total(values: Sequence[int]) -> int:
    hard = sum(values)
    return hard + 10 if ACE in values and hard <= 11 else hard


def is_blackjack(values: Sequence[int]) -> bool:
    return len(values) == 2 and best_total(values) == 21


def dealer_draws(values: Sequence[int], play: Play) -> bool:
    total = best_total(values)
    return total < 17 or (total == 17 and play.dealer_hits_soft_17 and sum(values) == 7)


@dataclass
class PlayerHand:
    values: list[int] = field(default_factory=list)
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def is_blackjack(self) -> bool:
        return is_blackjack(self.values) and not self.from_split

    @property
    def is_bust(self) -> bool:
        return sum(self.values) > 21

    @property
    def units(self) -> int:
        """How many of the seat's original stakes lie on it."""
        return 2 if self.doubled else 1

    @property
    def takes_a_card_unasked(self) -> bool:
        return len(self.values) < 2 or (self.doubled and len(self.values) == 2)

    @property
    def is_over(self) -> bool:
        if self.takes_a_card_unasked:
            return False
        split_ace = self.from_split and self.values[0] == ACE
        return self.stood or self.surrendered or self.doubled or split_ace or best_total(self.values) >= 21


def allowed_moves(hand: PlayerHand, hands_at_seat: int, dealer_shows: int, play: Play) -> list[str]:
    """A hit is no move: the dealer just draws."""
    if hand.is_over or hand.takes_a_card_unasked:
        return []
    two_cards = len(hand.values) == 2
    allowed = {
        "stand": True,
        "double": two_cards and (play.double_after_split or not hand.from_split),
        "split": two_cards and hand.values[0] == hand.values[1] and hands_at_seat < play.most_hands,
        "surrender": two_cards and play.surrender and not hand.from_split and dealer_shows != ACE,
    }
    return [move for move, is_allowed in allowed.items() if is_allowed]


def seat_payout(hands: Sequence[PlayerHand], dealer: Sequence[int], settings: BlackjackSettings) -> Fraction:
    """What all of a seat's hands win or lose together, in its original stakes."""
    return Fraction(sum(hand_payouts(hands, dealer, settings)))


def hand_payouts(
    hands: Sequence[PlayerHand], dealer: Sequence[int], settings: BlackjackSettings
) -> Sequence[Fraction | int]:
    """What each of a seat's hands wins or loses, in the seat's original stakes."""
    play, first = settings.blackjack, hands[0]
    if first.surrendered:
        return [LOSE if is_blackjack(dealer) and not play.surrender_beats_blackjack else LOSE / 2]
    if first.is_blackjack:
        return [PUSH if is_blackjack(dealer) else Fraction(settings.pays.blackjack)]
    if not is_blackjack(dealer):
        return [hand.units * _against(hand, best_total(dealer)) for hand in hands]
    lost = [-hand.units if hand.is_bust or play.dealer_blackjack_takes == "all" else 0 for hand in hands]
    return lost if any(lost) else [LOSE, *lost[1:]]  # the original stake, which lies on the first hand


def possible_payouts(settings: BlackjackSettings) -> frozenset[Fraction]:
    """All that `seat_payout` can give."""
    play = settings.blackjack
    most = max(2, play.most_hands * (2 if play.double_after_split else 1))
    surrender = [LOSE / 2] if play.surrender else []
    return frozenset([*map(Fraction, range(-most, most + 1)), Fraction(settings.pays.blackjack), *surrender])


def _against(hand: PlayerHand, dealer_total: int) -> int:
    total = best_total(hand.values)
    if hand.is_bust:
        return -1
    if dealer_total > 21 or total > dealer_total:
        return 1
    return 0 if total == dealer_total else -1


def insurance_payout(dealer: Sequence[int], pays: Pays) -> Fraction:
    return Fraction(pays.insurance) if is_blackjack(dealer) else LOSE
