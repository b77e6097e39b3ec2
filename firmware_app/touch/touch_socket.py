"""The socket on which the board passes on the touch screen's requests: a line of JSON in, and one out."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

import msgspec

from firmware_app.board.feed import LONGEST_TOUCH_REQUEST
from firmware_app.touch.endpoint import Json, TouchEndpoint
from firmware_app.touch.requests import Request
from firmware_app.unix_socket import unix_socket

MOST_CONNECTIONS = 16
REQUEST_SECONDS = 2.0


class TouchSocket:
    def __init__(self, endpoint: TouchEndpoint) -> None:
        self._endpoint = endpoint
        self._connections: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def serving(self, path: Path) -> AsyncIterator[None]:
        """Any local user may connect, as the board's must. Nothing is done for one who has not signed in."""
        bind = partial(asyncio.start_unix_server, self._accept, limit=LONGEST_TOUCH_REQUEST)
        try:
            async with unix_socket(bind, path, 0o666, "The touch screen"):
                yield
        finally:
            for connection in self._connections:
                connection.cancel()
            await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._connections) >= MOST_CONNECTIONS:
            writer.close()
            return
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            try:
                async with asyncio.timeout(REQUEST_SECONDS):
                    request = msgspec.json.decode(await reader.readline(), type=Request)
            except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
                answer: Json = {"refused": f"The request cannot be used: {str(error) or 'it is incomplete'}"}
            else:
                answers: asyncio.Queue[Json] = asyncio.Queue()
                self._endpoint.answer(request, answers.put_nowait)
                answer = await answers.get()
            writer.write(msgspec.json.encode(answer) + b"\n")
