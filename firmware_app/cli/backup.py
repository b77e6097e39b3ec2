"""The `backup` and `restore` commands."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_app.cli.exits import FAILED, STATE, fail, say
from firmware_app.config.load import load_table
from firmware_app.config.source import LAST_GOOD
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError
from firmware_app.region.local_time import clock_time

if TYPE_CHECKING:
    from firmware_app.backup.restore import Restored


@click.command()
@STATE
@click.option("--if-due", is_flag=True, help="Do nothing if backups are off, or the latest is recent enough.")
def backup(state: Path, if_due: bool) -> None:
    """Back the table up to its second disk, as the timer does."""
    from firmware_app.backup.timed import back_up_to_disk, damage_in

    in_force = state / LAST_GOOD
    setup = load_table(str(in_force)).setup if in_force.exists() else None
    if setup is None or setup.backup.folder is None:
        if if_due:
            return
        raise UnusableInputError(
            f"No table has run in {state} with backup.folder set. Set it and restart the table, "
            "or use `croupier audit backup FOLDER`."
        )
    if made := back_up_to_disk(setup, state, setup.backup.folder, time.time(), only_if_due=if_due):
        if not made.sound:
            fail(FAILED, damage_in(made))
        say(f"{made.path} holds the table, and passes the audit.")


@click.command()
@click.argument("source", metavar="BACKUP", type=click.Path(path_type=Path))
@STATE
@click.option("--damaged", is_flag=True, help="Take a backup that fails the audit, to salvage it afterwards.")
def restore(source: Path, state: Path, damaged: bool) -> None:
    """Put a backup into a state folder that has no journal."""
    from firmware_app.backup.restore import restore as restore_table

    try:
        restored = restore_table(source, state, even_damaged=damaged)
    except DamageError as error:
        remedy = "Name an earlier backup" + ("." if damaged else ", or add --damaged.")
        fail(FAILED, f"{source} FAILS: {error}. Nothing was restored. {remedy}")
    for line in _report(restored, state):
        say(line)


def _report(restored: "Restored", state: Path) -> Iterator[str]:
    from firmware_app.backup.timed import OUTSIDE_REGISTER

    yield f"The table is restored to {state}."
    if last := restored.last:
        when = clock_time(last.at, restored.region)
        yield f"The backup ends in round {last.round}, at {when}, {_ago(time.time() - last.at / 1000)}."
    yield "Later rounds are not in it, nor are later changes to the meters, books, users, chips or settings."
    if restored.is_cabinet:
        yield "Nor are the cabinet's later credit and tickets: what it shows as owed may have been paid."
    yield from (f"It fails the audit: {damage}." for damage in restored.damage)
    if (state / LAST_GOOD).exists():
        yield f"Its table file is {state / LAST_GOOD}."
    else:
        yield "It holds no table file, so you must supply one."
    if (state / OUTSIDE_REGISTER).exists():
        yield f"Copy {state / OUTSIDE_REGISTER} to where chip_register.file says."
    if restored.needs_salvage:
        yield f"Before play, run `croupier audit salvage --state {state}`, or `salvage` at the console."


def _ago(seconds: float) -> str:
    if seconds < 0:
        return "which is ahead of this machine's clock"
    minutes = int(seconds // 60)
    return f"{minutes // 1440} d {minutes // 60 % 24} h {minutes % 60} min ago by this machine's clock"
