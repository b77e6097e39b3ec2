"""Baccarat: commission or Super 6, face up or squeezed, with insurance and Power 9."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from firmware_app.games import roads
from firmware_app.games.baccarat.chances import baccarat_chances
from firmware_app.games.baccarat.deal import PLACES, BaccaratDeal
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.settings import BaccaratSettings
from firmware_app.games.baccarat.tableau import Coup
from firmware_app.games.bets import Seats, Spot
from firmware_app.games.cards import point_total
from firmware_app.games.chances import GameChances, Progress
from firmware_app.games.game import Result, TableGame
from firmware_app.games.settings import to_one

_COLOURS = {"banker": roads.RED, "player": roads.BLUE, "tie": roads.TIE}


class Baccarat(TableGame):
    Settings = BaccaratSettings
    layout: ClassVar[Mapping[str, Any]] = {
        "name": "two-hands",
        "sides": ("player", "banker"),
        "cards": 2,
        "roads": {colour: winner for winner, colour in _COLOURS.items()},
        "pairs": {"R": "banker-pair", "B": "player-pair"},
    }
    places = PLACES

    def __init__(self, settings: BaccaratSettings, seats: Seats) -> None:
        self._pay_table = PayTable(settings, seats)
        self.keys = {"1": "open player", "3": "open banker"}
        self.bets = self._pay_table.bets
        self.withheld = self._pay_table.withheld
        self.meters = self._pay_table.power9.meters
        self.roads = settings.roads
        self.scheme = "commission" if settings.pays.banker_six is None else "super-6"
        self._pays = settings.pays
        self.face_down = self.needs_keypad = settings.dealing.face_down

    def new_deal(self, in_play: Collection[Spot] = ()) -> BaccaratDeal:
        return BaccaratDeal(self._pay_table, self.face_down)

    def headline(self, result: Result) -> str:
        best = max(point_total(result["player"]), point_total(result["banker"]))
        return f"{result['winner'].upper()} {best}"

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        lines = {}
        for bet in bets:
            if odds := getattr(self._pays, bet.replace("-", "_"), None):
                lines[bet] = to_one(odds)
            if bet == "banker" and self._pays.banker_six:
                lines["banker six"] = to_one(self._pays.banker_six)
            if bet == "lucky6":
                lines[bet] = f"{self._pays.lucky6_two_cards} / {to_one(self._pays.lucky6_three_cards)}"
        return lines

    def mark(self, result: Result) -> str:
        coup = Coup(result["player"], result["banker"])
        pairs = [
            letter for letter, has_pair in (("R", coup.has_pair("banker")), ("B", coup.has_pair("player"))) if has_pair
        ]
        return "".join([_COLOURS[result["winner"]], *pairs])

    def chances(self, decks: int, progress: Progress) -> GameChances:
        return baccarat_chances(self._pay_table, self.face_down, decks)


GAME = Baccarat
