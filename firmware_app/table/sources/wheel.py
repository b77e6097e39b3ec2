"""A roulette wheel, or the dealer who keys its number."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from firmware_app.records.events import WHEEL, Wait, WheelReport
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.equipment import Equipment
from firmware_app.table.phases import Blocker
from firmware_app.table.round import Round
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt


class WheelState(Struct):
    last_spin: str = ""  # the wheel's count at the last close


class Wheel(Source):
    """The wheel counts its spins. That count shows whether a report is of this round, an earlier or the next."""

    reports = WheelReport

    def __init__(self, round_: Round, state: WheelState, equipment: Equipment) -> None:
        self._round = round_
        self._state = state
        self._equipment = equipment
        self._spin = ""  # the wheel's count when it closed the bets
        self._heard_number = False
        self._gave_no_number = False

    @property
    def blockers(self) -> Iterable[Blocker]:
        return [Blocker.NUMBER_TO_KEY] if self._gave_no_number and not self._has_number else []

    @property
    def wait(self) -> tuple[Wait, float] | None:
        rules = self._round.rules
        return ("pay-interval", rules.pay_interval) if self._round.settlement and rules.has_wheel else None

    def view_fields(self) -> dict[str, Any]:
        is_out = not self._round.rules.has_wheel or WHEEL in self._equipment.lost
        is_due = not self._has_number and not self._round.is_closing
        return {"needs_number": is_due and (self._gave_no_number or is_out)}

    def take(self, report: WheelReport, felt: Felt) -> None:
        round_, state = self._round, self._state
        if report.what == "again":
            self._spin = state.last_spin = ""  # the stakes stand for the next spin, whatever its count
            return
        closes = report.what == "closed"
        is_last_spin = report.spin != "" and report.spin == state.last_spin
        is_old = not closes and (report.stale or is_last_spin)
        # With its bets still open, a round cannot be the one that an old spin's ending is about.
        if report.what == "begun" or round_.is_void or (is_old and round_.is_betting):
            return
        if not closes and is_last_spin and report.spin != self._spin:
            return  # the dealer has closed the bets, and the wheel still shows the spin of an earlier round
        if closes and round_.is_betting and not report.stale:
            round_.confirm()  # a whole spin is in sight, whatever was missed before it
        watched = self._spin != "" and self._spin == report.spin
        if not is_old:
            self._spin = report.spin
        state.last_spin = self._spin
        if report.what == "void":
            round_.void(report.text, felt)
            return
        if closes:
            round_.close(felt)
            return
        round_.begin_deal(felt)
        if report.what == "number":
            self._take_number(f"ball {report.number}", watched=watched)
        elif not self._has_number:
            self._gave_no_number = True
            if report.what == "unread":
                round_.alarm(AlarmCode.MISREAD, report.text)

    def take_while_paused(self, report: WheelReport) -> None:
        if report.what != "begun":  # its bets closed without us, so its number is for no round
            self._state.last_spin = report.spin

    def is_for_next_round(self, report: WheelReport) -> bool:
        another_spin = bool(self._spin and report.spin and report.spin != self._spin)
        if self._round.settlement or self._has_number:
            return another_spin or report.what == "begun" or (report.what == "closed" and self._heard_number)
        return another_spin

    def moved_on(self) -> None:
        if not self._round.settlement and not self._has_number:
            self._gave_no_number = True
            self._round.alarm_once(Alarm(AlarmCode.MISREAD, "the wheel went on without giving this spin's number"))

    @property
    def _has_number(self) -> bool:
        return self._round.cards.deal.finished

    def _take_number(self, move: str, *, watched: bool) -> None:
        """The number of a spin that was watched from its close needs no check."""
        self._heard_number = True
        if self._round.cards.make(move):
            if watched:
                self._round.confirm()
        elif self._round.cards.last_move != move:
            self._round.hold(AlarmCode.RESULT_MISMATCH, f"the wheel now says {move}")
