"""The `floor` commands."""

import getpass
import json
import logging
import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_app.cli.exits import FAILED, SOCKET_FOLDER, fail, say
from firmware_app.errors import KeyProblemError, UnusableInputError, printable
from firmware_app.floor import require_psycopg
from firmware_app.floor.ticket_number import ticket_digits
from firmware_app.games.money import Cents
from firmware_app.region.notation import Notation, terminal_notation
from firmware_app.region.reading import read_amount

if TYPE_CHECKING:
    from firmware_app.floor.database import Database

URL_VARIABLE = "CROUPIER_FLOOR_URL"
URL = click.option(
    "--url", required=True, envvar=URL_VARIABLE, show_envvar=True, help="As postgresql://ROLE@HOST/DATABASE."
)


@click.group()
def floor() -> None:
    """Link tables through PostgreSQL, to share jackpot meters and tickets."""


@floor.command()
@URL
def init(url: str) -> None:
    """Make the floor's schema in an existing database, or bring it up to date."""
    require_psycopg()
    from firmware_app.floor.database import STEPS, Database, migrate

    with Database(url) as database:
        found = migrate(database)
    done = "was up to date" if found == len(STEPS) else "has been upgraded" if found else "is ready"
    say(f"{database.name[0].upper()}{database.name[1:]} {done}, at schema {len(STEPS)}.")


@floor.command()
@click.option(
    "--state", type=SOCKET_FOLDER, default="/run/croupier", show_default=True, help="The folder of the table's socket."
)
@click.option("--url", envvar=URL_VARIABLE, show_envvar=True, help="Use this, and not the table file's floor.url.")
def link(state: Path, url: str | None) -> None:
    """Keep a running table joined to the floor."""
    require_psycopg()
    from firmware_app.floor.database import parse_address
    from firmware_app.floor.link_process import keep_linked
    from firmware_app.floor.messages import SOCKET_NAME

    if url:
        parse_address(url)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("firmware_app").setLevel(logging.INFO)
    for stop in (signal.SIGTERM, signal.SIGINT):  # it may stop anywhere, since the floor keeps the cursor
        signal.signal(stop, signal.SIG_DFL)
    keep_linked(state / SOCKET_NAME, url)


@floor.command()
@click.argument("table_id")
@URL
@click.option("--role", help="A login role that exists already. Without it, one is made.")
def enrol(table_id: str, url: str, role: str | None) -> None:
    """Give a table a role of its own, and print the address for its floor.url."""
    if not (0 < len(table_id) <= 64 and table_id.isprintable()):
        raise UnusableInputError("that is no table's id. Give the table.id of its table file.")
    with _opened(url) as database:
        from firmware_app.floor.admin import enrol as enrol_table

        click.echo(enrol_table(database, table_id, role))


@floor.command()
@click.argument("table_id")
@URL
def renew(table_id: str, url: str) -> None:
    """Let a table join once with a new state folder. Its old one is then refused."""
    with _opened(url) as database:
        from firmware_app.floor.admin import renew as renew_table

        renew_table(database, table_id)
    say(f"Table {table_id} may join with a new journal.")


@floor.command()
@click.argument("number", nargs=-1, required=True)
@URL
@click.option("--cashier", help="Who pays it. Unset, it is the login's name.")
@click.option("--despite-hold", is_flag=True, help="Pay one that is held by a cabinet which will never report again.")
def redeem(number: tuple[str, ...], url: str, cashier: str | None, despite_hold: bool) -> None:
    """Redeem a ticket, and say what to pay. The status is 1 if it must not be paid."""
    if not (digits := ticket_digits("".join(number))):
        raise UnusableInputError("that is not a ticket's number. Give its 18 digits.")
    with _opened(url) as database:
        from firmware_app.floor.admin import cash_ticket

        money = _notation(database)  # first, since nothing may fail once the ticket is redeemed
        cents, why = cash_ticket(database, digits, printable(cashier or getpass.getuser()), despite_hold=despite_hold)
    if not cents:
        fail(FAILED, f"Do not pay the ticket ending {digits[-4:]}: {why}.")
    say(f"Pay {money.full(cents)} for the ticket ending {digits[-4:]}.")


@floor.command()
@click.argument("meter")
@URL
@click.option("--level", metavar="AMOUNT", help="What it is to stand at.")
@click.option("--seed", metavar="AMOUNT", help="What it is to restart from. Every table file must then say the same.")
@click.option("--reason", required=True, help="It goes into the meter's ledger.")
def adjust(meter: str, url: str, level: str | None, seed: str | None, reason: str) -> None:
    """Set a shared meter, such as baccarat/star."""
    if (level, seed) == (None, None) or not reason.strip():
        raise UnusableInputError("something is missing. Give --level or --seed, and a --reason.")
    with _opened(url) as database:
        from firmware_app.floor.admin import adjust_meter

        money = _notation(database)
        amounts = _amount("--level", level, money), _amount("--seed", seed, money)
        now = adjust_meter(database, meter.lower(), *amounts, printable(reason))
    say(f"{meter.lower()} stands at {money.full(now)}.")


@floor.command()
@click.argument("code", required=False)
@URL
def currency(code: str | None, url: str) -> None:
    """Show the floor's currency, or change it to CODE. No amount is converted."""
    from firmware_app.config.region import LONGEST_NAME, currency_code

    try:
        code = code and currency_code(code[:LONGEST_NAME], key="CODE")
    except KeyProblemError as problem:
        raise UnusableInputError(str(problem)) from problem
    with _opened(url) as database:
        from firmware_app.floor.admin import money_of, set_currency

        if code:
            set_currency(database, code)
        now = money_of(database).currency
    say(f"The floor's currency is {now}." if now else "The floor has no currency. The first table to name one sets it.")


@floor.command()
@URL
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--port", type=click.IntRange(0, 65535), help="Serve it as pages on this port. 0 is any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, the pages ask for a login.")
@click.option("--login", is_flag=True, help="Ask for a login on loopback too, as behind a proxy.")
def pit(url: str, as_json: bool, port: int | None, host: str, login: bool) -> None:
    """Show every table's state and figures for today, and the meters."""
    if port is not None:
        import asyncio

        require_psycopg()
        asyncio.run(_serve_pit(url, host, port, login))
        return
    with _opened(url) as database:
        from firmware_app.floor.pit import as_text, read_pit

        seen, money = read_pit(database), _notation(database)
    say(json.dumps(seen) if as_json else "\n".join(as_text(seen, money)))


async def _serve_pit(url: str, host: str, port: int, login: bool) -> None:
    from firmware_app.daemon import until_stopped
    from firmware_app.floor.pit_site.server import is_loopback, pit_app
    from firmware_app.web_site import web_site

    app = pit_app(url, with_login=login or not is_loopback(host))
    stopped = until_stopped()
    async with web_site(app, host, port) as address:
        print(f"The pit's page is at {address}", flush=True)
        if not is_loopback(host):
            print("It asks for a database role and its password. This is plain HTTP: see docs/pit.md.", flush=True)
        await stopped


def _opened(url: str) -> "Database":
    require_psycopg()
    from firmware_app.floor.database import open_floor

    return open_floor(url)


def _notation(database: "Database") -> Notation:
    from firmware_app.floor.admin import money_of

    return terminal_notation(money_of(database))


def _amount(option: str, text: str | None, money: Notation) -> Cents | None:
    try:
        return None if text is None else read_amount(text, money)
    except ValueError as error:
        raise UnusableInputError(f"{option}: {error}") from error
