"""The pages of the whole floor: its tables now, and one gaming day."""

from datetime import date, timedelta
from statistics import mode

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.chart import day_chart
from firmware_app.floor.pit_site.markup import (
    Column,
    Html,
    Page,
    field,
    figures,
    form,
    hidden,
    join,
    link,
    listing,
    note,
    section,
    tag,
)
from firmware_app.floor.pit_site.reader import Query, Reader, time_in
from firmware_app.floor.pit_site.trouble import state_badge, urgency_of, what_is_wrong

_SUMS = """
    sum(rounds) AS rounds, sum(handle) AS handle, sum(win) AS win, sum(theoretical) AS theoretical,
    sum(handle_without_edge) AS handle_without_edge
    FROM floor.quarter_hours JOIN unnest(%s::date[], %s::text[]) AS wanted (day, table_id) USING (day, table_id)
"""
_TABLES = (
    Column("Table", "long"),
    Column("Game"),
    Column("Dealer"),
    Column("Round", "number"),
    Column("Rounds/h", "number"),
    Column("Handle today", "number"),
    Column("Win today", "number"),
)
_DAY_BY_TABLE = (
    Column("Table", "long"),
    *(Column(title, "number") for title in ("Win", "Theoretical", "Difference", "Handle", "Rounds")),
)


def overview(reader: Reader, query: Query) -> Page:
    tables = sorted(_all_tables(reader), key=urgency_of)
    in_trouble = [table for table in tables if urgency_of(table).is_trouble]
    cards = tag("div", *(_trouble_card(reader, table) for table in in_trouble), class_="troubles")
    rows = (_table_row(reader, table) for table in tables)
    body = join(
        tag("h1", "Tables"),
        section("In trouble", cards if in_trouble else note("No table is in trouble.")),
        section("All tables", listing(_TABLES, rows, "No table has joined yet.")),
        reader.section("Today's win against theoretical", chart_of, tables),
        reader.section("Jackpot meters", _meters),
        note("Figures are the house's, from finished rounds. Today is each table's own gaming day."),
        reader.zone_note(),
    )
    return Page(f"({len(in_trouble)}) The pit" if in_trouble else "The pit", body, is_live=True)


def day_page(reader: Reader, query: Query) -> Page:
    name = query.get("table") or None
    tables = [reader.table(query)] if name else _all_tables(reader)
    chosen = time_in(query, "day")
    day = chosen and chosen.date()
    shown = day or (mode(table["gaming_day"] for table in tables) if tables else reader.now.date())
    steps = tag(
        "p",
        link("Day before", "/day", table=name, day=shown - timedelta(days=1)),
        link("Day after", "/day", table=name, day=shown + timedelta(days=1)),
        link("Whole floor", "/day", day=day) if name else None,
        class_="steps",
    )
    picker = field("Gaming day", "day", type="date", value=str(shown), required="")
    title = f"{name or 'The floor'}, {day or 'today'}"
    body = join(
        tag("h1", title),
        tag("div", form("/day", "Show", hidden("table", name) if name else None, picker), steps, class_="tools"),
        reader.section("Win against theoretical", chart_of, tables, day),
        reader.section("By table", _day_by_table, tables, day),
        note("The theoretical is each stake times its bet's house edge. A correction counts at its round's time."),
        reader.zone_note(),
    )
    return Page(title, body, is_live=True)


def chart_of(reader: Reader, tables: list[Row], day: date | None = None) -> Html:
    """With no day, each table's own today."""
    quarters = reader.rows(f"SELECT starts_at, {_SUMS} GROUP BY 1 ORDER BY 1", *_days_and_ids(tables, day))
    return day_chart(reader, quarters)


def table_link(name: str) -> Html:
    return link(name, "/table", table=name)


def _days_and_ids(tables: list[Row], day: date | None) -> tuple[list[date], list[str]]:
    return [day or table["gaming_day"] for table in tables], [table["table_id"] for table in tables]


def _all_tables(reader: Reader) -> list[Row]:
    """Times are then in the zone that most of them have."""
    tables = reader.rows("SELECT * FROM floor.pit ORDER BY table_id")
    if tables:
        reader.use_zone(mode(table["time_zone"] for table in tables))
    return tables


def _trouble_card(reader: Reader, table: Row) -> Html:
    heading = tag("h3", table_link(table["table_id"]), state_badge(table))
    return tag("article", heading, what_is_wrong(reader, table), class_=urgency_of(table).name.lower())


def _table_row(reader: Reader, table: Row) -> list[str | int | None]:
    return [
        tag("span", table_link(table["table_id"]), state_badge(table), class_="named"),
        table["game"],
        table["dealer"],
        table["round"],
        table["rounds_an_hour"],
        reader.money(table["handle"]),
        reader.money(table["win"]),
    ]


def _meters(reader: Reader) -> Html:
    meters = reader.rows("SELECT meter, level FROM floor.meters ORDER BY meter")
    if not meters:
        return note("No table has a shared meter.")
    return figures({each["meter"]: reader.money(each["level"]) for each in meters})


def _day_by_table(reader: Reader, tables: list[Row], day: date | None) -> Html:
    order = "GROUP BY 1 ORDER BY sum(win) - sum(theoretical), 1"
    rows = [
        [
            link(each["table_id"], "/day", table=each["table_id"], day=day)
            if len(tables) > 1
            else table_link(each["table_id"]),
            *map(reader.money, (each["win"], each["theoretical"], each["win"] - each["theoretical"], each["handle"])),
            int(each["rounds"]),
        ]
        for each in reader.rows(f"SELECT table_id, {_SUMS} {order}", *_days_and_ids(tables, day))
    ]
    return listing(_DAY_BY_TABLE, rows, "No table settled a round.")
