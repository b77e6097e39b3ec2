"""A journal on a disk that can fill up."""

import sqlite3
from collections.abc import Sequence

from firmware_app.journal.chain import Record, Snapshot
from firmware_app.journal.store import WritableJournal


class JournalOnSimulatedDisk(WritableJournal):
    full = False
    real_error: sqlite3.Error | None = None  # from the disk under the simulation, which no script can mend

    def commit(self, records: Sequence[Record], snapshot: Snapshot | None) -> None:
        if self.full:
            raise sqlite3.OperationalError("database or disk is full")
        try:
            super().commit(records, snapshot)
        except sqlite3.Error as error:
            self.real_error = error
            raise
