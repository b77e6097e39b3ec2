"""Amounts, times and numbers as people type them, and the parts of a web request that need no database."""

import re
from contextlib import suppress
from datetime import datetime
from urllib.parse import parse_qsl, urlsplit

from firmware_app.clock_request import EARLIEST, LATEST
from firmware_app.console import clock
from firmware_app.console.amount_words import with_whole_amounts
from firmware_app.floor.pit_site import reader, server
from firmware_app.floor.ticket_number import ticket_digits
from firmware_app.games.money import LARGEST_AMOUNT
from firmware_app.records.region import NO_REGION, Region
from firmware_app.region.notation import notation_of
from firmware_app.region.reading import read_net
from tests.fuzz.target import Target

MONEYS = ("EUR de_DE", "EUR fr_FR", "VND vi_VN", "USD en_US", "INR hi_IN", "CHF de_CH", "AED ar_AE")
REGIONS = [NO_REGION, *(Region(currency=money[:3], locale=money[4:]) for money in MONEYS)]
ZONES = [Region(time_zone=zone) for zone in ("UTC", "Europe/Berlin", "Australia/Lord_Howe")]


def lines_of(data):
    return data.decode(errors="replace").split("\n")[:20]


def figures(text):
    return "".join(str(int(character)) for character in text if character.isdecimal()).strip("0")


def amounts(data):
    """An amount has the figures that were typed, and reads the same once it has been written out."""
    found = []
    for text in lines_of(data):
        for region in REGIONS:
            notation = notation_of(region)
            with suppress(ValueError):
                words = with_whole_amounts(["SEAT", "NET", "REASON"], ["1", *text.split()], region)
                assert " ".join(words[1:]) == " ".join(text.split())
            try:
                cents = read_net(text, notation)
            except ValueError as refusal:
                assert "amount" in str(refusal) or "could mean" in str(refusal)  # noqa: PT017
                continue
            assert abs(cents) <= LARGEST_AMOUNT * 100
            assert figures(str(cents)) == figures(text)
            assert read_net(notation.full(cents), notation) == read_net(notation.brief(cents), notation) == cents
            found.append(cents)
    return found


def clock_times(data):
    found = []
    for text in lines_of(data):
        for region in ZONES:
            try:
                found.append(clock._seconds("set", text, region))
            except ValueError as refusal:
                assert "clock set" in str(refusal)  # noqa: PT017
    assert all(EARLIEST <= seconds < LATEST for seconds in found)
    return found


def pit_address(data):
    """Whatever reaches a query fits its column, and a login leads on to no other site."""
    found = []
    for path in lines_of(data):
        after_login = server._own_page(path)
        assert after_login.isascii()
        assert urlsplit(after_login)[:2] == ("", "")
        query = dict(parse_qsl(path.partition("?")[2], keep_blank_values=True))
        for name, value in query.items():
            assert re.fullmatch("([0-9]{18})?", ticket_digits(value) or "")
            with suppress(reader.BadQueryError):
                found.append(number := reader.number_in(query, name))
                assert 0 <= (number or 0) < 2**63
            with suppress(reader.BadQueryError):
                found.append(moment := reader.time_in(query, name))
                assert moment is None or datetime(2000, 1, 1) <= moment < datetime(3000, 1, 1)
    return any(found)


AMOUNTS = [
    b"25\n7.50\n-1,000.25\n$5\n+0\n.5\n1000000000000",
    "1.000,50 \u20ac\nEUR 7,5\n1\u202f000\n250.000\u20ab\nRs.50\n1,00,000\n1\u2019000.05\n\u0663\u066b\u0665".encode(),
]
TIMES = [b"2027-01-31 18:05\n2027-03-28 02:30\n2027-10-31 02:30:15+01:00\n2099-12-31T23:59Z\n0001-01-01 00:00+14:00"]
ADDRESSES = [
    b"/round?table=baccarat-1&round=17&journal=2\n/rounds?table=a%20b&until=2027-01-15T21:30\n/day?day=2027-02-28",
    b"/table?shift=+3\n/ticket?number=0123-4567-8901-2345-67\n//other/?round=999999999999",
]

TARGETS = {
    "amount": Target(amounts, AMOUNTS, 60),
    "clock": Target(clock_times, TIMES, 60),
    "pit-address": Target(pit_address, ADDRESSES, 100),
}
