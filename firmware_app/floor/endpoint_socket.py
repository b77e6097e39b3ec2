"""The endpoint on its Unix socket, in the daemon. A link that hangs or sends bad data is dropped; play goes on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from drivers.hal import Callback, Worker
from firmware_app.floor.endpoint import Endpoint
from firmware_app.floor.messages import SILENCE_SECONDS, Answer, Cursor, FromLink, Greeting, Nudge, Refusal, line
from firmware_app.unix_socket import unix_socket

log = logging.getLogger(__name__)

LONGEST_LINE = 1 << 20

_DECODER: msgspec.json.Decoder[FromLink] = msgspec.json.Decoder(FromLink)

Result = TypeVar("Result")


class EndpointSocket:
    """Serves an `Endpoint` to one link at a time."""

    def __init__(self, endpoint: Endpoint, worker: Worker) -> None:
        self._endpoint = endpoint
        self._worker = worker
        self._link: asyncio.StreamWriter | None = None
        self._from_link: asyncio.StreamReader | None = None
        self._serving: asyncio.Task[None] | None = None
        self._has_changed = False
        self._may_nudge = False

    @asynccontextmanager
    async def serving(self, path: Path) -> AsyncIterator[None]:
        bind = partial(asyncio.start_unix_server, self._admit, limit=LONGEST_LINE)
        try:
            # Whoever connects is believed about jackpots and tickets.
            async with unix_socket(bind, path, 0o660, "The floor link"):
                yield
        finally:
            if self._serving:
                self._serving.cancel()
                await asyncio.wait([self._serving])

    def _admit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._link:
            # A link that gave up on a slow batch is still being served. It is not refused, so it tries again.
            if not (self._from_link and self._from_link.at_eof()):
                writer.write(line(Refusal("this table has a link already. Stop that one first.")))
            writer.close()
            return
        self._from_link, self._link = reader, writer
        self._serving = asyncio.create_task(self._serve(reader, writer))
        self._serving.add_done_callback(lambda task: task.cancelled() or task.result())  # a bug stops the daemon

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            if greeting := await self._on_worker(self._endpoint.greet):
                writer.write(line(greeting))
            if isinstance(greeting, Greeting):
                self._endpoint.on_change = self._note_change
                while message := await self._next(reader, writer):
                    await self._handle(message, writer)
        finally:
            self._link = self._endpoint.on_change = None
            self._may_nudge = False
            writer.transport.abort()
        self._endpoint.lost()

    async def _next(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> FromLink | None:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await writer.drain()
                text = await reader.readline()
            return _DECODER.decode(text) if text else None
        except (OSError, ValueError, RecursionError) as error:
            log.warning("The floor link is dropped: %s", type(error).__name__)
            return None

    async def _handle(self, message: FromLink, writer: asyncio.StreamWriter) -> None:
        if isinstance(message, Cursor):
            self._has_changed = self._may_nudge = False
            writer.write(line(await self._on_worker(self._endpoint.ask(message))))
            self._may_nudge = True
            self._nudge()
        elif isinstance(message, Answer):
            self._endpoint.deliver(message)
        else:
            self._endpoint.lost(message.refusal)

    def _note_change(self) -> None:
        self._has_changed = True
        self._nudge()

    def _nudge(self) -> None:
        """Nudge at most once after each batch, and never before it: the link skips a nudge while it awaits a batch."""
        if self._link and self._has_changed and self._may_nudge:
            self._may_nudge = False
            self._link.write(line(Nudge()))

    async def _on_worker(self, job: Callable[[], Result]) -> Result:
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

        def hand_over(result: Result) -> None:
            if not done.cancelled():
                done.set_result(result)

        def work() -> Callback:
            return partial(hand_over, job())

        self._worker.submit(work)
        return await done
