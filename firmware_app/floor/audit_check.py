"""Checking a journal against the floor's copy of its chain head.

The chain alone cannot show that it was rebuilt, or has lost its end.
"""

from pathlib import Path

from firmware_app.floor.cursor_key import FILE_NAME, CursorKey
from firmware_app.floor.database import Database
from firmware_app.floor.messages import START, Cursor
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import read_journal


def compare(state: Path, database: Database) -> str:
    """Says how far the floor vouches for a journal whose chain is whole, or raises DamageError."""
    if not (state / FILE_NAME).exists():
        raise DamageError(f"it has no {FILE_NAME}, so it was never linked, or that file has been removed")
    key = CursorKey(state)
    with read_journal(state) as journal:
        first = journal.link(1)
    found = first and database.run("SELECT * FROM floor.head(%s)", key.identity(first.hash))
    if not found:
        raise DamageError(f"{database.name} does not know it, so it has been replaced, or never joined that floor")
    ((table, number, head, is_retired),) = found
    if is_retired:
        raise DamageError(f"{database.name} has had a newer journal from table {table}")
    if (cursor := Cursor(number, head)) == START:
        return f"The floor knows it as table {table}'s, and has had nothing from it yet."
    with read_journal(state) as journal:  # afresh, since a running table may have sent the floor more meanwhile
        if not key.find(cursor, journal):
            raise DamageError(f"it has been rewritten or cut short: it lacks the floor's chain head, of round {number}")
    return f"It has the floor's chain head for table {table}, of round {number}."
