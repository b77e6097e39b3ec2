"""The pit's real server, and a visitor who keeps a cookie and runs no script."""

import http.client
import re
from contextlib import closing, contextmanager
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from bs4 import BeautifulSoup

from firmware_app.floor.pit_site.markup import document
from firmware_app.floor.pit_site.reader import reading
from firmware_app.floor.pit_site.server import PAGES
from tests.board.test_serving import address_of
from tests.cli.test_real_time import started
from tests.system.postgres import PASSWORD, query


class Shown:
    """A page, as the words of its sections and the cells of their rows."""

    def __init__(self, html):
        self.html, self.soup = html, BeautifulSoup(html, "html.parser")

    def part(self, section=None):
        return self.soup.find("section", attrs={"aria-label": section}) if section else self.soup.main

    def words(self, section=None):
        return self.part(section).get_text(" ", strip=True)

    def rows(self, section=None):
        return [[cell.get_text() for cell in row("td")] for row in self.part(section).select("tbody tr")]

    def figures(self, section=None):
        return {each.dt.get_text(): each.dd.get_text() for each in self.part(section).select("dl div")}

    def hands(self):
        return [" ".join(hand.h3.stripped_strings) + ": " + _cards(hand) for hand in self.soup.select(".hands > div")]

    def link(self, words):
        return self.soup.find("a", string=words)["href"]


def _cards(hand):
    return " ".join(card.get_text() or "??" for card in hand.select(".card"))


def page_of(casino, path, url=None):
    """With no server, so it is never a second old."""
    route, _, given = path.partition("?")
    with reading(url or casino.url) as reader:
        return Shown(document(PAGES[route](reader, dict(re.findall(r"(\w+)=([^&]*)", given))), None))


def keep_in_contact(casino):
    """A script's link ends with it."""
    casino.query("UPDATE floor_books.tables SET last_contact = now() + interval '1 hour' WHERE game IS NOT NULL")


def add_role(casino, name, *grants):
    if not casino.query("SELECT 1 FROM pg_roles WHERE rolname = %s", name):
        casino.server.add_role(name)
    for grant in grants:
        query(casino.url, f"GRANT {grant} TO {name}")


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def page(self):
        return Shown(self.text)


class Visitor:
    def __init__(self, address):
        self.port = urlsplit(address).port
        self.cookie = ""

    def ask(self, path, form=None, **headers):
        body = urlencode(form) if isinstance(form, dict) else form
        headers = {name.replace("_", "-"): value for name, value in headers.items()} | {"Cookie": self.cookie}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if form is None else "POST", path, body, headers)
            answer = connection.getresponse()
            for name, morsel in SimpleCookie(answer.headers.get("Set-Cookie", "")).items():
                self.cookie = f"{name}={morsel.value}"
            return Answer(answer.status, answer.headers, answer.read().decode())

    def log_in(self, name, password=PASSWORD, then="/", **headers):
        return self.ask("/login", {"name": name, "password": password, "then": then}, **headers)


@contextmanager
def serving_pit(url, *arguments, secrets=(), **options):
    """Whatever a test does, the server logs no error, password or other secret."""
    with started("floor", "pit", "--url", url, "--port", 0, *arguments, **options) as process:
        yield address_of(process)
        process.terminate()
        said = process.stdout.read()
        assert process.wait() == 0
    assert [secret for secret in ("Traceback", PASSWORD, *secrets) if secret in said] == [], said
