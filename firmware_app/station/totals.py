"""Running totals, over the whole journal."""

from msgspec import Struct, field

from firmware_app.games.money import Cents
from firmware_app.records.outcomes import Alarm, Settlement


class Totals(Struct):
    rounds: int = 0
    voids: int = 0
    handle: Cents = 0  # all that was staked, as far as it was valued
    win: Cents = 0  # the house's
    corrections: int = 0
    door_openings: int = 0
    alarms: dict[str, int] = field(default_factory=dict)

    def count_round(self, settlement: Settlement) -> None:
        if settlement.result is None:
            self.voids += 1
            return
        self.rounds += 1
        self.handle += sum(bet.stake or 0 for bet in settlement.bets)
        self.win -= sum(bet.net or 0 for bet in settlement.bets)

    def count_alarm(self, alarm: Alarm) -> None:
        self.alarms[alarm.code.value] = self.alarms.get(alarm.code, 0) + 1

    def count_correction(self, was: Cents, now: Cents) -> None:
        self.win -= now - was
        self.corrections += 1

    def count_late_award(self, amount: Cents) -> None:
        self.win -= amount

    def count_door_opening(self) -> None:
        self.door_openings += 1
