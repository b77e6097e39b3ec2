"""Measure the daemon beside its baselines, and print the table in docs/performance.md."""

import asyncio
import os
import platform
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from pathlib import Path

import click

from tests.benchmarks import daemon_figures
from tests.benchmarks.audit_speed import audit
from tests.benchmarks.baselines import build_mpf_machine
from tests.benchmarks.chips import chips
from tests.benchmarks.edges import edges
from tests.benchmarks.figure import HEADING
from tests.benchmarks.long_journal import long_journal
from tests.benchmarks.look_ups import look_ups
from tests.benchmarks.play_speed import play

PARTS = ("memory", "audit", "look-ups", "chips", "edges", "latency", "start", "idle", "play")
TIMED = PARTS[5:]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--mpf", type=click.Path(exists=True, resolve_path=True), required=True, help="MPF's command.")
@click.option("--scale", type=click.FloatRange(min=0.01), default=1.0, help="Multiplies every count of rounds.")
def main(parts, mpf, scale):
    """Without PARTS, it measures them all."""

    def scaled(count):
        return ceil(count * scale)

    measures = {
        "memory": lambda: asyncio.run(daemon_figures.memory(mpf, scaled(10_000))),
        "audit": lambda: audit(scaled(5_000), scaled(25_000)),
        "look-ups": lambda: look_ups(scaled(500_000)),
        "chips": lambda: chips(scaled(1_000)),
        "edges": lambda: edges(scaled(200)),
        "latency": lambda: asyncio.run(daemon_figures.latency(mpf, scaled(1_000))),
        "start": lambda: asyncio.run(daemon_figures.start(mpf, scaled(100_000), runs=41)),
        "idle": lambda: asyncio.run(daemon_figures.idle(mpf, seconds=15)),
        "play": lambda: play(scaled(300)),
    }
    parts, figures, begun = [part for part in PARTS if part in (parts or PARTS)], [], time.monotonic()
    build_mpf_machine(mpf)
    with ProcessPoolExecutor(1) as builder:  # the longest journal is built while nothing is timed by the clock
        built = builder.submit(long_journal, scaled(100_000) if "start" in parts else 0)
        for part in parts:
            if part in TIMED:
                built.result()
            click.echo(f"{time.monotonic() - begun:3.0f} s: {part}", err=True)
            figures += measures[part]()
    click.echo("\n".join(["", HEADING, *(figure.markdown for figure in figures), "", hardware()]))


def hardware():
    model = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0].strip("\t :")
    return (
        f"{os.cpu_count()} cores, {model or platform.machine()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}."
    )


main()
