"""One spin. It takes no cards: its one move is the ball's coming to rest."""

from enum import Enum, auto
from fractions import Fraction

from firmware_app.games.bets import Spot
from firmware_app.games.game import Deal, Hand, Result
from firmware_app.games.machine import Row, StateMachine
from firmware_app.games.roulette.layout import NUMBERS, POSITIONS, Pays

BALLS = {f"ball {number}": number for number in NUMBERS}


class Stage(Enum):
    BALL_RUNS = auto()
    AT_REST = auto()


SPIN = StateMachine(Row(Stage.BALL_RUNS, "ball", Stage.AT_REST))


class Spin(Deal):
    def __init__(self, pays: Pays) -> None:
        self._pays = pays
        self._number = -1
        self.state = SPIN.start

    @property
    def finished(self) -> bool:
        return self.state is Stage.AT_REST

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand("number", (), str(self._number)),) if self.finished else ()

    @property
    def instruction(self) -> str:
        return "" if self.finished else "NO MORE BETS"

    @property
    def moves(self) -> list[str]:
        return [] if self.finished else list(BALLS)

    def make(self, move: str) -> None:
        self._number = BALLS[move]
        SPIN.fire("ball", self)

    def result(self) -> Result:
        return {"number": self._number}

    def payout(self, spot: Spot) -> Fraction:
        return POSITIONS[spot.bet].payout(self._number, self._pays)
