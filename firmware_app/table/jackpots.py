"""Progressive meters. Every jackpot bet of every game is paid through these."""

from collections.abc import Iterable, Mapping
from math import floor

from firmware_app.games.bets import Meter, Prize, Spot
from firmware_app.games.money import Cents
from firmware_app.table.outcomes import Award, Hit


class Meters:
    """One round's working copy. Its levels count only once the round ends, so a void moves no meter."""

    def __init__(self, meters: Mapping[str, Meter], stored: Mapping[str, Cents], round_number: int) -> None:
        self._meters = meters
        self._round = round_number
        self.levels = {name: max(meter.seed, stored.get(name, 0)) for name, meter in meters.items()}
        self.contributions: dict[str, Cents] = {}
        self.hits: list[Hit] = []
        self.awards: list[Award] = []

    def contribute(self, bet: str, stake: Cents) -> None:
        for name, meter in self._meters.items():
            if meter.bet == bet and (amount := floor(stake * meter.contribution)):
                self.levels[name] += amount
                self.contributions[name] = self.contributions.get(name, 0) + amount

    def pay(self, spot: Spot, prize: Prize) -> Cents | None:
        """The award is fixed and the meter reseeded at once, so that the next winner sees what is left."""
        amount = floor(self.levels[prize.meter] * prize.share)
        self.levels[prize.meter] = max(self._meters[prize.meter].seed, self.levels[prize.meter] - amount)
        self.hits.append(Hit(*spot, prize.meter, str(prize.share)))
        self.awards.append(Award(self._round, spot.seat, prize.meter, amount))
        return amount


class FloorsMeters(Meters):
    """Meters that only the floor moves. A hit is pending until the floor has priced it."""

    def __init__(self, meters: Meters, prices: Iterable[Cents]) -> None:
        super().__init__(meters._meters, meters.levels, meters._round)
        self._prices = iter(prices)

    def contribute(self, bet: str, stake: Cents) -> None:
        """The floor has been told of it."""

    def pay(self, spot: Spot, prize: Prize) -> Cents | None:
        amount = next(self._prices, None)
        if amount is not None:
            self.awards.append(Award(self._round, spot.seat, prize.meter, amount))
        return amount
