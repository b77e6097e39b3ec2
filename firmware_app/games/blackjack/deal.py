"""The dealing of one round of blackjack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from firmware_app.games.bets import DEALER, Offer, Part, Spot
from firmware_app.games.blackjack import rules
from firmware_app.games.blackjack.rules import ACE, TEN, BlackjackSettings, PlayerHand, best_total
from firmware_app.games.blackjack.side_bets import facts_of
from firmware_app.games.cards import Card
from firmware_app.games.game import Deal, Hand, Place, Result
from firmware_app.games.machine import Row, StateMachine
from firmware_app.games.side_bets import PayRows

HAND_LETTERS = "abcd"


class Stage(Enum):
    DEALING = auto()
    SEATS_PLAY = auto()
    DEALER_DRAWS = auto()
    FINISHED = auto()


DEALING = StateMachine(
    Row(Stage.DEALING, "advance", Stage.SEATS_PLAY, "all_dealt"),
    Row(Stage.SEATS_PLAY, "advance", Stage.DEALER_DRAWS, "every_hand_is_over"),
    Row(Stage.DEALER_DRAWS, "advance", Stage.FINISHED, "dealer_is_done"),
)


@dataclass(eq=False)
class _Box:
    """A hand on the felt. The dealer's is one too."""

    seat: int
    places: list[Place] = field(default_factory=list)
    hand: PlayerHand = field(default_factory=PlayerHand)


class BlackjackDeal(Deal):
    """One round's hands, and whose turn it is."""

    pays_at_once = True

    def __init__(self, settings: BlackjackSettings, seats: Sequence[int], side_bets: Mapping[str, PayRows]) -> None:
        self._settings = settings
        self._side_bets = side_bets
        self._play = settings.blackjack
        self._dealer = _Box(DEALER)
        self._boxes = [_Box(seat) for seat in seats]
        self._first_deal = [*self._boxes, self._dealer, *self._boxes]
        self._cards: dict[Place, Card | None] = {}
        self._decision_made = False
        self.state = DEALING.start

    @property
    def due(self) -> Place | None:
        box = self._box_in_turn()
        return self._next_place(box.seat) if box else None

    @property
    def seat_in_turn(self) -> int | None:
        box = self._box_in_turn()
        return box.seat if box else None

    @property
    def unread(self) -> list[Place]:
        return [place for place, card in self._cards.items() if card is None]

    @property
    def finished(self) -> bool:
        return self.state is Stage.FINISHED

    @property
    def hands(self) -> tuple[Hand, ...]:
        in_turn = self._box_in_turn()
        return tuple(
            Hand(
                self._name(box),
                tuple(self._cards[place] for place in box.places),
                _total(box),
                box is in_turn,
                _decision(box.hand),
            )
            for box in (self._dealer, *self._boxes)
        )

    @property
    def totals(self) -> list[str]:
        dealer = f"D {_total(self._dealer) or '-'}"
        box = self._box_in_turn()
        if box and box is not self._dealer:
            return [f"{self._name(box).replace('seat ', 'S')} {_total(box) or '-'}  {dealer}"]
        return [dealer]

    @property
    def instruction(self) -> str:
        box = self._box_in_turn()
        if box is None:
            return ""
        if self.state is Stage.DEALER_DRAWS:
            return "DEALER DRAWS"
        name = self._name(box).upper()
        return f"{name}: {_total(box)}?" if self.moves else f"CARD TO {name}"

    @property
    def moves(self) -> list[str]:
        box = self._box_in_turn()
        if box is None or self.state is not Stage.SEATS_PLAY:
            return []
        return rules.allowed_moves(box.hand, len(self._at(box.seat)), self._dealer.hand.values[0], self._play)

    @property
    def offers(self) -> tuple[Offer, ...]:
        just_dealt = self.state is not Stage.DEALING and len(self._cards) == len(self._first_deal)
        if not just_dealt or self._decision_made or self.finished or self._dealer.hand.values != [ACE]:
            return ()
        pays = Fraction(self._settings.pays.insurance)
        return (Offer("insurance", "main", pays, cap=pays * Fraction(self._play.insurance_percent) / 100),)

    def decided(self, spot: Spot) -> bool:
        if self.state is Stage.DEALING:
            return False
        return spot.bet in self._side_bets or not any(map(self._waits_for_dealer, self._at(spot.seat)))

    def parts(self, spot: Spot) -> list[Part]:
        hands = self._at(spot.seat)
        if self.state is Stage.DEALING:
            return [Part(None)]
        if spot.bet in self._side_bets:
            return [Part(self.payout(spot))]
        payouts = rules.hand_payouts(hands, self._dealer.hand.values, self._settings)
        return [
            Part(
                Fraction(payout) if self.finished or not self._waits_for_dealer(hand) else None,
                hand.units,
                letter if len(hands) > 1 else "",
                _why(hand),
            )
            for hand, payout, letter in zip(hands, payouts, HAND_LETTERS, strict=False)
        ]

    def stakes_down(self, spot: Spot) -> range:
        if spot.bet != "main":
            return super().stakes_down(spot)
        down = sum(hand.units for hand in self._at(spot.seat))
        may_add = spot.seat == self.seat_in_turn and any(move in ("double", "split") for move in self.moves)
        return range(down, down + 2 if may_add else down + 1)

    def place_card(self) -> None:
        box = self._box_in_turn()
        assert box, "no card is due"
        box.places.append(self._next_place(box.seat))
        self._cards[box.places[-1]] = None

    def show(self, place: Place, card: Card) -> None:
        self._cards[place] = card
        self._recount()

    def make(self, move: str) -> None:
        box = self._box_in_turn()
        assert box, "no hand is in turn"
        self._decision_made = True
        box.hand.stood, box.hand.doubled = move == "stand", move == "double"
        box.hand.surrendered = move == "surrender"
        if move == "split":
            box.hand.from_split = True
            second = _Box(box.seat, [box.places.pop()], PlayerHand(from_split=True))
            self._boxes.insert(self._boxes.index(box) + 1, second)
        self._recount()

    def result(self) -> Result:
        return {"dealer": [self._cards[place] for place in self._dealer.places]}

    def payout(self, spot: Spot) -> Fraction:
        if spot.bet == "main":
            return rules.seat_payout(self._at(spot.seat), self._dealer.hand.values, self._settings)
        first, second = (self._cards[f"seat-{spot.seat}-card-{number}"] for number in (1, 2))
        dealers = self._cards["dealer-card-1"]
        assert first and second and dealers, "the side bets are not yet decided"  # noqa: PT018
        return self._side_bets[spot.bet].payout(facts_of(first, second, dealers))

    def insurance_payout(self, offer: Offer) -> Fraction:
        return rules.insurance_payout(self._dealer.hand.values, self._settings.pays)

    # The machine's conditions. None is tried while a card is unread.

    def all_dealt(self) -> bool:
        return len(self._cards) >= len(self._first_deal)

    def every_hand_is_over(self) -> bool:
        return all(box.hand.is_over for box in self._boxes)

    def dealer_is_done(self) -> bool:
        values = self._dealer.hand.values
        waiting = [box.hand for box in self._boxes if self._waits_for_dealer(box.hand)]
        if self._play.dealer_always_draws or any(not (hand.is_blackjack or hand.surrendered) for hand in waiting):
            return not rules.dealer_draws(values, self._play)
        return len(values) > 1 or not (waiting or self.insured)  # one card shows whether it is a blackjack

    def _waits_for_dealer(self, hand: PlayerHand) -> bool:
        could_be_blackjack = self._dealer.hand.values[0] in (ACE, TEN)
        if hand.surrendered:
            return could_be_blackjack and not self._play.surrender_beats_blackjack
        return could_be_blackjack if hand.is_blackjack else not hand.is_bust

    def _recount(self) -> None:
        for box in (self._dealer, *self._boxes):
            box.hand.values = [rules.value(card) for place in box.places if (card := self._cards[place])]
        while not self.unread and not self.finished and DEALING.fire("advance", self):
            pass

    def _box_in_turn(self) -> _Box | None:
        if len(self._cards) < len(self._first_deal):
            return self._first_deal[len(self._cards)]
        if self.unread or self.finished:
            return None
        return next((box for box in self._boxes if not box.hand.is_over), self._dealer)

    def _at(self, seat: int) -> list[PlayerHand]:
        return [box.hand for box in self._boxes if box.seat == seat]

    def _next_place(self, seat: int) -> Place:
        dealt = sum(len(box.places) for box in (self._dealer, *self._boxes) if box.seat == seat)
        owner = "dealer" if seat == DEALER else f"seat-{seat}"
        return f"{owner}-card-{dealt + 1}"

    def _name(self, box: _Box) -> str:
        if box is self._dealer:
            return "dealer"
        siblings = [each for each in self._boxes if each.seat == box.seat]
        return f"seat {box.seat}{HAND_LETTERS[siblings.index(box)] if len(siblings) > 1 else ''}"


def _decision(hand: PlayerHand) -> str:
    if hand.doubled:
        return "doubled"
    return "surrendered" if hand.surrendered else ""


def _why(hand: PlayerHand) -> str:
    if hand.is_bust:
        return "bust"
    if hand.surrendered:
        return "surrender"
    return "blackjack" if hand.is_blackjack else ""


def _total(box: _Box) -> str:
    """A soft hand that may still draw shows both its totals."""
    hand = box.hand
    hard, best = sum(hand.values), best_total(hand.values)
    if not hand.values:
        return ""
    if hand.is_blackjack:
        return "BJ"
    if hand.is_bust:
        return f"BUST {hard}"
    return f"{hard}/{best}" if hard != best and not hand.is_over else str(best)
