"""Blackjack, with every card face up and no hole card."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from firmware_app.games.bets import Bet, Offer, Seats, Spot
from firmware_app.games.blackjack import rules
from firmware_app.games.blackjack.best_play import best_play_edge
from firmware_app.games.blackjack.deal import BlackjackDeal
from firmware_app.games.blackjack.rules import ACE, BlackjackSettings
from firmware_app.games.blackjack.side_bets import BlackjackRow, count_deals
from firmware_app.games.cards import Card, fresh_shoe
from firmware_app.games.chances import GameChances, InsuranceCell, Progress, tally
from firmware_app.games.game import PayNote, Result, TableGame
from firmware_app.games.settings import to_one
from firmware_app.games.side_bets import PayRows, declared


class Blackjack(TableGame):
    Settings = BlackjackSettings
    layout: ClassVar[Mapping[str, Any]] = {"name": "seats"}
    can_take_back = ("stand", "double", "split", "surrender")
    deals_to_seats = True
    needs_keypad = True

    def __init__(self, settings: BlackjackSettings, seats: Seats) -> None:
        self._settings = settings
        self._seats = seats
        self.keys = {"1": "stand", "2": "double", "3": "split", "4": "surrender"}
        built_in = {
            "main": Bet("main", "MAIN"),
            "pairs": Bet("side", "PAIRS", beside_main=True),
            "insurance": Bet("insurance", "INS"),
        }
        self._side_bets = {
            "pairs": PayRows(BlackjackRow(pair=("mixed", "coloured", "suited"), pays=settings.pays.pairs))
        }
        bets = dict(built_in)
        for name, label, rows in declared(settings.side_bets, built_in):
            bets[name], self._side_bets[name] = Bet("side", label, beside_main=True, is_declared=True), rows
        self.bets = bets

    def new_deal(self, in_play: Collection[Spot] = ()) -> BlackjackDeal:
        playing = [seat for seat in self._seats if Spot(seat, "main") in in_play]
        return BlackjackDeal(self._settings, playing, self._side_bets)

    @classmethod
    def total_of(cls, cards: Sequence[Card]) -> str:
        total = rules.best_total(list(map(rules.value, cards)))
        return f"{total}, bust" if total > 21 else str(total)

    def headline(self, result: Result) -> str:
        values = list(map(rules.value, result["dealer"]))
        total = rules.best_total(values)
        if rules.is_blackjack(values):
            return "BLACKJACK"
        return "BUST" if total > 21 else f"DEALER {total}"

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        pays = self._settings.pays
        blackjack = Fraction(pays.blackjack)
        lines = {"main": "1 : 1", "main blackjack": f"{blackjack.numerator} : {blackjack.denominator}"}
        others = {bet: rows.in_words for bet, rows in self._side_bets.items()} | {"insurance": to_one(pays.insurance)}
        return lines | {bet: others[bet] for bet in bets if bet != "main"}

    def pay_notes(self, bets: Collection[str]) -> Iterator[PayNote]:
        yield PayNote("hits-soft-17" if self._settings.blackjack.dealer_hits_soft_17 else "stands-on-17")

    def chances(self, decks: int, progress: Progress) -> GameChances:
        pays = self._settings.pays
        deals = count_deals(decks)
        side_bets = {
            bet: tally((rows.payout(facts), ways) for facts, ways in deals.items())
            for bet, rows in self._side_bets.items()
        }
        never_reached = {bet: self._side_bets[bet].never_reached(deals) for bet in self._settings.side_bets}
        left = fresh_shoe(decks)
        left[Card("AS")] -= 1  # the dealer's ace
        insurance = tally((rules.insurance_payout([ACE, rules.value(card)], pays), left[card]) for card in left)
        offer = Offer("insurance", "main", Fraction(pays.insurance), Fraction(1))
        cell = InsuranceCell("the dealer's ace", offer, Fraction(1, 13), insurance)
        main = best_play_edge(self._settings, decks, progress)
        return GameChances(side_bets, (cell,), {"main": main}, rows_never_reached=never_reached)


GAME = Blackjack
