"""The floor's database and its schema. Errors come out in plain words, and never hold the password."""

import os
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psycopg
from psycopg import errors, sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row

from firmware_app.errors import UnusableInputError

Row = dict[str, Any]

# An address may say otherwise. These notice a pulled cable within about ten seconds.
_DEFAULT_OPTIONS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "application_name": "croupier",
}
# libpq gives no code for a failure to connect. What is not known to be the address's fault is an outage.
_WRONG_ADDRESS = re.compile(
    r"authentication failed|does not exist|pg_hba\.conf|no password supplied|permission denied for|not permitted"
    r"|invalid .*(value|port number)|bad value for|could not match"
)
# An award that a table has heard of must survive the server's crash, and the functions count on row locks.
_SESSION = """
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed'
"""
STEPS = sorted(Path(__file__).with_name("sql").glob("*.sql"))
_MIGRATION_LOCK = 0x666C6F6F72  # an advisory lock: "floor"


class FloorDownError(UnusableInputError):
    """The floor cannot be reached now. A later try may work."""


class WrongAddressError(UnusableInputError):
    """The server will not admit this role, with this password, to this database."""


class NotAllowedError(UnusableInputError):
    """The role lacks a right."""


def parse_address(url: str) -> dict[str, str]:
    problem = UnusableInputError(
        "the floor's address cannot be read. Write it as postgresql://ROLE@HOST/DATABASE, with any password after "
        "the role and a colon. In a password, write @, /, # and % as %40, %2F, %23 and %25."
    )
    try:
        parts = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise problem from None  # libpq's message would quote it
    # A stray @ or / puts part of the password in these, which messages name.
    misplaced = "@" in parts.get("host", "") + parts.get("dbname", "")
    if not parts or misplaced or not re.fullmatch(r"[0-9,]*", parts.get("port", "")):
        raise problem
    return parts


def _cut(wire: socket.socket) -> None:
    with suppress(OSError):  # the server has closed it already
        wire.shutdown(socket.SHUT_RDWR)


class Database:
    """One connection to the floor. Each statement commits by itself, unless it is inside `transaction`."""

    def __init__(self, url: str) -> None:
        self.address = parse_address(url)
        self.name = f"the floor {self.address.get('dbname', '')}".strip()
        with self.explaining():
            conninfo = make_conninfo("", **(_DEFAULT_OPTIONS | self.address | {"client_encoding": "utf8"}))
            self.connection = psycopg.connect(conninfo, autocommit=True)
        self._notified: list[bytes] = []  # while a statement ran
        self.connection.add_notify_handler(lambda each: self._notified.append(each.payload.encode()))
        self.run(_SESSION)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def run(self, statement: str | sql.Composed, *values: object) -> list[tuple[Any, ...]]:
        with self.explaining():
            cursor = self.connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def rows(self, statement: str, *values: object) -> list[Row]:
        """Each by the names of its columns."""
        with self.explaining():
            return self.connection.cursor(row_factory=dict_row).execute(statement, values or None).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        return self.run(statement, *values)[0][0]

    def notifications(self) -> list[bytes]:
        """The payloads that have come since the last call. It does not wait."""
        with self.explaining():
            self.connection.pgconn.consume_input()
        payloads = self._notified[:]
        self._notified.clear()
        while notification := self.connection.pgconn.notifies():
            payloads.append(notification.extra)
        return payloads

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.explaining(), self.connection.transaction():
            yield

    @contextmanager
    def cut_after(self, seconds: float) -> Iterator[None]:
        """A server that has hung still acknowledges packets, so no timeout of TCP's ever ends the wait for it."""
        with self.explaining(), socket.socket(fileno=os.dup(self.connection.fileno())) as wire:
            timer = threading.Timer(seconds, _cut, [wire])
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise UnusableInputError(f"{self.name}: what was typed is not UTF-8 text. Type it again.") from None
        except psycopg.Error as error:
            raise self._explain(error) from None

    def _explain(self, error: psycopg.Error) -> UnusableInputError:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        if isinstance(error, errors.RaiseException):
            return UnusableInputError(f"{self.name} refuses: {cause}")
        is_address = error.sqlstate is None and _WRONG_ADDRESS.search(cause)
        for secret in filter(None, map(self.address.get, ("password", "sslpassword"))):
            cause = cause.replace(secret, "***")
        cause = " ".join(cause.removeprefix("connection failed: ").split()).rstrip(".")
        if is_address:
            return WrongAddressError(f"{self.name}: {cause}. Check its address.")
        if isinstance(error, psycopg.OperationalError | errors.ReadOnlySqlTransaction):
            return FloorDownError(f"{self.name} cannot be reached: {cause}.")
        if isinstance(error, errors.InsufficientPrivilege):
            return NotAllowedError(f"{self.name}: {cause}. Use the address of a role that may do this.")
        return UnusableInputError(f"{self.name}: {cause}. The server's log says more.")


def version(database: Database) -> int:
    """The number of files in sql/ that have been run."""
    if database.value("SELECT to_regprocedure('floor.version()') IS NULL"):
        return 0
    return int(database.value("SELECT floor.version()"))


def migrate(database: Database) -> int:
    """Run the missing steps in one transaction. Returns the version that it found."""
    if database.value("SHOW server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise UnusableInputError(f"{database.name} cannot hold all text. Make it with `createdb --encoding UTF8`.")
    # Before the transaction, so that it sees an earlier migration.
    database.run("SELECT pg_advisory_lock(%s)", _MIGRATION_LOCK)
    with database.transaction():
        # A superuser makes it for the database's owner, whose address must work afterwards.
        for (owner,) in database.run(
            "SELECT pg_get_userbyid(datdba) FROM pg_database"
            " WHERE datname = current_database() AND pg_has_role(datdba, 'member')"
        ):
            database.run(sql.SQL("SET LOCAL ROLE {}").format(sql.Identifier(owner)))
        found = version(database)
        if found > len(STEPS):
            raise UnusableInputError(
                f"{database.name} has schema {found}, and this release knows up to {len(STEPS)}. Upgrade croupier."
            )
        if 0 < found < len(STEPS):
            # A link reads this table first. So links wait here, holding no lock that a step could deadlock with.
            database.run("LOCK floor_books.journals")
        for step in STEPS[found:]:
            database.run(step.read_text())
        database.run("UPDATE floor_books.stamp SET version = %s", len(STEPS))
    database.run("SELECT pg_advisory_unlock_all()")
    return found


def open_floor(url: str) -> Database:
    """A later schema will do, so that a floor can be upgraded before its tables."""
    database = Database(url)
    try:
        if (found := version(database)) < len(STEPS):
            has = f"schema {found}, and this release needs {len(STEPS)}" if found else "no schema"
            raise UnusableInputError(f"{database.name} has {has}. Run `croupier floor init` on it.")
    except UnusableInputError:
        database.connection.close()
        raise
    return database
