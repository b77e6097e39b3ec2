"""A journal on a disk that can fill up or fail."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware_app.journal.chain import Record, Snapshot
from firmware_app.journal.store import WritableJournal


@dataclass
class Disk:
    """What outlasts a power cut."""

    errors: int = 0  # this many more commits will fail
    on_commit: Callable[[Sequence[Record]], None] | None = None  # they are durable, and the table does not yet know


class JournalOnSimulatedDisk(WritableJournal):
    disk: Disk | None = None
    full = False
    real_error: sqlite3.Error | None = None  # from the disk under the simulation, which no script can mend

    def commit(self, records: Sequence[Record], snapshot: Snapshot | None) -> None:
        if self.full:
            raise sqlite3.OperationalError("database or disk is full")
        if self.disk and self.disk.errors:
            self.disk.errors -= 1
            raise sqlite3.OperationalError("disk I/O error")
        try:
            super().commit(records, snapshot)
        except sqlite3.Error as error:
            self.real_error = error
            raise
        if self.disk and self.disk.on_commit:
            self.disk.on_commit(records)
