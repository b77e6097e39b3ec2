"""The daemon's side: a line of JSON for each view, on a socket that reads nothing from its clients."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from firmware_app.unix_socket import unix_socket

SOCKET_NAME = "view.sock"
TOUCH_SOCKET_NAME = "touch.sock"  # beside it, at a table whose screen has controls
LONGEST_TOUCH_REQUEST = 4096
HEARTBEAT_SECONDS = 1.0
GATHER_SECONDS = 0.02  # the LEDs go first, and a burst of views makes one line
MOST_CLIENTS = 8


def socket_path(state: Path) -> Path:
    """Under systemd it is outside the state folder, so that the board's user can be kept away from the journal."""
    return Path(os.environ.get("RUNTIME_DIRECTORY") or state) / SOCKET_NAME


class _Client(asyncio.Protocol):
    def __init__(self, feed: "Feed") -> None:
        self._feed = feed

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        if len(self._feed.clients) >= MOST_CLIENTS:
            transport.abort()
            return
        transport.pause_reading()
        self._feed.clients.add(transport)
        self._feed.changed()

    def connection_lost(self, error: Exception | None) -> None:
        self._feed.clients.discard(self._transport)


class Feed:
    """With no client it does no work."""

    def __init__(self) -> None:
        self.clients: set[asyncio.Transport] = set()
        self._describe: Callable[[], object] = dict
        self._line: bytes | None = None
        self._next: asyncio.TimerHandle | None = None

    def changed(self) -> None:
        is_gathering = self._line is None and self._next is not None
        if self.clients and not is_gathering:
            self._send_in(GATHER_SECONDS)
        self._line = None

    @asynccontextmanager
    async def serving(self, path: Path, describe: Callable[[], object]) -> AsyncIterator[None]:
        self._describe = describe
        bind = partial(asyncio.get_running_loop().create_unix_server, lambda: _Client(self))
        try:
            async with unix_socket(bind, path, 0o666, "The board"):  # its folder says who may connect
                yield
        finally:
            while self.clients:
                self.clients.pop().abort()

    def _send_in(self, seconds: float) -> None:
        if self._next:
            self._next.cancel()
        self._next = asyncio.get_running_loop().call_later(seconds, self._send)

    def _send(self) -> None:
        self._next = None
        if not self.clients:
            return
        self._line = self._line or json.dumps(self._describe()).encode() + b"\n"
        for client in self.clients:
            if not client.get_write_buffer_size():  # one that is behind gets the latest when it catches up
                client.write(self._line)
        self._send_in(HEARTBEAT_SECONDS)
