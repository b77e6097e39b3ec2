"""Blackjack's side bets, which a seat's first two cards and the dealer's card decide."""

from collections import Counter
from functools import cache
from itertools import product
from typing import Annotated, Literal, NamedTuple

from firmware_app.games.cards import DECK, Card, rank
from firmware_app.games.side_bets import ROWS, PayRow, SideBet

Pair = Literal["none", "mixed", "coloured", "suited"]
Poker = Literal["suited-trips", "straight-flush", "trips", "straight", "flush", "none"]

RED_SUITS = "DH"
ACE_HIGH_STRAIGHT = [1, 12, 13]


class BlackjackRow(PayRow, frozen=True):
    """Each condition is a field of `DealFacts`."""

    pair: Pair | tuple[Pair, ...] | None = None
    poker: Poker | tuple[Poker, ...] | None = None


class BlackjackSideBet(SideBet, frozen=True, kw_only=True):
    """A side bet. The first row whose conditions all hold decides, and with no such row the bet loses."""

    pays: Annotated[tuple[BlackjackRow, ...], ROWS]


class DealFacts(NamedTuple):
    pair: Pair
    poker: Poker


def facts_of(first: Card, second: Card, dealers: Card) -> DealFacts:
    return DealFacts(_pair(first, second), _poker((first, second, dealers)))


@cache
def count_deals(decks: int) -> Counter[DealFacts]:
    """The ways to each from a fresh shoe, in proportion. No suit is special, so the first card is always a spade."""
    ways: Counter[DealFacts] = Counter()
    spades = [card for card in DECK if card[1] == "S"]
    for first, second, dealers in product(spades, DECK, DECK):
        copies = (decks - (second == first)) * (decks - (first, second).count(dealers))
        ways[facts_of(first, second, dealers)] += max(0, copies)
    return +ways


def _pair(first: Card, second: Card) -> Pair:
    if first[0] != second[0]:
        return "none"
    if first == second:
        return "suited"
    return "coloured" if (first[1] in RED_SUITS) == (second[1] in RED_SUITS) else "mixed"


def _poker(cards: tuple[Card, Card, Card]) -> Poker:
    ranks = sorted(map(rank, cards))
    is_flush = len({card[1] for card in cards}) == 1
    if ranks[0] == ranks[2]:
        return "suited-trips" if is_flush else "trips"
    if ranks in (ACE_HIGH_STRAIGHT, [ranks[0], ranks[0] + 1, ranks[0] + 2]):
        return "straight-flush" if is_flush else "straight"
    return "flush" if is_flush else "none"
