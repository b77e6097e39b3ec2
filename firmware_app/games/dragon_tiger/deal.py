"""The dealing of one Dragon Tiger hand."""

from enum import Enum, auto
from fractions import Fraction

from firmware_app.games.bets import Spot
from firmware_app.games.cards import Card
from firmware_app.games.dragon_tiger.rules import Pays, payout, winner
from firmware_app.games.game import Deal, Hand, Place, Result
from firmware_app.games.machine import Row, StateMachine


class Stage(Enum):
    DRAGON = auto()
    TIGER = auto()
    DEALT = auto()


DEALING = StateMachine(Row(Stage.DRAGON, "card", Stage.TIGER), Row(Stage.TIGER, "card", Stage.DEALT))

SIDES = ("dragon", "tiger")


class DragonTigerDeal(Deal):
    def __init__(self, pays: Pays) -> None:
        self._pays = pays
        self._placed: list[Place] = []
        self._cards: dict[Place, Card] = {}
        self.state = DEALING.start

    @property
    def due(self) -> Place | None:
        return None if self.state is Stage.DEALT else self.state.name.lower()

    @property
    def unread(self) -> list[Place]:
        return [side for side in self._placed if side not in self._cards]

    @property
    def finished(self) -> bool:
        return len(self._cards) == len(SIDES)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(
            Hand(side, (self._cards.get(side),) if side in self._placed else (), self._cards.get(side, ""))
            for side in SIDES
        )

    @property
    def instruction(self) -> str:
        return f"CARD TO {self.state.name}" if self.due else ""

    def place_card(self) -> None:
        self._placed.append(self.state.name.lower())
        DEALING.fire("card", self)

    def show(self, place: Place, card: Card) -> None:
        self._cards[place] = card

    def result(self) -> Result:
        dragon, tiger = self._cards["dragon"], self._cards["tiger"]
        return {"winner": winner(dragon, tiger), "dragon": dragon, "tiger": tiger}

    def payout(self, spot: Spot) -> Fraction:
        return payout(self._pays, spot.bet, self._cards["dragon"], self._cards["tiger"])
