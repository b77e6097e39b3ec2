"""What the console and the audit look up, in a year's journal and in a tenth of one."""

import statistics
import time

from firmware_app.journal import history
from firmware_app.records.redaction import finished_only
from firmware_app.reports.hits import jackpot_hits
from firmware_app.reports.shifts import one_shift
from tests.benchmarks.figure import beside
from tests.benchmarks.long_journal import long_journal, write_repeated

RUNS = 15
ROUNDS_SEARCHED = 100


def recall(state, rounds):
    for number in range(rounds // 2, rounds // 2 + 10):
        assert history.recall(state, number)


def last_shift(state, rounds):
    number = history.count_shifts(state)
    assert one_shift(history.of_shift(state, number), number).rounds


def jackpots(state, rounds):
    assert jackpot_hits(history.of_awards(state, last=10))


def search(state, rounds):
    assert list(finished_only(history.history(state, first_round=rounds - ROUNDS_SEARCHED + 1)))


LOOK_UPS = {
    "Ten recalls": recall,
    "The last shift": last_shift,
    "The console's `jackpots`": jackpots,
    f"A search of the last {ROUNDS_SEARCHED} rounds": search,
}


def cpu_milliseconds(look_up, state, rounds):
    begun = time.process_time()
    look_up(state, rounds)
    return (time.process_time() - begun) * 1000


def look_ups(rounds):
    sizes = [(long_journal(count, write_repeated), count) for count in (rounds, rounds // 10)]
    figures = []
    for name, look_up in LOOK_UPS.items():
        runs = [[cpu_milliseconds(look_up, *size) for size in sizes] for _ in range(RUNS)]
        long, short = map(statistics.median, zip(*runs, strict=True))
        figures.append(beside(f"{name}, {rounds:,} rounds", "{:.1f} ms", long, f"{rounds // 10:,} rounds", short, 1.3))
    return figures
