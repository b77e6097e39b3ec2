"""A machine's reels, and what a window of them pays."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from firmware_app.games.slot.settings import Design

SCATTERED = 0  # the line of a win that lies on none

Window = list[list[str]]  # the symbols on show: a list for each reel, from the top down


class Win(Struct, frozen=True):
    line: int  # from 1
    symbol: str
    count: int
    pay: int  # in line bets


class Machine:
    """One slot machine's strips, lines and pays, from a design that `require_sound` has passed."""

    def __init__(self, design: Design) -> None:
        nothing = (0,) * len(design.strips)
        self.title = design.title
        self.strips = design.strips
        self.rows = design.rows
        self.lines = tuple(tuple(row - 1 for row in line) for line in design.lines)
        self.wild = design.wild or ""
        self.wild_except = design.wild_except
        self.scatter = design.scatter or ""
        self.multiplier = design.multiplier
        self.retrigger = design.retrigger
        # Each of these is indexed by a count, from 0.
        self.pays = {symbol: (0, *pays) for symbol, pays in design.pays.items()}
        self.scatter_pays = (0, *(design.scatter_pays or nothing))
        self.free_spins = (0, *(design.free_spins or nothing))
        self._wilds_as = [self._best_symbol(count) for count in range(len(self.strips) + 1)]

    def column(self, reel: int, stop: int) -> list[str]:
        """A stop is the place on the strip, from 0, of the symbol in the top row."""
        strip = self.strips[reel]
        return [strip[(stop + row) % len(strip)] for row in range(self.rows)]

    def window(self, stops: Sequence[int]) -> Window:
        in_range = (0 <= stop < len(strip) for stop, strip in zip(stops, self.strips, strict=True))
        if len(stops) != len(self.strips) or not all(in_range):
            raise ValueError(f"{list(stops)} are not stops of {self.title}")
        return [self.column(reel, stop) for reel, stop in enumerate(stops)]

    def counting_as(self, symbol: str) -> tuple[str, ...]:
        """What carries on a line's run of this symbol."""
        return (symbol,) if symbol in self.wild_except else (symbol, self.wild)

    def run(self, symbols: Sequence[str]) -> tuple[str, int]:
        """The symbol that a line begins with, wilds standing for it if they may, and how far it runs."""
        first = next((symbol for symbol in symbols if symbol != self.wild), self.wild)
        if first == self.scatter or (first in self.wild_except and symbols[0] == self.wild):
            first = self.wild
        counting = self.counting_as(first)
        return first, next((reel for reel, symbol in enumerate(symbols) if symbol not in counting), len(symbols))

    def best_reading(self, symbols: Sequence[str]) -> tuple[str, int, int]:
        """A line's symbol, count and pay: its run, or the wilds that lead it if they pay more by themselves."""
        symbol, count = self.run(symbols)
        wilds = next((reel for reel, each in enumerate(symbols) if each != self.wild), len(symbols))
        alone = self._wilds_as[wilds]
        if self._pay(alone, wilds) > self._pay(symbol, count) or symbol == self.wild:
            symbol, count = alone, wilds
        return symbol, count, self._pay(symbol, count)

    def scatters(self, window: Window) -> int:
        return sum(column.count(self.scatter) for column in window)

    def scatter_ways(self) -> Counter[int]:
        """In how many ways the reels can stop with each number of scatters on show."""
        ways = Counter({0: 1})
        for reel, strip in enumerate(self.strips):
            shown = Counter(self.scatters([self.column(reel, stop)]) for stop in range(len(strip)))
            before, ways = ways, Counter()
            for so_far, count in before.items():
                ways.update({so_far + more: count * stops for more, stops in shown.items()})
        return ways

    def wins(self, window: Window, lines: int, multiplier: int = 1) -> tuple[Win, ...]:
        """What the first `lines` lines win, and then the scatters."""
        readings = [
            (number, *self.best_reading([column[row] for column, row in zip(window, line, strict=True)]))
            for number, line in enumerate(self.lines[:lines], 1)
        ]
        scatters = self.scatters(window)
        readings.append((SCATTERED, self.scatter, scatters, self.scatter_pays[scatters] * lines))
        return tuple(Win(line, symbol, count, pay * multiplier) for line, symbol, count, pay in readings if pay)

    def pay_table(self) -> dict[str, Any]:
        """Plain JSON, with the best symbol first. `pays` are in line bets, and `scatter_pays` in total bets."""
        best_first = sorted(self.pays, key=lambda symbol: (self.pays[symbol][::-1], symbol), reverse=True)
        return {
            "pays": {symbol: _by_count(self.pays[symbol]) for symbol in best_first},
            "wild": self.wild,
            "wild_except": list(self.wild_except),
            "scatter": self.scatter,
            "scatter_pays": _by_count(self.scatter_pays),
            "free_spins": _by_count(self.free_spins),
            "multiplier": self.multiplier,
            "retrigger": self.retrigger,
        }

    def _best_symbol(self, count: int) -> str:
        """What so many wilds alone stand for. A tie goes to the wild itself, and then by the alphabet."""
        symbols = sorted(self.pays.keys() - set(self.wild_except))
        return max([self.wild, *symbols], key=lambda symbol: self._pay(symbol, count))

    def _pay(self, symbol: str, count: int) -> int:
        return self.pays[symbol][count] if symbol in self.pays else 0


def _by_count(awards: Sequence[int]) -> dict[str, int]:
    return {str(count): award for count, award in enumerate(awards) if award}
