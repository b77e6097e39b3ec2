"""The link: it carries a table's news to the floor, and the floor's answers back. It remembers nothing that matters."""

from typing import Protocol

import msgspec

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import Database
from firmware_app.floor.messages import Answer, Batch, Cursor, Hello, Refusal, Status
from firmware_app.floor.roles import act_as_table


class Table(Protocol):
    """A table's desk, at the other end of a socket or in this process."""

    def ask(self, cursor: Cursor) -> Batch | Refusal: ...

    def tell(self, answer: Answer) -> None: ...


class Link:
    """Good for one connection. After a FloorDownError, make another: it goes on from the floor's cursor."""

    def __init__(self, database: Database, hello: Hello, table: Table) -> None:
        self._database = database
        self._journal = hello.journal
        self._table = table
        self._status: Status | None = None
        self._answer: Answer | None = None
        self._cursor = msgspec.convert(database.value("SELECT floor.join(%s::jsonb)", _json(hello)), Cursor)
        act_as_table(database, hello.table)  # only now, so that a table which is refused leaves nothing behind

    @property
    def has_meters(self) -> bool:
        return bool(self._status and self._status.seeds)

    def catch_up(self, *, even_without_news: bool = False) -> bool:
        """Returns whether it reported anything."""
        while True:
            batch = self._table.ask(self._cursor)
            if isinstance(batch, Refusal):
                raise UnusableInputError(batch.why)
            if not (even_without_news or batch.items or batch.status != self._status):
                return False
            self._database.run("SELECT floor.report(%s, %s::jsonb)", self._journal, _json(batch))
            self._cursor, self._status, self._answer = batch.cursor, batch.status, None
            self.bring_answer()
            if not batch.more:
                return True
            even_without_news = True  # the floor must hear that this was all

    def bring_answer(self) -> None:
        """Between reports, the table is told only of a change."""
        found = self._database.value("SELECT floor.answer(%s, %s::jsonb)", self._journal, _json(self._status))
        if (answer := msgspec.convert(found, Answer, str_keys=True)) != self._answer:
            self._answer = answer
            self._table.tell(answer)


def _json(message: object) -> str:
    return msgspec.json.encode(message).decode()
