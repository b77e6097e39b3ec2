"""`croupier soak`."""

import logging
import signal
import sys
import tempfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from firmware_app.cli.exits import FAILED, fail
from firmware_app.config.load import load_table

if TYPE_CHECKING:
    from hal_sim.soak.transcript import Tally

MOST_LINES_SHOWN = 200
ROUNDS_A_LINE = 500


@click.command()
@click.argument("table")
@click.option("--rounds", type=click.IntRange(min=1), default=1000, show_default=True, help="How many to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same run.")
@click.option("--set", "settings", nargs=2, multiple=True, metavar="KEY VALUE", help="Override a key of the table.")
@click.option("--harshness", type=click.IntRange(0, 8), default=1, show_default=True, help="Multiplies the mishaps.")
def soak(table: str, rounds: int, seed: int, harshness: int, settings: tuple[tuple[str, str], ...]) -> None:
    """Play at random with faults, checking the promises after every round."""
    from hal_sim.soak.run import BrokenPromiseError, Soak

    load_table(table)  # for its message, if it is wrong
    run = Soak(table, settings, seed, harshness)
    logging.disable()  # a soak's disk faults are meant, so they are not logged
    before = signal.signal(signal.SIGINT, lambda *_: setattr(run, "stopping", True))
    try:
        _show_progress(run.play(rounds), rounds)
    except BrokenPromiseError as broken:
        where = f"round {run.tally.rounds + 1}" if run.tally.rounds < rounds else "the audit at its end"
        _show_script(broken.script)
        fail(FAILED, f"The soak with seed {seed} failed in {where}: {broken}")
    finally:
        signal.signal(signal.SIGINT, before)
        logging.disable(logging.NOTSET)
    _summarise(run.tally, seed, rounds)


def _show_progress(counts: Iterator[int], rounds: int) -> None:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task("Soaking", total=rounds)
            for count in counts:
                progress.update(task, completed=count)
        return
    for count in counts:
        if count % ROUNDS_A_LINE == 0:
            click.echo(f"{count:,} of {rounds:,} rounds", err=True)


def _show_script(script: str) -> None:
    """All that goes to standard output is the script, so it can be piped to `play`."""
    click.echo("# `croupier play` on this script fails in the same way.")
    click.echo(script, nl=False)
    if script.count("\n") > MOST_LINES_SHOWN:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="soak-", suffix=".play", delete=False) as file:
            file.write(script)
        click.echo(f"To see it again: croupier play {file.name}", err=True)


def _summarise(tally: "Tally", seed: int, asked_for: int) -> None:
    for mishap, count in tally.mishaps.most_common():
        click.echo(f"{count:8,}  {mishap}")
    rounds = f"{tally.rounds:,} round{'' if tally.rounds == 1 else 's'}"
    stopped = f"Stopped short of {asked_for:,}. " if tally.rounds < asked_for else ""
    click.echo(
        f"{stopped}{rounds} with seed {seed} passed every check, and the audit: "
        f"{tally.mishaps.total():,} mishaps, {tally.voids:,} void ({tally.voids / max(1, tally.rounds):.1%})."
    )
