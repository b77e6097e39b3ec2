"""Players who bet at random, and a dealer who does what the prompt says."""

import random

from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK, Card, points
from firmware_app.games.money import Cents
from firmware_app.station.view import Task
from firmware_app.table.payments.lines import WON, Line
from firmware_app.table.view import TableView
from hal_sim import game_acts
from hal_sim.dealer import CARD_SECONDS, Dealer
from hal_sim.person import Act, Until

CARDS_BEHIND_THE_CUT = 26
FEWEST_CARDS = 6
MISTAKE_SHARE = 0.08  # of the payments that a reader checks
MISTAKE = 2500


class Crowd:
    """The demo's `People` at a table with a dealer."""

    def __init__(self, dealer: Dealer, chance: random.Random, pace: float) -> None:
        """`pace` scales the human pauses, and is 0 for none."""
        self._dealer = dealer
        self._table_file = dealer.rig.table_file
        self._chance = chance
        self._usual_pace = pace
        self._set_pace(pace)
        self._shoe: list[Card] = []

    def sit_down(self) -> Act:
        self._dealer.take_over()
        yield from self._dealer.all_sensors_read()
        if self._dealer.view.task is Task.PAY:
            yield from self._dealer.next_round()
        yield from self._accept_what_is_left()

    def hurry(self) -> None:
        self._set_pace(0.0)

    def leave(self) -> Act:
        yield from ()  # each round ends with a clear felt

    def clear_away(self) -> Act:
        yield from self.leave()

    def _set_pace(self, pace: float) -> None:
        """A scanner takes two equal cards in quick succession for one, so it keeps its pause even at pace 0."""
        self._pace = pace
        scanned = self._table_file.setup.shoe.driver.startswith("barcode")
        self._dealer.card_seconds = CARD_SECONDS if pace or scanned else 0.0

    def resume(self) -> Act:
        """Take the table back from a person, who may have left it in any state."""
        dealer = self._dealer
        self._shoe = []
        self._set_pace(self._usual_pace)
        yield from dealer.turn_key(False)
        yield from dealer.plug_everything_in()
        if dealer.rig.keypad:
            yield from dealer.press("*")
        if dealer.view.task is not Task.BETS:
            yield from dealer.next_round() if dealer.table_view.settlement else dealer.void()
        yield from self._accept_what_is_left()

    def _accept_what_is_left(self) -> Act:
        """A dispute or a wrong payment that somebody else left behind."""
        dealer = self._dealer
        while dealer.table_view.settlement and "accept" in dealer.view.allowed and dealer.has_supervisor:
            yield from dealer.accept()
            yield from dealer.next_round()

    def play_round(self) -> Act:
        dealer = self._dealer
        while dealer.view.pause:  # somebody is at the console
            yield 0.5
        number = dealer.view.round
        if dealer.view.task is Task.BETS:
            yield from self._take_bets()
        yield from self._deal(number)
        if self._is_broken_off(number):
            return
        yield self._pause(2.0)
        yield from self._take_and_pay()
        yield self._pause(2.0)
        if dealer.has_supervisor:
            for _ in dealer.view.unsigned:
                yield from dealer.sign_off()
                yield self._pace * 2.0
        yield from dealer.next_round()
        yield from self._accept_what_is_left()

    def _is_broken_off(self, number: int) -> bool:
        """By somebody at the console, or by one at the touch screen who has ended the round."""
        return bool(self._dealer.view.pause) or self._dealer.view.round != number

    def _pause(self, seconds: float) -> Until:
        """It ends early if a person is waiting to take over."""
        return Until(lambda: not self._pace, at_most=self._pace * seconds)

    def _take_and_pay(self) -> Act:
        """The losers first, as a dealer is taught."""
        dealer = self._dealer
        for line in sorted(dealer.paying.left_to_do(dealer.table_view), key=lambda line: line.act == "pay"):
            is_checked = line.spot in dealer.table_view.unsettled
            if line.why == WON and is_checked and self._pace and self._chance.random() < MISTAKE_SHARE:
                yield from self._overpay(line)
            else:
                dealer.paying.do(line)
            yield self._pause(2.0 if line.act == "pay" else 0.6)  # the prompt shows each payment for two seconds
        yield from dealer.chips_read()

    def _overpay(self, line: Line) -> Act:
        """A chip too many, which the dealer takes back once the table has said so."""
        dealer = self._dealer
        dealer.paying.do(line)
        dealer.paying.pay(line.spot, MISTAKE)
        yield self._pause(dealer.view.rules.settle_seconds + 4.0)
        dealer.paying.take(line.spot, MISTAKE)

    def _new_shoe(self) -> Act:
        dealer, shoe = self._dealer, self._table_file.setup.shoe
        self._shoe = list(DECK) * shoe.decks
        self._chance.shuffle(self._shoe)
        if not self._table_file.rules.hears_of_shuffles or "shoe" not in self._table_file.game.equipment:
            return
        if not shoe.shuffled_every_round:
            yield from dealer.shuffle()
        elif not dealer.table_view.shoe.awaits_first_card and not dealer.table_view.shoe.to_burn:
            return
        if shoe.burn == "by-first-card":
            burn = 1 + (points(self._shoe[-1]) or 10)
        else:
            burn = shoe.burn_cards if shoe.burn == "fixed" else 0
        for _ in range(burn):
            yield self._pace * 0.2
            card = self._shoe.pop()
            if dealer.rig.shoe or not dealer.uses_screen or dealer.table_view.shoe.awaits_first_card:
                yield from dealer.draw(card)
        if dealer.uses_screen and "burnt" in dealer.view.allowed:
            yield from dealer.make("burnt")

    def _take_bets(self) -> Act:
        dealer = self._dealer
        every_round = self._table_file.setup.shoe.shuffled_every_round
        if every_round or not self._shoe or dealer.table_view.shoe.hands_left == 0 or len(self._shoe) < FEWEST_CARDS:
            yield from self._new_shoe()
        yield self._pace
        for spot in self._choose_spots():
            stake = self._choose_stake(spot.bet)
            if dealer.keys_stake_at(spot):
                yield from dealer.bet(spot, stake)
            else:
                dealer.put_chips(spot, stake)
            yield self._pace * 0.4
        yield from dealer.chips_read()
        yield self._pace
        if dealer.gives_commands and not dealer.rig.wheel:
            yield from dealer.close()

    def _choose_stake(self, bet: str) -> Cents:
        if stakes := self._table_file.game.bets[bet].stakes:
            return self._chance.choice(stakes)
        limit = self._table_file.limits[bet]
        return min(limit.most, limit.least * self._chance.choice((1, 2, 5, 5, 10, 20)))

    def _choose_spots(self) -> list[Spot]:
        table_file, chance = self._table_file, self._chance
        bets = list(dict.fromkeys(spot.bet for spot in table_file.spots))
        main = [bet for bet in bets if table_file.game.bets[bet].kind == "main"] or bets
        side = [bet for bet in bets if bet not in main]
        seats = table_file.seats
        spots = []
        for seat in chance.sample(seats, chance.randint((len(seats) + 1) // 2, len(seats))):
            spots += [
                Spot(seat, bet) for bet in chance.sample(main, min(len(main), 2 if table_file.game.colours else 1))
            ]
            spots += [Spot(seat, bet) for bet in side if chance.random() < 0.15]
        return spots

    def _deal(self, number: int) -> Act:
        dealer = self._dealer
        while dealer.view.task is not Task.PAY and not self._is_broken_off(number):
            yield self._pace * (0.6 if self._table_file.game.deals_to_seats else 1.2)
            yield from self._insure()
            yield from self._take_and_pay()
            yield from self._next_act(dealer.table_view)
            yield from dealer.check_cards_if_asked()

    def _insure(self) -> Act:
        """Now and then a seat insures half of what it may."""
        dealer = self._dealer
        if not dealer.gives_commands:
            return
        for offer in dealer.table_view.offers:
            for spot, stake in self._valued_stakes().items():
                amount = stake * offer.cap / 2 // offer.pays // 100 * 100
                insurance = Spot(spot.seat, offer.bet)
                wanted = spot.bet == offer.insures and all(each.spot != insurance for each in dealer.table_view.insured)
                if wanted and amount and self._chance.random() < 0.3:
                    yield self._pace * 2.0
                    yield from dealer.bet(insurance, amount)

    def _valued_stakes(self) -> dict[Spot, Cents]:
        rig = self._dealer.rig
        read = {spot: rig.chips.worth(chips) for spot, chips in rig.stacks.items()} if rig.readers else {}
        return read | self._dealer.table_view.keyed

    def _next_act(self, view: TableView) -> Act:
        dealer, shoe = self._dealer, self._dealer.angel_eye
        if view.task is Task.SUPERVISOR and dealer.has_supervisor:
            yield from dealer.accept()  # a state folder may hold a shoe that these players never saw
        elif view.task is Task.CHECK_STAKES:
            yield from dealer.confirm()
        elif view.shake:
            yield from game_acts.roll(dealer, [self._chance.randint(1, 6) for _ in range(view.game.dice)])
        elif "wheel" in self._table_file.game.equipment:
            yield from game_acts.spin(dealer, self._chance.randrange(37), 2.0 * self._pace)
        elif decision := _decision(view):
            yield from game_acts.decide(dealer, decision)
        elif view.moves and not view.due:
            yield from dealer.make(self._chance.choice(view.moves))
        elif view.due or (shoe and not view.game.face_down):  # a shoe that hides values tells the dealer when to draw
            rules = self._table_file.rules
            behind_the_cut = CARDS_BEHIND_THE_CUT
            if self._table_file.game.deals_to_seats:
                behind_the_cut = max(behind_the_cut, rules.decks * 52 // 5)
            if len(self._shoe) == behind_the_cut and rules.hears_of_shuffles and not rules.shuffled_every_round:
                yield from dealer.cut_card()
            yield from dealer.draw(self._shoe.pop() if self._shoe else self._chance.choice(DECK))
            yield from dealer.announce()
            if shoe and shoe.hand_is_dealt and not view.game.face_down:
                yield Until(lambda: dealer.view.task in (Task.PAY, Task.CHECK_CARDS, Task.SUPERVISOR))
        # A pty adds a delay after the cable is idle, and a hidden card may change nothing on show.
        yield Until(lambda: dealer.view != view, at_most=0.3 if shoe else 5.0)


def _decision(view: TableView) -> str | None:
    """A plain player's blackjack. None is a hit."""
    hand = next((hand for hand in view.hands if hand.in_turn), None)
    if hand is None or "stand" not in view.moves:
        return None
    total = int(hand.total.rpartition("/")[2])
    if "split" in view.moves and total in (4, 12, 16):
        return "split"
    if "double" in view.moves and total in (10, 11):
        return "double"
    if "surrender" in view.moves and total == 16:
        return "surrender"
    return "stand" if total >= 15 else None
