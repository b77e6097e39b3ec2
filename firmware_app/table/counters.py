"""A table's running totals, over its whole journal."""

from msgspec import Struct, field

from firmware_app.games.money import Cents
from firmware_app.table.outcomes import Settlement


class Counters(Struct):
    rounds: int = 0
    voids: int = 0
    handle: Cents = 0  # all that was staked, as far as it was valued
    win: Cents = 0  # the house's
    corrections: int = 0
    door_openings: int = 0
    alarms: dict[str, int] = field(default_factory=dict)

    def count(self, settlement: Settlement) -> None:
        if settlement.result is None:
            self.voids += 1
            return
        self.rounds += 1
        self.handle += sum(bet.stake or 0 for bet in settlement.bets)
        self.win -= sum(bet.net or 0 for bet in settlement.bets)
