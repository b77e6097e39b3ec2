"""One game: the paid spin, and the free spins that follow from it. It is told the stops, and draws none."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct, structs

from firmware_app.games.bets import Spot
from firmware_app.games.game import Deal, Hand, Result
from firmware_app.games.machine import DealingMachine, Row
from firmware_app.games.slot.reels import Machine, Win, Window


class Stage(Enum):
    CHOOSING = auto()
    PAID_SPIN = auto()
    FREE_SPIN = auto()
    OVER = auto()


PLAY = DealingMachine(
    Row(Stage.CHOOSING, "begin", Stage.PAID_SPIN),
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


class Play(Deal):
    def __init__(self, machines: Mapping[str, Machine]) -> None:
        self._machines = machines
        self.machine_name = next(iter(machines))
        self.lines = len(self.machine.lines)
        self.spins: list[Spin] = []
        self.free_spins_left = 0
        self.state = PLAY.start

    @property
    def machine(self) -> Machine:
        return self._machines[self.machine_name]

    @property
    def pay(self) -> int:
        """All that has been won so far, in line bets."""
        return sum(spin.pay for spin in self.spins)

    @property
    def finished(self) -> bool:
        return self.state is Stage.OVER

    @property
    def hands(self) -> tuple[Hand, ...]:
        return ()

    @property
    def instruction(self) -> str:
        return ""

    def begin(self, machine_name: str, lines: int) -> None:
        if machine_name not in self._machines or not 1 <= lines <= len(self._machines[machine_name].lines):
            raise ValueError(f"{lines} lines of {machine_name} are not on offer")
        if self.state is not Stage.CHOOSING:
            raise ValueError("this game has begun")
        self.machine_name, self.lines = machine_name, lines
        PLAY.fire("begin", self)

    def stop(self, stops: Sequence[int]) -> None:
        if self.state not in (Stage.PAID_SPIN, Stage.FREE_SPIN):
            raise ValueError("the reels are not spinning")
        machine, free = self.machine, self.state is Stage.FREE_SPIN
        window = machine.window(stops)
        wins = machine.wins(window, self.lines, machine.multiplier if free else 1)
        awarded = machine.free_spins[machine.scatters(window)] if machine.retrigger or not free else 0
        self.spins.append(Spin(tuple(stops), window, wins, sum(win.pay for win in wins), awarded))
        self.free_spins_left += awarded - free
        PLAY.fire("stop", self)

    def has_free_spins(self) -> bool:
        return self.free_spins_left > 0

    def result(self) -> Result:
        paid, *free = (
            {"stops": list(spin.stops), "window": spin.window, "wins": [structs.asdict(win) for win in spin.wins]}
            for spin in self.spins
        )
        return {"machine": self.machine_name, "lines": self.lines, **paid, "free_spins": free, "pay": self.pay}

    def payout(self, spot: Spot) -> Fraction:
        return Fraction(self.pay, self.lines) - 1
