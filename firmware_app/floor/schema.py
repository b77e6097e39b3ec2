"""Making and migrating the floor's schema. Its version is the number of files in sql/ that have been run."""

from pathlib import Path

from psycopg import sql

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import Database

STEPS = sorted(Path(__file__).with_name("sql").glob("*.sql"))
_ONE_AT_A_TIME = 0x666C6F6F72  # an advisory lock: "floor"


def version(database: Database) -> int:
    if database.value("SELECT to_regprocedure('floor.version()') IS NULL"):
        return 0
    return int(database.value("SELECT floor.version()"))


def migrate(database: Database) -> int:
    """All of it or none. Returns the version that it found."""
    if database.value("SHOW server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise UnusableInputError(f"{database.name} cannot hold all text. Make it with `createdb --encoding UTF8`.")
    database.run("SELECT pg_advisory_lock(%s)", _ONE_AT_A_TIME)  # before the transaction, which must see the last's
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
