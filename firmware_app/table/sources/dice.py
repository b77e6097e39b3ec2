"""Dice, in any number, and their shaker."""

from collections.abc import Iterator
from typing import Any

from firmware_app.games.game import roll_move
from firmware_app.games.machine import Row, StateMachine
from firmware_app.records import events
from firmware_app.records.outcomes import AlarmCode, ShakeOrdered
from firmware_app.station.commands import Command
from firmware_app.station.station import Emit
from firmware_app.table.round import Round
from firmware_app.table.sources.shake import Shake
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt

_AT_REST = (Shake.DONE, Shake.IN_DOUBT, Shake.NO_ROLL)

SHAKE = StateMachine(
    *(Row(state, "shake", Shake.ORDERED, "has_shaker") for state in (Shake.NOT_DUE, *_AT_REST)),
    *(Row(state, "shake", Shake.DONE) for state in (Shake.NOT_DUE, *_AT_REST)),
    Row(Shake.ORDERED, "stop", Shake.DONE),
    Row(Shake.ORDERED, "restart", Shake.IN_DOUBT),
    *(Row(state, "misread", Shake.NO_ROLL) for state in (Shake.ORDERED, *_AT_REST)),
    *(Row(state, "roll", Shake.ROLLED) for state in (Shake.ORDERED, *_AT_REST)),
    Row(Shake.ROLLED, "take_back", Shake.NO_ROLL),
)


class Dice(Source):
    """A shake must happen only once, so it is journaled as an order, and then as done."""

    reports = events.DiceEvent

    def __init__(self, round_: Round, emit: Emit) -> None:
        self._round = round_
        self._emit = emit
        self._shakes = 0
        self.state = SHAKE.start

    def has_shaker(self) -> bool:
        return self._round.rules.has_shaker

    @property
    def has_misread(self) -> bool:
        return self._is_due and self.state is Shake.NO_ROLL

    def commands(self) -> Iterator[Command]:
        not_due = not self._is_due or not SHAKE.allows("shake", self)
        yield Command("shake", "dealer", {"the dice are not due": not_due}, lambda _: self._shake())

    def view_fields(self) -> dict[str, Any]:
        return {"shake": self.state if self._is_due else Shake.NOT_DUE, "shakes": self._shakes}

    def take(self, report: events.DiceEvent, felt: Felt) -> None:
        if not self._is_due:
            return  # the dealer keyed the roll first, or the round is void
        match report:
            case events.Shaken():
                self._fire_if_allowed("stop")
            case events.DiceRead():
                self._round.cards.make(roll_move(report.faces))
            case events.DiceUnread(reason):
                SHAKE.fire("misread", self)
                self._round.alarm(AlarmCode.MISREAD, reason)

    def deal_begun(self) -> None:
        if self._is_due:
            self._shake()

    def restarted(self) -> None:
        self._fire_if_allowed("restart")

    def check(self) -> None:
        """The dealer may key a roll or have one taken back, so the deal says whether there is one."""
        self._fire_if_allowed("take_back" if self._round.cards.deal.wants_roll else "roll")

    @property
    def _is_due(self) -> bool:
        return self._round.is_dealing and self._round.cards.deal.wants_roll

    def _shake(self) -> None:
        SHAKE.fire("shake", self)
        self._shakes += 1
        if self.has_shaker():
            self._emit(ShakeOrdered(self._shakes))

    def _fire_if_allowed(self, trigger: str) -> None:
        if SHAKE.allows(trigger, self):
            SHAKE.fire(trigger, self)
