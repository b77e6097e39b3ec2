"""Reading a journal back for people: its chain is checked on the way, and its records are redacted."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import Record, checked, genesis
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.events import Corrected, Shift
from firmware_app.records.outcomes import LateAward, RoundEnded
from firmware_app.records.redaction import PublicRecord, redact

OUTCOMES_BEFORE = 100  # read back this far, to find the event that the first outcome belongs to


def history(state: Path) -> Iterator[PublicRecord]:
    """Everything, the round in play included."""
    with read_journal(state) as journal:
        yield from _public(checked(journal.records(), genesis(journal.kind), journal.head))


def latest(state: Path, count: int) -> list[PublicRecord]:
    """The last records. Concealed records of the round in play are left out, since even their number is secret."""
    with read_journal(state) as journal:
        found = list(_public(journal.records(after=journal.head.seq - 2 * count - OUTCOMES_BEFORE)))
    ended = max((each.seq for each in found if isinstance(each.entry, RoundEnded)), default=0)
    return [each for each in found if each.seq < ended or not each.concealed][-count:]


def recall(state: Path, number: int) -> list[PublicRecord]:
    """A finished round, and any corrections that were made to it later."""
    with read_journal(state) as journal:
        found = []
        for each in _of_round(journal, number):
            found.append(each)
            if isinstance(each.entry, RoundEnded):
                records = [journal.records_of_kind(kind, after=each.seq) for kind in ("corrected", "late-award")]
                return found + [each for each in _public(sorted(chain(*records))) if _amends(each) == number]
    raise UnusableInputError(
        f"round {number} is not over, or has not been played. A round is over once the next is opened."
    )


def recall_so_far(state: Path, number: int) -> list[PublicRecord]:
    """A round that may still be in play. Concealed records are left out, since even their number is secret."""
    with read_journal(state) as journal:
        return [each for each in _of_round(journal, number) if not each.concealed]


def last_shift(state: Path) -> Iterator[PublicRecord]:
    """Everything since a shift was last opened, after the few earlier records that give its number, rules and dealer.

    A running table uses it in place of `history`, whose time grows with the journal.
    """
    with read_journal(state) as journal:
        kinds = ("started", "shift", "dealer", "handed-over")
        earlier = {record.seq: record for kind in kinds for record in journal.records_of_kind(kind, after=0)}
        refused = {record.seq - 1 for record in journal.records_of_kind("refused", after=0)}
        found = list(_public(earlier[seq] for seq in sorted(earlier.keys() - refused)))
        opened = [each.seq for each in found if isinstance(each.entry, Shift) and each.entry.open]
        if not opened:
            raise UnusableInputError("no shift has been opened. `croupier audit shift` reports on the whole journal.")
        yield from (each for each in found if each.seq < opened[-1])
        start = journal.link(opened[-1] - 1) or genesis(journal.kind)
        yield from _public(checked(journal.records(after=start.seq), start, journal.head))


def _of_round(journal: Journal, number: int) -> Iterator[PublicRecord]:
    start = journal.link(max(0, journal.first_of_round(number) - OUTCOMES_BEFORE)) or genesis(journal.kind)
    for each in _public(checked(journal.records(after=start.seq), start, journal.head)):
        if each.round > number:
            return
        if each.round == number:
            yield each


def _amends(record: PublicRecord) -> int | None:
    entry = record.entry
    return entry.round if isinstance(entry, Corrected) else entry.award.round if isinstance(entry, LateAward) else None


def _public(records: Iterable[Record]) -> Iterator[PublicRecord]:
    return redact((record.seq, record.at, record.round, record.entry()) for record in records)
