"""What the floor's owner and cashiers do, and the role for each table, which can write as no other table."""

import hashlib
import re
import secrets
from urllib.parse import quote, urlencode

from psycopg import sql

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import Database, NotAllowedError
from firmware_app.games.money import Cents
from firmware_app.records.region import Region

_ROLES_LOCK = 0x726F6C6573  # an advisory lock: "roles". PostgreSQL fails, and does not queue, two grants at once


def renew(database: Database, table: str) -> None:
    """Let the table join once with a new journal."""
    if not database.run("UPDATE floor_books.tables SET may_begin_again = true WHERE id = %s RETURNING id", table):
        raise UnusableInputError(f"{database.name} has no table {table}. `croupier floor pit` lists them.")


def money_of(database: Database) -> Region:
    """The floor's currency, and the locale that most of its tables have."""
    ((currency, locale),) = database.run("SELECT * FROM floor.money()")
    return Region(currency, locale)


def set_currency(database: Database, code: str) -> None:
    database.run("UPDATE floor_books.stamp SET currency = %s", code)


def adjust_meter(database: Database, meter: str, level: Cents | None, seed: Cents | None, reason: str) -> Cents:
    return int(database.value("SELECT floor.adjust_meter(%s, %s, %s, %s)", meter, level, seed, reason))


def cash_ticket(database: Database, number: str, cashier: str, *, despite_hold: bool = False) -> tuple[Cents, str]:
    """The sum to pay, or 0 and why not."""
    ((cents, why),) = database.run("SELECT * FROM floor.cash_ticket(%s, %s, %s)", number, cashier, despite_hold)
    return cents, why


def enrol(database: Database, table: str, role: str | None = None) -> str:
    """Returns the table's address. Without a `role` it makes one, or gives the one that it made a new password."""
    password = ""
    with database.transaction():
        database.run("SELECT pg_advisory_xact_lock(%s)", _ROLES_LOCK)
        if role is None:
            role, password = _own_role(database, table), secrets.token_urlsafe(24)
            _set_password(database, role, password)
        else:
            _require_plain_role(database, role, table)
        _assign(database, table, role)
        names = sql.Identifier(database.connection.info.dbname), sql.Identifier(role)
        database.run(sql.SQL("GRANT CONNECT ON DATABASE {} TO {}").format(*names))
    return _address(database, role, password)


def act_as_table(database: Database, table: str) -> None:
    """A table that came with the owner's address enrols itself, and goes on with no more than its own role's rights."""
    if not database.value("SELECT has_schema_privilege('floor_books', 'usage')"):
        return
    try:
        with database.transaction():
            database.run("SELECT pg_advisory_xact_lock(%s)", _ROLES_LOCK)
            role = database.value("SELECT login FROM floor_books.tables WHERE id = %s", table)
            if role is None:
                role = _own_role(database, table)
                if not _exists(database, role):
                    database.run(sql.SQL("CREATE ROLE {}").format(sql.Identifier(role)))
                database.run(sql.SQL("GRANT {} TO CURRENT_USER").format(sql.Identifier(role)))
                _assign(database, table, role)
            database.run(sql.SQL("SET ROLE {}").format(sql.Identifier(role)))
    except NotAllowedError:
        return  # an owner who may not make or take that role goes on as itself, which the floor also accepts


def _assign(database: Database, table: str, role: str) -> None:
    database.run(
        "INSERT INTO floor_books.tables (id, login) VALUES (%s, %s)"
        " ON CONFLICT (id) DO UPDATE SET login = excluded.login",
        table,
        role,
    )


def _exists(database: Database, role: str) -> bool:
    return bool(database.run("SELECT 1 FROM pg_roles WHERE rolname = %s", role))


def _own_role(database: Database, table: str) -> str:
    """Roles belong to the whole cluster, where another floor may have a table of the same name.

    If the table's role was made by somebody else and is out of reach, the table gets a further one. The floor knows
    one role for a table, so the old one can then do nothing.
    """
    digest = hashlib.sha256(f"{database.connection.info.dbname}\0{table}".encode()).hexdigest()
    first = f"croupier_{re.sub('[^a-z0-9]', '_', table.lower())[:32]}_{digest[:12]}"
    role, number = first, 1
    while _is_out_of_reach(database, role):
        number += 1
        role = f"{first}_{number}"
    return role


def _is_out_of_reach(database: Database, role: str) -> bool:
    """From PostgreSQL 16, CREATEROLE reaches only the roles on which it has the admin option."""
    if database.connection.info.server_version < 160000 or not _exists(database, role):
        return False
    return not database.value("SELECT pg_has_role(%s, 'usage with admin option')", role)


def _set_password(database: Database, role: str, password: str) -> None:
    if not database.value("SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"):
        raise UnusableInputError(
            f"{database.name}: this role may not make roles. Have a login role made, and name it with --role."
        )
    # Hashed here, so that a server which logs statements does not log the password.
    hashed = database.connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    verb = "ALTER" if _exists(database, role) else "CREATE"
    database.run(sql.SQL(verb + " ROLE {} LOGIN PASSWORD {}").format(sql.Identifier(role), hashed))


def _require_plain_role(database: Database, role: str, table: str) -> None:
    found = database.run(
        "SELECT pg_has_role(r.oid, nspowner, 'member') OR rolcreaterole FROM pg_roles r, pg_namespace"
        " WHERE rolname = %s AND rolcanlogin AND nspname = 'floor_books'",
        role,
    )
    if found != [(False,)]:
        fault = "could act as any table" if found else "is no role that can log in"
        raise UnusableInputError(f"{database.name}: {role} {fault}. Name a plain login role.")
    if taken := database.run("SELECT id FROM floor_books.tables WHERE login = %s AND id <> %s", role, table):
        raise UnusableInputError(f"{database.name}: {role} is table {taken[0][0]}'s. Give each table its own role.")


def _address(database: Database, role: str, password: str) -> str:
    info = database.connection.info
    host = f"[{info.host}]" if ":" in info.host else quote(info.host, safe="")
    query = urlencode({key: value for key, value in database.address.items() if key in ("sslmode", "sslrootcert")})
    login = quote(role, safe="") + (f":{password}" if password else "")
    return f"postgresql://{login}@{host}:{info.port}/{quote(info.dbname, safe='')}" + (f"?{query}" if query else "")
