"""Progressive meters. Every jackpot bet of every game is paid through these."""

from collections.abc import Mapping
from math import floor

from firmware_app.games.bets import Meter, Prize, Spot
from firmware_app.games.money import Cents
from firmware_app.table.outcomes import Award


class Meters:
    """One round's working copy. Its levels count only once the round ends, so a void moves no meter."""

    def __init__(self, meters: Mapping[str, Meter], stored: Mapping[str, Cents], round_number: int) -> None:
        self._meters = meters
        self._round = round_number
        self.levels = {name: max(meter.seed, stored.get(name, 0)) for name, meter in meters.items()}
        self.awards: list[Award] = []

    def contribute(self, bet: str, stake: Cents) -> None:
        for name, meter in self._meters.items():
            if meter.bet == bet:
                self.levels[name] += floor(stake * meter.contribution)

    def pay(self, spot: Spot, prize: Prize) -> Cents:
        """The award is fixed and the meter reseeded at once, so that the next winner sees what is left."""
        if not prize.meter:
            return prize.flat
        amount = floor(self.levels[prize.meter] * prize.share)
        self.levels[prize.meter] = max(self._meters[prize.meter].seed, self.levels[prize.meter] - amount)
        self.awards.append(Award(self._round, spot.seat, prize.meter, amount))
        return amount
