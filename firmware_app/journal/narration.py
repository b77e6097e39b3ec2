"""Outcomes in words, for the log, the demo and `play`."""

from collections.abc import Iterator

from firmware_app.errors import printable
from firmware_app.games.money import with_cents
from firmware_app.table.outcomes import Alarm, Award, Outcome, Refused, SettledBet, Settlement, SignedOff


def describe(outcome: Outcome) -> Iterator[str]:
    match outcome:
        case Alarm(code, detail, spot, device):
            where = f" ({spot or device})" if spot or device else ""
            yield printable(f"alarm {code}{where}: {detail}")
        case Settlement(number, result=None):
            yield f"round {number} is void: {printable(outcome.void_reason)}"
            yield from (f"  {_stake(bet)} returned" for bet in outcome.bets)
        case Settlement(number, result=dict(result)):
            yield f"round {number}: {', '.join(f'{key} {_plain(value)}' for key, value in result.items())}"
            yield from (f"  {_stake(bet)} {_fate(bet)}" for bet in outcome.bets)
            yield from (f"  {describe_award(award)}, to be signed off" for award in outcome.awards)
        case Refused(why):
            yield f"refused: {why}"
        case SignedOff(award):
            yield f"signed off: {describe_award(award)} in round {award.round}"


def describe_award(award: Award) -> str:
    return f"seat {award.seat} hit the {award.meter} meter for {with_cents(award.cents)}"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return " ".join(value) if isinstance(value, list) else str(value)


def _stake(bet: SettledBet) -> str:
    return f"seat {bet.seat} {bet.bet} {'(not valued)' if bet.stake is None else with_cents(bet.stake)}"


def _fate(bet: SettledBet) -> str:
    if bet.verdict == "push":
        return "returned"
    verb = "wins" if bet.verdict == "win" else "loses"
    return verb if bet.net is None else f"{verb} {with_cents(abs(bet.net))}"
