"""What each report from a roulette wheel does to a round."""

from firmware_app.table.events import WheelReport
from firmware_app.table.outcomes import Alarm, AlarmCode
from firmware_app.table.round import Round
from firmware_app.table.stakes import Felt
from firmware_app.table.standing import Standing


def belongs_to_next_round(report: WheelReport, round_: Round) -> bool:
    another_spin = bool(round_.spin and report.spin and report.spin != round_.spin)
    if round_.settlement or round_.cards.deal.finished:
        return another_spin or report.what == "begun" or (report.what == "closed" and round_.heard_number)
    return another_spin


def missed_number(round_: Round) -> None:
    """The wheel has gone on to another spin, so this one's number must come from the dealer."""
    if not round_.settlement and not round_.cards.deal.finished:
        round_.needs_number = True
        round_.alarm_once(Alarm(AlarmCode.MISREAD, "the wheel went on without giving this spin's number"))


def take_report(report: WheelReport, round_: Round, standing: Standing, felt: Felt) -> None:
    if report.what == "again":
        round_.spin = standing.last_spin = ""  # the stakes stand for the next spin, whatever its count
        return
    # With its bets still open, a round cannot be the one that an old spin's ending is about.
    is_old = report.stale or (report.spin != "" and report.spin == standing.last_spin)
    if report.what == "begun" or round_.is_void or (is_old and not round_.closed and report.what != "closed"):
        return
    if report.what != "closed" and report.spin == standing.last_spin != round_.spin and report.spin:
        return  # the dealer has closed the bets, and the wheel still shows the spin of an earlier round
    if report.what == "closed" and not round_.closed and not report.stale:
        round_.confirm()  # a whole spin is in sight, whatever was missed before it
    watched = round_.spin != "" and round_.spin == report.spin
    round_.spin = standing.last_spin = report.spin if report.what == "closed" or not is_old else round_.spin
    if report.what == "void":
        round_.void(felt, report.text)
        return
    round_.close(felt)
    if report.what == "number":
        _take_number(f"ball {report.number}", round_, vouched=watched)
    elif report.what != "closed" and not round_.cards.deal.finished:
        round_.needs_number = True
        if report.what == "unread":
            round_.alarm(AlarmCode.MISREAD, report.text)


def _take_number(move: str, round_: Round, *, vouched: bool) -> None:
    round_.heard_number = True
    if round_.cards.make(move):
        if vouched:
            round_.confirm()
    elif round_.cards.last_move != move:
        round_.hold(AlarmCode.RESULT_MISMATCH, f"the wheel now says {move}")
