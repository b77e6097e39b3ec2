"""Rounds a second through `croupier play`, beside the same journal's commits with nothing else to do."""

import platform
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from firmware_app.config.load import load_table
from firmware_app.games.cards import DECK, points
from firmware_app.journal.store import FILE_NAME, read_journal
from firmware_app.table.outcomes import Outcome

ROUNDS = 300
RUNS = 3


def script():
    """Four bets a round, on a freshly shuffled shoe every 50 rounds."""
    chance, game = random.Random(1), load_table("baccarat").game
    lines = ["table baccarat"]
    for number in range(ROUNDS):
        if number % 50 == 0:
            shoe = chance.sample(DECK * 8, 52 * 8)
            lines += ["shuffle", f"cards {' '.join(shoe.pop() for _ in range(1 + (points(shoe[-1]) or 10)))}"]
        deal, cards = game.new_deal(), []
        while place := deal.due:
            cards.append(shoe.pop())
            deal.place_card()
            deal.show(place, cards[-1])
        lines += ["bet 1 banker 100", "bet 2 player 50", "bet 2 banker-pair 10", "bet 3 tie 5"]
        lines += ["close", f"cards {' '.join(cards)}", "next"]
    return "\n".join(lines)


def time_play(text, state):
    command = [sys.executable, "-m", "firmware_app", "play", "-", "--json", "--state", state]
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    assert done.stdout.count('"alarms": []') == ROUNDS
    return seconds


def time_commits(state):
    with read_journal(state) as journal:
        events = [record.body for record in journal.records() if not isinstance(record.entry(), Outcome)]
    with closing(sqlite3.connect(state / "baseline.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE events (body)")
        start = time.perf_counter()
        for body in events:
            database.execute("INSERT INTO events VALUES (?)", (body,))
        return time.perf_counter() - start


def main():
    text, plays, commits = script(), [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            state = Path(folder)
            plays.append(time_play(text, state))
            commits.append(time_commits(state))
            size = (state / FILE_NAME).stat().st_size
    print(f"{ROUNDS} rounds, median of {RUNS} runs, Python {platform.python_version()} on {platform.machine()}")
    print(f"croupier play, start-up included: {ROUNDS / median(plays):6.0f} rounds a second")
    print(f"one bare commit for each event:   {ROUNDS / median(commits):6.0f} rounds a second")
    print(f"journal: {size / ROUNDS:.0f} bytes a round")


if __name__ == "__main__":
    main()
