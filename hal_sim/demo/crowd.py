"""Players who bet at random, and a dealer who does what the prompt says."""

import random
from itertools import count

from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK, Card
from firmware_app.table.round import Task
from firmware_app.table.view import View
from hal_sim.dealer import Dealer
from hal_sim.hands import Act, Until

CARDS_BEHIND_THE_CUT = 20


class Crowd:
    def __init__(self, dealer: Dealer, chance: random.Random, pace: float) -> None:
        """`pace` scales the human pauses, and is 0 for none."""
        self._dealer = dealer
        self._table_file = dealer.rig.table_file
        self._chance = chance
        self._pace = pace
        self._shoe: list[Card] = []

    def play(self, rounds: int | None) -> Act:
        dealer = self._dealer
        dealer.take_over()
        yield from dealer.all_sensors_read()
        if dealer.view.task is Task.PAY:
            yield from dealer.next_round()
        for _ in count() if rounds is None else range(rounds):
            if dealer.view.task is Task.BETS:
                yield from self._take_bets()
            yield from self._deal()
            settlement = dealer.view.settlement
            winners = sum(bet.verdict == "win" for bet in settlement.bets) if settlement else 0
            yield self._pace * 2.0 * max(2, winners)  # the prompt shows each payment for two seconds
            yield from dealer.next_round()

    def _take_bets(self) -> Act:
        if len(self._shoe) < CARDS_BEHIND_THE_CUT:
            self._shoe = list(DECK) * self._table_file.setup.shoe.decks
            self._chance.shuffle(self._shoe)
        yield self._pace
        for spot in self._choose_spots():
            limit = self._table_file.limits[spot.bet]
            self._dealer.put_chips(
                spot, min(limit.most, limit.least * self._chance.choice((1, 2, 5, 5, 10, 20)))
            )
            yield self._pace * 0.4
        yield from self._dealer.chips_read()
        yield self._pace
        if self._dealer.rig.keypad:
            yield from self._dealer.close()

    def _choose_spots(self) -> list[Spot]:
        table_file, chance = self._table_file, self._chance
        main = [bet for bet in table_file.bets if table_file.game.bets[bet].kind == "main"] or table_file.bets
        side = [bet for bet in table_file.bets if bet not in main]
        seats = range(1, table_file.setup.table.seats + 1)
        spots = []
        for seat in chance.sample(seats, chance.randint((len(seats) + 1) // 2, len(seats))):
            spots.append(Spot(seat, chance.choice(main)))
            spots += [Spot(seat, bet) for bet in side if chance.random() < 0.15]
        return spots

    def _deal(self) -> Act:
        dealer = self._dealer
        while dealer.view.task is not Task.PAY:
            yield self._pace * 1.2
            yield from self._next_act(dealer.view)
            yield from dealer.check_cards_if_asked()

    def _next_act(self, view: View) -> Act:
        dealer, shoe = self._dealer, self._dealer.angel_eye
        if shoe or view.due:  # a shoe that hides its values tells the dealer itself when to draw
            yield from dealer.draw(self._draw())
        if shoe and shoe.hand_is_dealt:
            yield from dealer.finish_hand()
            yield Until(lambda: dealer.view.task in (Task.PAY, Task.CHECK_CARDS))
        # A pty takes a moment that the cable cannot see, and a hidden card may change nothing on show.
        yield Until(lambda: dealer.view != view, at_most=0.3 if shoe else 5.0)

    def _draw(self) -> Card:
        return self._shoe.pop() if self._shoe else self._chance.choice(DECK)
