"""What the long proofs share: their options, and running their pieces side by side."""

import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

import click

FOLDER = Path("build/proof")  # each part's output and result are kept, so the parts can be run in separate sittings
PROGRESS_SECONDS = 60

jobs_option = click.option(
    "--jobs", type=click.IntRange(1), default=len(os.sched_getaffinity(0)), help="Processes. The default is one a core."
)
seed_option = click.option("--seed", type=click.IntRange(1), default=1, show_default=True)


class Piece(NamedTuple):
    """A part of a proof that needs no other."""

    name: str
    arguments: tuple
    command: str  # that repeats it alone


def run_pieces(work, pieces, jobs):
    """Returns each piece that passed with what `work` made of it, and how many failed. A failure stops no other."""
    passed, failures, told_at = [], 0, time.monotonic()
    pool = ProcessPoolExecutor(jobs)
    try:
        waiting = {pool.submit(_attempt, work, piece.arguments): piece for piece in pieces}
        for done, future in enumerate(as_completed(waiting), 1):
            piece, (result, failure) = waiting[future], future.result()
            if failure:
                failures += 1
                click.echo(f"{failure}To repeat it: {piece.command}\n", err=True)
            else:
                passed.append((piece, result))
            if time.monotonic() > told_at + PROGRESS_SECONDS:
                told_at = time.monotonic()
                click.echo(f"{done / len(waiting):.0%} done, {failures} failed", err=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return passed, failures


def print_counts(counts):
    for name, count in counts.items():
        click.echo(f"{count:12,}  {name}")
    click.echo()


def conclude(summary, failures):
    """The last line is what `python -m tests.proof` puts in its table."""
    click.echo(f"FAILED {failures} times. Besides those: {summary}" if failures else summary)
    sys.exit(bool(failures))


def _attempt(work, arguments):
    try:
        return work(*arguments), ""
    except Exception:  # noqa: BLE001 (whatever it is, it is printed and fails the proof)
        return None, traceback.format_exc()
