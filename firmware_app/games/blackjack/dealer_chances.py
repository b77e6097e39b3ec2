"""How the dealer's hand ends, given the cards that a seat has taken from a fresh shoe."""

from collections import Counter, defaultdict

from firmware_app.games.blackjack import rules
from firmware_app.games.blackjack.rules import Play
from firmware_app.games.cards import DECK

Values = tuple[int, ...]  # of some cards, lowest first

IN_A_DECK = Counter(map(rules.value, DECK))
EXACT_CARDS = 3  # each one more takes about three times as long


def with_card(values: Values, value: int) -> Values:
    return tuple(sorted((*values, value)))


class DealerChances:
    """For one dealer's card. Throughout, `out` is what has left the shoe besides that card."""

    def __init__(self, shows: int, decks: int, play: Play) -> None:
        self.shows = shows
        self._shoe = {value: count * decks - (value == shows) for value, count in IN_A_DECK.items()}
        self._size = sum(self._shoe.values())
        orders = _orders_of_drawing(shows, play)
        alike: defaultdict[tuple[int, bool], list[Values]] = defaultdict(list)
        for drawn in orders:
            hand = (shows, *drawn)
            alike[min(22, rules.best_total(hand)), rules.is_blackjack(hand)].append(drawn)
        # One hand stands for all that pay alike: each total, a bust, a blackjack.
        self.endings = [(shows, *draws[0]) for draws in alike.values()]
        self._lengths = [list(map(len, draws)) for draws in alike.values()]
        self._uses = {
            value: [[drawn.count(value) for drawn in draws] for draws in alike.values()] for value in IN_A_DECK
        }
        self._by_draw: dict[Values, list[list[float]]] = {
            (): [[orders[drawn] * self.chance_of(drawn) for drawn in draws] for draws in alike.values()]
        }
        self._by_ending: dict[Values, list[float]] = {}

    def next_card(self, out: Values) -> list[tuple[int, float]]:
        """Each value that is left, with its chance."""
        size = self._size - len(out)
        return [(value, left / size) for value, count in self._shoe.items() if (left := count - out.count(value))]

    def chance_of(self, drawn: Values) -> float:
        """That these are the first cards out, in one given order."""
        chance = 1.0
        for place, value in enumerate(drawn):
            chance *= max(0, self._shoe[value] - drawn[:place].count(value)) / (self._size - place)
        return chance

    def of_endings(self, out: Values) -> list[float]:
        """The chance of each of `endings`."""
        if out not in self._by_ending:
            if len(out) <= EXACT_CARDS:
                self._by_ending[out] = [sum(draws) for draws in self._of_draws(out)]
            else:
                # Taking out a card shifts the chances by almost the same with one card fewer gone.
                fewer = map(self.of_endings, (out[1:], out[:-1], out[1:-1]))
                self._by_ending[out] = [a + b - both for a, b, both in zip(*fewer, strict=True)]
        return self._by_ending[out]

    def _of_draws(self, out: Values) -> list[list[float]]:
        """The exact chance of each set of cards drawn. A card out scales it, so nothing is dealt again."""
        if out not in self._by_draw:
            before, value = out[:-1], out[-1]
            left, size = self._shoe[value] - before.count(value), self._size - len(before)
            scale = size / left
            self._by_draw[out] = [
                [chance * scale * (left - uses) / (size - length) for chance, uses, length in zip(*ending, strict=True)]
                for ending in zip(self._of_draws(before), self._uses[value], self._lengths, strict=True)
            ]
        return self._by_draw[out]


def _orders_of_drawing(shows: int, play: Play) -> dict[Values, int]:
    """Each set of cards that finishes the dealer's hand, and in how many orders it can be drawn."""
    finished: dict[Values, int] = {}
    drawing: dict[Values, int] = {(): 1}
    while drawing:
        longer: Counter[Values] = Counter()
        for drawn, orders in drawing.items():
            if rules.dealer_draws((shows, *drawn), play):
                for value in IN_A_DECK:
                    longer[with_card(drawn, value)] += orders
            else:
                finished[drawn] = orders
        drawing = longer
    return finished
