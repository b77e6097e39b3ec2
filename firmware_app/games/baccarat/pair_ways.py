"""In how many ways two cards of one value are a pair, suited or not."""

from collections import Counter
from itertools import product
from math import perm

from firmware_app.games.baccarat.facts import Pair, Pairs
from firmware_app.games.cards import RANKS, SUITS, Card, Shoe, points

EqualValues = tuple[int | None, int | None]  # for each hand, the value of its first two cards if they have the same
Suits = list[int]  # the copies of one rank that are left, in each suit


class PairWays:
    """For one shoe. All ways are ordered."""

    def __init__(self, shoe: Shoe) -> None:
        self._ranks: list[list[Suits]] = [[] for _ in range(10)]  # by value: one rank, or the four that count nothing
        for rank in RANKS:
            self._ranks[points(Card(rank + "S"))].append([shoe[Card(rank + suit)] for suit in SUITS])
        self._one_hand = [_one_hand(ranks) for ranks in self._ranks]

    def given(self, equal: EqualValues) -> dict[Pairs, int]:
        """The ways to each kind of pairs, in proportion, among the deals with these equal values."""
        player, banker = equal
        if player is not None and player == banker:
            return _both_hands(self._ranks[player])
        no_pair: dict[Pair, int] = {"none": 1}
        players, bankers = (no_pair if value is None else self._one_hand[value] for value in equal)
        return {Pairs(first, second): players[first] * bankers[second] for first in players for second in bankers}


def _of_one_rank(suits: Suits) -> dict[Pair, int]:
    suited = sum(copies * (copies - 1) for copies in suits)
    return {"suited": suited, "unsuited": perm(sum(suits), 2) - suited}


def _one_hand(ranks: list[Suits]) -> dict[Pair, int]:
    ways: Counter[Pair] = Counter()
    for suits in ranks:
        ways.update(_of_one_rank(suits))
    ways["none"] = perm(sum(map(sum, ranks)), 2) - ways.total()
    return +ways


def _both_hands(ranks: list[Suits]) -> dict[Pairs, int]:
    """All four cards have one value, so the first hand's cards change the chances of the second."""
    cards = sum(map(sum, ranks))
    ways: Counter[Pairs] = Counter()
    for own_rank, first_suit, second_suit in product(range(len(ranks)), range(4), range(4)):
        left = list(ranks[own_rank])
        first_ways = left[first_suit] * (left[second_suit] - (first_suit == second_suit))
        if not first_ways:
            continue
        left[first_suit] -= 1
        left[second_suit] -= 1
        first: Pair = "suited" if first_suit == second_suit else "unsuited"
        unpaired = perm(cards - 2, 2)
        for rank, suits in enumerate(ranks):
            for second, second_ways in _of_one_rank(left if rank == own_rank else suits).items():
                ways[Pairs(first, second, rank == own_rank)] += first_ways * second_ways
                unpaired -= second_ways
        ways[Pairs(first, "none")] += first_ways * unpaired
        ways[Pairs("none", first)] += first_ways * unpaired  # the hands have the same chances
    ways[Pairs()] = perm(cards, 4) - ways.total()
    return ways
