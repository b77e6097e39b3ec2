"""Making a damaged journal playable: what is sound goes into a new file, and the old one is kept as evidence."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from firmware_app.core import Core
from firmware_app.errors import UnusableInputError
from firmware_app.files import give_to_owner_of, replace_file, sync
from firmware_app.games.money import with_cents
from firmware_app.journal import chain
from firmware_app.journal import mark as marks
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError, Gap, Kind, Link, Record
from firmware_app.journal.damage import describe_gap, lost_ends, unsalvaged
from firmware_app.journal.evidence import keep_evidence
from firmware_app.journal.mark import Mark, mark_after, read_mark
from firmware_app.journal.progress import Tell, silent, with_progress
from firmware_app.journal.replay import Turn, replay, starting_point, turns_and_gaps
from firmware_app.journal.schema import ADD_INDEX, FORMAT, create
from firmware_app.journal.store import (
    FILE_NAME,
    Journal,
    add_records,
    journal_files,
    locked,
    read_journal,
    require_journal,
)
from firmware_app.records.events import Salvaged
from firmware_app.records.outcomes import Outcome, Settlement

MOST_GAPS_NAMED = 20
_OF_MONEY = ("metered", "ticket")
STAND_IN = '{"is":"serviced","act":"damaged records were here"}'  # its hash never matches, so it is still a gap


class SoundJournalError(UnusableInputError):
    """There is nothing to salvage."""


@dataclass
class _Plan:
    """What can be kept."""

    core: Core | None
    last: Record | None  # the last record that goes into the new file
    gaps: list[Gap]
    losses: list[str]
    next_round: int
    is_recent: bool  # what is lost came after the state that is carried over


def describe_salvage(state: Path) -> list[str]:
    """What a salvage would lose and keep. The table may be running."""
    fault = _require_damage(state, silent)
    try:
        with read_journal(state) as journal:
            plan = _plan(journal, silent)
    except DamageError:
        return [f"The journal is damaged: {fault}.", "A salvage keeps what it can still read, and says what that is."]
    return [f"The journal is damaged: {fault}.", *_carry_over(plan, 0, "")[0].notes]


def salvage(state: Path, user: str = "", progress: Tell = silent) -> list[str]:
    """Returns what was lost and kept, in words. After a power cut on the way, it can be run again."""
    if read_mark(state) and not (state / FILE_NAME).exists():
        (state / FILE_NAME).touch(mode=0o600)
    require_journal(state)
    with locked(state):
        now = int(time.time() * 1000)
        _require_damage(state, progress)
        evidence = keep_evidence(state, [*journal_files(state), *state.glob(marks.FILE_NAME)])
        scratch = state / "salvaging"
        shutil.rmtree(scratch, ignore_errors=True)  # a power cut may have left one
        scratch.mkdir(mode=0o700)
        try:
            with _forced_open(state, scratch) as journal:
                event, mark = _rebuild(journal, scratch / "new.db", now, user, progress)
            _replace_journal(state, scratch / "new.db", mark)
        except sqlite3.Error as error:
            raise UnusableInputError(
                f"{state / FILE_NAME} cannot be salvaged: {error}. If the disk has room, restore a backup."
            ) from error
        finally:
            shutil.rmtree(scratch)
    return [*event.notes, f"The damaged journal is kept in {evidence}. It holds cards and tickets."]


def note_restored(state: Path) -> None:
    """A backup lacks all that was played after it, so its table must start as one that has lost its end."""
    with read_journal(state) as journal:
        last = journal.record(journal.head.seq)
        if last:
            mark = mark_after([last], cast(Kind, journal.kind), journal.mark)
            replace_file(state / marks.FILE_NAME, marks.encode(replace(mark, restored=True)))


def _require_damage(state: Path, progress: Tell) -> str:
    """Returns what is wrong, in words."""
    try:
        verify(state, progress)
    except DamageError as error:
        return str(error)
    with read_journal(state) as journal:
        if reported := unsalvaged(journal):  # the disk has read it rightly this time, but the table's alarm stands
            return reported[0].detail
    raise SoundJournalError(f"{state / FILE_NAME} is sound, so there is nothing to salvage.")


def _plan(journal: Journal, progress: Tell) -> _Plan:
    gaps, last = [], None
    for each in with_progress(journal.sound_records(), journal.head.seq, progress):
        if isinstance(each, Record):
            last = each
        elif not journal.absent_archive(each):
            gaps.append(each)
    new = [gap for gap in gaps if gap.span not in journal.salvaged_gaps]
    losses = [describe_gap(journal, gap) for gap in new[:MOST_GAPS_NAMED]]
    if len(new) > MOST_GAPS_NAMED:
        losses.append(f"there are {len(new) - MOST_GAPS_NAMED} more gaps, up to round {new[-1].last_round}")
    ends = lost_ends(journal, int(time.time() * 1000))
    losses += [end.detail for end in ends]
    core, stopped_at = _last_sound_point(journal)
    if core and stopped_at:
        where = f"from record {stopped_at.seq}, in round {stopped_at.round}"
        if core.state.rules.cabinet:
            losses.append(f"the games {where}. The credit and tickets are as the later sound records give them")
            _take_over_money(core, journal, stopped_at)
        else:
            losses.append(f"all {where}, is in no meter or total")
    has_recent_gap = core is not None and any(gap.last_round >= core.state.round for gap in new)
    is_recent = bool(ends or stopped_at or has_recent_gap)
    if is_recent and journal.mark and journal.mark.credit is not None and not ends:
        losses.append(f"whatever moved the credit there. At the mark it was {with_cents(journal.mark.credit)}")
    rounds = [last.round + 1 if last else 0, *(end.next_round for end in ends)]
    if journal.mark:
        rounds.append(journal.mark.round + 1)
    return _Plan(core, last, gaps, losses, max(rounds), is_recent)


def _last_sound_point(journal: Journal) -> tuple[Core | None, Record | None]:
    """The core, and the record at which the replay had to stop, if it did.

    A replay goes on past a gap for as long as the events still lead to their stored outcomes. So a damaged reading
    of a sensor does not undo the ticket that was printed after it.
    """
    core, agreed, stopped_at = _replay(journal, None)
    if stopped_at:
        core, _, _ = _replay(journal, agreed)
    return core, stopped_at


def _take_over_money(core: Core, journal: Journal, first: Record) -> None:
    for each in journal.sound_records(after=first.seq - 1):
        if isinstance(each, Record) and each.is_a(*_OF_MONEY):
            core.station.take_over(cast(Outcome, each.entry()), each.at // 1000)


def _replay(journal: Journal, most: int | None) -> tuple[Core | None, int, Record | None]:
    """Returns the core. If a record disagrees with the replay, also how many steps agreed, and that record."""
    core, start = starting_point(journal)
    is_after_gap = False
    unstored: list[Outcome] = []  # of the last event, which a gap may have cut off
    for index, turn in enumerate(islice(turns_and_gaps(journal.sound_records(after=start.seq)), most)):
        if not isinstance(turn, Turn):
            is_after_gap = True
            following = journal.sound_record(turn.last + 1)
            if following and following.is_a(*_OF_MONEY) and following.entry() not in unstored:
                return core, index, following  # its event is in the gap
            continue
        try:
            core, outcomes = replay(core, turn)
        except DamageError:  # the rules were in the gap
            continue
        unstored = outcomes[len(turn.stored) :]
        if is_after_gap and not _begins_with(outcomes, turn.stored):
            return core, index, turn.record
    return core, 0, None


def _begins_with(outcomes: list[Outcome], stored: list[Outcome]) -> bool:
    return outcomes[: len(stored)] == stored


def _carry_over(plan: _Plan, now: int, user: str) -> tuple[Salvaged, list[Outcome], int]:
    """The event, its outcomes, and the round that it ends."""
    notes = [f"Lost: {loss}." for loss in plan.losses] or ["No record is lost."]
    last_seq = plan.last.seq if plan.last else 0
    # One stand-in takes the place of all that is lost at the end.
    spans = tuple((gap.first, gap.first if gap.first > last_seq else gap.last) for gap in plan.gaps)
    core = plan.core
    if core is None:
        notes.append("Nothing could be carried over but the users and the chips. Restore a backup, if there is one.")
        return Salvaged(tuple(notes), (), 1, now, user=user), [], 1
    number = core.state.round
    is_touched = any(gap.last_round >= number for gap in plan.gaps)
    event = Salvaged((), spans, plan.next_round, now, is_touched, user=user)
    outcomes = core.apply(event)
    is_void = any(outcome.result is None for outcome in outcomes if isinstance(outcome, Settlement))
    notes.append(f"Round {number} {'is void' if is_void else 'ends as it stood'}. The next is {core.state.round}.")
    notes += [f"Carried over: {words}." for words in core.station.holdings()]
    if plan.is_recent:
        notes.append("Any award, credit or ticket that is carried over may have been paid in what is lost.")
    event = replace(event, notes=tuple(notes), rules=core.state.rules, snapshot=core.snapshot)
    return event, outcomes, number


def _rebuild(journal: Journal, path: Path, now: int, user: str, progress: Tell) -> tuple[Salvaged, Mark]:
    plan = _plan(journal, progress)
    event, outcomes, number = _carry_over(plan, now, user)
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        create(database, journal.kind, FORMAT)
        with database:
            database.execute("BEGIN")
            head = chain.genesis(journal.kind)
            if plan.core and plan.last:
                kept = with_progress(_kept_records(journal, plan.last), journal.head.seq, progress)
                add_records(database, kept, None)
                head = Journal(database, path).head
                number = max(number, plan.last.round)  # rounds only go up
            records = list(chain.append_turn(head, now, number, [event, *outcomes]))
            snapshot = chain.make_snapshot(journal.kind, records[-1].link, event.snapshot) if event.snapshot else None
            add_records(database, records, snapshot)
        database.execute(ADD_INDEX)
        database.execute("PRAGMA journal_mode = WAL")
    return event, mark_after(records, cast(Kind, journal.kind), None)


def _kept_records(journal: Journal, last: Record) -> Iterator[Record]:
    """One record stands in for each gap, and keeps the hash that the next record depends on."""
    yield from journal.left_by_archives()
    for each in journal.sound_records(after=journal.archived_to):
        if isinstance(each, Record):
            yield each
        else:
            seq = each.first if each.first > last.seq else each.last
            yield Record(seq, 0, each.last_round, STAND_IN, each.last_hash)


class _ForcedJournal(Journal):
    """A journal whose stamp and head may be damaged too, and are worked out from its records and its mark."""

    def _stamp_and_head(self) -> tuple[str, Link]:
        try:
            kind, head = super()._stamp_and_head()
        except (DamageError, sqlite3.DatabaseError):
            kind, head = "", Link(0, b"")
        if self.mark:
            kind = self.mark.kind
        self.kind = kind if kind in ("live", "simulated") else "live"
        self.head = Link(max(head.seq, self.mark.seq if self.mark else 0), b"")  # how far to look
        sound = chain.genesis(self.kind)
        for each in self.sound_records():
            sound = each.link if isinstance(each, Record) else sound
        is_believable = sound.seq < head.seq and (not self.mark or head.seq <= self.mark.seq)
        return self.kind, head if is_believable else sound


@contextmanager
def _forced_open(state: Path, scratch: Path) -> Iterator[Journal]:
    """Opens a copy whose first page is new. That page holds only the header and the schema, which never vary."""
    path, blank = scratch / "copy.db", scratch / "blank.db"
    with closing(sqlite3.connect(blank, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        create(database, "live", FORMAT)
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
    first_page = bytearray(blank.read_bytes()[:page_size])
    first_page[28:32] = bytes(4)  # the count of pages, so that SQLite goes by the file's size
    for file in journal_files(state):
        shutil.copyfile(file, scratch / file.name.replace(FILE_NAME, path.name))
    with path.open("r+b") as copy:
        copy.write(first_page)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is shorter than it should be
        yield _ForcedJournal(database, state / FILE_NAME, read_mark(state))


def _replace_journal(state: Path, new: Path, mark: Mark) -> None:
    """The old mark goes last, so a power cut on the way leaves a journal that still fails its audit."""
    give_to_owner_of(state, new)
    for suffix in ("-wal", "-shm"):
        (state / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
    sync(state)  # the old log must never be taken for the new file's
    new.replace(state / FILE_NAME)
    replace_file(state / marks.FILE_NAME, marks.encode(mark))
