"""The pieces from which a table file's sections are declared.

A key's type, range and description stand in one place. `KeyChecker` and `croupier init` both read them.
"""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct

from firmware_app.games.money import LARGEST_AMOUNT


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of keys. Its docstring heads it in a table file."""


def doc(description: str) -> Meta:
    return Meta(description=description)


def for_bets(*bets: str) -> Meta:
    """The key, or section, matters only if one of these is on the felt. Otherwise only `init --all` prints it."""
    return Meta(extra={"bets": bets})


LONG = Meta(extra={"is_long": True})  # only `init --all` prints its default


def decimal_range(least: str, most: str, places: int) -> Meta:
    """msgspec has no bounds for decimals, so `KeyChecker` applies these."""
    return Meta(extra={"least": Decimal(least), "most": Decimal(most), "places": places})


Amount = Annotated[Decimal, decimal_range("0.01", str(LARGEST_AMOUNT), places=2), Meta(extra={"is_amount": True})]
Odds = Annotated[Decimal, decimal_range("0.01", "100000", places=4)]
Percent = Annotated[Decimal, decimal_range("0", "100", places=2)]


def in_figures(number: Decimal) -> str:
    return f"{number.normalize():f}"


def to_one(odds: Decimal) -> str:
    return f"{in_figures(odds)} : 1"
