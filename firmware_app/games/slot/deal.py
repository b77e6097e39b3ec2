"""One game: the paid spin, and the free spins that follow from it. It is told the stops, and draws none."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct, structs

from firmware_app.games.game import Result
from firmware_app.games.machine import Row, StateMachine
from firmware_app.games.slot.reels import Machine, Win, Window


class Stage(Enum):
    PAID_SPIN = auto()
    FREE_SPIN = auto()
    OVER = auto()


PLAY = StateMachine(
    Row(Stage.PAID_SPIN, "stop", Stage.FREE_SPIN, "has_free_spins"),
    Row(Stage.PAID_SPIN, "stop", Stage.OVER),
    Row(Stage.FREE_SPIN, "stop", Stage.FREE_SPIN, "has_free_spins"),
    Row(Stage.FREE_SPIN, "stop", Stage.OVER),
)


class Spin(Struct, frozen=True):
    stops: tuple[int, ...]
    window: Window
    wins: tuple[Win, ...]
    pay: int  # in line bets
    awarded: int  # free spins


class Play:
    """The spins of one game so far, and the free spins still due."""

    def __init__(self, machine_name: str, machine: Machine, lines: int) -> None:
        self.machine_name = machine_name
        self.machine = machine
        self.lines = lines
        self.spins: list[Spin] = []
        self.free_spins_left = 0
        self.state = PLAY.start

    @property
    def pay(self) -> int:
        """All that has been won so far, in line bets."""
        return sum(spin.pay for spin in self.spins)

    @property
    def finished(self) -> bool:
        return self.state is Stage.OVER

    def stop(self, stops: Sequence[int]) -> None:
        if self.finished:
            raise ValueError("the reels are not spinning")
        machine, free = self.machine, self.state is Stage.FREE_SPIN
        window = machine.window(stops)
        wins = machine.wins(window, self.lines, machine.multiplier if free else 1)
        awarded = machine.free_spins[machine.scatters(window)] if machine.retrigger or not free else 0
        self.spins.append(Spin(tuple(stops), window, wins, sum(win.pay for win in wins), awarded))
        self.free_spins_left += awarded
        if free:
            self.free_spins_left -= 1
        PLAY.fire("stop", self)

    def has_free_spins(self) -> bool:
        return self.free_spins_left > 0

    def result(self) -> Result:
        paid, *free = (
            {"stops": list(spin.stops), "window": spin.window, "wins": [structs.asdict(win) for win in spin.wins]}
            for spin in self.spins
        )
        return {"machine": self.machine_name, "lines": self.lines, **paid, "free_spins": free, "pay": self.pay}

    @property
    def payout(self) -> Fraction:
        """The gain or loss, as a multiple of the stake."""
        return Fraction(self.pay, self.lines) - 1
