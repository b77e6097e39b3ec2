"""Outcomes in words, for the log, the demo and `play`."""

from collections.abc import Iterator

from firmware_app.errors import printable
from firmware_app.games.game import Result
from firmware_app.games.money import with_cents
from firmware_app.table.cabinet.state import last_digits
from firmware_app.table.outcomes import (
    Alarm,
    Award,
    HandPay,
    LateAward,
    Metered,
    MeterMoves,
    Outcome,
    Refused,
    SettledBet,
    Settlement,
    SignedOff,
    TicketMoved,
)


def describe(outcome: Outcome) -> Iterator[str]:
    match outcome:
        case Alarm(code, detail, spot, device):
            where = f" ({spot or device})" if spot or device else ""
            yield printable(f"alarm {code}{where}: {detail}")
        case Settlement(number, result=None):
            yield f"round {number} is void: {printable(outcome.void_reason)}"
            yield from (f"  {_stake(bet)} returned" for bet in outcome.bets)
        case Settlement(number, result=dict(game)) if "window" in game:
            yield from _slot_game(number, game)
            yield from (f"  {_stake(bet)} {_fate(bet)}" for bet in outcome.bets)
        case Settlement(number, result=dict(result)):
            yield f"round {number}: {', '.join(f'{key} {_plain(value)}' for key, value in result.items())}"
            yield from (f"  {_stake(bet)} {_fate(bet)}" for bet in outcome.bets)
            yield from (f"  {describe_award(award)}, to be signed off" for award in outcome.awards)
        case Refused(why):
            yield f"refused: {why}"
        case SignedOff(award):
            yield f"signed off: {describe_award(award)} in round {award.round}"
        case LateAward(award):
            yield f"priced by the floor: {describe_award(award)} in round {award.round}, to be signed off"
        case MeterMoves(contributions=added, hits=hits):
            moves = [f"{with_cents(amount)} to {meter}" for meter, amount in added.items()]
            moves += [f"seat {hit.seat} hit {hit.meter}" for hit in hits]
            yield f"for the floor: {', '.join(['the last moves undone'] * bool(outcome.replaces) + moves)}"
        case Metered(meter, amount, credit):
            yield f"{meter.replace('-', ' ')} {with_cents(amount)}, credit {with_cents(credit)}"
        case HandPay(amount, why):
            yield f"hand pay of {with_cents(amount)}, to be signed off: {why}"
        case TicketMoved(ticket, amount, fate):
            yield f"ticket {last_digits(ticket)} {fate}" + f" for {with_cents(amount)}" * bool(amount)


def describe_award(award: Award) -> str:
    return f"seat {award.seat} hit the {award.meter} meter for {with_cents(award.cents)}"


def _slot_game(number: int, game: Result) -> Iterator[str]:
    yield f"round {number}: {game['machine']}, lines {game['lines']}, pays {game['pay']} line bets"
    for count, spin in enumerate([game, *game["free_spins"]]):
        yield f"  {f'free spin {count}' if count else 'paid spin'}, stops {' '.join(map(str, spin['stops']))}"
        for row in zip(*spin["window"], strict=True):
            yield printable("    " + " ".join(f"{symbol:10}" for symbol in row).rstrip())
        for win in spin["wins"]:
            where = f"line {win['line']}" if win["line"] else "anywhere"
            yield printable(f"    {where}: {win['count']} {win['symbol']}, {win['pay']} line bets")


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return " ".join(value) if isinstance(value, list) else str(value)


def _stake(bet: SettledBet) -> str:
    return f"seat {bet.seat} {bet.bet} {'(not valued)' if bet.stake is None else with_cents(bet.stake)}"


def _fate(bet: SettledBet) -> str:
    if bet.pending:
        return "hit a meter, which the floor is to price"
    if bet.verdict == "push":
        return "returned"
    verb = "wins" if bet.verdict == "win" else "loses"
    return verb if bet.net is None else f"{verb} {with_cents(abs(bet.net))}"
