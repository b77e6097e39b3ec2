"""Dragon Tiger: one card each, and the higher wins."""

from collections.abc import Collection, Mapping
from itertools import product
from typing import Any, ClassVar

from firmware_app.games import roads
from firmware_app.games.bets import Seats, Spot
from firmware_app.games.cards import DECK
from firmware_app.games.chances import GameChances, Progress, tally
from firmware_app.games.dragon_tiger.deal import DragonTigerDeal
from firmware_app.games.dragon_tiger.rules import BETS, DragonTigerSettings, payout
from firmware_app.games.game import Result, TableGame
from firmware_app.games.settings import to_one

_COLOURS = {"dragon": roads.RED, "tiger": roads.BLUE, "tie": roads.TIE}


class DragonTiger(TableGame):
    Settings = DragonTigerSettings
    layout: ClassVar[Mapping[str, Any]] = {
        "name": "two-hands",
        "sides": ("dragon", "tiger"),
        "cards": 1,
        "roads": {colour: winner for winner, colour in _COLOURS.items()},
        "pairs": {"R": "pair"},
    }

    def __init__(self, settings: DragonTigerSettings, seats: Seats) -> None:
        self._pays = settings.pays
        self.bets = BETS
        self.roads = settings.roads

    def new_deal(self, in_play: Collection[Spot] = ()) -> DragonTigerDeal:
        return DragonTigerDeal(self._pays)

    def headline(self, result: Result) -> str:
        return str(result["winner"]).upper()

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        return {bet: to_one(getattr(self._pays, bet, self._pays.main)) for bet in bets}

    def mark(self, result: Result) -> str:
        is_pair = result["dragon"][0] == result["tiger"][0]
        return _COLOURS[result["winner"]] + ("RB" if is_pair else "")

    def chances(self, decks: int, progress: Progress) -> GameChances:
        deals = {(dragon, tiger): decks * (decks - (dragon == tiger)) for dragon, tiger in product(DECK, DECK)}
        return GameChances(
            {bet: tally((payout(self._pays, bet, *cards), ways) for cards, ways in deals.items()) for bet in BETS}
        )


GAME = DragonTiger
