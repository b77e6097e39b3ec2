"""Columns of amounts, which widen for the longest."""

from collections.abc import Iterable, Iterator

from firmware_app.games.money import Cents
from firmware_app.region.notation import Notation


class AmountColumns:
    """The amounts have no currency sign, so that a row of long ones still fits a console."""

    def __init__(self, money: Notation, amounts: Iterable[Cents], narrowest: int = 16) -> None:
        self._money = money.unsigned
        self._width = max([narrowest, *(len(self._money.full(amount)) + 1 for amount in amounts)])

    def titles(self, *titles: str) -> str:
        return "".join(title.rjust(self._width) for title in titles)

    def cells(self, *amounts: Cents) -> str:
        return self.titles(*map(self._money.full, amounts))


def currency_note(money: Notation) -> Iterator[str]:
    if money.region.currency:
        yield f"Amounts are in {money.region.currency}."
