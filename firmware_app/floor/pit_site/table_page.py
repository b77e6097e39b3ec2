"""One table: what is wrong, its rounds, and a shift with its books, wrong pays and players."""

from datetime import timedelta

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.floor_pages import chart_of
from firmware_app.floor.pit_site.markup import (
    Column,
    Html,
    Page,
    capitalised,
    figures,
    join,
    jumps,
    link,
    listing,
    note,
    section,
    tag,
)
from firmware_app.floor.pit_site.reader import NotFoundError, Query, Reader, number_in
from firmware_app.floor.pit_site.round_list import JOURNALS, latest_rounds, round_finder
from firmware_app.floor.pit_site.round_page import wrong_pays
from firmware_app.floor.pit_site.trouble import state_badge, urgency_of, what_is_wrong

MOST_ROWS = 200  # of wrong pays, and of players
WITHOUT_A_SHIFT = timedelta(hours=24)

_BOOKS = (
    Column("Entry", "long"),
    Column("Time"),
    Column("Amount", "number"),
    Column("Slip"),
    Column("By"),
)
_PLAYERS = (
    Column("Player", "long"),
    Column("Last seat"),
    Column("Last played"),
    *(Column(title, "number") for title in ("Rounds", "Average bet", "House's win", "Theoretical")),
)
_SHIFT = f"""
    SELECT * FROM floor.shifts WHERE shift = (
        SELECT max(shift) FROM floor.shifts WHERE journal = ANY ({JOURNALS}) AND shift = coalesce(%s, shift)
    )
"""
_OF_PLAYERS = f"""
    SELECT player, count(*) AS rounds, avg(handle) AS average_bet, sum(win) AS win, sum(theoretical) AS theoretical,
        max(ended_at) AS last_played, (array_agg(array_to_string(seats, ', ') ORDER BY round DESC))[1] AS seats
    FROM floor.rated_rounds WHERE table_id = %s AND ended_at >= %s AND ended_at <= %s
    GROUP BY player ORDER BY last_played DESC, player LIMIT {MOST_ROWS + 1}
"""


def table_page(reader: Reader, query: Query) -> Page:
    table = reader.table(query)
    name, urgency = table["table_id"], urgency_of(table)
    wanted = number_in(query, "shift")
    shifts = reader.rows_if_granted(_SHIFT, name, wanted)
    shift = shifts[0] if shifts else None
    # Play with no shift open belongs to none, and must still be seen.
    is_current = wanted is None and shift and not shift["closed_at"]
    period = shift if wanted is not None or is_current else None
    facts = {
        "Game": table["game"],
        "Dealer": table["dealer"],
        "Round in play": table["round"],
        "Rounds in the last hour": table["rounds_an_hour"],
    }
    trouble = tag("article", what_is_wrong(reader, table), class_=urgency.name.lower())
    body = join(
        tag("h1", name, state_badge(table)),
        figures(facts),
        section("Alarms", trouble if urgency.is_trouble else note("No alarm stands.")),
        jumps("Shift", "Wrong pays", "Players", "Books"),
        reader.section("Rounds", _rounds, name),
        reader.section("Shift", _shift, name, wanted),
        reader.section("Wrong pays", _wrong_pays, name, period),
        reader.section("Players", _players, name, period),
        reader.section("Today's win against theoretical", _today, table),
        reader.section("Books", _books, shift),
        reader.zone_note(),
    )
    return Page(name, body, is_live=True)


def _rounds(reader: Reader, name: str) -> Html:
    more = tag("p", link("Earlier rounds", "/rounds", table=name), class_="steps")
    return join(round_finder(name), latest_rounds(reader, name), more)


def _today(reader: Reader, table: Row) -> Html:
    others = tag("p", link("Other days", "/day", table=table["table_id"]), class_="steps")
    return join(chart_of(reader, [table]), others)


def _shift(reader: Reader, name: str, wanted: int | None) -> Html:
    found = reader.rows(_SHIFT, name, wanted)
    if not found:
        if wanted is not None:
            raise NotFoundError(f"Table {name} has no such shift.")
        return note("No shift has been opened. A supervisor opens one at the table's console.")
    shift = found[0]
    closed = f"closed at {reader.time(shift['closed_at'])}" if shift["closed_at"] else "still open"
    unvalued = shift["unvalued_bets"]
    return join(
        tag("p", f"Opened at {reader.time(shift['opened_at'])}, and {closed}. Rounds: {shift['rounds']}."),
        figures(_shift_figures(reader, shift)),
        note("Expected is opener + fills - credits - drop + win. The cage pays awards, so the win leaves them out."),
        note(f"Bets that nobody valued: {unvalued}. They show up as variance.") if unvalued else None,
        _other_shifts(reader, name, shift["shift"]),
    )


def _shift_figures(reader: Reader, shift: Row) -> dict[str, str | None]:
    names = ("opener", "fills", "credits", "drop", "win", "expected", "closer", "variance", "wrong_pays", "awards")
    named: dict[str, str | None] = {}
    for name in names:
        named[capitalised(name.replace("_", " "))] = reader.money(shift[name]) or tag("span", "Not yet", class_="note")
    named["Hold"] = None if shift["hold"] is None else f"{shift['hold']:.1%}".replace(".", reader.notation.decimal)
    return named


def _other_shifts(reader: Reader, name: str, shown: int) -> Html:
    (near,) = reader.rows(
        "SELECT max(shift) FILTER (WHERE shift < %s) AS before, min(shift) FILTER (WHERE shift > %s) AS after"
        f" FROM floor.shifts WHERE journal = ANY ({JOURNALS})",
        *(shown, shown, name),
    )
    links = (link(f"Shift {side}", "/table", table=name, shift=shift) for side, shift in near.items() if shift)
    return tag("p", *links, class_="steps")


def _books(reader: Reader, shift: Row | None) -> Html:
    entries = reader.rows(
        "SELECT * FROM floor.book_entries WHERE shift = %s ORDER BY entry DESC", shift and shift["shift"]
    )
    reversed_by = {each["reverses"]: each["entry"] for each in entries}

    def title(entry: Row) -> str:
        words = f"{entry['entry']}. {capitalised(entry['kind'])}"
        if entry["reverses"]:
            return f"{words}, reversing entry {entry['reverses']}"
        return f"{words}, reversed by entry {reversed_by[entry['entry']]}" if entry["entry"] in reversed_by else words

    rows = (
        [title(each), reader.time(each["at"]), reader.money(each["amount"]), each["slip"], each["made_by"]]
        for each in entries
    )
    return listing(_BOOKS, rows, "No entries.")


def _wrong_pays(reader: Reader, name: str, shift: Row | None) -> Html:
    if shift:
        which, values = "shift = %s", [shift["shift"]]
    else:
        which, values = f"journal = ANY ({JOURNALS}) AND at >= %s", [name, reader.now - WITHOUT_A_SHIFT]
    found = reader.rows(
        f"SELECT * FROM floor.wrong_pays WHERE {which} ORDER BY journal DESC, round DESC, seat LIMIT {MOST_ROWS + 1}",
        *values,
    )
    return join(_period(shift, found), wrong_pays(reader, found[:MOST_ROWS]))


def _players(reader: Reader, name: str, shift: Row | None) -> Html:
    start = shift["opened_at"] if shift else reader.now - WITHOUT_A_SHIFT
    found = reader.rows(_OF_PLAYERS, name, start, (shift and shift["closed_at"]) or reader.now)
    rows = (
        [
            each["player"],
            each["seats"],
            reader.time(each["last_played"]),
            each["rounds"],
            *(reader.money(each[key]) for key in ("average_bet", "win", "theoretical")),
        ]
        for each in found[:MOST_ROWS]
    )
    return join(_period(shift, found), listing(_PLAYERS, rows, "No rated player has played."))


def _period(shift: Row | None, found: list[Row]) -> Html:
    cut = f" Only the latest {MOST_ROWS} are listed." if len(found) > MOST_ROWS else ""
    return note("In this shift." if shift else "In the last 24 hours.", cut)
