"""Machines of 256 stops a reel, whose wild does not stand for every symbol, as on published par sheets."""

import json
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from firmware_app.config.template import commented
from firmware_app.errors import KeyProblemError
from firmware_app.games.slot.chances import machine_odds
from hal_sim.soak.run import Soak
from tests.games.test_slot_machines import small
from tests.support import croupier

ORDER = ["bell", "wild", "bonus", "plum"]


def strip(seed):
    """Four runs of uneven length and a scatter, so that it shows few different columns, each with its own weight."""
    dice = random.Random(seed)
    ends = [0, *sorted(dice.sample(range(10, 250, 7), 3)), 255]
    runs = zip(dice.sample(ORDER, 4), ends, ends[1:], strict=False)
    return [symbol for symbol, start, end in runs for _ in range(start, end)] + ["scatter"]


LARGE = {
    "rows": 2,
    "strips": [strip(seed) for seed in range(5)],
    "lines": [[1, 1, 1, 1, 1], [2, 2, 2, 2, 2], [1, 2, 1, 2, 1]],
    "pays": {"bell": [0, 0, 0, 2, 9], "plum": [0, 0, 0, 0, 4], "bonus": [0, 0, 30, 40, 50], "wild": [0, 0, 0, 3, 70]},
    "wild_except": ["bonus"],
    "scatter_pays": [0, 1, 5, 20, 100],
    "free_spins": None,
}


@cache
def line_pay(line):
    best = 0
    for symbol, pays in LARGE["pays"].items():
        for shown, pay in zip(line, pays, strict=True):
            if shown != symbol and (shown != "wild" or symbol == "bonus"):
                break
            best = max(best, pay)
    return best


@pytest.mark.slow
def test_the_figures_equal_a_weighted_count_of_every_window_that_uses_none_of_the_product():
    reels = [Counter(zip(each, each[1:] + each[:1], strict=True)).items() for each in LARGE["strips"]]
    ways = Counter()
    for shown in product(*reels):
        window, weights = zip(*shown, strict=True)
        pay = 3 * [0, *LARGE["scatter_pays"]][sum("scatter" in column for column in window)]
        for line in LARGE["lines"]:
            pay += line_pay(tuple(column[row - 1] for column, row in zip(window, line, strict=True)))
        ways[Fraction(pay, 3)] += prod(weights)
    assert ways.total() == 256**5
    mean, square = (sum(pay**power * count for pay, count in ways.items()) / 256**5 for power in (1, 2))
    odds = machine_odds(small(**LARGE).game.machines["small"], 3)
    assert (odds.total_return, odds.variance) == (mean, square - mean**2)
    assert odds.hit_rate == 1 - Fraction(ways[0], 256**5)


def fullest(shortest_run, stops=256):
    """At every limit: 4 rows, 20 lines and 12 symbols."""
    dice, symbols = random.Random(1), [f"s{number}" for number in range(11)]
    return {
        "rows": 4,
        "strips": [dice.choices(symbols + ["wild"] * 8, k=stops) for _ in range(5)],
        "lines": [list(line) for line in dice.sample(list(product(range(1, 5), repeat=5)), 20)],
        "pays": {symbol: [int(count >= shortest_run) for count in range(1, 6)] for symbol in symbols},
        **dict.fromkeys(["scatter", "scatter_pays", "free_spins"]),
    }


def test_a_machine_whose_hits_cannot_be_counted_is_refused_and_each_remedy_works():
    with pytest.raises(KeyProblemError, match=r"^machines\.small\.pays: .* cannot be counted\. Let more"):
        small(**fullest(5))
    for mended in (fullest(3), fullest(5, stops=64), fullest(5) | {"lines": fullest(5)["lines"][:3]}):
        assert list(small(**mended).game.machines) == ["small"]


def written(folder, design):
    (folder / "large.toml").write_text(commented(small(**design)))
    return str(folder / "large.toml")


def test_a_script_reaches_the_last_stop_and_the_window_runs_round_the_end(tmp_path):
    script = f"table {written(tmp_path, LARGE)}\nbill 20\nlines 3\nstops 255 255 255 255 255\nspin\n"
    game = json.loads(croupier("play", "-", "--json", stdin=script.encode())[1])
    assert game["result"]["window"] == [["scatter", each[0]] for each in LARGE["strips"]]
    assert game["result"]["wins"][-1] == {"line": 0, "symbol": "scatter", "count": 5, "pay": 300}


def test_the_soaks_own_account_agrees_with_the_cabinet_where_wilds_often_meet_the_bonus(tmp_path):
    often = [["wild", "bonus", "bonus"] * 84 + ["bell", "plum", "bell", "scatter"]] * 5
    assert list(Soak(written(tmp_path, LARGE | {"strips": often}), [], seed=1).play(20))[-1] == 20
