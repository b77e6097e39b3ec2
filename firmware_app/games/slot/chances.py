"""A machine's exact figures: one spin's sums, and the free spins that spring from it."""

from collections.abc import Callable
from fractions import Fraction

from firmware_app.games.chances import MachineOdds
from firmware_app.games.slot.counting import Count
from firmware_app.games.slot.reels import Machine


def machine_odds(machine: Machine, lines: int) -> MachineOdds:
    count = Count(machine, lines)
    ways, line_pays, awards = machine.scatter_ways(), count.line_pays(), machine.free_spins
    scatter_pays = [pay * lines for pay in machine.scatter_pays]

    def mean(term: Callable[[int], int]) -> Fraction:
        """Of something whose sum over the ways with each number of scatters is known."""
        return Fraction(sum(map(term, ways)), count.ways)

    # One spin pays W line bets and awards N free spins. These are the means of W, W², N, N(N-1) and WN.
    from_lines = mean(lambda n: line_pays[n])
    pay = from_lines + mean(lambda n: ways[n] * scatter_pays[n])
    square = Fraction(count.squared_line_pays(), count.ways)
    square += mean(lambda n: scatter_pays[n] * (2 * line_pays[n] + ways[n] * scatter_pays[n]))
    spins = mean(lambda n: ways[n] * awards[n])
    pairs = mean(lambda n: ways[n] * awards[n] * (awards[n] - 1))
    together = mean(lambda n: awards[n] * (line_pays[n] + ways[n] * scatter_pays[n]))

    # A free spin, with all that it leads to, pays T = mW + T1 + ... + TN, where each of those is distributed as T.
    # Taking the mean of each side, and of its square, gives equations for the means of T and T².
    times, again = machine.multiplier, int(machine.retrigger)
    family = 1 / (1 - again * spins)  # how many spins that is
    free = times * pay * family
    free_square = (times**2 * square + again * (2 * times * together * free + pairs * free**2)) * family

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
        hit_rate=Fraction(count.hits(), count.ways),
        variance=(game_square - game**2) / lines**2,
        free_spins_chance=mean(lambda n: ways[n] * (awards[n] > 0)),
        free_spins_a_game=spins * family,
    )
