"""Dragon Tiger: one card each, and the higher wins."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import Any, ClassVar

from firmware_app.games import roads
from firmware_app.games.bets import Seats, Spot
from firmware_app.games.cards import DECK, Shoe
from firmware_app.games.chances import Chances, GameChances, Outcomes
from firmware_app.games.dragon_tiger.deal import SIDES, DragonTigerDeal
from firmware_app.games.dragon_tiger.rules import BETS, DragonTigerSettings, payout
from firmware_app.games.game import PayNote, Result, TwoSidedGame
from firmware_app.games.settings import in_figures, to_one

_COLOURS = {"dragon": roads.RED, "tiger": roads.BLUE, "tie": roads.TIE}


class DragonTiger(TwoSidedGame):
    Settings = DragonTigerSettings
    layout: ClassVar[Mapping[str, Any]] = {
        "name": "two-hands",
        "sides": SIDES,
        "cards": 1,
        "roads": {colour: winner for winner, colour in _COLOURS.items()},
        "pairs": {"R": "pair"},
    }
    sides = SIDES
    most_cards = len(SIDES)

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

    def pay_notes(self, bets: Collection[str]) -> Iterator[PayNote]:
        pays = self._pays
        yield PayNote("suits-rank")
        if "tie" in bets:
            yield PayNote("tie-suited" if pays.tie_needs == "rank-and-suit" else "tie-on-rank")
        if pays.main_loses_on_tie == 50:
            yield PayNote("tie-takes-half")
        elif pays.main_loses_on_tie:
            yield PayNote("tie-takes", {"percent": in_figures(pays.main_loses_on_tie)})
        else:
            yield PayNote("tie-returns")
        if "pair" in bets and not pays.pair_includes_identical:
            yield PayNote("pair-unsuited")

    def mark(self, result: Result) -> str:
        is_pair = result["dragon"][0] == result["tiger"][0]
        return _COLOURS[result["winner"]] + ("RB" if is_pair else "")

    def chances_from(self, shoe: Shoe) -> GameChances:
        return GameChances(self.bet_chances(BETS, shoe))

    def bet_chances(self, bets: Collection[str], shoe: Shoe) -> Mapping[str, Chances]:
        ways = [shoe[dragon] * (shoe[tiger] - (dragon == tiger)) for dragon, tiger in product(DECK, DECK)]
        return {bet: self._outcomes[bet].chances(ways) for bet in bets}

    @cached_property
    def _outcomes(self) -> dict[str, Outcomes]:
        return {bet: Outcomes(payout(self._pays, bet, *cards) for cards in product(DECK, DECK)) for bet in BETS}


GAME = DragonTiger
