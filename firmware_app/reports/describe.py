"""Events and outcomes in words, for the log, the console, the demo and `play`."""

from collections.abc import Iterable, Iterator

from firmware_app.errors import printable
from firmware_app.games import game_class
from firmware_app.records import events, outcomes
from firmware_app.records.outcomes import Award, BookEntry, CheckedSpot, Outcome, SettledBet, Settlement
from firmware_app.records.redaction import PublicRecord, last_digits
from firmware_app.region.local_time import clock_time
from firmware_app.region.notation import PLAIN, Notation

MOST_BETS_NAMED = 9


def timeline(records: Iterable[PublicRecord], money: Notation = PLAIN, *, dated: bool = False) -> Iterator[str]:
    for record in records:
        when = clock_time(record.at, money.region)
        first, *more = in_words(record, money)
        yield f"{when} #{record.round} {first}" if dated else f"{when[11:19]} {first}"
        yield from (f"{' ' * 8} {line}" for line in more)


def in_words(record: PublicRecord, money: Notation = PLAIN) -> list[str]:
    entry = record.entry
    if isinstance(entry, outcomes.RoundEnded):
        return [f"round {entry.round} ended", *(f"  {hand}" for hand in entry.hands)]
    if isinstance(entry, outcomes.Rated):  # not in `describe`, which the system log uses
        seated = ", ".join(f"seat {seat} {player}" for seat, player in entry.players.items())
        return [printable(f"rated: {seated}")]
    if isinstance(entry, events.Salvaged):
        heading = f"salvaged (by {entry.user})" if entry.user else "salvaged"
        return [heading, *(printable(f"  {note}") for note in entry.notes)]
    lines = list(describe(entry, money)) if isinstance(entry, Outcome) else [_event(record, money)]
    by = f" (REFUSED, asked by {record.user})" if record.refused else f" (by {record.user})"
    return [printable(line) + (by if record.user else "") for line in lines or [record.kind]]


def describe(outcome: Outcome, money: Notation = PLAIN) -> Iterator[str]:
    match outcome:
        case outcomes.Alarm(code, detail, spot, device):
            where = f" ({spot or device})" if spot or device else ""
            yield printable(f"alarm {code}{where}: {detail}")
        case Settlement(number, result=None):
            yield f"round {number} is void: {printable(outcome.void_reason)}"
            yield from (f"  {_stake(bet, money)} returned" for bet in outcome.bets)
        case Settlement(number, game=game, result=dict(result)):
            summary, *details = map(printable, game_class(game).describe(result))
            yield f"round {number}: {summary}"
            yield from (f"  {line}" for line in details)
            yield from (f"  {_stake(bet, money)} {_fate(bet, money)}" for bet in outcome.bets)
            yield from (f"  {describe_award(award, money)}, to be signed off" for award in outcome.awards)
        case outcomes.Refused(why):
            yield f"refused: {why}"
        case outcomes.SignedOff(award):
            yield f"signed off: {describe_award(award, money)} in round {award.round}"
        case outcomes.PutRight(spot):
            yield f"the payment on {spot} is put right"
        case outcomes.PaymentsChecked(spots=spots):
            yield f"payments: {', '.join(_finding(spot, money) for spot in spots)}"
        case BookEntry():
            yield describe_entry(outcome, money)
        case outcomes.HandedOver(closed_shift, dealer):
            changes = ["the shift is closed" if closed_shift else "", f"{dealer} is dealing" if dealer else ""]
            yield printable(", and ".join(filter(None, changes)))
        case outcomes.LateAward(award):
            yield f"priced by the floor: {describe_award(award, money)} in round {award.round}, to be signed off"
        case outcomes.MeterMoves(contributions=added, hits=hits):
            moves = ["the last moves undone"] if outcome.replaces else []
            moves += [f"{money.full(amount)} to {meter}" for meter, amount in added.items()]
            moves += [f"seat {hit.seat} hit {hit.meter}" for hit in hits]
            yield f"for the floor: {', '.join(moves) or 'no moves'}"
        case outcomes.Metered(meter, amount, credit):
            yield f"{meter.replace('-', ' ')} {money.full(amount)}, credit {money.full(credit)}"
        case outcomes.HandPay(amount, why):
            yield f"hand pay of {money.full(amount)}, to be signed off: {why}"
        case outcomes.TicketMoved(ticket, amount, fate):
            yield f"ticket {last_digits(ticket)} {fate}" + (f" for {money.full(amount)}" if amount else "")


def describe_award(award: Award, money: Notation) -> str:
    return f"seat {award.seat} hit the {award.meter} meter for {money.full(award.cents)}"


def describe_entry(entry: BookEntry, money: Notation) -> str:
    notes = [f"slip {entry.slip}" if entry.slip else "", f"seat {entry.seat}" if entry.seat else "", f"by {entry.by}"]
    if entry.reverses:
        notes.append(f"reverses entry {entry.reverses}: {entry.reason}")
    return printable(f"entry {entry.number}: {entry.kind} {money.full(entry.cents)}, {', '.join(filter(None, notes))}")


def _finding(spot: CheckedSpot, money: Notation) -> str:
    by = f" by {money.full(abs(spot.overpaid))}" if spot.is_wrong else ""
    return f"{spot.spot} {'put right' if spot.put_right else spot.checked}{by}"


def _stake(bet: SettledBet, money: Notation) -> str:
    return f"seat {bet.seat} {bet.bet} {'(not valued)' if bet.stake is None else money.full(bet.stake)}"


def _fate(bet: SettledBet, money: Notation) -> str:
    if bet.pending:
        return "hit a meter, which the floor is to price"
    if bet.verdict == "push":
        return "returned"
    verb = "wins" if bet.verdict == "win" else "loses"
    return verb if bet.net is None else f"{verb} {money.full(abs(bet.net))}"


def _event(record: PublicRecord, money: Notation) -> str:
    match event := record.entry:
        case events.Chips(spot, worth, covered, closing):
            what = "chips of unknown worth" if worth is None else money.full(worth) if worth else "nothing"
            notes = [", but its sensor is covered" if covered else "", f" (closing read, {closing})" if closing else ""]
            return "".join([f"{spot} holds {what}", *notes])
        case events.Swept():
            return "the spots have been read again"
        case events.CardDrawn(card, place):
            return f"card {card or '??'}" + (f" to {place}" if place else "")
        case events.DiceRead():
            return f"dice {' '.join(map(str, event.faces))}"
        case events.Key(command):
            return f"key {command}: {event.reason}" if event.reason else f"key {command}"
        case events.CardCorrected(how, step, card, move):
            right = move or card
            done = {"insert": f"{right} is put in before", "replace": f"{right} replaces", "remove": "out goes"}[how]
            return f"cards corrected: {done} step {step} of the deal"
        case events.AmountKeyed(spot, amount):
            return f"{money.full(amount)} keyed for {spot}"
        case events.Started(release, rules):
            return f"release {release} started" + (" under new rules" if rules else "")
        case events.Escrowed(amount, ticket):
            note = f"ticket {ticket}" if ticket else f"a bill of {money.full(amount)}"
            return f"{note} is in escrow"
        case events.CashOut():
            return "button cash-out"
        case events.Button(name):
            return f"button {name}"
        case events.ReelsStopped(stops):
            return f"reels stopped at {' '.join(map(str, stops))}"
        case events.Booked(kind, amount):
            return f"{kind} {money.full(amount)}"
        case events.Seated(seat, player):
            return f"player {player} sits at seat {seat}" if player else f"the rated player leaves seat {seat}"
        case events.HandOver(closes_shift, dealer):
            return "after this round, the shift closes" if closes_shift else f"after this round, {dealer} deals"
        case events.Capture(is_on):
            return f"a capture of the wires {'begins' if is_on else 'is stopped'}"
        case events.DeviceFault(device, meaning):
            return f"device-fault device={device} meaning={meaning}"
        case events.FaultCured(device, meaning):
            return f"a fault of the {device} is cured: {meaning}"
        case events.Login():
            return "login" if event.ok else "login failed"
        case events.Serviced(act):
            return act
        case events.JournalDamaged():
            return "the journal is found damaged"
        case events.Archived(first, last, file):
            return f"records {first} to {last} are archived in {file}"
        case events.Service(test):
            return f"{test} test began" if test else "test ended"
        case events.MeterAdjusted(meter, level, reason):
            return f"{meter} meter set to {money.full(level)}: {reason}"
        case events.LimitsChanged(bets, least, most):
            named = " ".join(bets[:MOST_BETS_NAMED]) + (" ..." if len(bets) > MOST_BETS_NAMED else "")
            return f"limits set to {money.full(least)}-{money.full(most)} for {named}"
        case events.Corrected(number, spot, was, now, reason):
            return f"round {number} corrected, {spot} net from {money.full(was)} to {money.full(now)}: {reason}"
    return " ".join([record.kind, *(f"{name}={value}" for name, value in record.fields.items())])
