"""Serving pages on a port, and telling their own requests from another site's. For the board, the pit and the demo."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from firmware_app.errors import UnusableInputError

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[^\]]*:[^\]]*)\]|(?P<name>[^:]+))(?::[0-9]+)?")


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


def require_own_name(request: web.Request, is_own: Callable[[str], bool], refusal: str) -> None:
    """Another site can point its own name at this machine, and a browser then takes these pages for that site's."""
    host = _HOST_HEADER.fullmatch(request.host)
    if not host or not is_own(host["ipv6"] or host["name"]):
        raise web.HTTPForbidden(text=refusal)


def require_own_page(request: web.Request, refusal: str, *, may_be_proxied: bool = False) -> None:
    """A browser says where a request came from, and a page cannot change that. Other programs say nothing."""
    site = request.headers.get("Sec-Fetch-Site")  # browsers send it only over HTTPS and on loopback
    if may_be_proxied and site == "same-origin":
        return  # the proxy may have changed the host
    schemes = ("http", "https") if may_be_proxied else ("http",)
    own_origins = [f"{scheme}://{request.host}" for scheme in schemes]
    if site not in (None, "same-origin") or request.headers.get("Origin") not in (None, *own_origins):
        raise web.HTTPForbidden(text=refusal)
