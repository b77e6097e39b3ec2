"""The `audit` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import click

from firmware_app.cli.exits import FAILED, FOLDER, fail
from firmware_app.errors import printable
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import FILE_NAME

SUSPICIOUS = 0.01

STATE = click.option("--state", type=FOLDER, required=True, help="The folder of the journal.")


@click.group()
def audit() -> None:
    """Examine a table's journal. The table may be running."""


@audit.command()
@STATE
def verify(state: Path) -> None:
    """Check the journal's chain, and replay it to the same results."""
    from firmware_app.journal.audit import verify as verify_journal

    with _failing_on_damage(state):
        findings = verify_journal(state)
    click.echo(f"The {findings.kind} journal is sound: its chain is whole, and it replays to what was paid.")
    click.echo(f"Finished rounds: {findings.rounds}, in {findings.records} records.")
    if findings.head:
        click.echo(f"Chain head after round {findings.head_round}: {findings.head}")
    for number, release in findings.rule_changes.items():
        click.echo(printable(f"Round {number} was played by release {release}; this one would rule otherwise."))


@audit.command()
@STATE
def jackpots(state: Path) -> None:
    """List every hit of a jackpot meter."""
    from firmware_app.controller.narration import describe_award
    from firmware_app.journal.hits import jackpot_hits

    with _failing_on_damage(state):
        hits = jackpot_hits(state)
    for hit in hits:
        fates = [f"signed off {_time(hit.signed_off_at)}"] if hit.signed_off_at else []
        fate = ", ".join(fates + ["voided"] * hit.voided) or "NOT SIGNED OFF"
        click.echo(printable(f"{_time(hit.at)} round {hit.award.round}: {describe_award(hit.award)}; {fate}"))
    if not hits:
        click.echo("No meter has been hit.")


@audit.command()
@STATE
def wheel(state: Path) -> None:
    """Test a roulette wheel's numbers for bias."""
    from firmware_app.games.roulette.bias import FEWEST_SPINS, measure_bias
    from firmware_app.journal.history import wheel_numbers

    with _failing_on_damage(state):
        spins = wheel_numbers(state)
    bias = measure_bias(spins)
    if bias is None:
        click.echo(f"{spins.total()} spins are too few to tell: the test needs {FEWEST_SPINS}.")
        return
    often = ", ".join(f"{number} ({count} times)" for number, count in spins.most_common(3))
    click.echo(f"{spins.total()} spins, {spins.total() / 37:.1f} expected for each number. Most often: {often}.")
    click.echo(f"Chi-square {bias.chi_square:.1f} on 36 degrees of freedom, p = {bias.p_value:.3g}.")
    if bias.p_value < SUSPICIOUS:
        fail(FAILED, "A fair wheel is this uneven less than once in a hundred tests. Have the wheel inspected.")
    click.echo("That is no sign of bias. A slight one takes many thousands of spins to show.")


def _time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M:%SZ}"


@contextmanager
def _failing_on_damage(state: Path) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        fail(FAILED, f"{state / FILE_NAME} FAILS: {error}. Keep the folder as it is, and compare it with a backup.")
