"""What a game's dealer can do at the table, and the cards as that dealer counts them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from hal_sim.soak.account.expected_round import ExpectedRound

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "DCHS"]  # weakest first


class TableActions(Protocol):
    """What a game's account can have the dealer do."""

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


# It deals a round, enters each payout, and returns the result.
Play = Callable[[TableActions, ExpectedRound], dict[str, Any]]


def number(card: str) -> int:
    return RANKS.index(card[0]) + 1


def pips(cards: Sequence[str]) -> int:
    """The last digit of their sum, with a face as ten."""
    return sum(min(10, number(card)) for card in cards) % 10
