"""Whether a wheel's numbers look even: Pearson's chi-square over the 37 pockets."""

from collections import Counter
from math import exp, lgamma, log
from typing import NamedTuple

from firmware_app.games.roulette.layout import NUMBERS

FEWEST_SPINS = 5 * len(NUMBERS)  # the test needs five expected in each pocket


class Bias(NamedTuple):
    chi_square: float
    p_value: float  # the chance that a fair wheel looks at least this uneven


def measure_bias(spins: Counter[int]) -> Bias | None:
    """None if there are too few spins to tell."""
    if spins.total() < FEWEST_SPINS:
        return None
    expected = spins.total() / len(NUMBERS)
    half = sum((spins[number] - expected) ** 2 / expected for number in NUMBERS) / 2
    # With 36 degrees of freedom, an even number, the tail is a Poisson sum of 18 terms.
    terms = range((len(NUMBERS) - 1) // 2)
    tail = sum(exp(k * log(half) - half - lgamma(k + 1)) for k in terms) if half else 1.0
    return Bias(2 * half, min(1.0, tail))
