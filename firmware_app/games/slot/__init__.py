"""The slot: machines of four or five reels, each given as data."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from firmware_app.errors import KeyProblemError, suggest
from firmware_app.games.bets import Bet, Seats, Spot
from firmware_app.games.chances import GameChances, Progress
from firmware_app.games.game import Game, Result
from firmware_app.games.money import Cents, cents
from firmware_app.games.slot.chances import machine_odds
from firmware_app.games.slot.deal import Play
from firmware_app.games.slot.reels import Machine
from firmware_app.games.slot.settings import SlotSettings
from firmware_app.games.slot.soundness import require_countable, require_sound

SPIN = Spot(1, "spin")  # the one bet as reports name it, and the light on top of the cabinet
BUTTONS = ("spin", "max-bet", "auto-play", "lines", "line-bet", "cash-out", "game")
MOST_GAMES = 4  # `croupier odds` counts them all
MOST_LINE_BETS = 10  # one button steps through them


class Slot(Game):
    Settings = SlotSettings
    layout: ClassVar[Mapping[str, Any]] = {"name": "reels"}
    equipment = ("cabinet",)

    def __init__(self, settings: SlotSettings, seats: Seats) -> None:
        offering = settings.slot
        if len(seats) != 1:
            raise KeyProblemError("table.seats", f"a cabinet has one seat, not {len(seats)}. Set it to 1.")
        if seats != (SPIN.seat,):
            raise KeyProblemError("table.seat_numbers", "a cabinet's seat has no printed number. Remove the key.")
        self.bets = {"spin": Bet("credit", "SPIN")}
        self.machines: Mapping[str, Machine] = _offered(settings)
        self.line_bets: tuple[Cents, ...] = tuple(sorted(map(cents, offering.line_bets)))
        if not 1 <= len(set(self.line_bets)) == len(self.line_bets) <= MOST_LINE_BETS:
            raise KeyProblemError("slot.line_bets", f"list 1 to {MOST_LINE_BETS} amounts, each once.")
        least, most = offering.least_return, offering.most_return
        if least > most:
            raise KeyProblemError("slot.least_return", f"{least} is over most_return. It must be at most {most}.")
        self._allowed_return = (Fraction(least) / 100, Fraction(most) / 100)

    def new_play(self, machine: str, lines: int) -> Play:
        if machine not in self.machines or not 1 <= lines <= len(self.machines[machine].lines):
            raise ValueError(f"{lines} lines of {machine} are not on offer")
        return Play(machine, self.machines[machine], lines)

    @classmethod
    def describe(cls, result: Result) -> Iterator[str]:
        yield f"{result['machine']}, lines {result['lines']}, pays {result['pay']} line bets"
        for count, spin in enumerate([result, *result["free_spins"]]):
            which = f"free spin {count}" if count else "paid spin"
            yield f"{which}, stops {' '.join(map(str, spin['stops']))}"
            for row in zip(*spin["window"], strict=True):
                yield "  " + " ".join(f"{symbol:10}" for symbol in row).rstrip()
            for win in spin["wins"]:
                where = f"line {win['line']}" if win["line"] else "anywhere"
                yield f"  {where}: {win['count']} {win['symbol']}, {win['pay']} line bets"

    def chances(self, decks: int, progress: Progress) -> GameChances:
        found = {}
        for done, (name, machine) in enumerate(self.machines.items()):
            progress(done, len(self.machines))
            found[name] = machine_odds(machine, len(machine.lines))
        return GameChances({}, machines=found, allowed_return=self._allowed_return)


def _offered(settings: SlotSettings) -> dict[str, Machine]:
    if not settings.machines:
        raise KeyProblemError("machines", "it holds no machine. Remove it, or copy one from `croupier init slot`.")
    for name, design in settings.machines.items():
        require_sound(name, design)
    games = [name.lower() for name in settings.slot.games]
    for name in games:
        if name not in settings.machines:
            raise KeyProblemError("slot.games", f"there is no [machines.{name}]. {suggest(name, settings.machines)}")
    if not 1 <= len(set(games)) == len(games) <= MOST_GAMES:
        raise KeyProblemError("slot.games", f"list 1 to {MOST_GAMES} machines, each once.")
    machines = {name: Machine(settings.machines[name]) for name in games}
    for name, machine in machines.items():
        require_countable(name, machine)
    return machines


GAME = Slot
