"""How a game states the exact chances of its bets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from firmware_app.games.bets import Offer, Payout

Chances = Mapping[Payout, Fraction]
Progress = Callable[[int, int], None]  # called with the steps done, and the steps in all


class InsuranceCell(NamedTuple):
    """One position in which insurance is offered."""

    position: str
    offer: Offer
    frequency: Fraction  # the share of rounds that reach it
    chances: Chances


class Estimate(NamedTuple):
    """A house edge that is not known exactly."""

    house_edge: float
    error: float  # the true edge is within this of it
    method: str
    payouts: frozenset[Payout]  # each that the bet can have


class MachineOdds(NamedTuple):
    """A slot machine's figures for each unit staked. With retriggers its payouts have no end, so none is listed."""

    title: str
    lines: int
    returns: Mapping[str, Fraction]  # by where they come from; the same for any number of lines
    hit_rate: Fraction  # the chance that the paid spin pays something, or awards free spins
    variance: Fraction
    free_spins_chance: Fraction
    free_spins_a_game: Fraction  # on average, over all games

    @property
    def total_return(self) -> Fraction:
        return sum(self.returns.values(), Fraction(0))

    @property
    def volatility(self) -> float:
        return sqrt(self.variance)


class GameChances(NamedTuple):
    bets: Mapping[str, Chances]  # for the first seat, and a jackpot bet's highest stake
    insurance: tuple[InsuranceCell, ...] = ()
    estimates: Mapping[str, Estimate] = {}
    machines: Mapping[str, MachineOdds] = {}  # a credit bet has the edge of the first
    allowed_return: tuple[Fraction, Fraction] = (Fraction(0), Fraction(1))  # of each machine
    rows_never_reached: Mapping[str, list[int]] = {}  # of each declared bet


class Outcomes:
    """One bet's payout in each of a fixed list of cases. Only the ways to each case differ from shoe to shoe."""

    def __init__(self, payouts: Iterable[Payout]) -> None:
        self._cases: defaultdict[Payout, list[int]] = defaultdict(list)
        for case, payout in enumerate(payouts):
            self._cases[payout].append(case)

    def chances(self, ways: Sequence[int]) -> Chances:
        return tally((payout, sum(ways[case] for case in cases)) for payout, cases in self._cases.items())


def tally(weighted: Iterable[tuple[Payout, int]]) -> Chances:
    """From each payout with a number of ways to it, to each payout's chance."""
    ways: Counter[Payout] = Counter()
    for payout, count in weighted:
        ways[payout] += count
    total = ways.total()
    return {payout: Fraction(count, total) for payout, count in ways.items() if count}
