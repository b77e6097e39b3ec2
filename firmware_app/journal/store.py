"""The journal's SQLite file. There is one writer; everyone else opens it read-only."""

import errno
import fcntl
import os
import sqlite3
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, Kind, Link, Record, Snapshot, genesis

FILE_NAME = "journal.db"
FORMAT = 1

_SCHEMA = (
    "CREATE TABLE journal (kind TEXT NOT NULL, head_seq INTEGER NOT NULL, head_hash BLOB NOT NULL)",
    "CREATE TABLE records (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, round INTEGER NOT NULL,"
    " body TEXT NOT NULL, hash BLOB NOT NULL)",
    "CREATE TABLE snapshot (seq INTEGER NOT NULL, body BLOB NOT NULL, hash BLOB NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)


class Journal:
    """An open journal, for reading."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database = database
        self.path = path
        (stored_format,) = database.execute("PRAGMA user_version").fetchone()
        if stored_format > FORMAT:
            raise UnusableInputError(
                f"{path} has format {stored_format}, and this release reads up to {FORMAT}. Upgrade croupier."
            )
        if stored_format != FORMAT:
            raise DamageError("it is not a croupier journal")
        rows = database.execute("SELECT kind, head_seq, head_hash FROM journal").fetchall()
        if len(rows) != 1:
            raise DamageError("its stamp and head are missing or doubled")
        self.kind: str = rows[0][0]
        self.head = Link(*rows[0][1:])

    def records(self, after: int | None = None) -> Iterator[Record]:
        query = "SELECT seq, at, round, body, hash FROM records WHERE seq > ? ORDER BY seq"
        return map(Record._make, self._database.execute(query, (-(2**63) if after is None else after,)))

    def records_of_kind(self, tag: str, after: int, up_to: int = 2**63 - 1) -> Iterator[Record]:
        query = "SELECT seq, at, round, body, hash FROM records WHERE seq > ? AND seq <= ? AND body LIKE ? ORDER BY seq"
        return map(Record._make, self._database.execute(query, (after, up_to, f'{{"is":"{tag}"%')))

    def first_of_round(self, number: int) -> int:
        """The `seq` at which a round begins. Rounds only go up, so a search needs no index."""

        def round_at(seq: int) -> int:
            row = self._database.execute("SELECT round FROM records WHERE seq = ?", (seq,)).fetchone()
            return int(row[0]) if row else 0

        return bisect_left(range(self.head.seq + 1), number, key=round_at)

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._database.backup(copy)

    def link(self, seq: int) -> Link | None:
        row = self._database.execute("SELECT seq, hash FROM records WHERE seq = ?", (seq,)).fetchone()
        return row and Link(*row)

    def snapshots(self) -> list[Snapshot]:
        """A sound journal has one, or none before its first round ends."""
        return [Snapshot(*row) for row in self._database.execute("SELECT seq, body, hash FROM snapshot")]

    def check_file(self) -> None:
        (finding,) = self._database.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise DamageError(f"SQLite finds it corrupt: {finding}")


class WritableJournal(Journal):
    """The journal as its one writer holds it."""

    def commit(self, records: Sequence[Record], snapshot: Snapshot | None) -> None:
        """Returns once all of it is durable. After an error none of it is, and it may be tried again."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", records)
            self._database.execute("UPDATE journal SET head_seq = ?, head_hash = ?", records[-1].link)
            if snapshot:
                self._database.execute("DELETE FROM snapshot")
                self._database.execute("INSERT INTO snapshot VALUES (?, ?, ?)", snapshot)
        self.head = records[-1].link


Writer = TypeVar("Writer", bound=WritableJournal)


@contextmanager
def read_journal(state: Path) -> Iterator[Journal]:
    """One consistent reading of a journal, which a daemon may be writing."""
    path = state / FILE_NAME
    try:
        # Not by opening it: closing any descriptor of a file drops all of a process's locks on it, the writer's too.
        path.stat()
        if not os.access(path, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise UnusableInputError(
            f"{path}: {error.strerror}. Give --state a folder that `run` or `play` has used."
        ) from error
    address = f"{path.resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
            database.execute("BEGIN")
            yield Journal(database, path)
    except sqlite3.Error as error:
        raise DamageError(f"SQLite cannot read it: {error}") from error


@contextmanager
def write_journal(state: Path, kind: Kind, journal_type: type[Writer]) -> Iterator[Writer]:
    """Lock a state folder and open its journal, making both if they are new."""
    path = state / FILE_NAME
    with ExitStack() as held:
        try:
            state.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = held.enter_context((state / "lock").open("ab"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not path.exists():
                path.touch(mode=0o600)  # it holds face-down cards
            # The commit runs on a worker thread, and never two at once.
            database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            held.callback(database.close)
            _prepare(database, kind)
            journal = journal_type(database, path)
        except BlockingIOError as error:
            raise UnusableInputError(
                f"{state} is in use by another croupier. Stop that one, or give this one its own --state."
            ) from error
        except (OSError, sqlite3.Error, DamageError) as error:
            raise UnusableInputError(
                f"{path} cannot be opened: {error}. Check that --state is a folder of croupier's, "
                "that this user can write there, and that the disk has room."
            ) from error
        if journal.kind != kind:
            raise UnusableInputError(
                f"{state} is stamped {journal.kind}, so a {kind} table may not write there. "
                "Use another folder for --state."
            )
        yield journal


def _prepare(database: sqlite3.Connection, kind: Kind) -> None:
    database.execute("PRAGMA synchronous = FULL")  # NORMAL survives a kill, but not a power cut
    database.execute("PRAGMA cache_size = -128")  # KB: it only appends, and the usual 2 MB would fill with old pages
    if database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return
    database.execute("PRAGMA journal_mode = WAL")
    with database:
        database.execute("BEGIN IMMEDIATE")
        for statement in _SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO journal VALUES (?, ?, ?)", (kind, *genesis(kind)))
