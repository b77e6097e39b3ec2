"""The cards in the shoe, and which of those that have left it are secret."""

from random import Random

from hal_sim.soak.account.felt import DECK

LONGEST_ROUND = 60  # cards, with room to spare


class Pack:
    def __init__(self, decks: int, chance: Random) -> None:
        self._decks = decks
        self._chance = chance
        self._cards: list[str] = []
        self._cut_at = 0
        self.secrets: set[str] = set()
        self.told: set[str] = set()  # in this round. A secret card of the same name cannot be told from it
        self.shuffle()

    def shuffle(self) -> None:
        self._cards = DECK * self._decks
        self._chance.shuffle(self._cards)
        size = len(self._cards)
        self._cut_at = self._chance.randint(size // 2, size * 7 // 8)
        self.secrets.clear()

    @property
    def is_past_the_cut(self) -> bool:
        return len(self._cards) < self._cut_at

    @property
    def is_low(self) -> bool:
        return len(self._cards) < LONGEST_ROUND

    @property
    def unseen(self) -> list[str]:
        return sorted(self.secrets - self.told)

    def take(self, *, secret: bool, wish: str = "") -> str:
        card = wish if wish in self._cards else self._cards[-1]
        self._cards.pop(self._cards.index(card) if card == wish else -1)
        (self.secrets if secret else self.told).add(card)
        return card
