"""What it costs to price every bet of a table for the cards that are left."""

import random
import statistics
import time
from collections import Counter

from firmware_app.config.load import load_table
from firmware_app.games.cards import DECK
from firmware_app.games.odds import house_edge, odds_sheet
from tests.benchmarks.figure import Figure
from tests.games.recipes import table_of_recipes

MOST_MILLISECONDS = 20


def cpu_milliseconds(work, *arguments):
    begun = time.process_time()
    work(*arguments)
    return (time.process_time() - begun) * 1000


def price(table, shoe):
    return [house_edge(chances) for chances in table.game.bet_chances(table.limits, shoe).values()]


def edges(positions):
    chance = random.Random(1)
    shoes = [Counter(chance.sample(DECK * 8, chance.randint(14, 416))) for _ in range(positions)]
    tables = {name: load_table(name) for name in ("smart-baccarat", "dragon-tiger")}
    figures = []
    for name, table in (tables | {"baccarat with every recipe": table_of_recipes("baccarat")}).items():
        whole = cpu_milliseconds(odds_sheet, table.game, table.bets, 8)
        costs = [cpu_milliseconds(price, table, shoe) for shoe in shoes]
        mean = statistics.mean(costs)
        figures.append(
            Figure(
                f"The {len(table.limits)} live edges of one position, {name}",
                f"{mean:.1f} ms (slowest {max(costs):.1f})",
                f"its odds sheet, from nothing: {whole:.0f} ms",
                f"at most {MOST_MILLISECONDS} ms",
                mean <= MOST_MILLISECONDS,
            )
        )
    return figures
