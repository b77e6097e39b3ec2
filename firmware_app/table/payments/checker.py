"""The readers' watch over the dealer, and its alarms."""

from collections.abc import Callable, Iterator
from functools import partial

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, briefly
from firmware_app.records.events import Chips
from firmware_app.records.outcomes import Alarm, AlarmCode, CheckedSpot, PutRight
from firmware_app.records.rules import Rules
from firmware_app.station.station import Emit, Timer
from firmware_app.table.payments.owed import Owed
from firmware_app.table.payments.spot_watch import SpotWatch


class Checker:
    """It watches every decided spot that a reader values. Only with `payments.check` does it judge what it sees."""

    def __init__(self, rules: Rules, round_number: int, emit: Emit) -> None:
        self._rules = rules
        self._round = round_number
        self._emit = emit
        self.watches: dict[Spot, SpotWatch] = {}

    @property
    def is_on(self) -> bool:
        return self._rules.payment_check != "off"

    @property
    def judged(self) -> dict[Spot, SpotWatch]:
        return {spot: watch for spot, watch in self.watches.items() if self.is_on and watch.owed.is_on_spot}

    @property
    def unsettled(self) -> frozenset[Spot]:
        return frozenset(spot for spot, watch in self.judged.items() if not watch.is_right)

    @property
    def stops_play(self) -> bool:
        return self._rules.payment_check == "stop" and any(watch.awaits_remedy for watch in self.judged.values())

    @property
    def losers_lying(self) -> frozenset[Spot]:
        return frozenset(spot for spot, watch in self.watches.items() if watch.holds_a_loser)

    @property
    def timers(self) -> Iterator[Timer]:
        for spot, watch in self.judged.items():
            if watch.excess and watch.checked != "over":
                yield Timer("settle", self._rules.settle_seconds, self._round, watch.excesses, spot)

    def finding(self, spot: Spot) -> CheckedSpot:
        watch = self.watches.get(spot)
        return watch.finding if watch and watch.owed.is_on_spot else CheckedSpot(*spot, "unseen")

    def begin(self, owed: Owed, lying: Cents, unplayed: Cents, to_put_back: Cents) -> None:
        self.watches[owed.spot] = SpotWatch(owed, lying, unplayed, to_put_back)

    def forget(self, spot: Spot) -> None:
        """The ruling on it has been withdrawn."""
        self.watches.pop(spot, None)

    def see(self, chips: Chips) -> None:
        if watch := self.watches.get(chips.spot):
            self._judge(watch, partial(watch.see, chips.cents, replaced=chips.replaced))

    def time_out(self, spot: Spot) -> None:
        self._judge(self.watches[spot], self.watches[spot].held_too_much)

    def conclude(self) -> None:
        for watch in self.judged.values():
            self._judge(watch, watch.conclude)

    def accept(self) -> None:
        for watch in self.judged.values():
            watch.accept()

    def _judge(self, watch: SpotWatch, change: Callable[[], None]) -> None:
        before = watch.finding
        change()
        now = watch.finding
        if not (self.is_on and watch.owed.is_on_spot) or now.checked == before.checked:
            return
        if now.is_wrong:
            self._emit(alarm_of(now))
        elif now.put_right:
            self._emit(PutRight(now.spot))


def mistake_in_words(finding: CheckedSpot, written: Callable[[Cents], str] = briefly) -> str:
    what = {"over": "too much", "short": "short"}.get(finding.checked, "not taken")
    return f"{written(abs(finding.overpaid))} {what}"


def alarm_of(finding: CheckedSpot) -> Alarm:
    code = AlarmCode.NOT_COLLECTED if finding.checked == "not-collected" else AlarmCode.WRONG_PAY
    return Alarm(code, mistake_in_words(finding), finding.spot)
