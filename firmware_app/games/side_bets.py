"""Bets as data: rows of conditions, each with what it pays."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from firmware_app.errors import KeyProblemError
from firmware_app.games.bets import LOSE
from firmware_app.games.settings import Section, decimal_range, doc, in_figures, to_one

# So that the odds of any table take seconds.
MOST_BETS = 24
MOST_ROWS = 500

MOST_ODDS_LISTED = 4
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
RESERVED = ("main", "side", "dealer")  # the console's `limits` and the dealer's light use these

Facts = tuple[object, ...]  # a NamedTuple, with a field for each condition that the game's rows can have


class PayRow(Section, frozen=True, kw_only=True, omit_defaults=True):
    """A game's row adds its conditions. Each is a value, a list of which any will do, or unset."""

    pays: Annotated[Decimal, decimal_range("0", "100000", places=4)]

    @property
    def conditions(self) -> dict[str, Collection[object]]:
        given = {name: value for name, value in asdict(self).items() if name != "pays" and value is not None}
        return {name: value if isinstance(value, tuple) else (value,) for name, value in given.items()}


class SideBet(Section, frozen=True, kw_only=True):
    """A game's own kind has that game's rows."""

    label: Annotated[
        Annotated[str, Meta(max_length=64)] | None, doc("As the displays call it. Unset, it is the bet's name.")
    ] = None
    pays: tuple[PayRow, ...]


SIDE_BETS = doc(
    'Side bets of your own. Each is a section such as [side_bets.NAME], with label = "..." and pays = [rows]. '
    "docs/side-bets.md has the conditions, and recipes."
)
ROWS = doc("Each row has its conditions and `pays`, which is to 1. A row that pays 0 returns the stake.")


class PayRows:
    """What one bet pays."""

    def __init__(self, *rows: PayRow) -> None:
        self._conditions = [row.conditions for row in rows]
        self._odds = [row.pays for row in rows]
        self._payouts = [Fraction(odds) for odds in self._odds]
        self.depends_on = {name for conditions in self._conditions for name in conditions}

    @property
    def in_words(self) -> str:
        """For the board's pay table."""
        odds = [each for each in dict.fromkeys(self._odds) if each] or [Decimal(0)]
        if len(odds) > MOST_ODDS_LISTED:
            return f"up to {to_one(max(odds))}"
        return " / ".join([*(in_figures(each) for each in odds[:-1]), to_one(odds[-1])])

    def deciding_row(self, facts: Facts) -> int | None:
        for row, conditions in enumerate(self._conditions):
            if all(getattr(facts, name) in values for name, values in conditions.items()):
                return row
        return None

    def payout(self, facts: Facts) -> Fraction:
        row = self.deciding_row(facts)
        return LOSE if row is None else self._payouts[row]

    def never_reached(self, possible: Iterable[Facts]) -> list[int]:
        """The numbers, from 1, of the rows that decide none of these."""
        reached = set(map(self.deciding_row, possible))
        return [row + 1 for row in range(len(self._odds)) if row not in reached]


def declared(side_bets: Mapping[str, SideBet], built_in: Collection[str]) -> Iterator[tuple[str, str, PayRows]]:
    """Each bet's name, label and rows. Raises KeyProblemError."""
    if len(side_bets) > MOST_BETS or sum(len(bet.pays) for bet in side_bets.values()) > MOST_ROWS:
        raise KeyProblemError(
            "side_bets", f"a table takes {MOST_BETS} of them, with {MOST_ROWS} rows in all. Remove some."
        )
    for name, bet in side_bets.items():
        key = f"side_bets.{name}"
        if not NAME.fullmatch(name):
            remedy = "Use up to 32 lower-case letters, digits, - and _, and put the rest in its label."
            raise KeyProblemError(key, f"that cannot be a bet's name. {remedy}")
        if name in built_in or name in RESERVED:
            raise KeyProblemError(key, f"the game already uses the name '{name}'. Choose another.")
        if not bet.pays:
            raise KeyProblemError(f"{key}.pays", "it has no row, so the bet could never win. Add one.")
        yield name, bet.label or name.upper(), PayRows(*bet.pays)
