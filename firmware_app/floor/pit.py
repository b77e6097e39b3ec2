"""The state of the whole floor, read through the same views that reporting tools use."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from firmware_app.floor.database import Database
from firmware_app.games.money import cents
from firmware_app.records.region import Region
from firmware_app.region.local_time import clock_time
from firmware_app.region.notation import Notation

Pit = dict[str, list[dict[str, Any]]]  # its JSON, with amounts as text

_TABLES = """
    SELECT table_id, game, state, round, to_char(last_contact, 'YYYY-MM-DD HH24:MI:SS TZ') AS last_contact,
        rounds_an_hour, handle::text, win::text, open_alarms,
        gaming_day, time_zone, floor(extract(epoch FROM last_contact) * 1000) AS contact_at
    FROM floor.pit
"""
_METERS = "SELECT meter, level::text, seed::text FROM floor.meters"
_AMOUNTS = ("handle", "win", "level", "seed")


class Column(NamedTuple):
    key: str
    title: str
    is_number: bool = False

    def cell(self, row: dict[str, Any]) -> str:
        value = row.get(self.key)
        return "" if value is None else ", ".join(value) if isinstance(value, list) else str(value)


COLUMNS = {
    "tables": (
        Column("table_id", "Table"),
        Column("game", "Game"),
        Column("state", "State"),
        Column("round", "Round", True),
        Column("last_contact", "Last contact"),
        Column("rounds_an_hour", "Rounds/h", True),
        Column("gaming_day", "Gaming day"),
        Column("handle", "Handle", True),
        Column("win", "Win", True),
        Column("open_alarms", "Open alarms"),
    ),
    "meters": (Column("meter", "Meter"), Column("level", "Level", True), Column("seed", "Seed", True)),
}


def read_pit(database: Database) -> Pit:
    def rows(query: str, order: str) -> list[dict[str, Any]]:
        return database.value(f"SELECT json_agg(found ORDER BY {order}) FROM ({query}) AS found") or []

    return {"tables": list(map(_in_its_zone, rows(_TABLES, "table_id"))), "meters": rows(_METERS, "meter")}


def _in_its_zone(row: dict[str, Any]) -> dict[str, Any]:
    """A table that sets no time has no gaming day of its own, and goes by the database's zone."""
    zone, contact_at = row.pop("time_zone"), row.pop("contact_at")
    if zone is None:
        del row["gaming_day"]
    elif contact_at:
        row["last_contact"] = clock_time(contact_at, Region(time_zone=zone))
    return row


def in_notation(pit: Pit, money: Notation) -> Pit:
    def written(row: dict[str, Any]) -> dict[str, Any]:
        return row | {key: money.full(cents(Decimal(row[key]))) for key in _AMOUNTS if key in row}

    return {part: list(map(written, rows)) for part, rows in pit.items()}


def columns_of(pit: Pit, part: str) -> tuple[Column, ...]:
    return tuple(column for column in COLUMNS[part] if any(column.key in row for row in pit[part]))


def as_text(pit: Pit) -> Iterator[str]:
    if not pit["tables"]:
        yield "No table has joined yet."
    for part in COLUMNS:
        if not (columns := columns_of(pit, part)):
            continue
        lines = [[column.title for column in columns]]
        lines += [[column.cell(row).replace("\n", " ") for column in columns] for row in pit[part]]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        if part != "tables":
            yield ""
        for cells in lines:
            fitted = zip(cells, columns, widths, strict=True)
            yield "  ".join(f"{cell:{'>' if c.is_number else '<'}{width}}" for cell, c, width in fitted).rstrip()
