"""How a game states the exact chances of its bets."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from firmware_app.games.bets import Offer, Payout

Chances = Mapping[Payout, Fraction]
Progress = Callable[[int, int], None]  # long work tells how many of its steps are done, and of how many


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


class GameChances(NamedTuple):
    bets: Mapping[str, Chances]  # for seat 1, and a jackpot bet's highest stake
    insurance: tuple[InsuranceCell, ...] = ()
    estimates: Mapping[str, Estimate] = {}


def tally(weighted: Iterable[tuple[Payout, int]]) -> Chances:
    """From each payout with a number of ways to it, to each payout's chance."""
    ways: Counter[Payout] = Counter()
    for payout, count in weighted:
        ways[payout] += count
    return {payout: Fraction(count, ways.total()) for payout, count in ways.items() if count}
