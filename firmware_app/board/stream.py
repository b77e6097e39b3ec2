"""A line of JSON that changes, sent to a limited number of browsers as server-sent events."""

import asyncio
import socket

from aiohttp import web

MOST_BROWSERS = 64
STUCK_SECONDS = 10.0
SEND_BUFFER_BYTES = 1 << 16  # Linux would otherwise queue megabytes for a browser that does not read

# A browser that never reads looks like any other until the network's buffers are full, which can take minutes.
# So once many are connected, a new one is first sent a comment that is larger than those buffers.
MANY_BROWSERS = MOST_BROWSERS // 4
LONG_COMMENT = b":" + b" " * (1 << 20) + b"\n\n"


class Stream:
    """A browser that is slow misses the lines in between. One that does not read gives its place to a new one."""

    def __init__(self) -> None:
        self.line = b"null"
        self._changed = asyncio.Event()
        self._connected: set[asyncio.Transport] = set()
        self._behind: list[asyncio.Transport] = []  # those whose write is waiting, the longest wait first

    @property
    def browsers(self) -> int:
        return len(self._connected)

    def publish(self, line: bytes) -> None:
        self.line = line
        self._changed.set()
        self._changed = asyncio.Event()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        transport = request.transport
        if transport is None:
            return response
        self._admit(transport)
        try:
            await response.prepare(request)
            if self.browsers > MANY_BROWSERS:
                await self._write(transport, response, LONG_COMMENT)
            while True:
                changed = self._changed
                await self._write(transport, response, b"retry: 1000\ndata: %s\n\n" % self.line)
                await changed.wait()
        except (ConnectionError, TimeoutError):
            transport.abort()
            return response
        finally:
            self._connected.discard(transport)

    def _admit(self, transport: asyncio.Transport) -> None:
        if self.browsers >= MOST_BROWSERS:
            slowest = next((other for other in self._behind if other in self._connected), None)
            if slowest is None:
                raise web.HTTPServiceUnavailable(text="Too many browsers are connected.")
            self._connected.remove(slowest)
            slowest.abort()
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self._connected.add(transport)

    async def _write(self, transport: asyncio.Transport, response: web.StreamResponse, data: bytes) -> None:
        self._behind.append(transport)
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                await response.write(data)
        finally:
            self._behind.remove(transport)
