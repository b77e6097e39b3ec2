"""Logging in as one of the database's own roles. The database checks the password, and the pit keeps no users."""

from typing import NamedTuple

from psycopg.conninfo import make_conninfo

from firmware_app.floor.database import Database, FloorDownError, WrongAddressError, open_floor
from firmware_app.floor.pit_site.markup import Page, field, form, hidden, join, note, tag
from firmware_app.floor.pit_site.reader import TIMEOUT_SECONDS

LONGEST_NAME = 63  # bytes. PostgreSQL cuts a longer one short, so many names would be tries at one role
LONGEST_PASSWORD = 256

_WRONG = "Wrong name or password."
_NO_PASSWORD = (
    "The database lets this role in without asking for its password, so the pit cannot tell who you are. "
    "Its administrator must set scram-sha-256 for the pit's computer in pg_hba.conf."
)
_NO_RIGHTS = "This role may not read the floor. The floor's owner can grant it."
_RIGHTS = """
    SELECT has_any_column_privilege('floor.pit', 'select'),
        has_function_privilege('floor.look_up_ticket(text)', 'execute')
"""


class LoginError(Exception):
    """The text is for whoever tried."""

    def __init__(self, words: str, status: int = 403) -> None:
        super().__init__(words)
        self.status = status


class Admitted(NamedTuple):
    address: str
    sees_tables: bool  # or else only tickets


def server_of(database: Database) -> dict[str, str]:
    """Its address with no role. The database is named, since it would otherwise go by each role's name."""
    kept = {key: value for key, value in database.address.items() if key not in ("user", "password")}
    return kept | {"dbname": database.connection.info.dbname}


def admit(server: dict[str, str], name: str, password: str) -> Admitted:
    """It blocks."""
    # Given an empty name or password, libpq would use the pit's own, from its environment or ~/.pgpass.
    is_name = 0 < len(name.encode()) <= LONGEST_NAME and name.isprintable()
    if not (is_name and 0 < len(password) <= LONGEST_PASSWORD and "\0" not in password):
        raise LoginError(_WRONG)
    address = make_conninfo("", **server, user=name, password=password)
    try:
        with open_floor(address) as database, database.cut_after(TIMEOUT_SECONDS):
            if not database.connection.pgconn.used_password:  # as under trust, peer or cert
                raise LoginError(_NO_PASSWORD)
            ((sees_tables, sees_tickets),) = database.run(_RIGHTS)
    except WrongAddressError:
        raise LoginError(_WRONG) from None
    except FloorDownError:  # a server that speaks another language refuses a password in words that we do not know
        raise LoginError("The floor's database cannot be reached, or has refused this login.", 503) from None
    if not (sees_tables or sees_tickets):
        raise LoginError(_NO_RIGHTS)
    return Admitted(address, sees_tables)


def login_page(then: str, problem: str = "", status: int = 401) -> Page:
    """`then` is the page to go on to."""
    name = field("Name", "name", autocomplete="username", autocapitalize="none", required="", autofocus="")
    password = field("Password", "password", type="password", autocomplete="current-password", required="")
    body = join(
        tag("h1", "Log in"),
        note("Use your role in the floor's database, and its password."),
        tag("p", problem, class_="message", role="alert") if problem else None,
        form("/login", "Log in", hidden("then", then), name, password, method="post"),
    )
    return Page("Log in to the pit", tag("div", body, class_="login"), status=status)
