"""The pit's web server. No browser holds anything while it reads, so a slow one keeps no other waiting."""

import asyncio
import ipaddress
import logging
import math
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.http import HttpProcessingError

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import NotAllowedError, WrongAddressError, open_floor
from firmware_app.floor.pit import read_pit
from firmware_app.floor.pit_site.floor_pages import day_page, overview
from firmware_app.floor.pit_site.login import LoginError, admit, login_page, server_of
from firmware_app.floor.pit_site.markup import Page, document, message_page
from firmware_app.floor.pit_site.reader import NOT_GRANTED, BadQueryError, NotFoundError, Query, Reader, reading
from firmware_app.floor.pit_site.round_list import rounds_page
from firmware_app.floor.pit_site.round_page import round_page
from firmware_app.floor.pit_site.sessions import Attempts, Sessions
from firmware_app.floor.pit_site.table_page import table_page
from firmware_app.floor.pit_site.ticket_page import ticket_page
from firmware_app.web_site import Handler, require_own_name, require_own_page

FRESH_SECONDS = 1.0  # however many browsers show a page to one role, the database is asked no more often
MOST_READINGS = 4  # at once, each with a connection to the database
MOST_LOGINS = 2  # at once. They have threads of their own, so that guessing cannot hold pages up
LONGEST_FORM = 4096
FORM_SECONDS = 10

COOKIE = "croupier-pit"
PAGES = {"/": overview, "/day": day_page, "/table": table_page, "/rounds": rounds_page, "/round": round_page}

PageWriter = Callable[[Reader, Query], Page]

_STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _write(address: str, writer: PageWriter, query: Query) -> Page | WrongAddressError:
    """It blocks."""
    try:
        with reading(address) as reader:
            return writer(reader, query)
    except BadQueryError as error:
        return message_page(400, "That cannot be shown", str(error))
    except NotFoundError as error:
        return message_page(404, "Not found", str(error))
    except NotAllowedError:
        return message_page(403, "Not allowed", NOT_GRANTED)
    except WrongAddressError as error:
        return error
    except UnusableInputError as error:
        return _no_figures(error)


def _no_figures(error: UnusableInputError) -> Page:
    return message_page(503, "No figures", f"No figures, as {error}")


class _Pit:
    """With `server`, each browser reads as the role that it logged in with. Without, all read as `url`."""

    def __init__(self, url: str, server: dict[str, str] | None) -> None:
        self._url = url
        self._server = server
        self._sessions = Sessions(time.monotonic)
        self._attempts = Attempts(time.monotonic)
        self._readers = ThreadPoolExecutor(MOST_READINGS)
        self._checkers = ThreadPoolExecutor(MOST_LOGINS)
        self._fresh: dict[tuple[str, str], asyncio.Future[Page | WrongAddressError]] = {}

    async def show(self, writer: PageWriter, request: web.Request) -> web.Response:
        token = request.cookies.get(COOKIE, "")
        session = self._sessions.find(token)
        if self._server and not session:
            return _ask_to_log_in(request)
        page = await self._page(session.address if session else self._url, writer, request)
        if isinstance(page, WrongAddressError):
            if session:  # its password has been changed, or its role has gone
                self._sessions.end(token)
                return _ask_to_log_in(request)
            page = _no_figures(page)
        if page.status == 503 and request.method == "GET":
            page = page._replace(is_live=True)  # so it comes back by itself
        return _response(page, session.role if session else None)

    async def log_in(self, request: web.Request) -> web.Response:
        assert self._server
        typed = await _form(request)
        name, computer = typed.get("name", "").strip(), request.remote or ""
        then = _own_page(typed.get("then", ""))
        try:
            if wait := self._attempts.begin(name, computer):
                raise LoginError(f"Too many failed logins. Try again in {math.ceil(wait)} s.", 429)
            check = partial(admit, self._server, name, typed.get("password", ""))
            admitted = await asyncio.get_running_loop().run_in_executor(self._checkers, check)
        except LoginError as error:
            return _response(login_page(then, str(error), error.status), has_menu=False)
        except UnusableInputError as error:
            return _response(_no_figures(error), has_menu=False)
        self._attempts.was_right(name, computer)
        self._sessions.end(request.cookies.get(COOKIE, ""))
        response = _go_to(then if admitted.sees_tables else "/ticket")
        is_secure = request.headers.get("Origin", "").startswith("https:")  # through a proxy
        token = self._sessions.begin(name, admitted.address)
        response.set_cookie(COOKIE, token, httponly=True, samesite="Strict", secure=is_secure or None)
        return response

    async def log_out(self, request: web.Request) -> web.Response:
        self._sessions.end(request.cookies.get(COOKIE, ""))
        response = _go_to("/")
        response.del_cookie(COOKIE)
        return response

    async def close(self, app: web.Application) -> None:
        for threads in (self._readers, self._checkers):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _page(self, address: str, writer: PageWriter, request: web.Request) -> Page | WrongAddressError:
        loop = asyncio.get_running_loop()
        if request.method == "POST":
            return await loop.run_in_executor(self._readers, _write, address, writer, await _form(request))
        key = address, request.raw_path
        if key not in self._fresh:
            query = {} if writer is ticket_page else dict(request.query)  # a number in an address is never looked up
            self._fresh[key] = loop.run_in_executor(self._readers, _write, address, writer, query)
            self._fresh[key].add_done_callback(lambda _: loop.call_later(FRESH_SECONDS, self._fresh.pop, key))
        return await asyncio.shield(self._fresh[key])


async def _form(request: web.Request) -> dict[str, str]:
    try:
        async with asyncio.timeout(FORM_SECONDS):
            body = await request.read()
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except web.RequestPayloadError:
        raise web.HTTPBadRequest from None
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def _response(page: Page, role: str | None = None, *, has_menu: bool = True) -> web.Response:
    return web.Response(status=page.status, text=document(page, role, has_menu=has_menu), content_type="text/html")


def _ask_to_log_in(request: web.Request) -> web.Response:
    return _response(login_page(_own_page(request.raw_path)), has_menu=False)


def _own_page(path: str) -> str:
    """A login must not lead on to another site."""
    return path if re.fullmatch(r"/[a-z]*(\?[!-~]*)?", path) else "/"


def _go_to(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


@web.middleware
async def _refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "POST":
        require_own_page(request, "This form came from another site.", may_be_proxied=True)
    return await handler(request)


@web.middleware
async def _refuse_other_names(request: web.Request, handler: Handler) -> web.StreamResponse:
    refusal = "With no login, the pit answers only as localhost. Behind a proxy, use --login."
    require_own_name(request, is_loopback, refusal)
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _static(request: web.Request) -> web.StreamResponse:
    return web.FileResponse(_STATIC / request.path.lstrip("/"))


async def _home(request: web.Request) -> web.Response:
    return _go_to("/")


def _is_no_bad_request(record: logging.LogRecord) -> bool:
    """aiohttp logs a malformed request with some of its bytes, which may be a password or a ticket's number."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


def pit_app(url: str, *, with_login: bool) -> web.Application:
    """Raises UnusableInputError if the address is of no use."""
    with open_floor(url) as database:
        pit = _Pit(url, server_of(database) if with_login else None)
        if not with_login:
            read_pit(database)  # so that a role which may not is refused now
    logging.getLogger("aiohttp.server").addFilter(_is_no_bad_request)
    guards = [_refuse_other_sites] if with_login else [_refuse_other_names, _refuse_other_sites]
    app = web.Application(middlewares=guards, client_max_size=LONGEST_FORM)
    app.on_response_prepare.append(_add_headers)
    app.on_cleanup.append(pit.close)
    for path, writer in (PAGES | {"/ticket": ticket_page}).items():
        app.router.add_get(path, partial(pit.show, writer))
    app.router.add_post("/ticket", partial(pit.show, ticket_page))
    for path in ("/pit.css", "/pit.js"):
        app.router.add_get(path, _static)
    if with_login:
        app.add_routes([web.get("/login", _home), web.post("/login", pit.log_in), web.post("/logout", pit.log_out)])
    return app
