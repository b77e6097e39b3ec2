"""The journal's SQLite file. There is one writer; everyone else opens it read-only."""

import errno
import fcntl
import logging
import os
import sqlite3
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from firmware_app.errors import UnusableInputError
from firmware_app.journal import mark as marks
from firmware_app.journal.chain import DamageError, Gap, Kind, Link, Record, Snapshot, genesis, with_gaps
from firmware_app.journal.mark import Mark, mark_after, read_mark
from firmware_app.journal.schema import (
    ADD_INDEX,
    FIRST_FORMAT,
    FORMAT,
    LANDMARK,
    WELL_FORMED,
    Landmark,
    create,
)
from firmware_app.records.events import Archived, Salvaged

log = logging.getLogger(__name__)

FILE_NAME = "journal.db"
ARCHIVES = "archive"
LAST_SEQ = 2**63 - 1


class Journal:
    """An open journal, for reading. A record that SQLite cannot read is left out, so the chain shows it as missing."""

    def __init__(self, database: sqlite3.Connection, path: Path, mark: Mark | None = None) -> None:
        self._database = database
        self.path = path
        self.mark = mark
        (stored_format,) = database.execute("PRAGMA user_version").fetchone()
        if stored_format > FORMAT:
            raise UnusableInputError(
                f"{path} has format {stored_format}, and this release reads up to {FORMAT}. Upgrade croupier."
            )
        if stored_format < FIRST_FORMAT:
            raise DamageError("it is not a croupier journal")
        self.kind, self.head = self._stamp_and_head()

    def _stamp_and_head(self) -> tuple[str, Link]:
        query = "SELECT kind, head_seq, head_hash FROM journal WHERE typeof(head_seq) = 'integer'"
        rows = self._database.execute(query).fetchall()
        if len(rows) != 1:
            raise DamageError("its stamp and head are missing or doubled")
        return rows[0][0], Link(*rows[0][1:])

    @property
    def is_cut_short(self) -> bool:
        """Whether it lacks records that it once had at its end."""
        mark = self.mark
        return mark is not None and (mark.restored or self.link(mark.seq) != mark.link)

    def records(self, after: int = -LAST_SEQ) -> Iterator[Record]:
        """Archived records too. Of an archive that has been taken away, the journal has only the landmarks."""
        for archived in self.archives:
            path = self.archive_path(archived)
            if archived.last > after and path.exists():
                yield from self._rows(self._database, after, f"seq < {archived.first:d}")
                with closing(_connect_to_read(path)) as archive:
                    yield from self._rows(archive, max(after, archived.first - 1))
                after = archived.last
        yield from self._rows(self._database, after)

    def sound_records(self, after: int = 0) -> Iterator[Record | Gap]:
        """Those that follow record `after`, whose own hash is not checked."""
        start = self.record(after) if after > 0 else None
        if start is None:
            return with_gaps(self.records(after or -LAST_SEQ), Link(after, genesis(self.kind).hash), self.head)
        return with_gaps(self.records(after), start.link, self.head, start.round)

    def landmark_seqs(self, landmark: Landmark, after: int = 0, up_to: int = LAST_SEQ) -> list[int]:
        query = f"SELECT seq FROM records WHERE {LANDMARK} IS NOT NULL AND {LANDMARK} = ? AND seq > ? AND seq <= ?"
        try:
            return sorted(seq for (seq,) in self._database.execute(query, (landmark, after, up_to)))
        except sqlite3.DatabaseError:
            log.warning("The index of %s cannot be read. Reading every record.", self.path)
            found = self._rows(self._database, after, f"seq <= {up_to:d} AND +{LANDMARK} = '{landmark}'")
            return [record.seq for record in found]

    def landmarks(self, landmark: Landmark, after: int = 0, up_to: int = LAST_SEQ) -> Iterator[Record]:
        """Only those that are sound."""
        return filter(None, map(self.sound_record, self.landmark_seqs(landmark, after, up_to)))

    def record(self, seq: int) -> Record | None:
        """As it is stored, which may not be as it was written."""
        found = next(self._rows(self._database, seq - 1), None)
        if not found or found.seq != seq:
            found = next(self.records(seq - 1), None)
        return found if found and found.seq == seq else None

    def sound_record(self, seq: int) -> Record | None:
        record = self.record(seq)
        previous = self.link(seq - 1) if seq > 1 else genesis(self.kind)
        return record if record and previous and record.follows(previous) else None

    def link(self, seq: int) -> Link | None:
        record = self.record(seq)
        return record.link if record else None

    @cached_property
    def archives(self) -> list[Archived]:
        # The journal itself holds these records, and looking them up must not go through the archives.
        found = []
        for seq in self.landmark_seqs("archived"):
            pair = list(islice(self._rows(self._database, seq - 2), 2))
            if len(pair) == 2 and pair[1].follows(pair[0].link):
                found.append(cast(Archived, pair[1].entry()))
        # A file whose record is damaged still holds its rounds, and their hashes vouch for it.
        unnamed = set((self.path.parent / ARCHIVES).glob("*.db")) - set(map(self.archive_path, found))
        return sorted([*found, *filter(None, map(_span_of, unnamed))], key=lambda archived: archived.first)

    @property
    def archived_to(self) -> int:
        return max((archived.last for archived in self.archives), default=0)

    def left_by_archives(self) -> Iterator[Record]:
        """The few archived records that `commit_archive` also keeps in the journal."""
        return self._rows(self._database, 0, f"seq <= {self.archived_to:d}")

    def archive_path(self, archived: Archived) -> Path:
        return self.path.parent / ARCHIVES / Path(archived.file).name

    def absent_archive(self, gap: Gap) -> Path | None:
        """The archive whose absence explains this gap, if one does."""
        paths = [self.archive_path(each) for each in self.archives if each.first <= gap.first <= each.last]
        return next((path for path in paths if not path.exists()), None)

    @cached_property
    def salvaged_gaps(self) -> set[tuple[int, int]]:
        """Those that a salvage has already reported."""
        return {span for record in self.landmarks("salvaged") for span in cast(Salvaged, record.entry()).gaps}

    def first_of_round(self, number: int) -> int:
        """The `seq` at which a round begins, or at which damage before it begins. Rounds only go up."""

        def round_from(seq: int) -> int:
            sound = (each.round for each in self.sound_records(seq - 1) if isinstance(each, Record))
            return next(sound, number)

        return bisect_left(range(self.head.seq + 1), number, lo=1, key=round_from)

    def _rows(self, database: sqlite3.Connection, after: int, only: str = "true") -> Iterator[Record]:
        query = (
            f"SELECT seq, at, round, body, hash FROM records WHERE seq > ? AND {WELL_FORMED} AND {only} ORDER BY seq"
        )
        failures, limit = 0, ""
        while True:
            try:
                for record in map(Record._make, database.execute(query + limit, (after,))):
                    yield record
                    # A damaged `seq` must not send the next query back, or past the head.
                    after = record.seq if after < record.seq <= self.head.seq else after + 1
                    failures = 0
                if not limit or after >= self.head.seq:
                    return
                limit = ""
            except sqlite3.DatabaseError:
                if not limit:
                    # Python's sqlite3 reads one row ahead, and drops the last sound row if that reading fails.
                    limit = " LIMIT 1"
                    continue
                # A damaged page may hide thousands of records, so the steps grow.
                failures += 1
                after = max(after, 0) + 1 + failures // 100 * failures
                if after >= self.head.seq or failures > 10_000:
                    return

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._database.backup(copy)

    def snapshots(self) -> list[Snapshot]:
        """A sound journal has one, or none before its first round ends."""
        query = "SELECT seq, body, hash FROM snapshot WHERE typeof(seq) = 'integer' AND typeof(body) = 'blob'"
        try:
            return [Snapshot(*row) for row in self._database.execute(query)]
        except sqlite3.DatabaseError as error:
            log.warning("The snapshot cannot be read: %s", error)
            return []

    def check_file(self) -> None:
        try:
            (finding,) = self._database.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            finding = str(error)
        if finding != "ok":
            raise DamageError(f"SQLite finds it corrupt: {finding}")


class WritableJournal(Journal):
    """The journal as its one writer holds it."""

    mark_file: BinaryIO

    def commit(
        self, records: Sequence[Record], snapshot: Snapshot | None, before_flush: Callable[[], None] = lambda: None
    ) -> None:
        """Returns once all of it is durable. After an error none of it is, and it may be tried again."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            add_records(self._database, records, snapshot)
            before_flush()
        self._mark_end(records)

    def commit_archive(self, archived: Archived, records: Sequence[Record]) -> None:
        """Drop what is now in the archive, but for each landmark and the record that its hash depends on."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.execute(
                f"DELETE FROM records WHERE seq >= ? AND seq < ? AND {LANDMARK} IS NULL"
                f" AND seq + 1 NOT IN (SELECT seq FROM records WHERE {LANDMARK} IS NOT NULL)",
                (archived.first, archived.last),
            )
            self._database.execute(f"PRAGMA user_version = {FORMAT}")
            add_records(self._database, records, None)
        self._mark_end(records)
        self._database.execute("VACUUM")

    def sync_mark(self) -> None:
        """A commit does not wait for this, since one more flush would double its time."""
        try:
            os.fdatasync(self.mark_file.fileno())
        except OSError as error:
            log.error("The journal's mark cannot be synced: %s", error)

    def _mark_end(self, records: Sequence[Record]) -> None:
        self.head = records[-1].link
        self.mark = mark_after(records, cast(Kind, self.kind), self.mark)
        try:
            os.pwrite(self.mark_file.fileno(), marks.encode(self.mark), 0)
        except OSError as error:  # the records are safe, so play goes on
            log.error("The journal's mark cannot be written: %s", error)


def add_records(database: sqlite3.Connection, records: Iterable[Record], snapshot: Snapshot | None) -> None:
    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", records)
    database.execute("UPDATE journal SET (head_seq, head_hash) = (SELECT seq, hash FROM records ORDER BY seq DESC)")
    if snapshot:
        database.execute("DELETE FROM snapshot")
        database.execute("INSERT INTO snapshot VALUES (?, ?, ?)", snapshot)


Writer = TypeVar("Writer", bound=WritableJournal)


def journal_files(state: Path) -> list[Path]:
    """The database and its write-ahead log, as far as they exist."""
    return [path for path in (state / FILE_NAME, state / f"{FILE_NAME}-wal") if path.exists()]


def require_journal(state: Path) -> Path:
    path = state / FILE_NAME
    try:
        if not path.exists() and read_mark(state):
            raise DamageError("it is missing, though its mark is there")
        # Not by opening it: closing any descriptor of a file drops all of a process's locks on it, the writer's too.
        path.stat()
        if not os.access(path, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise UnusableInputError(
            f"{path}: {error.strerror}. Give --state a folder that `run` or `play` has used."
        ) from error
    return path


@contextmanager
def read_journal(state: Path) -> Iterator[Journal]:
    """One consistent reading of a journal, which a daemon may be writing."""
    path = require_journal(state)
    mark = read_mark(state)
    try:
        with closing(_connect_to_read(path)) as database:
            database.execute("BEGIN")
            yield Journal(database, path, mark)
    except (sqlite3.Error, UnicodeDecodeError) as error:  # the second, if SQLite's message quotes damaged text
        raise DamageError(f"SQLite cannot read it: {error}") from error


def _span_of(archive: Path) -> Archived | None:
    try:
        with closing(_connect_to_read(archive)) as database:
            query = "SELECT (SELECT min(seq) FROM records), (SELECT max(seq) FROM records)"
            first, last = database.execute(query).fetchone()
    except sqlite3.DatabaseError:  # its records show as a gap, if the journal needs them
        return None
    return Archived(first, last, archive.name) if first else None


def _connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


@contextmanager
def locked(state: Path) -> Iterator[None]:
    """Only one process at a time may write a state folder's journal."""
    with (state / "lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise UnusableInputError(
                f"{state} is in use by another croupier. Stop that one, or give this one its own --state."
            ) from error
        yield


@contextmanager
def write_journal(state: Path, kind: Kind, journal_type: type[Writer]) -> Iterator[Writer]:
    """Lock a state folder and open its journal, making both if they are new."""
    path = state / FILE_NAME
    with ExitStack() as held:
        try:
            state.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(locked(state))
            for file in (path, state / marks.FILE_NAME):
                if not file.exists():
                    file.touch(mode=0o600)  # they hold face-down cards, and a hash of them
            # The commit runs on a worker thread, and never two at once.
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            held.callback(database.close)
            _prepare(database, kind)
            journal = journal_type(database, path, read_mark(state))
            journal.mark_file = held.enter_context((state / marks.FILE_NAME).open("r+b"))
        except (OSError, sqlite3.Error, UnicodeDecodeError, DamageError) as error:
            raise UnusableInputError(
                f"{path} cannot be opened: {error}. Check that --state is a folder of croupier's, "
                "that this user can write there, and that the disk has room. "
                "If the journal is damaged, `croupier audit salvage` makes it playable."
            ) from error
        if journal.kind != kind:
            raise UnusableInputError(
                f"{state} is stamped {journal.kind}, so a {kind} table may not write there. "
                "Use another folder for --state."
            )
        if journal.is_cut_short:
            _keep_the_log(state)
        try:
            database.execute(ADD_INDEX)
        except sqlite3.DatabaseError as error:  # damage to old records must not stop play
            log.warning("%s cannot be indexed, so its reports will be slow: %s", path, error)
        yield journal
        journal.sync_mark()


def _keep_the_log(state: Path) -> None:
    """What SQLite has dropped is still in the write-ahead log, until the next commit writes over it."""
    from firmware_app.journal.evidence import keep_evidence

    try:
        if logs := [path for path in journal_files(state) if path.name != FILE_NAME and path.stat().st_size]:
            keep_evidence(state, logs)
    except OSError as error:  # the table must start all the same, to raise its alarm
        log.error("The damaged log cannot be kept: %s", error)


def _prepare(database: sqlite3.Connection, kind: Kind) -> None:
    database.execute("PRAGMA synchronous = FULL")  # NORMAL survives a kill, but not a power cut
    database.execute("PRAGMA cache_size = -128")  # KB: it only appends, and the usual 2 MB would fill with old pages
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        database.execute("PRAGMA journal_mode = WAL")
        create(database, kind, FIRST_FORMAT)
