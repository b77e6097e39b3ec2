"""A machine's exact figures, from sums over every way in which the reels can stop, without visiting each.

A line is read a reel at a time, and beginnings that pay alike whatever follows share one `Reading`.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from firmware_app.games.chances import MachineOdds
from firmware_app.games.slot.hits import Hits
from firmware_app.games.slot.reels import Machine

Rows = tuple[int, ...]  # a line's row on each of the reels that are still to be read


@dataclass(frozen=True, eq=False)
class Reading:
    """A line read so far: what it becomes with each symbol next, or else its pay, which nothing can now change."""

    following: dict[str, "Reading"]
    pay: int = 0

    def then(self, symbol: str) -> "Reading":
        return self.following.get(symbol, self)


class LineSums:
    """Sums over the stops for the first `lines` lines of a machine, in a paid spin."""

    def __init__(self, machine: Machine, lines: int) -> None:
        self._machine = machine
        self._lines = machine.lines[:lines]
        self._reels = [
            [machine.column(reel, stop) for stop in range(len(strip))] for reel, strip in enumerate(machine.strips)
        ]
        self._ways_from = [prod(map(len, self._reels[reel:])) for reel in range(len(self._reels) + 1)]
        self.ways = self._ways_from[0]
        self._alike: dict[object, Reading] = {}
        self._start = self._read(())

    def line_pays(self) -> Counter[int]:
        """For each number of scatters, the sum of what the lines pay over the ways that show that many."""
        total: Counter[int] = Counter()
        for line in self._lines:
            ways = Counter({(self._start, 0): 1})
            for columns, row in zip(self._reels, line, strict=True):
                shown = Counter((column[row], self._machine.scatters([column])) for column in columns)
                before, ways = ways, Counter()
                for ((reading, scatters), count), ((symbol, more), stops) in product(before.items(), shown.items()):
                    ways[reading.then(symbol), scatters + more] += count * stops
            for (reading, scatters), count in ways.items():
                total[scatters] += reading.pay * count
        return total

    def squared_line_pays(self) -> int:
        """The sum over all ways of the square of what the lines pay: of one line's pay times another's, that is."""

        @cache
        def side_by_side(reel: int, gap: int) -> Counter[tuple[str, str]]:
            strip = self._machine.strips[reel]
            return Counter((symbol, strip[(stop + gap) % len(strip)]) for stop, symbol in enumerate(strip))

        @cache
        def alone(reading: Reading, reel: int) -> int:
            if not reading.following:
                return reading.pay * self._ways_from[reel]
            return sum(alone(reading.then(symbol), reel + 1) for symbol in self._machine.strips[reel])

        @cache
        def both(one: Reading, other: Reading, gaps: Rows) -> int:
            reel, rest, total = len(self._reels) - len(gaps), gaps[1:], 0
            for (symbol, beside), stops in side_by_side(reel, gaps[0]).items():
                a, b = one.following[symbol], other.following[beside]
                if a.following and b.following:
                    total += stops * both(a, b, rest)
                elif a.pay or b.pay:  # one is settled, so where the other lies no longer matters
                    total += stops * (b.pay * alone(a, reel + 1) if a.following else a.pay * alone(b, reel + 1))
            return total

        # Every stop is as likely as the next, so only the gaps between two lines matter, and not which is first.
        gaps = [tuple(b - a for a, b in zip(*pair, strict=True)) for pair in product(self._lines, repeat=2)]
        return sum(both(self._start, self._start, max(gap, tuple(-each for each in gap))) for gap in gaps)

    def _read(self, symbols: tuple[str, ...]) -> Reading:
        machine = self._machine
        if len(symbols) == len(machine.strips) or machine.run(symbols)[1] < len(symbols):
            pay = machine.best_reading(symbols)[2]
            return self._alike.setdefault(pay, Reading({}, pay))
        following = {symbol: self._read((*symbols, symbol)) for symbol in sorted(set(machine.strips[len(symbols)]))}
        return self._alike.setdefault((len(symbols), *following.values()), Reading(following))


def machine_odds(machine: Machine, lines: int) -> MachineOdds:
    sums = LineSums(machine, lines)
    ways, line_pays, awards = machine.scatter_ways(), sums.line_pays(), machine.free_spins
    scatter_pays = [pay * lines for pay in machine.scatter_pays]

    def mean(term: Callable[[int], int]) -> Fraction:
        """Of something whose sum over the ways with each number of scatters is known."""
        return Fraction(sum(map(term, ways)), sums.ways)

    # One spin pays W line bets and awards N free spins. These are the means of W, W², N, N(N-1) and WN.
    from_lines = mean(lambda n: line_pays[n])
    pay = from_lines + mean(lambda n: ways[n] * scatter_pays[n])
    square = Fraction(sums.squared_line_pays(), sums.ways)
    square += mean(lambda n: scatter_pays[n] * (2 * line_pays[n] + ways[n] * scatter_pays[n]))
    spins = mean(lambda n: ways[n] * awards[n])
    pairs = mean(lambda n: ways[n] * awards[n] * (awards[n] - 1))
    together = mean(lambda n: awards[n] * (line_pays[n] + ways[n] * scatter_pays[n]))

    # A free spin, with all that it leads to, pays T = mW + T1 + ... + TN, where each of those is distributed as T.
    # Taking the mean of each side, and of its square, gives equations for the means of T and T².
    times = machine.multiplier
    spins_in_all = 1 / (1 - spins) if machine.retrigger else Fraction(1)  # that spin, and those that it leads to
    free = times * pay * spins_in_all
    free_square = times**2 * square
    if machine.retrigger:
        free_square = (free_square + 2 * times * together * free + pairs * free**2) * spins_in_all

    # And a game pays W + T1 + ... + TN.
    game = pay + spins * free
    game_square = square + 2 * together * free + spins * free_square + pairs * free**2
    return MachineOdds(
        title=machine.title,
        lines=lines,
        returns={
            "lines": from_lines / lines,
            "scatters": (pay - from_lines) / lines,
            "free_spins": spins * free / lines,
        },
        hit_rate=Fraction(Hits(machine, lines).count(), sums.ways),
        variance=(game_square - game**2) / lines**2,
        free_spins_chance=mean(lambda n: ways[n] if awards[n] else 0),
        free_spins_a_game=spins * spins_in_all,
    )
