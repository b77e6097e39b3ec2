"""The rules in force: all of a table file that can change what a round does."""

from typing import Any

import msgspec
from msgspec import Struct

from firmware_app.games import game_class
from firmware_app.games.bets import Spot
from firmware_app.games.game import Game
from firmware_app.games.money import Cents, Rounding


class Limit(Struct, frozen=True):
    least: Cents
    most: Cents


class Rules(Struct, frozen=True):
    """The journal stores these whole, so a replay needs no table file and no later default."""

    table_id: str
    game: str
    settings: dict[str, Any]  # the game's own sections
    seats: int
    limits: dict[str, Limit]  # for each bet on offer
    rounding: Rounding
    decks: int
    has_shoe: bool
    shoe_deals: bool  # the shoe runs the hand itself, and names each card's place
    has_keypad: bool
    unsensed: tuple[Spot, ...]  # spots where the table cannot see whether there is a bet
    pay_interval: float
    abandon_after: float

    def load_game(self) -> Game:
        game = game_class(self.game)
        return game(msgspec.convert(self.settings, game.Settings))
