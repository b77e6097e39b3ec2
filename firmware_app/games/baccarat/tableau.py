"""The drawing rules, and a finished coup."""

from typing import Literal, NamedTuple

from firmware_app.games.cards import Card, point_total

Side = Literal["player", "banker"]
SIDES: tuple[Side, Side] = ("player", "banker")

# For each of Banker's totals, the values of Player's third card against which Banker draws.
_BANKER_DRAWS_AGAINST = {
    0: set(range(10)),
    1: set(range(10)),
    2: set(range(10)),
    3: set(range(10)) - {8},
    4: {2, 3, 4, 5, 6, 7},
    5: {4, 5, 6, 7},
    6: {6, 7},
    7: set(),
}


def is_natural(total: int) -> bool:
    return total >= 8


def player_draws(player_total: int) -> bool:
    return player_total <= 5


def banker_draws(banker_total: int, player_third: int | None) -> bool:
    """`player_third` is the value of Player's third card, or None if Player stood."""
    if player_third is None:
        return banker_total <= 5
    return player_third in _BANKER_DRAWS_AGAINST[banker_total]


def winner(player_total: int, banker_total: int) -> str:
    if player_total == banker_total:
        return "tie"
    return "player" if player_total > banker_total else "banker"


class Coup(NamedTuple):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    @property
    def winner(self) -> str:
        return winner(point_total(self.player), point_total(self.banker))

    def hand(self, side: Side) -> tuple[Card, ...]:
        return self.player if side == "player" else self.banker

    def has_pair(self, side: Side) -> bool:
        first, second = self.hand(side)[:2]
        return first[0] == second[0]
