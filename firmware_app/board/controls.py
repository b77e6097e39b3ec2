"""The one route by which the touch screen's requests go on to the daemon, which judges them."""

import asyncio
import ipaddress
import socket
from contextlib import closing
from pathlib import Path

from aiohttp import web

from firmware_app.board.feed import LONGEST_TOUCH_REQUEST, TOUCH_SOCKET_NAME
from firmware_app.web_site import require_own_name, require_own_page

ANSWER_SECONDS = 15.0  # the daemon gives up on a commit after ten
NO_ANSWER = "The table did not answer. Look at the screen before you repeat anything."
NOT_OUR_PAGE = "Use the touch screen's own page."


class TouchRelay:
    def __init__(self, feed: Path, host: str) -> None:
        self._socket = feed.with_name(TOUCH_SOCKET_NAME)
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, f"{machine}.local"}

    async def ask(self, request: web.Request) -> web.Response:
        self._refuse_other_sites(request)
        if request.content_length is None or request.content_length >= LONGEST_TOUCH_REQUEST:
            raise web.HTTPRequestEntityTooLarge(LONGEST_TOUCH_REQUEST, request.content_length or 0)
        line = (await request.read()).replace(b"\n", b" ") + b"\n"
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                reader, writer = await asyncio.open_unix_connection(self._socket)
                with closing(writer):
                    writer.write(line)
                    answer = await reader.readuntil()
        except (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            return web.json_response({"refused": NO_ANSWER}, status=503)
        return web.Response(body=answer, content_type="application/json")

    def _refuse_other_sites(self, request: web.Request) -> None:
        # A browser sends JSON to another site only if that site allows it, and this one does not.
        if request.content_type != "application/json":
            raise web.HTTPForbidden(text=NOT_OUR_PAGE)
        require_own_page(request, NOT_OUR_PAGE)
        require_own_name(request, self._is_this_machine, "Open the touch screen by this machine's own name or address.")

    def _is_this_machine(self, name: str) -> bool:
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name.lower() in self._names
        return True
