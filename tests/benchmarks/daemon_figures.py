"""What is measured of the running daemon."""

import asyncio
import os
from statistics import median, quantiles

from firmware_app.journal.store import FILE_NAME
from tests.benchmarks.baselines import baseline, mpf
from tests.benchmarks.coups import coups
from tests.benchmarks.figure import Figure, beside
from tests.benchmarks.live_table import live_table, message
from tests.benchmarks.long_journal import long_journal
from tests.benchmarks.process import QUIET_SECONDS

MB, MS = "{:.1f} MB", "{:.2f} ms"
FLAT = 1.02
WARM_UP_ROUNDS = 10


async def latency(mpf_command, rounds):
    """Each round is followed by a trial of each baseline, so all three meet the same noise."""
    trials = []
    async with live_table(keyed=True) as table, baseline() as bare, mpf(mpf_command) as machine:
        await table.await_chips()
        for coup in coups(WARM_UP_ROUNDS + rounds):
            trial = [await table.play(coup, timed=True)]
            for other in (bare, machine):
                await asyncio.sleep(QUIET_SECONDS)
                trial.append(await other.response_time(message(coup.cards[-1])))
            trials.append(trial)
    ours, least, theirs = (quantiles(times, n=100) for times in zip(*trials[WARM_UP_ROUNDS:], strict=True))
    figures = []
    for percent, most in ((50, 2), (99, 3)):
        at = percent - 1
        figure = beside(f"Deciding card to LED frame, p{percent}", MS, ours[at], "baseline", least[at], most)
        figures.append(figure._replace(baseline=f"{figure.baseline}; MPF, with no commit: {MS.format(theirs[at])}"))
    return figures


async def memory(mpf_command, rounds):
    async with live_table(keyed=True) as table, mpf(mpf_command) as machine:
        await table.await_chips()
        await machine.response_time(message("AS"))
        for number, coup in enumerate(coups(rounds), 1):
            await table.play(coup, timed=False)
            if number == rounds // 10:
                early = table.daemon.resident_mb()
        late, theirs = table.daemon.resident_mb(), machine.resident_mb()
    return [
        beside(f"Resident memory at round {rounds // 10:,}", MB, early, "MPF", theirs, 0.85),
        beside(f"Resident memory at round {rounds:,}", MB, late, f"round {rounds // 10:,}", early, FLAT),
    ]


async def start(mpf_command, rounds, runs):
    empty, full, trials = long_journal(0), long_journal(rounds), []
    for _ in range(1 + runs):
        trial = [await _start_seconds(empty), await _start_seconds(full)]
        async with mpf(mpf_command) as machine:
            trials.append([*trial, machine.start_seconds])
    ours, loaded, theirs = map(median, zip(*trials[1:], strict=True))
    return [
        beside("Start to ready", "{:.3f} s", ours, "MPF", theirs, 1),
        beside(f"Start with {rounds:,} rounds in the journal", "{:.3f} s", loaded, "empty", ours, 1.2),
    ]


async def _start_seconds(state):
    with (state / FILE_NAME).open("rb") as journal:  # as after a boot, none of it is in the kernel's cache
        os.posix_fadvise(journal.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    async with live_table(state) as table:
        return table.daemon.start_seconds


async def idle(mpf_command, seconds):
    async with live_table() as table, mpf(mpf_command) as machine:
        await table.await_chips()
        daemon = table.daemon

        def readings():
            return daemon.cpu_seconds(), machine.cpu_seconds(), daemon.bytes_written(), table.inventories

        before = readings()
        await asyncio.sleep(seconds)
        ours, theirs, written, polls = (now - then for now, then in zip(readings(), before, strict=True))
    assert before[2], "this kernel does not count a process's writes"
    assert polls > 20 * seconds, "the readers were not being polled"
    mpf_figure = f"MPF, which scans nothing: {theirs / seconds:.2%}"
    return [
        Figure("Idle CPU, of one core", f"{ours / seconds:.2%}", mpf_figure, "at most 1%", ours <= seconds / 100),
        Figure("Idle disk writes", f"{written:,} bytes", "", "none", not written),
    ]
