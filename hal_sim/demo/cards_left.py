"""The cards that are still in a simulated shoe."""

import random
from collections import Counter
from collections.abc import Iterable

from firmware_app.games.cards import DECK, Card


class CardsLeft:
    """The table misses a card from an unplugged shoe, and no step draws one that is keyed, so both are counted."""

    def __init__(self, decks: int, chance: random.Random) -> None:
        self._full = Counter(list(DECK) * decks)
        self._chance = chance
        self._drawn: Counter[Card] = Counter()
        self._reported: Counter[Card] = Counter()

    def shuffle(self) -> None:
        self._drawn.clear()
        self._reported.clear()

    def note_drawn(self, cards: Iterable[Card]) -> None:
        self._drawn.update(cards)

    def note_reported(self, cards: Iterable[Card]) -> None:
        self._reported.update(cards)

    def pick(self) -> Card | None:
        left = list((self._full - (self._drawn | self._reported)).elements())
        return self._chance.choice(left) if left else None
