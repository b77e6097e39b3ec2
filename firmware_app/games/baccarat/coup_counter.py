"""How many of a shoe's deals give each kind of coup.

The drawing rules see only values. So every deal is dealt once, by values, and filed under the multiset of the values
that it used. For any shoe, a count is then a sum over those multisets, each weighted by its ways in that shoe.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import combinations_with_replacement, product
from math import perm
from operator import mul
from typing import NamedTuple, get_args

from firmware_app.games.baccarat import tableau
from firmware_app.games.baccarat.facts import CoupFacts, Ending, Pair, Pairs, facts_from
from firmware_app.games.baccarat.pair_ways import EqualValues, PairWays
from firmware_app.games.cards import Shoe, points

FEWEST_CARDS, MOST_CARDS = 4, 6
VALUES = range(10)
ALL_PAIRS = [
    Pairs(player, banker, are_twins)
    for player, banker, are_twins in product(get_args(Pair), get_args(Pair), (False, True))
    if not (are_twins and "none" in (player, banker))
]

Values = tuple[int, ...]


class _Step(NamedTuple):
    """A multiset, as a smaller one and one more card."""

    smaller: int  # its number among those of its size
    value: int
    copies_before: int


class _Sum(NamedTuple):
    """The deals that end alike."""

    ending: int
    multisets: list[int]
    orders: list[int]  # for each multiset, in how many orders it is dealt so


class CoupCounter:
    """Making one takes a fraction of a second, and each count after that some milliseconds."""

    def __init__(self, decides: Callable[[CoupFacts], Hashable]) -> None:
        """Endings that `decides` cannot tell apart are counted as one, which shortens the sums."""
        by_size = [list(combinations_with_replacement(VALUES, size)) for size in range(MOST_CARDS + 1)]
        place = {values: number for multisets in by_size for number, values in enumerate(multisets)}
        self._steps = [
            [_Step(place[values[:-1]], values[-1], values[:-1].count(values[-1])) for values in multisets]
            for multisets in by_size[1:]
        ]
        endings, number_of = _merged_endings(decides)
        self._endings = len(endings)
        self.coups = [facts_from(ending, pairs) for pairs in ALL_PAIRS for ending in endings]
        self._sums = _sums(number_of, [values for multisets in by_size[FEWEST_CARDS:] for values in multisets])

    def count(self, shoe: Shoe) -> list[int]:
        """For each of `coups`, the ordered ways to take six cards from the shoe that lead to it."""
        weight_of, pair_ways = self._weights(shoe).__getitem__, PairWays(shoe)
        counts = {pairs: [0] * self._endings for pairs in ALL_PAIRS}
        for equal, sums in self._sums.items():
            shares = [(counts[pairs], ways) for pairs, ways in pair_ways.given(equal).items() if ways]
            whole = sum(ways for _, ways in shares)
            if not whole:
                continue
            for ending, multisets, orders in sums:
                # It divides exactly: each weight has the ways to take the equal cards as a factor.
                for_each_way = sum(map(mul, orders, map(weight_of, multisets))) // whole
                for by_ending, ways in shares:
                    by_ending[ending] += for_each_way * ways
        return [count for by_ending in counts.values() for count in by_ending]

    def _weights(self, shoe: Shoe) -> list[int]:
        """For each multiset, the ways to take its values in one given order, and then any cards up to six."""
        left = by_value(shoe)
        ways, weights = [1], []
        for size, steps in enumerate(self._steps, 1):
            ways = [ways[smaller] * (left[value] - before) for smaller, value, before in steps]
            if size >= FEWEST_CARDS:
                any_others = perm(sum(left) - size, MOST_CARDS - size)
                weights += [each * any_others for each in ways]
        return weights


def by_value(shoe: Shoe) -> list[int]:
    left = [0] * len(VALUES)
    for card, copies in shoe.items():
        left[points(card)] += copies
    return left


def _merged_endings(decides: Callable[[CoupFacts], Hashable]) -> tuple[list[Ending], dict[Ending, int]]:
    """One ending to stand for each group that is decided alike, and the number of each ending's group."""
    groups: defaultdict[Hashable, list[Ending]] = defaultdict(list)
    for ending in map(Ending._make, product(VALUES, VALUES, (2, 3), (2, 3))):
        groups[tuple(decides(facts_from(ending, pairs)) for pairs in ALL_PAIRS)].append(ending)
    number_of = {ending: number for number, group in enumerate(groups.values()) for ending in group}
    return [group[0] for group in groups.values()], number_of


def _sums(number_of: Mapping[Ending, int], multisets: list[Values]) -> dict[EqualValues, list[_Sum]]:
    place = {values: number for number, values in enumerate(multisets)}
    draws = {totals: list(draws_after(*totals)) for totals in product(VALUES, VALUES)}
    orders: defaultdict[tuple[EqualValues, int], Counter[int]] = defaultdict(Counter)
    for player, banker in product(combinations_with_replacement(VALUES, 2), repeat=2):
        equal = _equal_value(player), _equal_value(banker)
        first_four = len(set(player)) * len(set(banker))
        for drawn, ending in draws[sum(player) % 10, sum(banker) % 10]:
            orders[equal, number_of[ending]][place[tuple(sorted(player + banker + drawn))]] += first_four
    sums: defaultdict[EqualValues, list[_Sum]] = defaultdict(list)
    for (equal, number), found in orders.items():
        sums[equal].append(_Sum(number, list(found), list(found.values())))
    return sums


def _equal_value(hand: Values) -> int | None:
    return hand[0] if hand[0] == hand[1] else None


def draws_after(player: int, banker: int) -> Iterator[tuple[Values, Ending]]:
    """From the two-card totals, each run of third cards' values that the rules call for, and how it ends."""
    if tableau.is_natural(max(player, banker)):
        yield (), Ending(player, banker, 2, 2)
        return
    any_card: list[Values] = [(value,) for value in VALUES]
    no_card: list[Values] = [()]
    for players in any_card if tableau.player_draws(player) else no_card:
        banker_draws = tableau.banker_draws(banker, players[0] if players else None)
        for bankers in any_card if banker_draws else no_card:
            totals = (player + sum(players)) % 10, (banker + sum(bankers)) % 10
            yield players + bankers, Ending(*totals, 2 + len(players), 2 + len(bankers))
