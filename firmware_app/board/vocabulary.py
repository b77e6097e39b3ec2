"""The words that a board needs, in English: those that ship, and the names of a table's own bets."""

from functools import cache
from pathlib import Path

from firmware_app.config.table_file import TableFile
from firmware_app.config.words_file import Row, parse_rows

BET = "bet."  # before a bet's name, so that a casino's name for one cannot be the key of some other word
EVERYWHERE = "all"


@cache
def shipped_rows(language: str) -> list[Row]:
    name = f"{language}.csv"
    return parse_rows((Path(__file__).parent / "languages" / name).read_text("utf-8"), name)


def shipped_english(*places: str) -> dict[str, str]:
    """A row's "shown at" lists games, layouts, `table`, `cabinet` or `all`."""
    wanted = {EVERYWHERE, *places}
    return {row.key: row.words for row in shipped_rows("en") if wanted.intersection(row.cells["shown at"].split())}


def shipped_for(table_file: TableFile) -> dict[str, str]:
    kind = "cabinet" if table_file.is_cabinet else "table"
    return shipped_english(kind, table_file.setup.game, table_file.game.layout["name"])


def own_bets(table_file: TableFile) -> dict[str, str]:
    """The label of each side bet that the table file declares, by its key."""
    bets = {name: table_file.game.bets[name] for name in table_file.bets}
    return {BET + name: bet.label for name, bet in bets.items() if bet.is_declared}
