"""What a game's dealer can do at the table, and the cards as that dealer counts them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from hal_sim.soak.account.slip import Slip

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "DCHS"]  # weakest first


class Felt(Protocol):
    chance: Random

    def draw(self, place: str, *, face_down: bool = False, wish: str = "") -> str:
        """The next card goes to the place of this name. It is `wish`, if the shoe still holds that."""

    def turn(self, hand: str, cards: Sequence[str]) -> None:
        """These cards of a hand are turned face up."""

    def decide(self, move: str) -> None: ...

    def offer(self, odds: dict[str, Any]) -> bool:
        """These insurance bets are due to be on offer. Returns whether they can be taken."""

    def insure(self, seat: int, bet: str, cents: int) -> None: ...

    def roll(self) -> tuple[int, int]: ...

    def spin(self) -> int: ...


Play = Callable[[Felt, Slip], dict[str, Any]]  # deals a round, writes each bet's fate on the slip, returns the result


def number(card: str) -> int:
    return RANKS.index(card[0]) + 1


def pips(cards: Sequence[str]) -> int:
    """The last digit of their sum, with a face as ten."""
    return sum(min(10, number(card)) for card in cards) % 10
