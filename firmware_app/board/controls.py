"""The one route by which the touch screen's requests go on to the daemon, which judges them."""

import asyncio
import ipaddress
import socket
from contextlib import closing
from pathlib import Path

from aiohttp import web

from firmware_app.board.feed import LONGEST_TOUCH_REQUEST, TOUCH_SOCKET_NAME

ANSWER_SECONDS = 15.0  # the daemon gives up on a commit after ten
NO_ANSWER = "The table did not answer. Look at the screen before you repeat anything."


class Controls:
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
        """A browser sends JSON to another site only with that site's leave, and this one gives none.

        A site that points its own name at this machine would count as this site, so the name is checked too.
        """
        origin = request.headers.get("Origin")
        if request.content_type != "application/json" or origin not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden(text="Use the touch screen's own page.")
        if not self._is_this_machine(request.host):
            raise web.HTTPForbidden(text="Open the touch screen by this machine's own name or address.")

    def _is_this_machine(self, host: str) -> bool:
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name.lower() in self._names
        return True
