"""How many of the ways in which the reels can stop win anything, without visiting each.

Every win needs one of a set of stops on each reel, so the hits are a union of such `Need`s. A set of stops, or of
needs, is an integer with a bit for each.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import prod

from firmware_app.games.slot.reels import Machine

Need = tuple[int, ...]  # the stops that will do, on each reel

HEAD = 3  # this many reels are read one at a time, and the rest together
MOST_BEGINNINGS = 64**HEAD  # so every machine of up to 64 stops a reel can be counted


class Hits:
    """The ways that pay something or award free spins, for the first `lines` lines of a machine, in a paid spin."""

    def __init__(self, machine: Machine, lines: int) -> None:
        self._machine = machine
        self._sizes = [len(strip) for strip in machine.strips]
        self._any_stop = tuple((1 << size) - 1 for size in self._sizes)
        self._needs = sorted(filter(all, {*self._line_needs(lines), *self._scatter_needs()}))

    def count(self) -> int:
        total = 0
        beginnings = Counter({(1 << len(self._needs)) - 1: 1})  # yet to win, by the needs that they may still meet
        for reel in range(HEAD):
            ending, stops_by_needs = ~self._needs_beyond(reel), self._stops_by_needs(reel, self._needs_beyond(reel))
            wanted, ways_after = [need[reel] for need in self._needs], prod(self._sizes[reel + 1 :])
            before, beginnings = beginnings, Counter()
            for needs, ways in before.items():
                winning = _union(wanted, needs & ending)
                total += ways * winning.bit_count() * ways_after
                for met, stops in stops_by_needs.items():
                    if (left := needs & met) and (going_on := stops & ~winning):
                        beginnings[left] += ways * going_on.bit_count()
        endings = list(map(self._endings, self._needs))
        return total + sum(ways * _union(endings, needs).bit_count() for needs, ways in beginnings.items())

    def can_be_counted(self) -> bool:
        """Whether the first reels leave few enough different sets of needs open. It is quicker than `count`."""
        if prod(self._sizes[:HEAD]) <= MOST_BEGINNINGS:
            return True
        beginnings = {self._needs_beyond(HEAD - 1)}
        for reel in range(HEAD):
            choices = self._stops_by_needs(reel, self._needs_beyond(HEAD - 1))
            before, beginnings = beginnings, set()
            for needs in before:
                beginnings.update(map(needs.__and__, choices))
                if len(beginnings) > MOST_BEGINNINGS:
                    return False
        return True

    def _line_needs(self, lines: int) -> Iterator[Need]:
        """A longer run never pays less, so the shortest that pays is all that a symbol needs."""
        machine = self._machine
        for symbol, pays in machine.pays.items():
            if any(pays):
                reels, symbols = range(pays.count(0)), machine.counting_as(symbol)
                stops = {(reel, row): self._stops(reel, row, symbols) for reel in reels for row in range(machine.rows)}
                for line in machine.lines[:lines]:
                    yield (*(stops[reel, line[reel]] for reel in reels), *self._any_stop[len(reels) :])

    def _scatter_needs(self) -> Iterator[Need]:
        """A reel shows one scatter at most, and more scatters never win less."""
        machine, reels = self._machine, range(len(self._sizes))
        wins = [pay + spins for pay, spins in zip(machine.scatter_pays, machine.free_spins, strict=True)]
        showing = [sum(self._stops(reel, row, [machine.scatter]) for row in range(machine.rows)) for reel in reels]
        for chosen in combinations(reels, wins.count(0)):
            yield tuple(showing[reel] if reel in chosen else self._any_stop[reel] for reel in reels)

    def _stops(self, reel: int, row: int, symbols: Collection[str]) -> int:
        """Those that put one of these symbols in the row."""
        strip = self._machine.strips[reel]
        return sum(1 << (place - row) % len(strip) for place, shown in enumerate(strip) if shown in symbols)

    def _needs_beyond(self, reel: int) -> int:
        """Those that ask something of a later reel."""
        return sum(1 << bit for bit, need in enumerate(self._needs) if need[reel + 1 :] != self._any_stop[reel + 1 :])

    def _stops_by_needs(self, reel: int, among: int) -> dict[int, int]:
        """A reel's stops, grouped by which of these needs they meet."""
        groups: dict[int, int] = defaultdict(int)
        wanted = [(bit, self._needs[bit][reel]) for bit in _members(among)]
        for stop in range(self._sizes[reel]):
            groups[sum((stops >> stop & 1) << bit for bit, stops in wanted)] |= 1 << stop
        return groups

    def _endings(self, need: Need) -> int:
        """A bit for each way of the last reels that meets it."""
        ways, width = 1, 1
        for stops, size in zip(need[HEAD:], self._sizes[HEAD:], strict=True):
            ways, width = sum(ways << stop * width for stop in _members(stops)), width * size
        return ways


def _union(sets: Sequence[int], chosen: int) -> int:
    union = 0
    for member in _members(chosen):
        union |= sets[member]
    return union


def _members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest
