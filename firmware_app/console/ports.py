"""Where consoles connect: the serial line, and the socket in the state folder."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from drivers.terminal import MOST_UNSENT
from firmware_app.console.login import Logins
from firmware_app.console.session import Session
from firmware_app.controller.controller import Controller
from firmware_app.unix_socket import unix_socket

log = logging.getLogger(__name__)

SOCKET_NAME = "console.sock"
MOST_CONNECTIONS = 8


class Consoles:
    """Opens a session for each connection. Make it before the controller starts its devices."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._worker = controller.loop.worker("console")
        self._logins = Logins(controller, controller.loop, controller.state, self._worker)
        self._connections: set[asyncio.StreamWriter] = set()
        section = controller.table_file.setup.console
        if section.driver != "none":
            line = section.make(controller.context("console"))
            session = self.session(line.send)
            line.on_bytes, line.on_lost = session.feed, session.hang_up
            controller.fit(line)

    def session(self, send: Callable[[bytes], None]) -> Session:
        return Session(self._controller, self._logins, self._worker, send)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        bind = partial(asyncio.start_unix_server, self._serve, limit=4096)
        try:
            async with unix_socket(bind, self._controller.state / SOCKET_NAME, 0o600, "`croupier console`"):
                yield
        finally:
            for writer in list(self._connections):
                writer.transport.abort()
            await asyncio.sleep(0)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._connections) >= MOST_CONNECTIONS:
            writer.write(b"Too many consoles are connected.\r\n")
            writer.close()
            return

        def send(data: bytes) -> None:
            if not writer.is_closing() and writer.transport.get_write_buffer_size() < MOST_UNSENT:
                writer.write(data)

        self._connections.add(writer)
        session = self.session(send)
        try:
            while not writer.is_closing() and (data := await reader.read(256)):
                session.feed(data)
                await asyncio.sleep(0.01)  # a read that finds bytes waiting does not give the table the loop
                while not session.is_quiet and not writer.is_closing():  # so piped input is answered whole
                    await asyncio.sleep(0.01)
        except ConnectionError as error:
            log.info("a console went away: %s", error)
        finally:
            session.hang_up()
            self._connections.discard(writer)
            writer.close()
