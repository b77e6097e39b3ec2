"""One page's reading of the floor, as one role and as of one moment. It can change nothing."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal

from firmware_app.floor.admin import money_of
from firmware_app.floor.database import Database, NotAllowedError, Row, open_floor
from firmware_app.floor.pit_site.markup import Content, Html, note, section, tag
from firmware_app.records.region import Region
from firmware_app.region.local_time import zone_of
from firmware_app.region.notation import notation_of

Query = Mapping[str, str]

TIMEOUT_SECONDS = 10
LONGEST_ID = 64
MOST_DIGITS = 12  # of a round's number. A ticket's has more, so it does not fit a box whose text goes into an address

NOT_GRANTED = "Your role may not read this. The floor's owner can grant it."


class BadQueryError(Exception):
    """The text is for the user, and does not repeat what was typed."""


class NotFoundError(Exception):
    """The text is for the user."""


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.notation = notation_of(money_of(database))
        self.now: datetime = database.value("SELECT now()")
        self.zone: tzinfo | None = self.now.tzinfo  # the database's, until `use_zone`

    def rows(self, statement: str, *values: object) -> list[Row]:
        return self._database.rows(statement, *values)

    def use_zone(self, name: str | None) -> None:
        if name:
            self.zone = zone_of(Region(time_zone=name))

    def table(self, query: Query) -> Row:
        """The row of `floor.pit` that the query names. Times are then in that table's zone."""
        name = query.get("table", "")
        if not (0 < len(name) <= LONGEST_ID and "\0" not in name):
            raise BadQueryError("That is no table's id.")
        if not (found := self.rows("SELECT * FROM floor.pit WHERE table_id = %s", name)):
            raise NotFoundError(f"The floor has no table {name}.")
        self.use_zone(found[0]["time_zone"])
        return found[0]

    def rows_if_granted(self, statement: str, *values: object) -> list[Row]:
        try:
            with self._database.transaction():
                return self.rows(statement, *values)
        except NotAllowedError:
            return []

    def section(self, title: str, write: Callable[..., Content], *arguments: object) -> Html:
        """A role that may not read what one section needs still gets the others."""
        try:
            with self._database.transaction():
                return section(title, write(self, *arguments))
        except NotAllowedError:
            return section(title, note(NOT_GRANTED))

    def money(self, amount: Decimal | None) -> Html | None:
        if amount is None:
            return None
        cents = int((amount * 100).to_integral_value(ROUND_HALF_UP))
        return tag("span", self.notation.full(cents), class_="amount negative" if cents < 0 else "amount")

    def time(self, moment: datetime | None) -> str | None:
        """With its date, unless that is today's."""
        if moment is None:
            return None
        local = moment.astimezone(self.zone)
        is_today = local.date() == self.now.astimezone(self.zone).date()
        return local.strftime("%H:%M:%S" if is_today else "%Y-%m-%d %H:%M:%S")

    def full_time(self, moment: datetime | None) -> str | None:
        return None if moment is None else moment.astimezone(self.zone).isoformat(" ", "seconds")

    def zone_note(self) -> Html:
        return note(f"Times are in {self.zone}.")


@contextmanager
def reading(address: str) -> Iterator[Reader]:
    with open_floor(address) as database, database.cut_after(3 * TIMEOUT_SECONDS), database.transaction():
        database.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        database.run(f"SET LOCAL statement_timeout = '{TIMEOUT_SECONDS}s'; SET LOCAL jit = off")
        yield Reader(database)


def number_in(query: Query, name: str) -> int | None:
    if not (text := query.get(name, "").strip()):
        return None
    if not re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", text):
        raise BadQueryError(f"A {name}'s number has up to {MOST_DIGITS} digits, and nothing else.")
    return int(text)


def time_in(query: Query, name: str) -> datetime | None:
    """A date, or a date and a time, as a browser's own picker sends it."""
    if not (text := query.get(name, "")):
        return None
    problem = BadQueryError("Write a date as 2027-01-15, or with a time as 2027-01-15T21:30.")
    if not re.fullmatch(r"2[0-9]{3}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2})?", text):
        raise problem
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise problem from None
