"""The 157 positions of a single-zero layout, and what each pays."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, NamedTuple

from firmware_app.games.bets import LOSE
from firmware_app.games.settings import Odds, Section, doc

NUMBERS = range(37)
RED = frozenset({1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36})


class Pays(Section, frozen=True):
    """What each kind of position pays, to 1. A zero loses every bet that does not name it."""

    straight: Odds = Decimal(35)
    split: Odds = Decimal(17)
    street: Odds = Decimal(11)
    corner: Odds = Decimal(8)
    six_line: Odds = Decimal(5)
    column: Odds = Decimal(2)
    dozen: Odds = Decimal(2)
    even_money: Annotated[Odds, doc("low, high, odd, even, red and black.")] = Decimal(1)


class Chips(Section, frozen=True):
    """A seat is a chip colour."""

    colours: Annotated[tuple[str, ...], doc("Each seat's colour, as the chip register gives it.")] = (
        "yellow", "blue", "green", "orange", "purple", "pink", "brown", "white",
    )  # fmt: skip


class RouletteSettings(Section, frozen=True):
    pays: Pays = Pays()
    roulette: Chips = Chips()


class Position(NamedTuple):
    name: str
    label: str
    covers: frozenset[int]

    @property
    def kind(self) -> str:
        return self.name.partition(":")[0]

    @property
    def limit_group(self) -> str:
        return self.kind if ":" in self.name else "even-money"

    @property
    def is_inside(self) -> bool:
        return len(self.covers) <= 6

    def odds(self, pays: Pays) -> Decimal:
        return getattr(pays, self.kind.replace("-", "_"), pays.even_money)

    def payout(self, number: int, pays: Pays) -> Fraction:
        return Fraction(self.odds(pays)) if number in self.covers else LOSE


def _inside(kind: str, groups: Iterable[Iterable[int]]) -> Iterator[Position]:
    for numbers in sorted(map(sorted, groups)):
        label = "/".join(map(str, numbers)) if len(numbers) < 4 else f"{numbers[0]}-{numbers[-1]}"
        name = f"{kind}:{'-'.join(map(str, numbers))}"
        yield Position(name, f"NO.{label}" if len(numbers) == 1 else label, frozenset(numbers))


def _positions() -> Iterator[Position]:
    numbers, rows = range(1, 37), range(1, 37, 3)
    beside = [(n, n + 1) for n in numbers if n % 3]
    yield from _inside("straight", ([n] for n in NUMBERS))
    yield from _inside("split", [(0, 1), (0, 2), (0, 3), *beside, *((n, n + 3) for n in numbers[:-3])])
    yield from _inside("street", [(0, 1, 2), (0, 2, 3), *(range(n, n + 3) for n in rows)])
    yield from _inside("corner", [range(4), *((a, b, a + 3, b + 3) for a, b in beside if b < 34)])
    yield from _inside("six-line", (range(n, n + 6) for n in rows[:-1]))
    yield from (Position(f"column:{n}", f"COLUMN{n}", frozenset(numbers[n - 1 :: 3])) for n in (1, 2, 3))
    yield from (Position(f"dozen:{n}", f"DOZEN{n}", frozenset(numbers[12 * n - 12 : 12 * n])) for n in (1, 2, 3))
    halves: dict[str, Iterable[int]] = {
        "low": numbers[:18],
        "high": numbers[18:],
        "odd": numbers[::2],
        "even": numbers[1::2],
        "red": RED,
        "black": set(numbers) - RED,
    }
    yield from (Position(name, name.upper(), frozenset(covers)) for name, covers in halves.items())


POSITIONS = {position.name: position for position in _positions()}
