"""The pit as a web page. It runs no script, and takes nothing from a browser."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from html import escape
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware_app.errors import UnusableInputError
from firmware_app.floor.admin import money_of
from firmware_app.floor.database import open_floor
from firmware_app.floor.pit import Column, Pit, columns_of, in_notation, read_pit
from firmware_app.region.notation import notation_of
from firmware_app.web_site import web_site

REFRESH_SECONDS = 3
FRESH_SECONDS = 1.0  # however many browsers there are, the database is asked no more often

_STYLE = Path(__file__).with_name("pit.css")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PAGE = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="refresh" content="{REFRESH_SECONDS}">
<title>The pit</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="pit.css">
<h1>The pit</h1>
"""


def as_html(pit: Pit) -> str:
    meters = "".join(
        f"<div><dt>{escape(row['meter'])}</dt><dd>{escape(row['level'])}</dd></div>" for row in pit["meters"]
    )
    columns = columns_of(pit, "tables")
    titles = "".join(f"<th{_align(column)}>{column.title}</th>" for column in columns)
    rows = "\n".join(_row(row, columns) for row in pit["tables"])
    tables = f"<table>\n<tr>{titles}</tr>\n{rows}\n</table>" if rows else "<p>No table has joined yet.</p>"
    return f"<dl>{meters}</dl>\n<main>{tables}</main>\n<p>Handle and win are today's, from finished rounds.</p>"


def _row(row: dict[str, Any], columns: tuple[Column, ...]) -> str:
    mood = "silent" if row["state"] == "no contact" else "alarmed" if row["open_alarms"] else "calm"
    return f'<tr class="{mood}">' + "".join(f"<td{_align(c)}>{escape(c.cell(row))}</td>" for c in columns) + "</tr>"


def _align(column: Column) -> str:
    return ' class="number"' if column.is_number else ""


class _CachedPage:
    def __init__(self, url: str) -> None:
        self._url = url
        self._lock = asyncio.Lock()
        self._stale_at = 0.0
        self._status, self._body = 503, ""

    async def serve(self, request: web.Request) -> web.Response:
        async with self._lock:
            if time.monotonic() >= self._stale_at:
                self._status, self._body = await asyncio.to_thread(self._render)
                self._stale_at = time.monotonic() + FRESH_SECONDS
        return web.Response(status=self._status, text=_PAGE + self._body, content_type="text/html", headers=_HEADERS)

    def _render(self) -> tuple[int, str]:
        try:
            with open_floor(self._url) as database:
                return 200, as_html(in_notation(read_pit(database), notation_of(money_of(database))))
        except UnusableInputError as error:
            return 503, f'<p class="trouble">No figures, as {escape(str(error))}</p>'


@asynccontextmanager
async def serving(url: str, host: str, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""

    async def style(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_STYLE)

    app = web.Application()
    app.router.add_get("/", _CachedPage(url).serve)
    app.router.add_get("/pit.css", style)
    async with web_site(app, host, port) as address:
        yield address
