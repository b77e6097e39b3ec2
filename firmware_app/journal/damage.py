"""What is wrong with a journal, in words."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

from firmware_app.games.money import with_cents
from firmware_app.journal.chain import DamageError, Gap, Record
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.events import JournalDamaged
from firmware_app.records.region import NO_REGION
from firmware_app.region.local_time import clock_time

# A restored table cannot know how far it had got, and its floor must never see a round's number twice.
SHORTEST_ROUND_MILLISECONDS = 1000
FEWEST_ROUNDS_SKIPPED = 10_000


def rounds_in_words(first: int, last: int) -> str:
    return f"round {first}" if last <= first else f"rounds {first} to {last}"


def describe_gap(journal: Journal, gap: Gap) -> str:
    if path := journal.absent_archive(gap):
        return f"the archive {path} is not there"
    records = f"record {gap.first} is" if gap.first == gap.last else f"records {gap.first} to {gap.last} are"
    return f"{records} damaged or missing, in {rounds_in_words(gap.first_round, gap.last_round)}"


def lost_end(journal: Journal, now: int) -> JournalDamaged | None:
    """The event for a journal that is shorter than its mark."""
    mark = journal.mark
    if mark is None or not journal.is_cut_short:
        return None
    when = clock_time(mark.at, NO_REGION)  # these words are stored, so they take no zone or currency
    if mark.restored:
        # They are added, so that a later restore of the same backup also skips what was played after this one.
        skipped = FEWEST_ROUNDS_SKIPPED + max(0, now - mark.at) // SHORTEST_ROUND_MILLISECONDS
        detail = f"it was restored from a backup, and lacks all after round {mark.round}, at {when}"
        return JournalDamaged(detail, mark.round + skipped, now)
    last = journal.record(journal.head.seq)
    rounds = rounds_in_words(last.round if last else 1, mark.round)
    detail = f"it has lost its end: records of {rounds}, up to record {mark.seq} at {when}"
    if mark.credit is not None:
        detail += f", when the credit was {with_cents(mark.credit)}"
    return JournalDamaged(detail, mark.round + 1, now)


def unsalvaged(journal: Journal) -> list[JournalDamaged]:
    """What the table has noticed since the last salvage."""
    salvaged_at = max((record.seq for record in journal.landmarks("salvaged")), default=0)
    return [cast(JournalDamaged, record.entry()) for record in journal.landmarks("journal-damaged", salvaged_at)]


def lost_ends(journal: Journal, now: int) -> list[JournalDamaged]:
    """All that await a salvage, whether or not the table has noticed them yet."""
    return [event for event in (*unsalvaged(journal), lost_end(journal, now)) if event and event.next_round]


class Checked(NamedTuple):
    """What `check_some` found."""

    damage: str = ""
    up_to: int = 0  # where to go on from, or 0 at the journal's end


def check_some(state: Path, after: int, count: int) -> Checked:
    """Check so many records by their hashes. Archives are left to the audit."""
    try:
        with read_journal(state) as journal:
            after = max(after, journal.archived_to)
            for each in islice(journal.sound_records(after), count):
                if isinstance(each, Record):
                    after = each.seq
                elif each.span not in journal.salvaged_gaps:
                    return Checked(describe_gap(journal, each))
            return Checked(up_to=after if after < journal.head.seq else 0)
    except DamageError as error:
        return Checked(str(error))
