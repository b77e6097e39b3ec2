"""Reading a journal back for people: its chain is checked on the way, and its records are redacted.

Each reading tells `warn` of the gaps that it meets, and goes on. It leaves out the play of the rounds that they touch.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, takewhile
from pathlib import Path
from typing import cast

from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, Gap, Record
from firmware_app.journal.damage import describe_gap, lost_end, rounds_in_words
from firmware_app.journal.progress import Tell, silent, with_progress
from firmware_app.journal.schema import Landmark
from firmware_app.journal.store import LAST_SEQ, Journal, read_journal
from firmware_app.records.events import Corrected, JournalDamaged, Salvaged, Shift, Started
from firmware_app.records.outcomes import LateAward, Outcome, RoundEnded, Settlement, SignedOff
from firmware_app.records.redaction import PublicRecord, is_outside_play, masked, redact
from firmware_app.records.region import NO_REGION, Region

OUTCOMES_BEFORE = 100  # read back this far, to find the event that the first outcome belongs to
_OF_AWARDS: tuple[Landmark, ...] = ("award", "late-award", "signed-off", "corrected")


def refuse(words: str) -> None:
    """The `warn` for a caller that needs every record: a gap is an error."""
    raise DamageError(words)


def history(
    state: Path, warn: Tell = refuse, progress: Tell = silent, first_round: int = 1, last_round: int = LAST_SEQ
) -> Iterator[PublicRecord]:
    """Everything, the round in play included."""
    with read_journal(state) as journal:
        yield from _of_rounds(journal, first_round, last_round, warn, progress)
        if last_round >= _last_round(journal):
            _warn_of_lost_end(journal, warn)


def latest(state: Path, count: int, warn: Tell = silent) -> list[PublicRecord]:
    """The last records. Concealed records of the round in play are left out, since even their number is secret."""
    with read_journal(state) as journal:
        items = journal.sound_records(after=max(0, journal.head.seq - 2 * count - OUTCOMES_BEFORE))
        found = list(_readable(journal, items, warn))
    ended = max((each.seq for each in found if isinstance(each.entry, RoundEnded)), default=0)
    return [each for each in found if each.seq < ended or not each.concealed][-count:]


def recall(state: Path, number: int, warn: Tell = refuse) -> list[PublicRecord]:
    """A finished round, and any corrections that were made to it later."""
    with read_journal(state) as journal:
        gaps: list[str] = []
        found = list(_of_rounds(journal, number, number, gaps.append))
        if ended := next((each for each in found if isinstance(each.entry, RoundEnded)), None):
            for gap in gaps:
                warn(gap)
            later = _landmarks(journal, ("corrected", "late-award"), warn, after=ended.seq)
            return found + [each for each in later if _round_amended_by(each) == number]
        if number >= _last_round(journal):
            _warn_of_lost_end(journal, gaps.append)
        if gaps or number < _last_round(journal):
            raise DamageError(f"round {number} cannot be recalled: {gaps[0] if gaps else 'its records were lost'}")
    raise UnusableInputError(
        f"round {number} is not over, or has not been played. A round is over once the next is opened."
    )


def recall_so_far(state: Path, number: int) -> list[PublicRecord]:
    """A round that may still be in play. Concealed records are left out, since even their number is secret."""
    with read_journal(state) as journal:
        return [each for each in _of_rounds(journal, number, number, refuse) if not each.concealed]


def region(state: Path, warn: Tell = silent) -> Region:
    """That of the latest rules, in which a report words the whole journal."""
    with read_journal(state) as journal:
        found, since = NO_REGION, 1
        for each in _landmarks(journal, ("rules", "salvaged"), silent):
            if isinstance(each.entry, Started | Salvaged) and each.entry.rules:
                was, found = found.currency, each.entry.rules.region
                if was and was != found.currency and each.round > since:
                    warn(f"the table's currency was {was} until round {each.round}. No amount has been converted")
                if was != found.currency:
                    since = each.round
        return found


def count_shifts(state: Path) -> int:
    with read_journal(state) as journal:
        return len(_shift_openings(journal))


def of_shift(state: Path, number: int, warn: Tell = refuse, progress: Tell = silent) -> Iterator[PublicRecord]:
    """The records from a shift's opening to the next one's, after the few earlier that give its rules and dealer."""
    with read_journal(state) as journal:
        openings = [*_shift_openings(journal), LAST_SEQ]
        opened, next_opened = openings[number - 1], openings[number]
        yield from _landmarks(journal, ("rules", "salvaged"), warn, up_to=opened)
        yield from _last_dealer(journal, opened)
        opening = journal.sound_record(opened)
        yield PublicRecord(opened, opening.at if opening else 0, 0, Shift(open=True))  # its own record may be in a gap
        items = with_progress(journal.sound_records(after=opened - 1), journal.head.seq - opened, progress)
        for each in _readable(journal, items, warn):
            yield each
            if each.seq > next_opened and isinstance(each.entry, RoundEnded):
                return
        _warn_of_lost_end(journal, warn)


def of_awards(state: Path, warn: Tell = refuse, last: int = 0) -> list[PublicRecord]:
    """The records that tell of jackpot hits: of all of them, or at least of the `last` so many."""
    with read_journal(state) as journal:
        _warn_of_lost_end(journal, warn)
        if journal.landmark_seqs("journal-damaged") or journal.landmark_seqs("salvaged"):
            warn("the journal has been damaged, and a hit that was lost is not listed. The audit names the gaps")
        seqs = sorted(journal.landmark_seqs("award") + journal.landmark_seqs("late-award"))
        if last:
            seqs = seqs[-3 * last :]  # a hit may be settled more than once
        if not seqs:
            return []
        found = {each.seq: each for each in _landmarks(journal, _OF_AWARDS, warn, after=seqs[0] - 1)}
        for number in {each.round for each in found.values() if isinstance(each.entry, Settlement)}:
            records = _of_rounds(journal, number, number, warn)  # a later settlement may have voided the hit
            found |= {each.seq: each for each in records if isinstance(each.entry, Settlement)}
        return [found[seq] for seq in sorted(found)]


def _shift_openings(journal: Journal) -> list[int]:
    refused = set(journal.landmark_seqs("refused"))
    return [seq for seq in journal.landmark_seqs("shift-opened") if seq + 1 not in refused]


def _last_dealer(journal: Journal, before: int) -> Iterator[PublicRecord]:
    """The record that names the dealer then. A year has thousands, so the search starts near and widens."""
    reach = 10_000
    while True:
        found = _landmarks(journal, ("dealer", "handed-over"), silent, after=before - reach, up_to=before)
        named = [each for each in found if each.kind == "dealer" or each.fields.get("dealer")]
        if named or reach >= before:
            return iter(named[-1:])
        reach *= 10


def _landmarks(
    journal: Journal, kinds: Iterable[Landmark], warn: Tell, after: int = 0, up_to: int = LAST_SEQ
) -> list[PublicRecord]:
    """Without those that were refused."""
    seqs = sorted(chain.from_iterable(journal.landmark_seqs(kind, after, up_to) for kind in kinds))
    refused = set(journal.landmark_seqs("refused", after, up_to)) if seqs else set()
    found = []
    for seq in seqs:
        if seq + 1 in refused:
            continue
        if record := journal.sound_record(seq):
            found.append(record)
        else:
            warn(f"record {seq} is damaged")
    return list(_public(found))


def _of_rounds(journal: Journal, first: int, last: int, warn: Tell, progress: Tell = silent) -> Iterator[PublicRecord]:
    start = max(0, journal.first_of_round(first) - OUTCOMES_BEFORE) if first > 1 else 0
    items = with_progress(journal.sound_records(after=start), journal.head.seq - start, progress)
    # An event that ends a round may have an outcome in the next, which says that it is concealed.
    wanted = takewhile(lambda each: (each.first_round if isinstance(each, Gap) else each.round) <= last + 1, items)
    for each in _readable(journal, wanted, warn, range(first, last + 1)):
        if first <= each.round <= last:
            yield each


def _readable(
    journal: Journal, items: Iterable[Record | Gap], warn: Tell, rounds: range = range(LAST_SEQ)
) -> Iterator[PublicRecord]:
    """A round is held back until the next begins, since a gap may yet come in it."""
    held: list[PublicRecord] = []
    last_damaged_round, warned = 0, ""
    for each in _public_and_gaps(items):
        if isinstance(each, Gap):
            words = f"{describe_gap(journal, each)}. That play is left out"
            if words != warned and each.first_round < rounds.stop and each.last_round >= rounds.start:
                warn(words)
            yield from _before_gap(held, each)
            held, last_damaged_round, warned = [], each.last_round, words
            continue
        entry = each.entry
        if isinstance(entry, Salvaged):
            last_damaged_round = 0
        if isinstance(entry, JournalDamaged | Salvaged):
            lost = range(each.round + 1, entry.next_round)
            if lost and lost.start < rounds.stop and lost.stop > rounds.start:
                warn(f"the journal has no record of {rounds_in_words(lost[0], lost[-1])}, as it once lost its end")
        if held and each.round != held[0].round:
            yield from held
            held = []
        if each.round > last_damaged_round or _stands_alone(each):
            held.append(each)
    yield from held


def _before_gap(held: list[PublicRecord], gap: Gap) -> Iterator[PublicRecord]:
    """The last event is masked, since the gap may hold the outcome that marks it as concealed."""
    last_event = max((each.seq for each in held if not isinstance(each.entry, Outcome)), default=0)
    for each in held:
        if each.round < gap.first_round or _stands_alone(each):
            yield each._replace(entry=masked(each.entry, concealed=True)) if each.seq == last_event else each


def _stands_alone(record: PublicRecord) -> bool:
    """Whether it can be understood without the rest of its round."""
    return is_outside_play(record.entry) or isinstance(record.entry, SignedOff)


def _public_and_gaps(items: Iterable[Record | Gap]) -> Iterator[PublicRecord | Gap]:
    for is_gap, run in groupby(items, key=lambda each: isinstance(each, Gap)):
        if is_gap:
            yield from cast(Iterator[Gap], run)
        else:
            yield from _public(cast(Iterator[Record], run))


def _last_round(journal: Journal) -> int:
    """That of the last record, or the one that it opens."""
    last = journal.record(journal.head.seq)
    if last is None:
        return 1
    return last.round + 1 if last.is_a("round-ended") else last.round


def _warn_of_lost_end(journal: Journal, warn: Tell) -> None:
    if loss := lost_end(journal, int(time.time() * 1000)):
        warn(loss.detail)


def _round_amended_by(record: PublicRecord) -> int | None:
    entry = record.entry
    if isinstance(entry, LateAward):
        return entry.award.round
    return entry.round if isinstance(entry, Corrected) else None


def _public(records: Iterable[Record]) -> Iterator[PublicRecord]:
    return redact((record.seq, record.at, record.round, record.entry()) for record in records)
