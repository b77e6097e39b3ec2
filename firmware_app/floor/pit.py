"""What `croupier floor pit` prints. It is read through the same views that reporting tools use."""

from decimal import Decimal

from firmware_app.floor.database import Database, Row
from firmware_app.games.money import cents
from firmware_app.records.region import Region
from firmware_app.region.local_time import clock_time
from firmware_app.region.notation import Notation

Pit = dict[str, list[Row]]  # its JSON, with amounts as text

_TABLES = """
    SELECT table_id, game, state, round, to_char(last_contact, 'YYYY-MM-DD HH24:MI:SS TZ') AS last_contact,
        rounds_an_hour, handle::text, win::text, open_alarms, to_char(gaming_day, 'YYYY-MM-DD') AS gaming_day,
        time_zone, floor(extract(epoch FROM last_contact) * 1000)::bigint AS contact_at
    FROM floor.pit ORDER BY table_id
"""
_METERS = "SELECT meter, level::text, seed::text FROM floor.meters ORDER BY meter"

_TABLE_TITLES = {
    "table_id": "Table",
    "game": "Game",
    "state": "State",
    "round": "Round",
    "last_contact": "Last contact",
    "rounds_an_hour": "Rounds/h",
    "gaming_day": "Gaming day",
    "handle": "Handle",
    "win": "Win",
    "open_alarms": "Open alarms",
}
_METER_TITLES = {"meter": "Meter", "level": "Level", "seed": "Seed"}
_AMOUNTS = ("handle", "win", "level", "seed")
_NUMBERS = ("round", "rounds_an_hour", *_AMOUNTS)


def read_pit(database: Database) -> Pit:
    return {"tables": [_in_its_zone(row) for row in database.rows(_TABLES)], "meters": database.rows(_METERS)}


def _in_its_zone(row: Row) -> Row:
    """A table that sets no time has no gaming day of its own, and goes by the database's zone."""
    zone, contact_at = row.pop("time_zone"), row.pop("contact_at")
    if zone is None:
        del row["gaming_day"]
    elif contact_at:
        row["last_contact"] = clock_time(contact_at, Region(time_zone=zone))
    return row


def as_text(pit: Pit, money: Notation) -> list[str]:
    lines = _in_columns(pit["tables"], _TABLE_TITLES, money) if pit["tables"] else ["No table has joined yet."]
    if pit["meters"]:
        lines += ["", *_in_columns(pit["meters"], _METER_TITLES, money)]
    return lines


def _in_columns(rows: list[Row], titles: dict[str, str], money: Notation) -> list[str]:
    columns = []
    for key, title in titles.items():
        if any(key in row for row in rows):
            cells = [title, *(_cell(row, key, money).replace("\n", " ") for row in rows)]
            width = max(map(len, cells))
            columns.append([cell.rjust(width) if key in _NUMBERS else cell.ljust(width) for cell in cells])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def _cell(row: Row, key: str, money: Notation) -> str:
    value = row.get(key)
    if value is None:
        return ""
    if key in _AMOUNTS:
        return money.full(cents(Decimal(value)))
    return ", ".join(value) if isinstance(value, list) else str(value)
