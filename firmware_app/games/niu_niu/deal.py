"""The dealing of one round of Niu Niu."""

from collections.abc import Collection
from enum import Enum, auto
from itertools import product

from firmware_app.games.bets import DEALER, Payout, Seats, Spot
from firmware_app.games.cards import Card
from firmware_app.games.game import Deal, Hand, Place, Result, roll_move
from firmware_app.games.machine import Row, StateMachine
from firmware_app.games.niu_niu import rules
from firmware_app.games.niu_niu.hands import arrange, beats, hand_name
from firmware_app.games.niu_niu.rules import JACKPOT, NiuNiuSettings

CARDS = 5
ROLLS = {roll_move(faces): faces for faces in product(range(1, 7), repeat=2)}


class Stage(Enum):
    DICE = auto()
    DEALING = auto()
    DEALT = auto()
    FINISHED = auto()


DEALING = StateMachine(
    Row(Stage.DICE, "roll", Stage.DEALING),
    Row(Stage.DEALING, "advance", Stage.DEALT, "all_dealt"),
    Row(Stage.DEALT, "advance", Stage.FINISHED, "all_face_up"),
)


def position_name(seat: int) -> str:
    return "dealer" if seat == DEALER else str(seat)


class NiuNiuDeal(Deal):
    """One round's dice and hands."""

    def __init__(self, settings: NiuNiuSettings, seats: Seats, playing: Collection[int]) -> None:
        self._settings = settings
        self._play = settings.niu_niu
        self._positions = (DEALER, *seats)
        self._hands: dict[int, dict[Place, Card | None]] = {
            seat: {} for seat in self._positions if seat == DEALER or seat in playing
        }
        self._face_down = set(self._hands) if self._play.reveal == "by-seat" else set()
        self._to_deal: list[int] = []
        self.state = DEALING.start

    @property
    def wants_roll(self) -> bool:
        return self.state is Stage.DICE

    @property
    def seat_in_turn(self) -> int | None:
        return self._to_deal[0] if self._to_deal else None

    @property
    def due(self) -> Place | None:
        seat = self.seat_in_turn
        return None if seat is None else f"{_title(seat).replace(' ', '-')}-card-{len(self._hands[seat]) + 1}"

    @property
    def unread(self) -> list[Place]:
        hands = (hand for seat, hand in self._hands.items() if seat not in self._face_down)
        return [place for hand in hands for place, card in hand.items() if card is None]

    @property
    def finished(self) -> bool:
        return self.state is Stage.FINISHED

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(map(self._hand, self._hands))

    @property
    def totals(self) -> list[str]:
        """Each open hand's name, and then its best split, for the dealer to check against the felt."""
        pages = []
        for seat in filter(self._on_show, self._hands):
            label = _short_name(seat)
            split = "/".join(" ".join(part) for part in arrange(self._cards(seat)) if part)
            pages += [f"{label} {self._name(seat)}", f"{label} {split}"]
        return pages or [f"DICE {self.dice[0]}+{self.dice[1]}={sum(self.dice)}" if self.dice else ""]

    @property
    def instruction(self) -> str:
        if self.wants_roll:
            return "ROLL THE DICE"
        if self.seat_in_turn is not None:
            return f"CARD TO {_title(self.seat_in_turn).upper()}"
        return "OPEN " + " ".join(map(_short_name, sorted(self._face_down))).upper() if self.moves else ""

    @property
    def moves(self) -> list[str]:
        if self.wants_roll:
            return list(ROLLS)
        return [f"open {position_name(seat)}" for seat in sorted(self._face_down) if len(self._hands[seat]) == CARDS]

    def make(self, move: str) -> None:
        if move not in ROLLS:
            self._face_down -= {seat for seat in self._face_down if move == f"open {position_name(seat)}"}
            return
        first, second = ROLLS[move]
        start = (first + second - 1) * (1 if self._play.count == "clockwise" else -1)
        order = sorted(self._hands, key=lambda seat: (self._positions.index(seat) - start) % len(self._positions))
        one_at_a_time = self._play.deal == "one-at-a-time"
        self._to_deal = order * CARDS if one_at_a_time else [seat for seat in order for _ in range(CARDS)]
        self.dice = (first, second)
        DEALING.fire("roll", self)

    def place_card(self) -> None:
        place = self.due
        assert place, "no card is due"
        self._hands[self._to_deal.pop(0)][place] = None
        self._advance()

    def show(self, place: Place, card: Card) -> None:
        for hand in self._hands.values():
            if place in hand:
                hand[place] = card
        self._advance()

    def result(self) -> Result:
        return {"hands": {position_name(seat): self._name(seat) for seat in self._hands}}

    def payout(self, spot: Spot) -> Payout:
        cards = self._cards(spot.seat)
        if spot.bet == JACKPOT:
            return rules.jackpot_prize(self._settings.jackpot, cards)
        if beats(cards, self._cards(DEALER), self._play.five_small_total):
            return rules.winnings(self._settings, spot.bet, self._name(spot.seat))
        return rules.loss(self._settings, spot.bet, self._name(DEALER))

    # The machine's conditions.

    def all_dealt(self) -> bool:
        return not self._to_deal

    def all_face_up(self) -> bool:
        return not self._face_down and not self.unread

    def _advance(self) -> None:
        while not self.finished and DEALING.fire("advance", self):
            pass

    def _hand(self, seat: int) -> Hand:
        in_turn = seat == self.seat_in_turn
        if not self._on_show(seat):
            return Hand(_title(seat), (None,) * len(self._hands[seat]), "", in_turn)
        first, rest = arrange(self._cards(seat))
        return Hand(_title(seat), (*first, *rest), self._name(seat), in_turn)

    def _cards(self, seat: int) -> list[Card]:
        return [card for card in self._hands[seat].values() if card]

    def _on_show(self, seat: int) -> bool:
        """Players arrange their own hands first, so none is shown until all are dealt."""
        return len(self._cards(seat)) == CARDS and (not self._to_deal or self._play.reveal == "by-seat")

    def _name(self, seat: int) -> str:
        return hand_name(self._cards(seat), self._play.five_small_total)


def _short_name(seat: int) -> str:
    return "d" if seat == DEALER else str(seat)


def _title(seat: int) -> str:
    return "dealer" if seat == DEALER else f"seat {seat}"
