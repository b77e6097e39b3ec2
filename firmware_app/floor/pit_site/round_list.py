"""Finding a disputed round, by its number or by its time."""

from datetime import timedelta

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.floor_pages import table_link
from firmware_app.floor.pit_site.hands import summary
from firmware_app.floor.pit_site.markup import Column, Html, Page, field, form, hidden, join, link, listing, tag
from firmware_app.floor.pit_site.reader import MOST_DIGITS, Query, Reader, number_in, time_in

ON_A_TABLES_PAGE = 5
ON_A_PAGE = 30

# Rounds are stored by journal, and a table that has been renewed has several.
JOURNALS = "ARRAY(SELECT journal FROM floor.journals WHERE table_id = %s)"

_ROUNDS = (
    Column("Round"),
    Column("Ended"),
    Column("Result", "long"),
    Column("Handle", "number"),
    Column("House's win", "number"),
)


def round_finder(name: str) -> Html:
    number = field("Round", "round", inputmode="numeric", maxlength=MOST_DIGITS, required="", autocomplete="off")
    time = field("Or up to a time", "until", type="datetime-local", required="")
    return tag(
        "div",
        form("/round", "Open", hidden("table", name), number),
        form("/rounds", "List", hidden("table", name), time),
        class_="tools",
    )


def round_link(row: Row, words: str = "") -> Html:
    where = {"table": row["table_id"], "journal": row["journal"], "round": row["round"]}
    return link(words or f"Round {row['round']}", "/round", **where)


def latest_rounds(reader: Reader, name: str) -> Html:
    return _listed(reader, _rounds(reader, name, ON_A_TABLES_PAGE))


def rounds_page(reader: Reader, query: Query) -> Page:
    name = reader.table(query)["table_id"]
    journal, number, until = number_in(query, "journal"), number_in(query, "round"), time_in(query, "until")
    if until:
        # Of an hour that the clocks pass twice, the second pass is taken, so that the list has both.
        end = (until + timedelta(seconds=59.999999)).replace(tzinfo=reader.zone, fold=1)
        found = _rounds(reader, name, ON_A_PAGE + 1, "AND ended_at <= %s", end)
    elif journal is not None and number is not None:
        found = _rounds(reader, name, ON_A_PAGE + 1, "AND (journal, round) <= (%s, %s)", journal, number)
    else:
        found = _rounds(reader, name, ON_A_PAGE + 1)
    earlier = [
        link("Earlier rounds", "/rounds", table=name, journal=each["journal"], round=each["round"])
        for each in found[ON_A_PAGE:]
    ]
    body = join(
        tag("h1", tag("span", "Rounds of ", table_link(name))),
        round_finder(name),
        tag("section", _listed(reader, found[:ON_A_PAGE]), tag("p", *earlier, class_="steps")),
        reader.zone_note(),
    )
    return Page(f"Rounds of {name}", body)


def _rounds(reader: Reader, name: str, most: int, condition: str = "", *values: object) -> list[Row]:
    """The latest first. Each journal is read backwards by its index, so a long history costs nothing."""
    return reader.rows(
        f"SELECT found.* FROM unnest({JOURNALS}) AS each (id), LATERAL ("
        f" SELECT * FROM floor.rounds WHERE journal = each.id {condition} ORDER BY round DESC LIMIT {most}"
        f") AS found ORDER BY journal DESC, round DESC LIMIT {most}",
        name,
        *values,
    )


def _listed(reader: Reader, rounds: list[Row]) -> Html:
    rows = (
        [
            round_link(each),
            reader.time(each["ended_at"]),
            summary(each),
            *map(reader.money, (each["handle"], each["win"])),
        ]
        for each in rounds
    )
    return tag("div", listing(_ROUNDS, rows, "No round had ended."), class_="rounds")
