"""What is measured of the running daemon."""

import asyncio
import os
from statistics import median, quantiles
from typing import NamedTuple

from firmware_app.controller.idle_watch import IDLE_AFTER_SECONDS
from firmware_app.journal.store import FILE_NAME
from tests.benchmarks.baselines import baseline, mpf
from tests.benchmarks.coups import coups
from tests.benchmarks.figure import Figure, beside
from tests.benchmarks.live_table import live_table, message
from tests.benchmarks.long_journal import long_journal
from tests.benchmarks.process import QUIET_SECONDS

MB, MS, SECONDS = "{:.1f} MB", "{:.2f} ms", "{:.3f} s"
FLAT = 1.02
WARM_UP_ROUNDS = 10
PRESETS = ("baccarat", "smart-baccarat")
MOST_START, MOST_IDLE = 0.9, 0.005


def of(preset, name):
    """A row with no preset in its name is baccarat's."""
    return name if preset == "baccarat" else f"{name}, `{preset}`"


async def latency(mpf_command, rounds):
    return [figure for preset in PRESETS for figure in await _latency(preset, mpf_command, rounds)]


async def _latency(preset, mpf_command, rounds):
    """Each round is followed by a trial of each baseline, so all three meet the same noise."""
    trials = []
    async with (
        live_table(preset, keyed=True) as table,
        baseline(table.table_file.led_count) as bare,
        mpf(mpf_command) as machine,
    ):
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
        at, name = percent - 1, of(preset, f"Deciding card to LED frame, p{percent}")
        figure = beside(name, MS, ours[at], "baseline", least[at], most)
        figures.append(figure._replace(baseline=f"{figure.baseline}; MPF, with no commit: {MS.format(theirs[at])}"))
    return figures


async def memory(mpf_command, rounds):
    first = rounds // 10
    async with mpf(mpf_command) as machine:
        await machine.response_time(message("AS"))
        early, late, logged_in = await _resident("baccarat", [first, rounds])
        smart, _ = await _resident("smart-baccarat", [first])
        theirs = machine.resident_mb()
    name = f"Resident memory at round {first:,}"
    return [
        beside(name, MB, early, "MPF", theirs, 0.85),
        beside(f"Resident memory at round {rounds:,}", MB, late, f"round {first:,}", early, FLAT),
        beside(of("smart-baccarat", name), MB, smart, "MPF", theirs, 0.85),
        beside("Resident memory once the console has been used", MB, logged_in, "MPF", theirs),
    ]


async def _resident(preset, at_rounds):
    """After each of those rounds, and then after a login and a command."""
    found = []
    async with live_table(preset, keyed=True) as table:
        await table.await_chips()
        for number, coup in enumerate(coups(at_rounds[-1]), 1):
            await table.play(coup, timed=False)
            if number in at_rounds:
                found.append(table.daemon.resident_mb())
        await table.use_console()
        return [*found, table.daemon.resident_mb()]


async def start(mpf_command, rounds, runs):
    empty, full, trials = long_journal(0), long_journal(rounds), []
    for _ in range(1 + runs):
        trial = [await _start_seconds("baccarat", empty), await _start_seconds("baccarat", full)]
        trial += [await _start_seconds("smart-baccarat"), await _start_seconds("baccarat", as_a_file=True)]
        async with mpf(mpf_command) as machine:
            trials.append([*trial, machine.start_seconds])
    ours, loaded, smart, from_a_file, theirs = map(median, zip(*trials[1:], strict=True))
    return [
        beside("Start to ready", SECONDS, ours, "MPF", theirs, MOST_START),
        beside(f"Start with {rounds:,} rounds in the journal", SECONDS, loaded, "empty", ours, 1.2),
        beside(of("smart-baccarat", "Start to ready"), SECONDS, smart, "MPF", theirs, MOST_START),
        beside("Start to ready, from a table file", SECONDS, from_a_file, "MPF", theirs, MOST_START),
    ]


async def _start_seconds(preset, state=None, *, as_a_file=False):
    if state:
        with (state / FILE_NAME).open("rb") as journal:  # as after a boot, none of it is in the kernel's cache
            os.posix_fadvise(journal.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    async with live_table(preset, state, as_a_file=as_a_file) as table:
        return table.daemon.start_seconds


class Use(NamedTuple):
    """Over some seconds in which nothing moves."""

    ours: float  # a share of one core
    theirs: float
    written: int


async def idle(mpf_command, seconds):
    figures = []
    for preset in PRESETS:
        at_first, use = await _use(preset, mpf_command, seconds)
        _, with_lgpio = await _use(preset, mpf_command, seconds, lgpio=True)
        ours, written = f"{use.ours:.2%}", at_first.written + use.written
        mpf_figure, target = f"MPF, which scans nothing: {use.theirs:.2%}", f"at most {MOST_IDLE:.1%}"
        figures += [
            Figure(of(preset, "Idle CPU, of one core"), ours, mpf_figure, target, use.ours <= MOST_IDLE),
            Figure(of(preset, "Idle CPU with the real lgpio"), f"{with_lgpio.ours:.2%}", f"mock pins: {ours}"),
            Figure(of(preset, "CPU until the table counts as idle"), f"{at_first.ours:.2%}", f"idle: {ours}"),
            Figure(of(preset, "Idle disk writes"), f"{written:,} bytes", "", "none", not written),
        ]
    return figures


async def _use(preset, mpf_command, seconds, *, lgpio=False):
    """Just after the chips went down, and then once the table is idle."""
    async with mpf(mpf_command) as machine, live_table(preset, lgpio=lgpio) as table:
        await table.await_chips()
        await asyncio.sleep(1)  # for the first readings to be journaled
        at_first = await _use_over(IDLE_AFTER_SECONDS - 2, table, machine)
        await asyncio.sleep(2)
        use = await _use_over(seconds, table, machine)
        assert "device-lost" not in (table.daemon.folder / "log").read_text(), "a device was missing"
    return at_first, use


async def _use_over(seconds, table, machine):
    def readings():
        return table.daemon.cpu_seconds(), machine.cpu_seconds(), table.daemon.bytes_written(), table.readings_of_bets()

    before = readings()
    await asyncio.sleep(seconds)
    ours, theirs, written, polls = (now - then for now, then in zip(readings(), before, strict=True))
    assert before[2], "this kernel does not count a process's writes"
    assert polls >= seconds // 4, "the stacks were not being read"
    return Use(ours / seconds, theirs / seconds, written)
