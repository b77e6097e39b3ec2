"""A link between the real endpoint and the simulated floor, with the troubles that a script gives it."""

from collections import deque
from functools import partial

from firmware_app.floor.messages import Answer, Batch, Cursor, Greeting, Status
from hal_sim.script.link_turns import LinkTurns
from hal_sim.script.simulation import Simulation
from hal_sim.simulated_floor import SimulatedFloor


class SimulatedLink(LinkTurns):
    """Like the real link, it starts from the floor's cursor, and passes an answer on only if it is new.

    It has no heartbeat, so it asks for a batch only when it connects or the endpoint nudges it.
    """

    def __init__(self, sim: Simulation, floor: SimulatedFloor) -> None:
        super().__init__(sim)
        self._floor = floor
        self._has_news = False
        self._cursor: Cursor | None = None  # while it is connected
        self._status: Status | None = None
        self._answer: Answer | None = None
        self._last_delivered: Answer | None = None
        self._delayed: deque[Answer] = deque()

    def hang_up(self) -> None:
        self._cursor = self._status = self._answer = self._last_delivered = None
        self._delayed = deque()

    def _nudged(self) -> None:
        self._has_news = True
        super()._nudged()

    def _reach_floor(self) -> bool:
        floor = self._floor
        while self._delayed and floor.trouble != "delays":  # a connection keeps its messages in order
            self._deliver_oldest(self._delayed)
        if self._cursor is None and not floor.is_dead and isinstance(greeting := self._endpoint.greet(), Greeting):
            self._cursor = floor.join(greeting.hello)
        while self._cursor and (self._has_news or not self._status):
            batch = self._endpoint.ask(self._cursor)()
            if not isinstance(batch, Batch):
                self._endpoint.lost(batch.why)
                return False
            self._has_news = batch.more
            if (batch.items or batch.status != self._status) and not self._report(batch):
                return False
        if self._status and (answer := floor.answer(self._status)) != self._answer and floor.trouble != "loses":
            self._answer = answer
            self._send(answer)
        return self._status is not None

    def _report(self, batch: Batch) -> bool:
        """Returns whether the floor lived to acknowledge it."""
        floor = self._floor
        floor.is_dead = bool(batch.items) and floor.trouble.startswith("dies")
        if not (floor.is_dead and floor.trouble == "dies-before-commit"):
            floor.report(batch)
        self._cursor, self._status, self._answer = batch.cursor, batch.status, None
        return not floor.is_dead

    def _send(self, answer: Answer) -> None:
        if self._floor.trouble == "delays":
            self._delayed.append(answer)
            self._sim.dealer.controller.loop.later(self._floor.delay, partial(self._deliver_oldest, self._delayed))
            return
        if self._floor.trouble == "repeats":
            for repeat in filter(None, [self._last_delivered, answer]):
                self._endpoint.deliver(repeat)
        self._endpoint.deliver(answer)
        self._last_delivered = answer

    def _deliver_oldest(self, delayed: deque[Answer]) -> None:
        """Those of an earlier connection are lost with it."""
        if delayed and delayed is self._delayed:
            self._endpoint.deliver(delayed.popleft())
