"""A roulette wheel, or the dealer who keys its number."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from firmware_app.records.events import WHEEL, Key, Wait, WheelReport
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.commands import Command
from firmware_app.station.equipment import Equipment
from firmware_app.table.phases import Blocker
from firmware_app.table.round import Round
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt

_OF_A_NEW_SPIN = ("begun", "closed")


class WheelState(Struct):
    last_spin: str = ""  # the wheel's count at the last close
    # Of a round that ended before the wheel gave its number, until the wheel begins another spin.
    number_unheard: bool = False
    number_keyed: str = ""  # as a move. It is empty if that round was void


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
        self._voided_by_wheel = False
        self._keyed = ""

    @property
    def blockers(self) -> Iterable[Blocker]:
        return [Blocker.NUMBER_TO_KEY] if self._gave_no_number and not self._has_number else []

    @property
    def wait(self) -> tuple[Wait, float] | None:
        rules = self._round.rules
        return ("pay-interval", rules.pay_interval) if self._round.settlement and rules.has_wheel else None

    def commands(self) -> Iterable[Command]:
        """A number that is still to be checked may be keyed again."""
        round_ = self._round
        if round_.is_closing or (round_.is_dealing and (round_.needs_check or not self._has_number)):
            yield from (Command(move, "dealer", {}, self._key) for move in round_.game.keys.values())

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
        if state.number_unheard and report.what in _OF_A_NEW_SPIN:
            state.number_unheard, state.last_spin = False, ""  # a wheel that gave no number may keep its count
        if state.number_unheard and report.what != "void" and not round_.settlement:
            self._take_ending_after_a_keyed_round(report, felt)
            return
        if report.what == "missed":
            self._ask_for_number("a spin ended while the wheel could not be heard", felt)
            return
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
            self._voided_by_wheel, state.last_spin = True, ""  # the next spin may have the same count
            round_.void(report.text, felt)
            return
        if closes:
            round_.close(felt)
            return
        if report.what == "number":
            round_.begin_deal(felt)
            self._take_number(_move(report), watched=watched)
        else:
            self._ask_for_number(report.text if report.what == "unread" else "", felt)

    def take_while_paused(self, report: WheelReport) -> None:
        if report.what != "begun":  # its bets closed without us, so its number is for no round
            self._state.last_spin = report.spin

    def is_for_next_round(self, report: WheelReport) -> bool:
        another_spin = bool(self._spin and report.spin and report.spin != self._spin)
        if another_spin or (self._gave_no_number and report.what in _OF_A_NEW_SPIN):
            return True
        is_decided = self._round.settlement or self._has_number
        return bool(is_decided) and (report.what == "begun" or (report.what == "closed" and self._heard_number))

    def moved_on(self) -> None:
        if not (self._round.settlement or self._has_number or self._gave_no_number):
            self._gave_no_number = True
            self._round.alarm_once(Alarm(AlarmCode.MISREAD, "the wheel went on without giving this spin's number"))

    def round_ended(self) -> None:
        self._state.number_unheard = self._round.rules.has_wheel and not (self._heard_number or self._voided_by_wheel)
        self._state.number_keyed = "" if self._round.settlement and not self._round.settlement.result else self._keyed

    def _key(self, key: Key) -> None:
        round_ = self._round
        round_.begin_deal()
        if self._has_number:
            round_.cards.undo_move()
        round_.cards.make(key.command)
        self._keyed = key.command
        if key.to_check:
            round_.went_blind()  # only the dealer vouches for it

    def _take_ending_after_a_keyed_round(self, report: WheelReport, felt: Felt) -> None:
        """No spin has begun since, so this is most likely that round's own ending, and must not settle another."""
        keyed = self._state.number_keyed
        if not keyed or report.number is None or _move(report) == keyed:
            return
        if report.spin != self._state.last_spin:
            self._ask_for_number(f"the wheel gives {report.number}, for a spin that was not seen", felt)
        elif report.what == "number":
            detail = f"the wheel gives {report.number} for the last round, which was keyed as {keyed}"
            self._round.alarm_once(Alarm(AlarmCode.RESULT_MISMATCH, detail))

    def _ask_for_number(self, alarm: str, felt: Felt) -> None:
        round_ = self._round
        if not round_.is_void and not self._has_number:
            round_.begin_deal(felt)
            if alarm and not self._gave_no_number:
                round_.alarm(AlarmCode.MISREAD, alarm)
            self._gave_no_number = True

    @property
    def _has_number(self) -> bool:
        return self._round.cards.deal.finished

    def _take_number(self, move: str, *, watched: bool) -> None:
        """The number of a spin that was watched from its close needs no check."""
        self._heard_number = True
        if not self._round.cards.make(move) and self._round.cards.last_move != move:
            self._round.hold(AlarmCode.RESULT_MISMATCH, f"the wheel now says {move}")
        elif watched:
            self._round.confirm()


def _move(report: WheelReport) -> str:
    return f"ball {report.number}"
