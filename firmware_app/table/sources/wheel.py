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

LONGEST_FALL_SECONDS = 120.0  # from no more bets. A ball needs about ten

_STARTS = ("begun", "again")


class WheelState(Struct):
    last_spin: str = ""  # the wheel's count at the last close
    # Of a round that ended before the wheel gave its number, until the wheel begins another spin.
    number_unheard: bool = False
    number_keyed: str = ""  # as a move. It is empty if that round was void
    given_up: bool = False  # the wheel said that it had no number, so another spin may have the same count
    was_blind: bool = False  # since the wheel was last heard to begin or close a spin
    # The count and the move that settled the last round.
    paid_spin: str = ""
    paid_number: str = ""
    overtaken: bool = False  # this round's spin began before an earlier round's number was keyed


class Wheel(Source):
    """The wheel counts its spins. That count shows whether a report is of this round, an earlier or the next.

    A round uses up its spin, however it ends. A number that may be of a used spin never settles a round by itself.
    """

    reports = WheelReport

    def __init__(self, round_: Round, state: WheelState, equipment: Equipment) -> None:
        self._round = round_
        self._state = state
        self._equipment = equipment
        self._spin = ""  # the wheel's count when it closed the bets
        self._likely_spin = ""  # its count at any other report of this round's spin
        self._saw_start = False
        self._is_overtaken = False
        self._given_up = False
        self._heard_number = False
        self._gave_no_number = False
        self._voided_by_wheel = False
        self._keyed = ""

    @property
    def blockers(self) -> Iterable[Blocker]:
        return [Blocker.NUMBER_TO_KEY] if self._gave_no_number and not self._has_number else []

    @property
    def wait(self) -> tuple[Wait, float] | None:
        round_ = self._round
        if not round_.rules.has_wheel or round_.is_betting:
            return None
        if round_.settlement:
            return "pay-interval", round_.rules.pay_interval
        return None if self._has_number or self._gave_no_number else ("ball", LONGEST_FALL_SECONDS)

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
        closes = report.what == "closed"
        state.was_blind |= report.stale
        if report.what in _STARTS:
            self._start(report)
            return
        if closes and self._is_of_used_spin(report):
            return
        if closes:
            state.number_unheard, state.was_blind = False, report.stale
        if state.number_unheard and report.what != "void" and not round_.settlement:
            self._take_ending_after_a_keyed_round(report, felt)
            return
        if report.what == "missed":
            self._likely_spin = report.spin
            self._ask_for_number("a spin ended while the wheel could not be heard", felt)
            return
        is_last_spin = report.spin != "" and report.spin == state.last_spin
        is_old = not closes and (report.stale or is_last_spin)
        # With its bets still open, a round cannot be the one that an old spin's ending is about.
        if round_.is_void or (is_old and round_.is_betting):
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
            self._take_number(report, watched=watched)
        else:
            self._given_up = True
            self._ask_for_number(report.text if report.what == "unread" else "", felt)

    def take_while_paused(self, report: WheelReport) -> None:
        if report.what in _STARTS:
            self._start(report)
        else:  # its bets closed without us, so its number is for no round
            self._state.last_spin, self._saw_start = report.spin, False

    def is_for_next_round(self, report: WheelReport) -> bool:
        another_spin = bool(self._spin and report.spin and report.spin != self._spin)
        if another_spin or (self._gave_no_number and report.what in (*_STARTS, "closed")):
            return True
        if not (self._round.settlement or self._has_number):
            return False
        if report.what == "closed":
            return self._heard_number and (report.stale or not self._spin)
        return report.what == "begun" or (report.what == "again" and not self._heard_number)

    def moved_on(self) -> None:
        self._is_overtaken |= self._state.overtaken or not self._round.settlement
        if not (self._round.settlement or self._has_number or self._gave_no_number):
            self._gave_no_number = True
            self._round.alarm_once(Alarm(AlarmCode.MISREAD, "the wheel went on without giving this spin's number"))

    def time_out(self, wait: Wait) -> None:
        if wait == "ball":
            self._ask_for_number("the wheel has given no number for two minutes", None)

    def restarted(self) -> None:
        self._state.was_blind = True

    def check(self) -> None:
        self._state.was_blind |= WHEEL in self._equipment.lost

    def round_ended(self) -> None:
        round_, state = self._round, self._state
        is_paid = bool(round_.settlement and round_.settlement.result)
        state.number_unheard = round_.rules.has_wheel and not (self._heard_number or self._voided_by_wheel)
        state.number_keyed = self._keyed if is_paid else ""
        state.given_up = self._given_up
        state.overtaken = self._is_overtaken and (state.overtaken or bool(state.number_keyed))
        if state.number_unheard and state.number_keyed and not self._spin:
            state.last_spin = self._likely_spin or _count_after(state.last_spin)
        if is_paid:
            state.paid_spin, state.paid_number = state.last_spin, round_.cards.last_move or ""

    def _start(self, report: WheelReport) -> None:
        state = self._state
        if report.what == "again":
            self._spin = ""  # the stakes stand for the next spin, whatever its count
        state.last_spin = self._spin  # a new spin may have an earlier round's count
        state.number_unheard = state.was_blind = False
        self._saw_start, self._likely_spin = True, report.spin

    def _is_of_used_spin(self, report: WheelReport) -> bool:
        """The wheel is at an earlier round's count, and has not been heard to start again."""
        state = self._state
        if self._saw_start or self._spin or not report.spin or report.spin != state.last_spin:
            return False
        return state.number_unheard or not report.stale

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
        if report.number is None:
            return
        state, keyed = self._state, self._state.number_keyed
        if state.overtaken and _move(report) == keyed:  # this ball lay in the wheel when the dealer keyed it
            state.overtaken = state.given_up = False
        elif self._may_be_another_spin(report):
            self._likely_spin = report.spin
            self._ask_for_number(f"the wheel gives {report.number}, for a spin that was not seen", felt)
            return
        state.last_spin = report.spin or state.last_spin
        if keyed and _move(report) != keyed:
            detail = f"the wheel gives {report.number} for the last round, which was keyed as {keyed}"
            self._round.alarm_once(Alarm(AlarmCode.RESULT_MISMATCH, detail))

    def _may_be_another_spin(self, report: WheelReport) -> bool:
        state = self._state
        is_as_keyed, is_same_count = _move(report) == state.number_keyed, report.spin == state.last_spin
        if not state.was_blind:
            return not (is_as_keyed or is_same_count)
        if state.given_up or not state.number_keyed:
            return True
        return not (is_same_count if report.spin and state.last_spin else is_as_keyed)

    def _ask_for_number(self, alarm: str, felt: Felt | None) -> None:
        round_ = self._round
        if not round_.is_void and not self._has_number:
            round_.begin_deal(felt)
            if alarm and not self._gave_no_number:
                round_.alarm(AlarmCode.MISREAD, alarm)
            self._gave_no_number = True

    @property
    def _has_number(self) -> bool:
        return self._round.cards.deal.finished

    def _take_number(self, report: WheelReport, *, watched: bool) -> None:
        """The number of a spin that was watched from its close needs no check, unless it may have been paid."""
        round_, state, move = self._round, self._state, _move(report)
        self._heard_number = True
        is_a_new_spin = self._saw_start and not (report.spin and report.spin == state.paid_spin)
        is_repeat = move == state.paid_number and (state.overtaken or not is_a_new_spin)
        if not round_.cards.make(move) and round_.cards.last_move != move:
            round_.hold(AlarmCode.RESULT_MISMATCH, f"the wheel now says {move}")
        elif is_repeat or state.overtaken:
            detail = f"the last round was paid on {report.number} too. If this is the same spin, void this round"
            round_.went_blind()
            if is_repeat and state.overtaken:  # most likely the dealer keyed this very spin for the last round
                round_.hold(AlarmCode.MISREAD, detail)
            elif is_repeat and not round_.settlement:
                round_.alarm_once(Alarm(AlarmCode.MISREAD, detail))
        elif watched:
            round_.confirm()


def _count_after(spin: str) -> str:
    return f"{int(spin) + 1:03}" if spin.isdecimal() else ""


def _move(report: WheelReport) -> str:
    return f"ball {report.number}"
