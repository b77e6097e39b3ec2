"""The link carries a table's records to the floor, and the floor's answers and meters back."""

import math
import time
from typing import Protocol

import msgspec
from msgspec.structs import replace

from firmware_app.errors import UnusableInputError
from firmware_app.floor.admin import act_as_table
from firmware_app.floor.announcements import Announcements
from firmware_app.floor.database import Database
from firmware_app.floor.messages import (
    Answer,
    Batch,
    Cursor,
    Hello,
    Refusal,
    Seed,
    Status,
)


class TableEndpoint(Protocol):
    """A table's endpoint, at the other end of a socket or in this process."""

    def ask(self, cursor: Cursor) -> Batch | Refusal: ...

    def deliver(self, answer: Answer) -> None: ...


class Link:
    """Serves one database connection. After a FloorDownError, make another: it goes on from the floor's cursor."""

    def __init__(self, database: Database, hello: Hello, table: TableEndpoint) -> None:
        self._database = database
        self._journal = hello.journal
        self._table = table
        self._status: Status | None = None
        self._answer: Answer | None = None
        self._announcements = Announcements(None, {})
        self._is_listening = False
        self.announce_at = math.inf  # when to try again, if it was too soon
        self._cursor = msgspec.convert(database.value("SELECT floor.join(%s::jsonb)", _json(hello)), Cursor)
        act_as_table(database, hello.table)  # only now, so that a table which is refused leaves nothing behind

    @property
    def _seeds(self) -> tuple[Seed, ...]:
        return self._status.seeds if self._status else ()

    def fileno(self) -> int:
        return self._database.connection.fileno()

    def catch_up(self, *, even_if_unchanged: bool = False) -> bool:
        """Returns whether it reported anything."""
        while True:
            batch = self._table.ask(self._cursor)
            if isinstance(batch, Refusal):
                raise UnusableInputError(batch.why)
            if not (even_if_unchanged or batch.items or batch.status != self._status):
                return False
            self._database.run("SELECT floor.report(%s, %s::jsonb)", self._journal, _json(batch))
            self._cursor, self._status, self._answer = batch.cursor, batch.status, None
            self.bring_answer()
            if not batch.more:
                self.announce()
                return True
            even_if_unchanged = True  # the floor must hear that this was all

    def bring_answer(self) -> None:
        """Fetch the floor's answer, and pass it to the table if it is new."""
        found = self._database.value("SELECT floor.answer(%s, %s::jsonb)", self._journal, _json(self._status))
        self._announcements = Announcements(found["next_hash"], found["entries"])
        self._deliver(msgspec.convert(found, Answer, str_keys=True))

    def announce(self) -> None:
        """Have the floor send this table's meters to all links, if they have moved."""
        self.announce_at = math.inf
        if not self._seeds:
            return
        if wait := self._database.value("SELECT floor.announce(%s, %s::jsonb)", self._journal, _json(self._seeds)):
            self.announce_at = time.monotonic() + wait

    def hear_announcements(self) -> None:
        """Pass on the levels that have been announced. The first call for a table with meters starts listening."""
        if self._seeds and not self._is_listening:
            self._database.run("SELECT floor.listen(%s)", self._journal)
            self._is_listening = True
            self.bring_answer()  # for what moved before that
        for payload in self._database.notifications():
            moved = self._announcements.new_levels(payload)
            if self._answer:
                levels = {seed.name: moved[seed.meter] for seed in self._seeds if seed.meter in moved}
                self._deliver(replace(self._answer, levels=self._answer.levels | levels))

    def _deliver(self, answer: Answer) -> None:
        if answer != self._answer:
            self._answer = answer
            self._table.deliver(answer)


def _json(message: object) -> str:
    return msgspec.json.encode(message).decode()
