"""Baccarat."""

from firmware_app.games.baccarat.deal import PLACES, BaccaratDeal
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.settings import BaccaratSettings
from firmware_app.games.cards import point_total
from firmware_app.games.game import Game, Result


class Baccarat(Game):
    Settings = BaccaratSettings
    places = PLACES

    def __init__(self, settings: BaccaratSettings) -> None:
        self._pay_table = PayTable(settings.pays)
        self.bets = self._pay_table.bets

    def new_deal(self) -> BaccaratDeal:
        return BaccaratDeal(self._pay_table)

    def headline(self, result: Result) -> str:
        best = max(point_total(result["player"]), point_total(result["banker"]))
        return f"{result['winner'].upper()} {best}"


GAME = Baccarat
