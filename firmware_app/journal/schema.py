"""The tables of a journal's file, and its index. See docs/journal.md."""

import sqlite3
from typing import Literal

from firmware_app.journal.chain import genesis

FIRST_FORMAT = 1
FORMAT = 2  # the same tables, once a salvage or an archive has left records out

# A landmark is a rare kind of record that is indexed, so that a report can find it without reading the rest.
Landmark = Literal[
    "rules",
    "shift-opened",
    "award",
    "dealer",
    "handed-over",
    "refused",
    "corrected",
    "late-award",
    "signed-off",
    "journal-damaged",
    "salvaged",
    "archived",
]
_TAG = """substr(body, 8, instr(substr(body, 8, 30), '"') - 1)"""
# SQLite uses the index only for this very text. To change it, give the index a new name.
LANDMARK = f"""(CASE {_TAG}
    WHEN 'started' THEN iif(instr(body, '"rules":'), 'rules', NULL)
    WHEN 'shift' THEN iif(instr(body, '"open":true'), 'shift-opened', NULL)
    WHEN 'settlement' THEN iif(instr(body, '"awards":'), 'award', NULL)
    ELSE iif({_TAG} IN ('dealer', 'handed-over', 'refused', 'corrected', 'late-award', 'signed-off',
        'journal-damaged', 'salvaged', 'archived'), {_TAG}, NULL)
END)"""
ADD_INDEX = f"CREATE INDEX IF NOT EXISTS landmarks ON records ({LANDMARK}) WHERE {LANDMARK} IS NOT NULL"

# One flipped bit can change a stored value's type.
WELL_FORMED = "typeof(at) = 'integer' AND typeof(round) = 'integer' AND typeof(body) = 'text' AND typeof(hash) = 'blob'"

_TABLES = (
    "CREATE TABLE journal (kind TEXT NOT NULL, head_seq INTEGER NOT NULL, head_hash BLOB NOT NULL)",
    "CREATE TABLE records (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, round INTEGER NOT NULL,"
    " body TEXT NOT NULL, hash BLOB NOT NULL)",
    "CREATE TABLE snapshot (seq INTEGER NOT NULL, body BLOB NOT NULL, hash BLOB NOT NULL)",
)


def create(database: sqlite3.Connection, kind: str, stored_format: int) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        for statement in (*_TABLES, f"PRAGMA user_version = {stored_format}"):
            database.execute(statement)
        database.execute("INSERT INTO journal VALUES (?, ?, ?)", (kind, *genesis(kind)))
