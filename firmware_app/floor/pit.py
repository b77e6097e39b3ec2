"""The state of the whole floor, read through the same views that reporting tools use."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from firmware_app.floor.database import Database

Pit = dict[str, list[dict[str, Any]]]  # its JSON, with amounts as text

_TABLES = """
    SELECT table_id, game, state, round, to_char(last_contact, 'YYYY-MM-DD HH24:MI:SS TZ') AS last_contact,
        rounds_an_hour, handle::text, win::text, open_alarms
    FROM floor.pit
"""
_METERS = "SELECT meter, level::text, seed::text FROM floor.meters"


class Column(NamedTuple):
    key: str
    title: str
    is_number: bool = False

    def cell(self, row: dict[str, Any]) -> str:
        value = row[self.key]
        return "" if value is None else ", ".join(value) if isinstance(value, list) else str(value)


COLUMNS = {
    "tables": (
        Column("table_id", "Table"),
        Column("game", "Game"),
        Column("state", "State"),
        Column("round", "Round", True),
        Column("last_contact", "Last contact"),
        Column("rounds_an_hour", "Rounds/h", True),
        Column("handle", "Handle", True),
        Column("win", "Win", True),
        Column("open_alarms", "Open alarms"),
    ),
    "meters": (Column("meter", "Meter"), Column("level", "Level", True), Column("seed", "Seed", True)),
}


def read_pit(database: Database) -> Pit:
    def rows(query: str, order: str) -> list[dict[str, Any]]:
        return database.value(f"SELECT json_agg(found ORDER BY {order}) FROM ({query}) AS found") or []

    return {"tables": rows(_TABLES, "table_id"), "meters": rows(_METERS, "meter")}


def as_text(pit: Pit) -> Iterator[str]:
    if not pit["tables"]:
        yield "No table has joined yet."
    for part, columns in COLUMNS.items():
        if not pit[part]:
            continue
        lines = [[column.title for column in columns]]
        lines += [[column.cell(row).replace("\n", " ") for column in columns] for row in pit[part]]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        if part != "tables":
            yield ""
        for cells in lines:
            fitted = zip(cells, columns, widths, strict=True)
            yield "  ".join(f"{cell:{'>' if c.is_number else '<'}{width}}" for cell, c, width in fitted).rstrip()
