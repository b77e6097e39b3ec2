"""The `audit` commands."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import click

from firmware_app.cli.exits import FAILED, STATE, fail, say
from firmware_app.errors import UnusableInputError, printable
from firmware_app.floor import require_psycopg
from firmware_app.journal import history
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import FILE_NAME
from firmware_app.records.outcomes import AlarmCode, RoundEnded
from firmware_app.records.redaction import PublicRecord, finished_only
from firmware_app.region.local_time import clock_time, gaming_day
from firmware_app.region.notation import PLAIN, Notation, terminal_notation
from firmware_app.reports.describe import in_words, timeline
from firmware_app.reports.rounds import wheel_numbers, with_final_settlements

SUSPICIOUS = 0.01
ROUNDS_A_REPORT = 250
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group()
def audit() -> None:
    """Examine a table's journal. The table may be running, but not for `salvage` or `archive`."""


@audit.command()
@STATE
@click.option("--floor", "url", metavar="URL", help="Compare it with this floor's chain head as well.")
def verify(state: Path, url: str | None) -> None:
    """Check the journal's chain, and replay it to the same results."""
    from firmware_app.journal.audit import verify as verify_journal

    with _failing_on_damage(state):
        findings = verify_journal(state, _progress)
        floor_lines = [] if url is None else [_compare_with_floor(state, url)]
    if findings.absent_archives:
        absent = ", ".join(map(str, sorted(findings.absent_archives)))
        raise UnusableInputError(f"the chain runs through {absent}. Put each back. The hashes of the rest are sound.")
    whole = "whole but for what was salvaged" if findings.salvages else "whole"
    click.echo(f"The {findings.kind} journal is sound: its chain is {whole}, and it replays to what was paid.")
    click.echo(f"Finished rounds: {findings.rounds}, in {findings.records} records.")
    if findings.head:
        click.echo(f"Chain head after round {findings.head_round}: {findings.head}")
    for number, notes in enumerate(findings.salvages, 1):
        _print([f"Salvage {number}:", *(f"  {note}" for note in notes)])
    if findings.unreplayed:
        click.echo(f"{findings.unreplayed} rounds between a gap and its salvage are checked only by their hashes.")
    for number, release in findings.rule_changes.items():
        say(f"Round {number} was played by release {release}; this one would rule otherwise.")
    _print(floor_lines)


def _compare_with_floor(state: Path, url: str) -> str:
    require_psycopg()
    from firmware_app.floor.audit_check import compare
    from firmware_app.floor.database import open_floor

    with open_floor(url) as database:
        return compare(state, database)


@audit.command()
@STATE
def jackpots(state: Path) -> None:
    """List every hit of a jackpot meter."""
    from firmware_app.reports.hits import describe_hit, jackpot_hits

    with _failing_on_damage(state):
        hits, money = jackpot_hits(history.of_awards(state, _warn)), _notation(state)
    _print([describe_hit(hit, money) for hit in hits] or ["No meter has been hit."])


@audit.command()
@click.argument("number", metavar="ROUND", type=click.IntRange(1, 10**12))
@STATE
def recall(number: int, state: Path) -> None:
    """Show a finished round as a timeline."""
    with _failing_on_damage(state):
        records, money = history.recall(state, number, _warn), _notation(state)
    began, region = records[0].at, money.region
    day = f", on the gaming day of {gaming_day(began, region)}" if region.has_time else ""
    _print([f"Round {number}, from {clock_time(began, region)}{day}", *timeline(records, money)])


@audit.command()
@click.argument("text", default="")
@STATE
@click.option("--kind", help="Only entries of this kind, such as alarm, login or card.")
@click.option("--user", help="Only what this user did.")
@click.option("--from-round", type=int, default=1)
@click.option("--to-round", type=int, default=10**12)
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), help="Only the gaming day that began on this date.")
def search(
    text: str, state: Path, kind: str | None, user: str | None, from_round: int, to_round: int, day: datetime | None
) -> None:
    """List the entries whose words hold TEXT, in any letter case. An amount may be as it is shown, or plain."""

    def holds_text(record: PublicRecord) -> bool:
        return any(text.lower() in " ".join(in_words(record, each)).lower() for each in notations)

    with _failing_on_damage(state):
        money = _notation(state)
        notations = {money, PLAIN}
        records = finished_only(history.history(state, _warn, _progress, from_round, to_round))
        records = (
            each
            for each in records
            if (kind or each.kind).lower() == each.kind
            and (user or each.user).lower() == each.user
            and (day is None or gaming_day(each.at, money.region) == day.date())
        )
        _print(timeline(filter(holds_text, records), money, dated=True))


@audit.command()
@click.argument("number", metavar="[SHIFT]", type=click.IntRange(min=0), required=False)
@STATE
@AS_JSON
def shift(number: int | None, state: Path, as_json: bool) -> None:
    """Report on a shift: the last, or the SHIFTth. 0 is the whole journal."""
    from firmware_app.reports.shift_report import shift_json, shift_report
    from firmware_app.reports.shifts import one_shift, shifts

    with _failing_on_damage(state):
        count = history.count_shifts(state)
        number = count if number is None else number
        if number > count:
            raise UnusableInputError(f"{state} has had {count} shifts. Name one of them, or 0 for all.")
        if number:
            found = [one_shift(history.of_shift(state, number, _warn, _progress), number)]
        else:
            found = shifts(with_final_settlements(_history(state)))
    if not found:
        raise UnusableInputError(f"{state} has no finished round to report on.")
    _print([json.dumps(shift_json(found[0]))] if as_json else shift_report(found[0], _notation(state)))


@audit.command()
@STATE
@AS_JSON
def players(state: Path, as_json: bool) -> None:
    """Report on each rated player."""
    from firmware_app.reports.players import ratings, ratings_json, ratings_report

    with _failing_on_damage(state):
        found = ratings(with_final_settlements(_history(state)))
    _print([json.dumps(ratings_json(found))] if as_json else ratings_report(found, _notation(state)))


@audit.command()
@STATE
@AS_JSON
def advantage(state: Path, as_json: bool) -> None:
    """Price each bet by the cards that were left, and flag who bets only with the edge."""
    from firmware_app.journal.shoes import shoes_by_round
    from firmware_app.reports import advantage as report

    with _failing_on_damage(state):
        shoes = shoes_by_round(state, _progress)
        records = with_final_settlements(history.history(state, _warn))
        found = report.advantage(_counting_rounds(records, len(shoes)), shoes)
    for warning in report.warnings(found):
        _warn(warning)
    _print([json.dumps(report.advantage_json(found))] if as_json else report.advantage_report(found, _notation(state)))


def _counting_rounds(records: Iterable[PublicRecord], total: int) -> Iterator[PublicRecord]:
    done = 0
    for record in records:
        yield record
        if isinstance(record.entry, RoundEnded):
            done += 1
            if done % ROUNDS_A_REPORT == 0:
                _progress(f"{done:,} of {max(done, total):,} rounds")


@audit.command()
@click.argument("what", type=click.Choice(["bets", "events", "players"]))
@STATE
@click.option("--format", "form", type=click.Choice(["csv", "jsonl"]), default="csv", show_default=True)
def export(what: str, state: Path, form: str) -> None:
    """Write finished rounds, or the players' ratings, to standard output."""
    from firmware_app.reports import export as rows
    from firmware_app.reports.players import ratings

    write = rows.write_csv if form == "csv" else rows.write_json_lines
    with _failing_on_damage(state):
        if what == "bets":
            write(rows.BET_COLUMNS, rows.bet_rows(with_final_settlements(_history(state))), sys.stdout)
        elif what == "players":
            found = ratings(with_final_settlements(_history(state)))
            write(rows.PLAYER_COLUMNS, rows.player_rows(found), sys.stdout)
        else:
            write(rows.EVENT_COLUMNS, rows.event_rows(finished_only(_history(state))), sys.stdout)


@audit.command()
@click.argument("target", type=click.Path(path_type=Path))
@STATE
def backup(target: Path, state: Path) -> None:
    """Copy the state folder to TARGET, a new folder, and verify the copy."""
    from firmware_app.journal.audit import back_up

    with _failing_on_damage(state):
        findings = back_up(state, target, _progress)
    for damage in findings.damage:
        _warn(f"the journal fails its audit: {damage}")
    passes = f"{findings.rounds} finished rounds, and passes the audit"
    say(f"{target} holds {'the journal as it is, damage and all' if findings.damage else passes}.")


@audit.command()
@STATE
def salvage(state: Path) -> None:
    """Make a damaged or rolled-back journal playable again. Stop the table first."""
    from firmware_app.journal.salvage import SoundJournalError
    from firmware_app.journal.salvage import salvage as salvage_journal

    try:
        _print(salvage_journal(state, progress=_progress))
    except SoundJournalError as sound:
        say(str(sound))


@audit.command()
@STATE
@click.option("--before-round", type=click.IntRange(2, 10**12), required=True, help="The first round to keep.")
def archive(state: Path, before_round: int) -> None:
    """Move old rounds to a file of their own. Stop the table first."""
    from firmware_app.journal.archive import archive as archive_rounds

    with _failing_on_damage(state):
        path = archive_rounds(state, before_round, _progress)
    say(f"The rounds before {before_round} are in {path}. It may be moved away, and put back for an audit.")


@audit.command()
@STATE
def wheel(state: Path) -> None:
    """Test a roulette wheel's numbers for bias."""
    from firmware_app.games.roulette.bias import FEWEST_SPINS, measure_bias

    with _failing_on_damage(state):
        spins = wheel_numbers(_history(state))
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


def _history(state: Path) -> Iterator[PublicRecord]:
    return history.history(state, _warn, _progress)


def _notation(state: Path) -> Notation:
    with _failing_on_damage(state):
        return terminal_notation(history.region(state, _warn))


def _warn(words: str) -> None:
    click.echo(printable(f"warning: {words}."), err=True)


def _progress(words: str) -> None:
    click.echo(words, err=True)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


@contextmanager
def _failing_on_damage(state: Path) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        remedy = "Compare it with a backup. `croupier audit salvage` keeps it as evidence, and makes it playable."
        fail(FAILED, f"{state / FILE_NAME} FAILS ({AlarmCode.JOURNAL_DAMAGED}): {error}. {remedy}")
