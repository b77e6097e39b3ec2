"""Serving pages on a port, for the board and the pit."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from firmware_app.errors import UnusableInputError


@asynccontextmanager
async def web_site(app: web.Application, host: str, port: int, *, streams: bool = False) -> AsyncIterator[str]:
    """Yields its address. With `streams`, a handler is cancelled when its browser goes."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=streams)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise UnusableInputError(f"cannot listen on {host}, port {port}: {error}. Choose another.") from error
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
