"""Playing cards, written as rank and suit: `9S`, `TH`, `AC`."""

from collections import Counter
from collections.abc import Iterable
from typing import NewType

Card = NewType("Card", str)
Shoe = Counter[Card]  # the copies of each card that are in it

RANKS = "A23456789TJQK"  # lowest first
SUITS = "DCHS"  # lowest first
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
_POINTS = {rank: number if number < 10 else 0 for number, rank in enumerate(RANKS, 1)}


def fresh_shoe(decks: int) -> Shoe:
    return Counter(dict.fromkeys(DECK, decks))


def parse_card(text: str) -> Card:
    """Read a card as people write it, in any letter case and with `10` for `T`."""
    card = Card(text.strip().upper().replace("10", "T"))
    if card not in DECK:
        raise ValueError(f"'{text}' is not a card. Write a rank (A, 2-9, T, J, Q, K) and a suit (S, H, C, D).")
    return card


def rank(card: Card) -> int:
    """1 for an ace, up to 13 for a king."""
    return RANKS.index(card[0]) + 1


def strength(card: Card) -> tuple[int, int]:
    """By rank, and then by suit: spades, hearts, clubs, diamonds."""
    return rank(card), SUITS.index(card[1])


def points(card: Card) -> int:
    """A card's worth in baccarat: tens and faces count nothing."""
    return _POINTS[card[0]]


def point_total(cards: Iterable[Card]) -> int:
    return sum(map(points, cards)) % 10
