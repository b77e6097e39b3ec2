"""A journal's name and chain head, as the floor may know them.

A bare hash over one unseen card is guessed in 52 tries, and even a count of records can reveal a shoe's early call.
So the floor gets a round's number and a keyed hash, and the key never leaves the state folder.
"""

import hmac
import secrets
from pathlib import Path
from typing import Self

from firmware_app.errors import UnusableInputError
from firmware_app.files import replace_file
from firmware_app.floor.messages import Cursor
from firmware_app.journal.chain import Record
from firmware_app.journal.store import Journal

FILE_NAME = "floor.key"
KEY_BYTES = 32


class CursorKey:
    """The secret key that turns a journal's hashes into an identity and cursors."""

    def __init__(self, state: Path) -> None:
        path = state / FILE_NAME
        self._key = path.read_bytes()
        if len(self._key) != KEY_BYTES:
            raise UnusableInputError(f"{path} is damaged. Restore it from a backup.")

    @classmethod
    def made_if_new(cls, state: Path) -> Self:
        if not (state / FILE_NAME).exists():
            replace_file(state / FILE_NAME, secrets.token_bytes(KEY_BYTES))
        return cls(state)

    def identity(self, origin: bytes) -> str:
        """`origin` is the hash of the journal's first record."""
        return self._digest(b"identity" + origin)

    def cursor_at(self, record: Record) -> Cursor:
        return Cursor(record.round, self._digest(b"head" + record.hash))

    def find(self, cursor: Cursor, journal: Journal) -> Record | None:
        """None if the journal has been rewritten or cut short since it gave this cursor."""
        for record in journal.records(after=journal.first_of_round(cursor.round) - 1):
            if record.round > cursor.round and journal.sound_record(record.seq):
                break
            if self.cursor_at(record) == cursor:
                return record
        return None

    def _digest(self, message: bytes) -> str:
        return hmac.digest(self._key, message, "sha256").hex()
