"""Moving old rounds out of the journal, to a file that the chain still runs through."""

import sqlite3
import time
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import cast

from firmware_app.errors import UnusableInputError
from firmware_app.files import give_to_owner_of, sync
from firmware_app.journal import chain
from firmware_app.journal.chain import DamageError, Gap, Kind, Record
from firmware_app.journal.damage import describe_gap
from firmware_app.journal.progress import Tell, silent, with_progress
from firmware_app.journal.replay import recover
from firmware_app.journal.schema import FORMAT, create
from firmware_app.journal.store import Journal, WritableJournal, add_records, read_journal, write_journal
from firmware_app.records.events import Archived


def archive(state: Path, before_round: int, progress: Tell = silent) -> Path:
    """The table must be stopped. The records leave the journal only once their file is on the disk."""
    with read_journal(state) as stamped:
        kind = cast(Kind, stamped.kind)
    with write_journal(state, kind, WritableJournal) as journal:
        if journal.is_cut_short:
            raise DamageError("it has lost its end")
        core = recover(journal)
        if core is None or before_round >= core.state.round:
            raise UnusableInputError("the journal must keep its last finished round. Name an earlier one.")
        first = journal.archived_to + 1
        last = journal.first_of_round(before_round) - 1
        if last < first:
            raise UnusableInputError(f"the journal holds no round before {before_round}. Name a later one.")
        event = Archived(first, last, f"before-round-{before_round}.db")
        _write_file(journal, event, progress)
        entries = [event, *core.apply(event)]
        now = int(time.time() * 1000)
        journal.commit_archive(event, list(chain.append_turn(journal.head, now, core.state.round, entries)))
        return journal.archive_path(event)


def _write_file(journal: Journal, event: Archived, progress: Tell) -> None:
    for each in journal.sound_records(after=event.first - 1):
        if isinstance(each, Gap) and each.span not in journal.salvaged_gaps:
            raise DamageError(describe_gap(journal, each))
        if isinstance(each, Record) and each.seq > event.last:
            break
    path = journal.archive_path(event)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.unlink(missing_ok=True)  # from a try that was cut off, since the journal does not name it
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        create(database, journal.kind, FORMAT)
        with database:
            database.execute("BEGIN")
            records = takewhile(lambda record: record.seq <= event.last, journal.records(after=event.first - 1))
            add_records(database, with_progress(records, event.last - event.first + 1, progress), None)
    give_to_owner_of(journal.path.parent, path.parent, path)
    sync(path.parent, path.parent.parent)
