"""Niu Niu: five cards against the dealer's, dealt from where two dice say."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

from firmware_app.errors import KeyProblemError
from firmware_app.games.bets import Bet, Meter, Seats, Spot, seat_keys
from firmware_app.games.chances import GameChances, Progress
from firmware_app.games.game import PayNote, PrizeSheet, Result, TableGame
from firmware_app.games.money import cents
from firmware_app.games.niu_niu import rules
from firmware_app.games.niu_niu.chances import niu_niu_chances
from firmware_app.games.niu_niu.deal import ROLLS, NiuNiuDeal, position_name
from firmware_app.games.niu_niu.hands import HANDS
from firmware_app.games.niu_niu.rules import JACKPOT, MAIN_BETS, NiuNiuSettings
from firmware_app.games.settings import in_figures, to_one


class NiuNiu(TableGame):
    Settings = NiuNiuSettings
    layout: ClassVar[Mapping[str, Any]] = {"name": "seats", "named_hands": True}
    can_take_back = tuple(ROLLS)
    equipment = ("shoe", "dice")
    dice = 2
    deals_to_seats = True
    most_decks = 1

    def __init__(self, settings: NiuNiuSettings, seats: Seats) -> None:
        jackpot = settings.jackpot
        if not jackpot.stakes:
            raise KeyProblemError("jackpot.stakes", "it is empty. List one stake or more.")
        self._settings = settings
        self._seats = seats
        numbers = range(10 if max(seats) < 10 else 100)  # the table objects to a seat that it lacks
        self.keys = {
            **{f"1{first}{second}": move for move, (first, second) in ROLLS.items()},
            "2": "shake",
            **{f"3{seat_keys(seat, seats)}": f"open {position_name(seat)}" for seat in numbers},
        }
        self.face_down = self.needs_keypad = settings.niu_niu.reveal == "by-seat"
        self.meters = {JACKPOT: Meter(JACKPOT, cents(jackpot.seed), Fraction(jackpot.percent) / 100)}
        self.bets = {
            **{
                bet: Bet(
                    "main",
                    bet.upper(),
                    commission=True,
                    most_lost=max(-rules.loss(settings, bet, hand) for hand in HANDS),
                )
                for bet in MAIN_BETS
            },
            JACKPOT: Bet("jackpot", "JACKPOT", stakes=tuple(map(cents, jackpot.stakes)), beside_main=True),
        }

    def new_deal(self, in_play: Collection[Spot] = ()) -> NiuNiuDeal:
        return NiuNiuDeal(self._settings, self._seats, {spot.seat for spot in in_play if spot.bet in MAIN_BETS})

    def headline(self, result: Result) -> str:
        return f"D {result['hands']['dealer'].upper()}"

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        multiples = {bet: getattr(self._settings.pays, bet) for bet in bets if bet in MAIN_BETS}
        return {bet: f"up to {to_one(max(each))}" for bet, each in multiples.items()}

    def pay_notes(self, bets: Collection[str]) -> Iterator[PayNote]:
        pays = self._settings.pays
        multiplied = [bet for bet in bets if bet in ("double", "super") and max(getattr(pays, bet)) > 1]
        if multiplied and self._settings.niu_niu.losses == "dealer-multiple":
            yield PayNote("loses-multiple")
            for bet in multiplied:
                yield PayNote("loses-up-to", {"times": in_figures(max(getattr(pays, bet)))}, bet)
        if multiplied and pays.commission:
            yield PayNote("commission", {"percent": in_figures(pays.commission)})

    def multiples(self, bets: Collection[str]) -> dict[str, dict[str, Decimal]]:
        by_bet = {bet: getattr(self._settings.pays, bet) for bet in bets if bet in MAIN_BETS}
        return {hand: {bet: each[place] for bet, each in by_bet.items()} for place, hand in enumerate(HANDS)}

    def prize_sheet(self, bet: str) -> PrizeSheet:
        jackpot = self._settings.jackpot
        prizes = {hand.replace("_", "-"): rules.prize_for(jackpot, hand) for hand in rules.JACKPOT_HANDS}
        return PrizeSheet(prizes, notes=[PayNote("poker-hand")])

    def chances(self, decks: int, progress: Progress) -> GameChances:
        return niu_niu_chances(self._settings)


GAME = NiuNiu
