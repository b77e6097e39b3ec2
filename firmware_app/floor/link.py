"""The link: it carries a table's news to the floor, and the floor's answers back. It remembers nothing that matters."""

from typing import Protocol

import msgspec
from psycopg import Notify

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
        self._listening = False
        self.meters_moved = False
        database.connection.add_notify_handler(self._notified)
        self._cursor = msgspec.convert(database.value("SELECT floor.join(%s::jsonb)", _json(hello)), Cursor)
        act_as_table(database, hello.table)  # only now, so that a table which is refused leaves nothing behind

    def fileno(self) -> int:
        """Readable when a meter has moved, or the server has gone. Either way, `bring_answer`."""
        with self._database.explaining():
            return self._database.connection.fileno()

    def catch_up(self, *, even_without_news: bool = False) -> bool:
        """Returns whether it reported anything."""
        while True:
            batch = self._table.ask(self._cursor)
            if isinstance(batch, Refusal):
                raise UnusableInputError(batch.why)
            if not (even_without_news or batch.items or batch.status != self._status):
                return False
            self._database.run("SELECT floor.report(%s, %s::jsonb)", self._journal, _json(batch))
            self._cursor, self._status = batch.cursor, batch.status
            self.bring_answer()
            if not batch.more:
                return True
            even_without_news = True  # the floor must hear that this was all

    def bring_answer(self) -> None:
        assert self._status
        if self._status.seeds and not self._listening:
            self._database.run("LISTEN floor_meters")
            self._listening = True
        self.meters_moved = False
        answer = self._database.value("SELECT floor.answer(%s, %s::jsonb)", self._journal, _json(self._status))
        self._table.tell(msgspec.convert(answer, Answer, str_keys=True))

    def _notified(self, _: Notify) -> None:
        """Any role can notify, so a notice is only a reason to look."""
        self.meters_moved = True


def _json(message: object) -> str:
    return msgspec.json.encode(message).decode()
