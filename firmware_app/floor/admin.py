"""What the floor's owner and its cashiers do."""

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import Database
from firmware_app.games.money import Cents


def renew(database: Database, table: str) -> None:
    """Let the table join once with a new journal."""
    if not database.run("UPDATE floor_books.tables SET may_begin_again = true WHERE id = %s RETURNING id", table):
        raise UnusableInputError(f"{database.name} has no table {table}. `croupier floor pit` lists them.")


def adjust_meter(database: Database, meter: str, level: Cents | None, seed: Cents | None, reason: str) -> Cents:
    return int(database.value("SELECT floor.adjust_meter(%s, %s, %s, %s)", meter, level, seed, reason))


def cash_ticket(database: Database, number: str, cashier: str, *, despite_hold: bool = False) -> tuple[Cents, str]:
    """The sum to pay, or 0 and why not."""
    ((cents, why),) = database.run("SELECT * FROM floor.cash_ticket(%s, %s, %s)", number, cashier, despite_hold)
    return cents, why
