"""The exact figures against a count of every stop, and against play. Run as a module for a long simulation."""

import json
import random
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from firmware_app.config.inspection import inspect_table
from firmware_app.games.slot.chances import machine_odds
from firmware_app.games.slot.settings import SHIPPED
from tests.games.test_slot_machines import small, table
from tests.support import croupier

STANDARD_ERRORS = 4


def every_spin(game, lines, before=None):
    """Each (pay, free spins awarded) with its chance, by playing every stop: as the paid spin, or after `before`."""
    ways = Counter()
    for stops in every_stop(game):
        play = game.new_play("small", lines)
        if before:
            play.stop(before)
        play.stop(stops)
        ways[play.spins[-1].pay, play.spins[-1].awarded] += 1
    return {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}


def every_stop(game):
    return product(*(range(len(strip)) for strip in game.machines["small"].strips))


def moments(spin, mean, square):
    """The mean and mean square of a spin's pay plus its free spins', adding one free spin at a time."""
    total_mean = total_square = 0
    for (pay, awarded), chance in spin.items():
        first, second = pay, pay**2
        for _ in range(awarded):
            first, second = first + mean, second + 2 * first * mean + square
        total_mean, total_square = total_mean + chance * first, total_square + chance * second
    return total_mean, total_square


def fixed_point(linear):
    return linear(0) / (1 - linear(1) + linear(0))


def brute_force(game, lines):
    machine = game.machines["small"]
    paid = every_spin(game, lines)
    triggers = (stops for stops in every_stop(game) if machine.free_spins[machine.scatters(machine.window(stops))])
    mean = square = 0
    if trigger := next(triggers, None):
        free = every_spin(game, lines, trigger)
        mean = fixed_point(lambda guess: moments(free, guess, 0)[0])
        square = fixed_point(lambda guess: moments(free, mean, guess)[1])
    mean, square = moments(paid, mean, square)
    free_spins_chance = sum(chance for (_, awarded), chance in paid.items() if awarded)
    return mean / lines, 1 - paid.get((0, 0), 0), (square - mean**2) / lines**2, free_spins_chance


def random_design(seed):
    """Uneven strips, with and without wilds, scatters and retriggers, and pays from one of a kind up."""
    dice = random.Random(seed)
    reels, rows = 4 + seed % 2, 1 + seed % 3
    wild, scatter = seed % 4 != 3, seed % 5 != 4
    symbols = ["bar", "bell", "plum"] + ["wild"] * wild
    strips = [dice.choices(symbols, k=dice.randint(3, 8 - reels)) for _ in range(reels)]
    for strip, symbol in zip(strips, symbols, strict=False):
        strip[0] = symbol
    for strip in strips[seed % 2 :] * scatter:
        strip.insert(dice.randint(0, len(strip)), "scatter")

    def rising(most):
        blanks = dice.randint(0, reels - 1)
        return [0] * blanks + sorted(dice.choices(range(1, most), k=reels - blanks))

    lines = list(product(range(1, rows + 1), repeat=reels))
    return {
        "rows": rows,
        "strips": strips,
        "lines": [list(line) for line in dice.sample(lines, min(4, len(lines)))],
        "pays": {symbol: rising(50) for symbol in symbols},
        "wild": "wild" if wild else None,
        "scatter": "scatter" if scatter else None,
        "scatter_pays": rising(9) if scatter and seed % 3 else None,
        "free_spins": [0, 0, 1] + [2] * (reels - 3) if scatter else None,
        "multiplier": 1 + seed % 3,
        "retrigger": rows < 3,
    }


def figures(game, lines):
    odds = machine_odds(game.machines["small"], lines)
    return odds.total_return, odds.hit_rate, odds.variance, odds.free_spins_chance


@pytest.mark.parametrize("lines", [1, 2, 3])
def test_the_figures_equal_a_count_of_every_stop_at_every_number_of_lines(lines):
    game = small().game
    assert figures(game, lines) == brute_force(game, lines)


@pytest.mark.parametrize("seed", range(12))
def test_the_figures_equal_a_count_of_every_stop_on_random_machines(seed):
    game = small(**random_design(seed)).game
    lines = len(game.machines["small"].lines)
    assert figures(game, lines) == brute_force(game, lines)


@pytest.mark.parametrize("seed", [seed for seed in range(16) if seed % 4 != 3])
def test_the_figures_equal_a_count_of_every_stop_where_the_wild_does_not_stand_for_all(seed):
    game = small(**random_design(seed), wild_except=["bar", "bell"][: 1 + seed // 8]).game
    lines = len(game.machines["small"].lines)
    assert figures(game, lines) == brute_force(game, lines)


def test_the_figures_equal_those_of_every_whole_game_played_out():
    """With no algebra at all: each sequence of paid and free spins goes through a Play."""
    design = {"rows": 1, "strips": [["bell", "scatter"], ["wild", "scatter"], ["bell", "plum"], ["wild", "plum"]]}
    design |= {"lines": [[1] * 4], "pays": {"bell": [0, 1, 5, 20], "plum": [0] * 4}, "scatter_pays": [1, 2, 2, 2]}
    game = small(**design, free_spins=[0, 2, 2, 2], retrigger=False).game

    def games(so_far):
        play = game.new_play("small", 1)
        for stops in so_far:
            play.stop(stops)
        if play.finished:
            return [(play.pay, len(so_far) - 1, Fraction(1, 16 ** len(so_far)))]
        return [ending for stops in every_stop(game) for ending in games([*so_far, stops])]

    endings, odds = games([]), machine_odds(game.machines["small"], 1)
    assert odds.total_return == sum(pay * chance for pay, _, chance in endings)
    assert odds.variance == sum((pay - odds.total_return) ** 2 * chance for pay, _, chance in endings)
    assert odds.free_spins_a_game == sum(free * chance for _, free, chance in endings)


def simulate(name, games, seed):
    """Each figure as played, as computed, and how many standard errors lie between them."""
    game, dice = table().game, random.Random(seed)
    machine = game.machines[name]
    lines = len(machine.lines)
    outcomes = Counter()
    for _ in range(games):
        play = game.new_play(name, lines)
        while not play.finished:
            play.stop([dice.randrange(len(strip)) for strip in machine.strips])
        outcomes[play.pay / lines, len(play.spins) - 1] += 1
    odds = machine_odds(machine, lines)
    measures = {
        "return": (odds.total_return, lambda pay, free: pay),
        "hit rate": (odds.hit_rate, lambda pay, free: pay + free > 0),
        "variance": (odds.variance, lambda pay, free: (pay - float(odds.total_return)) ** 2),
        "free spins": (odds.free_spins_a_game, lambda pay, free: free),
    }
    for figure, (exact, measure) in measures.items():
        mean, square = (sum(measure(*each) ** power * n for each, n in outcomes.items()) / games for power in (1, 2))
        error = sqrt((square - mean**2) / games)
        yield figure, mean, float(exact), (mean - exact) / error if mean != exact else 0.0


@pytest.mark.parametrize("name", SHIPPED)
def test_seeded_play_agrees_with_the_figures_of_a_shipped_machine(name):
    for figure, _, _, errors in simulate(name, 5_000, seed=1):
        assert abs(errors) < STANDARD_ERRORS, figure


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_machine_returns_the_same_90_to_97_percent_at_every_number_of_lines(name):
    machine = table().game.machines[name]
    (only,) = {machine_odds(machine, lines).total_return for lines in range(1, len(machine.lines) + 1)}
    assert Fraction(90, 100) <= only <= Fraction(97, 100)
    assert max(map(max, machine.pays.values())) <= 1000


@pytest.mark.parametrize(
    ("offering", "failures"),
    [
        ({}, []),
        ({"least_return": 94}, ["machines.evening-star: it returns 93.8247%, under slot.least_return of 94.00%"]),
        ({"most_return": 94}, ["machines.crown-orchard: it returns 94.5876%, over slot.most_return of 94.00%"]),
        ({"most_return": 94, "games": ["evening-star"]}, []),
    ],
)
def test_check_fails_any_offered_machine_whose_return_is_out_of_range(offering, failures):
    found = inspect_table(table(slot=offering), None).failures
    assert [failure.rpartition(". ")[0] for failure in found if failure.startswith("machines.")] == failures


def test_odds_gives_the_first_machines_edge_and_every_machines_figures(tmp_path):
    file = tmp_path / "slot.toml"
    printed = croupier("init", "slot")[1]
    file.write_text(printed.replace('["crown-orchard", "evening-star"]', '["evening-star", "crown-orchard"]'))
    sheet = json.loads(croupier("odds", file, "--json")[1])
    assert list(sheet["machines"]) == ["evening-star", "crown-orchard"]
    star, orchard = sheet["machines"].values()
    assert Fraction(sheet["bets"]["spin"]["exact_house_edge"]) == 1 - Fraction(star["exact_return"])
    assert sum(orchard["return_from"].values()) == pytest.approx(orchard["return"])
    assert orchard["volatility"] ** 2 == pytest.approx(Fraction(orchard["exact_variance"]))
    words = croupier("odds", file)[1]
    assert all(f"{machine[figure]:.4%}" in words for machine in (star, orchard) for figure in ("return", "hit_rate"))


if __name__ == "__main__":
    for shipped in SHIPPED:
        for row in simulate(shipped, int(sys.argv[1]), seed=2):
            print(shipped, "{}: played {:.5f}, exact {:.5f}, {:+.2f} standard errors".format(*row), flush=True)
