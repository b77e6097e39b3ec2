"""The dealing of one coup."""

from enum import Enum, auto
from fractions import Fraction

from firmware_app.games.baccarat import tableau
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import Offer, Payout, Spot
from firmware_app.games.cards import Card, point_total, points
from firmware_app.games.game import Deal, Hand, Place, Result
from firmware_app.games.machine import Row, StateMachine


class Stage(Enum):
    PLAYER_FIRST = auto()
    BANKER_FIRST = auto()
    PLAYER_SECOND = auto()
    BANKER_SECOND = auto()
    FOUR_CARDS = auto()
    PLAYER_DRAWS = auto()
    PLAYER_DREW = auto()
    BANKER_DRAWS = auto()
    ALL_DEALT = auto()
    FINISHED = auto()


# `card` is a card leaving the shoe. `advance` moves on only if the face-up cards decide the next stage.
TABLEAU = StateMachine(
    Row(Stage.PLAYER_FIRST, "card", Stage.BANKER_FIRST),
    Row(Stage.BANKER_FIRST, "card", Stage.PLAYER_SECOND),
    Row(Stage.PLAYER_SECOND, "card", Stage.BANKER_SECOND),
    Row(Stage.BANKER_SECOND, "card", Stage.FOUR_CARDS),
    Row(Stage.FOUR_CARDS, "advance", Stage.ALL_DEALT, "natural"),
    Row(Stage.FOUR_CARDS, "advance", Stage.PLAYER_DRAWS, "player_has_0_to_5"),
    Row(Stage.FOUR_CARDS, "advance", Stage.BANKER_DRAWS, "banker_has_0_to_5"),
    Row(Stage.FOUR_CARDS, "advance", Stage.ALL_DEALT, "all_face_up"),
    Row(Stage.PLAYER_DRAWS, "card", Stage.PLAYER_DREW),
    Row(Stage.PLAYER_DREW, "advance", Stage.BANKER_DRAWS, "banker_must_draw"),
    Row(Stage.PLAYER_DREW, "advance", Stage.ALL_DEALT, "all_face_up"),
    Row(Stage.BANKER_DRAWS, "card", Stage.ALL_DEALT),
    Row(Stage.ALL_DEALT, "advance", Stage.FINISHED, "all_face_up"),
)

_DUE: dict[Enum, tuple[Place, str]] = {
    Stage.PLAYER_FIRST: ("player-1", "CARD TO PLAYER"),
    Stage.BANKER_FIRST: ("banker-1", "CARD TO BANKER"),
    Stage.PLAYER_SECOND: ("player-2", "CARD TO PLAYER"),
    Stage.BANKER_SECOND: ("banker-2", "CARD TO BANKER"),
    Stage.PLAYER_DRAWS: ("player-3", "PLAYER DRAWS"),
    Stage.BANKER_DRAWS: ("banker-3", "BANKER DRAWS"),
}
PLACES = tuple(place for place, _ in _DUE.values())


class BaccaratDeal(Deal):
    """One coup's cards, and its stage in `TABLEAU`."""

    def __init__(self, pay_table: PayTable, face_down: bool) -> None:
        self._pay_table = pay_table
        self._deals_face_down = face_down
        self._face_down: set[Place] = set()
        self._cards: dict[Place, Card | None] = {}
        self._coup = Coup((), ())  # the cards that are face up
        self.state = TABLEAU.start

    @property
    def due(self) -> Place | None:
        return _DUE[self.state][0] if self.state in _DUE else None

    @property
    def unread(self) -> list[Place]:
        return [place for place, card in self._cards.items() if card is None and place not in self._face_down]

    @property
    def finished(self) -> bool:
        return self.state is Stage.FINISHED

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(
            Hand(side, self._hand(side), str(self._total(side)) if self._face_up(side) else "") for side in SIDES
        )

    @property
    def instruction(self) -> str:
        if self.state in _DUE:
            return _DUE[self.state][1]
        moves = self.moves
        if len(moves) == 2:
            return "OPEN EITHER HAND"
        return moves[0].upper() if moves else ""

    @property
    def moves(self) -> list[str]:
        if len(self._cards) < 4:
            return []
        return [f"open {side}" for side in SIDES if any(place.startswith(side) for place in self._face_down)]

    @property
    def offers(self) -> tuple[Offer, ...]:
        if len(self._cards) < 4 or self.finished or self.unread:
            return ()
        return self._pay_table.insurance.offers(self._coup)

    def decided(self, spot: Spot) -> bool:
        sides = self._pay_table.decided_by_two_cards_of(spot.bet)
        return bool(sides and all(len(self._face_up(side)) >= 2 for side in sides))

    def make(self, move: str) -> None:
        self._face_down -= {place for place in self._face_down if place.startswith(move.removeprefix("open "))}

    def place_card(self) -> None:
        place = _DUE[self.state][0]
        self._cards[place] = None
        if self._deals_face_down:
            self._face_down.add(place)
        TABLEAU.fire("card", self)
        self._follow_tableau()

    def show(self, place: Place, card: Card) -> None:
        self._cards[place] = card
        player, banker = (tuple(filter(None, self._hand(side))) for side in SIDES)
        self._coup = Coup(player, banker)
        self._follow_tableau()

    def result(self) -> Result:
        coup = self._coup
        return {"winner": coup.winner, "player": list(coup.player), "banker": list(coup.banker)}

    def payout(self, spot: Spot) -> Payout:
        return self._pay_table.payout(spot, self._coup)

    def insurance_payout(self, offer: Offer) -> Fraction:
        return self._pay_table.insurance.payout(offer, self._coup)

    def call(self) -> frozenset[str]:
        coup = self._coup
        return frozenset({coup.winner, *(f"{side}-pair" for side in SIDES if coup.has_pair(side))})

    # The machine's conditions.

    def all_face_up(self) -> bool:
        return None not in self._cards.values()

    def natural(self) -> bool:
        return self.all_face_up() and any(tableau.is_natural(self._total(side)) for side in SIDES)

    def player_has_0_to_5(self) -> bool:
        return self.all_face_up() and tableau.player_draws(self._total("player"))

    def banker_has_0_to_5(self) -> bool:
        return self.all_face_up() and tableau.banker_draws(self._total("banker"), None)

    def banker_must_draw(self) -> bool:
        """With 0 to 2 Banker draws against anything, so Player's third card need not be face up."""
        third = self._cards["player-3"]
        could_be = range(10) if third is None else [points(third)]
        return all(tableau.banker_draws(self._total("banker"), value) for value in could_be)

    def _follow_tableau(self) -> None:
        while self.due is None and not self.finished and TABLEAU.fire("advance", self):
            pass

    def _hand(self, side: Side) -> tuple[Card | None, ...]:
        return tuple(card for place, card in self._cards.items() if place.startswith(side))

    def _face_up(self, side: Side) -> tuple[Card, ...]:
        return self._coup.hand(side)

    def _total(self, side: Side) -> int:
        return point_total(self._face_up(side))
