"""What can be bet on, and where."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

LOSE = Fraction(-1)
PUSH = Fraction(0)


class Bet(Struct, frozen=True):
    kind: Literal["main", "side"]
    label: str  # short enough for an LED display
    usual: bool = True  # a bet that a game gains later is not, or it would shift existing tables' wiring


class Spot(NamedTuple):
    """One seat's place for one bet."""

    seat: int
    bet: str

    def __str__(self) -> str:
        return f"{self.seat}:{self.bet}"
