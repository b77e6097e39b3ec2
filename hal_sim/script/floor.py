"""The real endpoint and link against a real database, taking their turns on the virtual clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import Database, FloorDownError, open_floor, parse_address
from firmware_app.floor.link import Link
from firmware_app.floor.messages import Answer, Batch, Cursor, Greeting, Refusal
from hal_sim.script.link_turns import LinkTurns
from hal_sim.script.simulation import Simulation

PATIENCE_SECONDS = 30.0  # these are of real time
SLOW_FAILURE_SECONDS = 1.0
REST_SECONDS = 60.0  # after a slow failure, so that a silent host does not cost every step a timeout


class DatabaseLink(LinkTurns):
    """Runs the real link inside a simulation."""

    def __init__(self, sim: Simulation) -> None:
        super().__init__(sim)
        self._database: Database | None = None
        self._link: Link | None = None
        self._rests_until = 0.0

    def ask(self, cursor: Cursor) -> Batch | Refusal:
        return self._endpoint.ask(cursor)()

    def deliver(self, answer: Answer) -> None:
        self._endpoint.deliver(answer)

    def hang_up(self) -> None:
        if self._database:
            self._database.connection.close()
        self._database = self._link = None

    def _reach_floor(self) -> bool:
        tries = 2 if self._link else 1  # a server that has restarted shows only when the old connection is used
        return any(self._exchange() for _ in range(tries))

    def _exchange(self) -> bool:
        if (began := time.monotonic()) < self._rests_until:
            return False
        try:
            self._link = self._link or self._connect()
            if self._link and self._database:
                with self._database.cut_after(PATIENCE_SECONDS):
                    if not self._link.catch_up():
                        self._link.bring_answer()
        except FloorDownError:
            if not self._link and time.monotonic() - began > SLOW_FAILURE_SECONDS:
                self._rests_until = time.monotonic() + REST_SECONDS
            self.hang_up()
        return self._link is not None

    def _connect(self) -> Link | None:
        greeting = self._endpoint.greet()
        if isinstance(greeting, Refusal):
            raise UnusableInputError(greeting.why)
        if not isinstance(greeting, Greeting):
            return None
        self._database = open_floor(greeting.url)
        with self._database.cut_after(PATIENCE_SECONDS):
            return Link(self._database, greeting.hello, self)


@contextmanager
def linked(sim: Simulation, url: str) -> Iterator[None]:
    """Enter it before the simulation is opened."""
    parse_address(url)
    floor = DatabaseLink(sim)
    sim.floor = floor.catch_up
    try:
        yield
    finally:
        floor.hang_up()
