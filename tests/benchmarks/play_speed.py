"""Rounds a second through `croupier play`, beside the same journal's commits with nothing else to do."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from firmware_app.journal.store import FILE_NAME, read_journal
from firmware_app.records.outcomes import Outcome
from tests.benchmarks.coups import BETS, coups
from tests.benchmarks.figure import Figure, beside
from tests.benchmarks.process import ENVIRONMENT, WORK

RUNS = 3


def script(rounds):
    lines = ["table baccarat"]
    for coup in coups(rounds):
        if coup.burn:
            lines += ["shuffle", f"cards {' '.join(coup.burn)}"]
        lines += [f"bet {spot.seat} {spot.bet} {cents // 100}" for spot, cents in BETS.items()]
        lines += ["close", f"cards {' '.join(coup.cards)}", "next"]
    return "\n".join(lines)


def time_play(text, state, rounds):
    command = [sys.executable, "-m", "firmware_app", "play", "-", "--json", "--state", state]
    start = time.perf_counter()
    done = subprocess.run(command, input=text, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    assert done.stdout.count('"alarms": []') == rounds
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


def play(rounds):
    text, plays, commits = script(rounds), [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory(dir=WORK) as folder:
            state = Path(folder)
            plays.append(time_play(text, state, rounds))
            commits.append(time_commits(state))
            size = (state / FILE_NAME).stat().st_size / rounds
    speeds = rounds / median(plays), "one bare commit an event", rounds / median(commits)
    return [
        Figure("Journal, a round", f"{size:,.0f} bytes", "", "at most 4,000", size <= 4000),
        beside("`croupier play`, start included", "{:.0f} rounds a second", *speeds),
    ]
