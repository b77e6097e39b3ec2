"""Blackjack with no hole card. Its players decide at random, so that every move is tried."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hal_sim.soak.account.expected_round import ExpectedRound, percent
from hal_sim.soak.account.table_actions import TableActions, number


@dataclass
class _Hand:
    cards: list[str]
    stakes: int = 1
    was_split: bool = False
    gave_up: bool = False

    @property
    def hard(self) -> int:
        return sum(min(10, number(card)) for card in self.cards)

    @property
    def total(self) -> int:
        return self.hard + 10 if self.hard < 12 and any(card[0] == "A" for card in self.cards) else self.hard

    @property
    def is_natural(self) -> bool:
        return (len(self.cards), self.total, self.was_split) == (2, 21, False)


def play(table: TableActions, expected: ExpectedRound) -> dict[str, Any]:
    return _Round(table, expected).play()


def _pair(first: str, second: str) -> str:
    suits = {first[1], second[1]}
    kind = "suited" if len(suits) == 1 else "coloured" if suits in ({"S", "C"}, {"H", "D"}) else "mixed"
    return kind if first[0] == second[0] else "none"


def _poker(cards: list[str]) -> str:
    ranks, flush = {card[0] for card in cards}, len({card[1] for card in cards}) == 1
    straight = any(ranks == set("A23456789TJQKA"[low : low + 3]) for low in range(12))
    hands = {
        "suited-trips": len(ranks) == 1 and flush,
        "straight-flush": straight and flush,
        "trips": len(ranks) == 1,
        "straight": straight,
        "flush": flush,
    }
    return next((name for name, is_held in hands.items() if is_held), "none")


class _Round:
    def __init__(self, table: TableActions, expected: ExpectedRound) -> None:
        self._table = table
        self._expected = expected
        self._house = expected.keys["blackjack"]
        self._pays = {bet: Fraction(odds) for bet, odds in expected.keys["pays"].items()}
        self._dealt: Counter[str] = Counter()
        self._dealer = _Hand([])
        self._seats = {seat: [_Hand([])] for seat in expected.seats_on("main")}

    def play(self) -> dict[str, Any]:
        expected, chance = self._expected, self._table.chance
        for seat, (hand,) in self._seats.items():
            self._hit(seat, hand)
        self._hit(0, self._dealer, "AS" if chance.random() < 0.1 else "")
        for seat, (hand,) in self._seats.items():
            self._hit(seat, hand, hand.cards[0] if chance.random() < 0.1 else "")
            if (seat, "pairs") in expected.stakes:
                expected.pay(seat, "pairs", self._pays["pairs"] if hand.cards[0][0] == hand.cards[1][0] else -1)
            for bet in expected.keys["side_bets"]:
                if (seat, bet) in expected.stakes:
                    facts = {"pair": _pair(*hand.cards), "poker": _poker(hand.cards + self._dealer.cards)}
                    expected.pay(seat, bet, expected.declared_multiple(bet, **facts))
        if self._dealer.total == 11 and "insurance" in expected.bets:
            self._insure()
        for seat, hands in self._seats.items():
            for hand in hands:  # a split adds to them
                self._play_hand(seat, hand)
        self._play_dealer()
        for seat, hands in self._seats.items():
            expected.pay(seat, "main", self._multiple(hands))
        for seat, bet, stake in expected.insurance:
            expected.pay(seat, bet, self._pays[bet] if self._dealer.is_natural else -1, stake)
        return {"dealer": self._dealer.cards}

    def _hit(self, seat: int, hand: _Hand, wish: str = "") -> None:
        name = f"seat-{seat}" if seat else "dealer"
        self._dealt[name] += 1
        hand.cards.append(self._table.draw(f"{name}-card-{self._dealt[name]}", wish=wish))

    def _insure(self) -> None:
        if self._seats and self._table.offer({"insurance": self._pays["insurance"]}):
            for seat in self._seats:
                most = int((self._expected.stakes[seat, "main"] or 0) * percent(self._house["insurance_percent"]))
                if cents := self._table.chance.choice([0, most, most // 2]):
                    self._table.insure(seat, "insurance", cents)

    def _play_hand(self, seat: int, hand: _Hand) -> None:
        hands, chance = self._seats[seat], self._table.chance
        while True:
            if len(hand.cards) == 1:
                self._hit(seat, hand, hand.cards[0] if chance.random() < 0.2 else "")
            if hand.total >= 21 or (hand.was_split and hand.cards[0][0] == "A"):
                return
            move = chance.choice(self._choices(hand, len(hands)))
            if move != "hit":
                self._table.decide(move)
            if move == "split":
                hand.was_split = True
                after = next(at for at, each in enumerate(hands, 1) if each is hand)
                hands.insert(after, _Hand([hand.cards.pop()], was_split=True))
            elif move in ("hit", "double"):
                self._hit(seat, hand)
            if move not in ("hit", "split"):
                hand.stakes, hand.gave_up = 2 if move == "double" else 1, move == "surrender"
                return

    def _choices(self, hand: _Hand, hands_at_seat: int) -> list[str]:
        house, choices = self._house, ["stand"] * 4 + ["hit"] * (8 if hand.total < 14 else 1)
        if len(hand.cards) == 2:
            is_pair = 2 * _Hand(hand.cards[:1]).hard == hand.hard
            if house["double_after_split"] or not hand.was_split:
                choices.append("double")
            if is_pair and hands_at_seat < house["most_hands"]:
                choices += ["split"] * 12
            if house["surrender"] and not hand.was_split and self._dealer.total != 11:
                choices.append("surrender")
        return choices

    def _play_dealer(self) -> None:
        dealer, house = self._dealer, self._house
        hands = [hand for hands in self._seats.values() for hand in hands]
        if house["dealer_always_draws"] or any(h.hard < 22 and not h.is_natural and not h.gave_up for h in hands):
            while dealer.total < 17 or (house["dealer_hits_soft_17"] and (dealer.hard, dealer.total) == (7, 17)):
                self._hit(0, dealer)
            return
        at_risk = any(hand.is_natural or (hand.gave_up and not house["surrender_beats_blackjack"]) for hand in hands)
        if self._expected.insurance or (at_risk and dealer.total >= 10):
            self._hit(0, dealer)

    def _multiple(self, hands: list[_Hand]) -> Fraction | int:
        dealer, house = self._dealer, self._house
        if hands[0].gave_up:
            return Fraction(-1, 2) if house["surrender_beats_blackjack"] or not dealer.is_natural else -1
        if hands[0].is_natural:
            return 0 if dealer.is_natural else self._pays["blackjack"]
        bust = sum(hand.stakes for hand in hands if hand.hard > 21)
        live = [hand for hand in hands if hand.hard <= 21]
        if not dealer.is_natural:
            to_beat = dealer.total if dealer.total <= 21 else 0
            return sum(hand.stakes * ((hand.total > to_beat) - (hand.total < to_beat)) for hand in live) - bust
        return -(bust + sum(hand.stakes for hand in live) if house["dealer_blackjack_takes"] == "all" else bust or 1)
