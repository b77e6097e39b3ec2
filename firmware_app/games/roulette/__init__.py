"""Single-zero roulette."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from firmware_app.errors import KeyProblemError
from firmware_app.games.bets import Bet, Seats, Spot
from firmware_app.games.chances import GameChances, Progress, tally
from firmware_app.games.game import Result, TableGame
from firmware_app.games.roulette.deal import BALLS, Spin
from firmware_app.games.roulette.layout import NUMBERS, POSITIONS, RED, RouletteSettings
from firmware_app.games.settings import to_one

HOT_AND_COLD = 4
BETS = {
    name: Bet(
        "side", position.label, family=position.kind, limit_group=position.limit_group, paid_apart=position.is_inside
    )
    for name, position in POSITIONS.items()
}


class Roulette(TableGame):
    Settings = RouletteSettings
    layout: ClassVar[Mapping[str, Any]] = {"name": "wheel"}
    equipment = ("wheel",)

    def __init__(self, settings: RouletteSettings, seats: Seats) -> None:
        self._pays = settings.pays
        self.bets = BETS
        self.keys = {f"1{number}": move for move, number in BALLS.items()}
        self.colours = dict(zip(seats, map(str.lower, settings.roulette.colours), strict=False))
        if len(set(self.colours.values())) < len(seats):
            raise KeyProblemError("roulette.colours", f"give each of the {len(seats)} seats a colour of its own.")

    def new_deal(self, in_play: Collection[Spot] = ()) -> Spin:
        return Spin(self._pays)

    def headline(self, result: Result) -> str:
        number = result["number"]
        if number == 0:
            return "0 GREEN"
        return f"{number} {'RED' if number in RED else 'BLACK'}"

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        kinds = {bet: POSITIONS[bet].kind if ":" in bet else "red even-money" for bet in bets}
        return {kind: to_one(POSITIONS[bet].odds(self._pays)) for bet, kind in kinds.items()}

    def mark(self, result: Result) -> str:
        return str(result["number"])

    def statistics(self, marks: Sequence[str]) -> dict[str, Any]:
        """Of numbers that have come equally often, the hotter is the one that came last."""
        newest_first = [int(mark) for mark in reversed(marks)]
        counts = Counter(newest_first)
        ranked = [number for number, _ in counts.most_common()] + [each for each in NUMBERS if each not in counts]
        hot, cold = ranked[:HOT_AND_COLD], ranked[::-1][:HOT_AND_COLD]
        return {
            "last": newest_first[:24],
            "spins": len(marks),
            "hot": [[number, counts[number]] for number in hot if counts[number]],
            "cold": [[number, counts[number]] for number in cold if marks],
            "counts": [counts[number] for number in NUMBERS],
        }

    def chances(self, decks: int, progress: Progress) -> GameChances:
        return GameChances(
            {
                name: tally((position.payout(number, self._pays), 1) for number in NUMBERS)
                for name, position in POSITIONS.items()
            }
        )


GAME = Roulette
