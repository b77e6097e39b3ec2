"""Where consoles connect: the serial line, and the socket in the state folder."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from drivers.device import Device, DeviceContext
from drivers.terminal import MOST_UNSENT
from firmware_app.console.host import Host
from firmware_app.console.login import Logins
from firmware_app.console.session import Session
from firmware_app.unix_socket import unix_socket

log = logging.getLogger(__name__)

SOCKET_NAME = "console.sock"
MOST_CONNECTIONS = 8


class Consoles:
    """Opens a session for each connection. Make it before the controller starts its devices."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._worker = host.loop.worker("console")
        self.logins = Logins(host)
        self._connections: dict[asyncio.StreamWriter, asyncio.Task[object] | None] = {}
        if host.controller:
            for line in self.serial_lines(host.controller.context("console")):
                host.controller.fit(line)

    def serial_lines(self, context: DeviceContext) -> list[Device]:
        if not self._host.section.fitted:
            return []
        line = self._host.section.make(context)
        session = self.session(line.send)
        line.on_bytes, line.on_lost = session.feed, session.hang_up
        return [line]

    def session(self, send: Callable[[bytes], None]) -> Session:
        return Session(self._host, self.logins, self._worker, send)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        bind = partial(asyncio.start_unix_server, self._serve, limit=4096)
        try:
            async with unix_socket(bind, self._host.state / SOCKET_NAME, 0o600, "`croupier console`"):
                yield
        finally:
            for writer in list(self._connections):
                writer.transport.abort()
            await asyncio.gather(*filter(None, self._connections.values()))

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._connections) >= MOST_CONNECTIONS:
            writer.write(b"Too many consoles are connected.\r\n")
            writer.close()
            return

        def send(data: bytes) -> None:
            if not writer.is_closing() and writer.transport.get_write_buffer_size() < MOST_UNSENT:
                writer.write(data)

        self._connections[writer] = asyncio.current_task()
        session = self.session(send)
        try:
            while not writer.is_closing() and (data := await reader.read(256)):
                session.feed(data)
                await asyncio.sleep(0.01)  # let the table run, since a read does not yield if bytes are waiting
                while not session.is_quiet and not writer.is_closing():  # so piped input is answered whole
                    await asyncio.sleep(0.01)
        except ConnectionError as error:
            log.info("a console went away: %s", error)
        finally:
            session.hang_up()
            del self._connections[writer]
            writer.close()
