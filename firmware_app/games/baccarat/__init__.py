"""Baccarat: commission or Super 6, face up or squeezed, with insurance and Power 9."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from firmware_app.games import roads
from firmware_app.games.baccarat.deal import PLACES, BaccaratDeal
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.power9 import POWER9
from firmware_app.games.baccarat.settings import BaccaratSettings
from firmware_app.games.baccarat.tableau import SIDES, Coup
from firmware_app.games.bets import Seats, Spot
from firmware_app.games.cards import Card, Shoe, point_total
from firmware_app.games.chances import Chances, GameChances
from firmware_app.games.game import PrizeSheet, Result, TwoSidedGame
from firmware_app.games.settings import to_one

if TYPE_CHECKING:  # play needs no odds, so their code is loaded by the methods that use it
    from firmware_app.games.baccarat.chances import RowChances

_COLOURS = {"banker": roads.RED, "player": roads.BLUE, "tie": roads.TIE}


class Baccarat(TwoSidedGame):
    Settings = BaccaratSettings
    layout: ClassVar[Mapping[str, Any]] = {
        "name": "two-hands",
        "sides": SIDES,
        "cards": 2,
        "roads": {colour: winner for winner, colour in _COLOURS.items()},
        "pairs": {"R": "banker-pair", "B": "player-pair"},
    }
    places = PLACES
    sides = SIDES
    most_cards = len(PLACES)

    def __init__(self, settings: BaccaratSettings, seats: Seats) -> None:
        self._pay_table = PayTable(settings, seats)
        self.keys = {"1": "open player", "3": "open banker"}
        self.bets = self._pay_table.bets
        self.withheld = self._pay_table.withheld
        self.meters = self._pay_table.power9.meters
        self.roads = settings.roads
        usual = "commission" if settings.pays.banker < 1 else "no-commission"
        self.scheme = usual if settings.pays.banker_six is None else "super-6"
        self._pays = settings.pays
        self.face_down = self.needs_keypad = settings.dealing.face_down

    def new_deal(self, in_play: Collection[Spot] = ()) -> BaccaratDeal:
        return BaccaratDeal(self._pay_table, self.face_down)

    @classmethod
    def total_of(cls, cards: Sequence[Card]) -> str:
        return str(point_total(cards))

    def headline(self, result: Result) -> str:
        best = max(point_total(result["player"]), point_total(result["banker"]))
        return f"{result['winner'].upper()} {best}"

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        lines = {}
        for bet in bets:
            if bet in self._pay_table.rows:
                lines[bet] = to_one(self._pays.banker) if bet == "banker" else self._pay_table.rows[bet].in_words
            if bet == "banker" and self._pays.banker_six:
                lines["banker six"] = to_one(self._pays.banker_six)
            if bet == "banker" and self._pays.banker_seven_pushes:
                lines["banker three-card-seven"] = "push"
        return lines

    def prize_sheet(self, bet: str) -> PrizeSheet:
        return self._pay_table.power9.sheet()

    def mark(self, result: Result) -> str:
        coup = Coup(result["player"], result["banker"])
        pairs = [
            letter for letter, has_pair in (("R", coup.has_pair("banker")), ("B", coup.has_pair("player"))) if has_pair
        ]
        return "".join([_COLOURS[result["winner"]], *pairs])

    def chances_from(self, shoe: Shoe) -> GameChances:
        from firmware_app.games.baccarat.chances import power9_chances
        from firmware_app.games.baccarat.insurance_chances import insurance_cells

        bets = self._row_chances.of(self._pay_table.rows, shoe)
        if POWER9 in self.bets:
            bets[POWER9] = power9_chances(self._pay_table.power9, shoe)
        declared = [name for name, bet in self.bets.items() if bet.is_declared]
        return GameChances(
            bets,
            insurance_cells(self._pay_table, self.face_down, shoe),
            rows_never_reached=self._row_chances.rows_never_reached(declared, shoe),
        )

    def bet_chances(self, bets: Collection[str], shoe: Shoe) -> Mapping[str, Chances]:
        return self._row_chances.of(bets, shoe)

    @cached_property
    def _row_chances(self) -> "RowChances":
        from firmware_app.games.baccarat.chances import RowChances

        return RowChances(self._pay_table)


GAME = Baccarat
