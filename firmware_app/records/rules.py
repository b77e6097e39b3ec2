"""The rules in force: all of a table file that can change what a round does."""

from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from firmware_app.games import game_class
from firmware_app.games.bets import ANY_SEAT, Meter, Seats, Spot
from firmware_app.games.game import Game
from firmware_app.games.money import Cents, Rounding
from firmware_app.records.region import Region

Burn = Literal["by-first-card", "fixed", "none"]
PaymentCheck = Literal["off", "warn", "stop"]


class Limit(Struct, frozen=True):
    least: Cents
    most: Cents


class CabinetRules(Struct, frozen=True):
    hand_pay_over: Cents
    most_credit: Cents
    ticket_days: int
    spin_seconds: float


class Rules(Struct, frozen=True):
    """The journal stores these whole, so a replay needs no table file and no later default."""

    table_id: str
    game: str
    settings: dict[str, Any]  # the game's own sections
    seats: int
    bets: tuple[str, ...]  # those on offer, in their order on the felt
    limits: dict[str, Limit]  # for the main and side bets
    rounding: Rounding
    decks: int
    burn: Burn
    burn_cards: int
    hands_after_cut: int
    has_shoe: bool
    shoe_deals: bool  # the shoe runs the hand itself, and names each card's place
    has_keypad: bool  # or a touch screen
    unsensed: tuple[Spot, ...]  # spots where the table cannot see whether there is a bet
    pay_interval: float
    abandon_after: float
    shuffled_every_round: bool = False
    has_wheel: bool = False
    has_shaker: bool = False
    has_console: bool = False
    cabinet: CabinetRules | None = None
    linked: bool = False  # its meters and tickets are the floor's
    payment_check: PaymentCheck = "off"
    settle_seconds: float = 3.0
    region: Region = Region()
    seat_numbers: Seats = ()  # empty in a journal from before they could be set
    differential: Cents | None = None

    @property
    def all_seats(self) -> Seats:
        return self.seat_numbers or tuple(range(1, self.seats + 1))

    def paying_order(self, spot: Spot) -> tuple[int, int]:
        """A key to sort by. The dealer pays from right to left, and chips of unknown colour last."""
        return -(ANY_SEAT, *self.all_seats).index(spot.seat), self.bets.index(spot.bet)

    @property
    def hears_of_shuffles(self) -> bool:
        """If nothing can report a shuffle, counting a shoe's cards would only raise false alarms."""
        return self.has_keypad or self.shoe_deals or self.shuffled_every_round

    @property
    def reopens_itself(self) -> bool:
        """Whether bets open again after the pay interval, with no key."""
        return self.shoe_deals or self.has_wheel or not self.has_keypad

    def load_game(self) -> Game:
        game = game_class(self.game)
        return game(msgspec.convert(self.settings, game.Settings), self.all_seats)

    def meters_of(self, game: Game) -> dict[str, Meter]:
        """Those of the game's jackpot meters whose bets are on offer."""
        return {name: meter for name, meter in game.meters.items() if meter.bet in self.bets}


class DealtFrom(NamedTuple):
    """The shoe and the rules of one round."""

    shoe: int
    rules: Rules
