import asyncio
import socket
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from firmware_app.board import stream as stream_module
from firmware_app.board.stream import MOST_BROWSERS, Stream
from firmware_app.web_site import web_site


@asynccontextmanager
async def served(stream):
    app = web.Application()
    app.router.add_get("/", stream.serve)
    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), read_bufsize=1 << 21)
    async with (
        asyncio.timeout(60),
        session,
        web_site(app, "127.0.0.1", 0, streams=True) as address,
        AsyncExitStack() as responses,
    ):
        yield address, lambda: responses.enter_async_context(session.get(address))


async def next_data(response):
    while not (line := await response.content.readline()).startswith(b"data: "):
        assert line, "the stream was closed"
    return line[6:].strip()


async def never_reading(address):
    """Returns once the server has answered, with the answer left unread."""
    client = socket.create_connection(("127.0.0.1", urlsplit(address).port))
    client.sendall(b"GET / HTTP/1.1\r\nHost: board\r\n\r\n")
    assert await asyncio.to_thread(client.recv, 12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    return client


def test_browsers_that_never_read_give_way_to_new_ones_and_those_that_read_stay(monkeypatch):
    monkeypatch.setattr(stream_module, "STUCK_SECONDS", 600)

    async def story():
        stream, readers = Stream(), []
        with ExitStack() as stuck:
            async with served(stream) as (address, browse):
                for _ in range(3):
                    readers.append(await browse())
                    assert await next_data(readers[-1]) == b"null"
                    for _ in range(MOST_BROWSERS):
                        stuck.enter_context(await never_reading(address))
                    assert stream.browsers == MOST_BROWSERS
                stream.publish(b"7")
                return [await next_data(reader) for reader in readers]

    assert asyncio.run(story()) == [b"7"] * 3


def test_when_every_browser_reads_one_more_is_refused_and_none_is_dropped():
    async def story():
        stream, readers = Stream(), []
        async with served(stream) as (_, browse):
            for _ in range(MOST_BROWSERS):
                readers.append(await browse())
                await next_data(readers[-1])
            refused = await browse()
            stream.publish(b"7")
            return refused.status, [await next_data(reader) for reader in readers]

    assert asyncio.run(story()) == (503, [b"7"] * MOST_BROWSERS)
