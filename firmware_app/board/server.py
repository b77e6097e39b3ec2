"""The board's web server. It reads the daemon's feed, and takes nothing from a browser unless it has controls."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from firmware_app.board.controls import TouchRelay
from firmware_app.board.metrics import CONTENT_TYPE, metrics
from firmware_app.board.stream import Stream
from firmware_app.board.words import offline_words
from firmware_app.web_site import Handler, web_site

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
SILENCE_SECONDS = 3.0  # the daemon speaks every second
RETRY_SECONDS = 0.5
LONGEST_LINE = 1 << 20

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


async def follow(path: Path, stream: Stream) -> None:
    """While the daemon is gone or silent, browsers are told `null`."""
    trouble = None
    while True:
        try:
            reader, writer = await asyncio.open_unix_connection(path, limit=LONGEST_LINE)
            try:
                while (line := await _next_line(reader)).endswith(b"\n"):
                    trouble = None
                    stream.publish(line.rstrip())
            finally:
                writer.close()
        except (OSError, ValueError) as error:
            if repr(error) != trouble:
                trouble = repr(error)
                log.info("no word from the table at %s: %s", path, trouble)
        stream.publish(b"null")
        await asyncio.sleep(RETRY_SECONDS)


async def _next_line(reader: asyncio.StreamReader) -> bytes:
    async with asyncio.timeout(SILENCE_SECONDS):  # Python 3.11's wait_for can swallow the cancel at a stop
        return await reader.readline()


def page(path: Path) -> Handler:
    async def serve(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(path)

    return serve


def board_app(stream: Stream) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        table = json.loads(stream.line)
        trouble = "the table is not running" if table is None else table["halt"]
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    async def metrics_page(request: web.Request) -> web.Response:
        return web.Response(body=metrics(json.loads(stream.line)), headers={"Content-Type": CONTENT_TYPE})

    async def words(request: web.Request) -> web.Response:
        return web.json_response(offline_words())

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    app = web.Application()
    app.on_response_prepare.append(add_headers)
    handlers: dict[str, Handler] = {
        "/": page(STATIC / "board.html"),
        "/dealer": page(STATIC / "dealer.html"),
        "/words": words,
        "/events": stream.serve,
        "/healthz": health,
        "/metrics": metrics_page,
    }
    for route, handler in handlers.items():
        app.router.add_get(route, handler, allow_head=False)
    app.router.add_static("/static", STATIC)
    return app


@asynccontextmanager
async def serving(
    feed: Path,
    host: str,
    port: int,
    extend: Callable[[web.Application], None] | None = None,
    *,
    controls: bool = False,
    stream: Stream | None = None,
) -> AsyncIterator[str]:
    """Yields the board's address."""
    stream = stream or Stream()
    app = board_app(stream)
    if controls:
        app.router.add_get("/touch", page(STATIC / "touch.html"))
        app.router.add_post("/touch/ask", TouchRelay(feed, host).ask)
    if extend:
        extend(app)
    async with web_site(app, host, port, streams=True) as address:
        following = asyncio.create_task(follow(feed, stream))
        try:
            yield address
        finally:
            following.cancel()
            with suppress(asyncio.CancelledError):
                await following
