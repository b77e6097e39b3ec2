"""A journal as people may read it: in words, and with no card that was never face up."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from firmware_app.errors import printable
from firmware_app.games.money import with_cents
from firmware_app.journal.chain import Record
from firmware_app.journal.narration import describe
from firmware_app.table import events
from firmware_app.table.cabinet.state import last_digits
from firmware_app.table.outcomes import (
    Alarm,
    AlarmCode,
    Concealed,
    HandPay,
    LateAward,
    Metered,
    Outcome,
    Refused,
    RoundEnded,
    TicketMoved,
)

_MASKS = {"card": "??", "call": ("??",), "place": None}
_OF_MONEY = (AlarmCode.TICKET_REFUSED, AlarmCode.BILL_REFUSED)
_OF_A_CABINET = events.CabinetEvent | Metered | HandPay | TicketMoved
_OUTSIDE_PLAY = events.ConsoleEvent | events.DeviceEvent | events.Started | Refused | LateAward | _OF_A_CABINET


class Told(NamedTuple):
    seq: int
    at: int
    round: int
    entry: events.Event | Outcome  # with any secret taken out
    concealed: bool = False
    refused: bool = False  # a command that was not carried out

    @property
    def kind(self) -> str:
        return str(self.entry.__struct_config__.tag)

    @property
    def user(self) -> str:
        return getattr(self.entry, "user", "")

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self.entry)
        return {name: value for name, value in fields.items() if name not in ("is", "frame", "user")}

    @property
    def words(self) -> list[str]:
        entry = self.entry
        if isinstance(entry, RoundEnded):
            return [f"round {entry.round} ended", *(f"  {hand}" for hand in entry.hands)]
        lines = list(describe(entry)) if isinstance(entry, Outcome) else [_event(entry, self.kind, self.fields)]
        by = f" ({'REFUSED, asked ' * self.refused}by {self.user})" * bool(self.user)
        return [printable(line) + by for line in lines or [self.kind]]


def clock_time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M:%SZ}"


def tell(records: Iterable[Record]) -> Iterator[Told]:
    turn: list[Told] = []
    for record in records:
        entry = record.entry()
        if not isinstance(entry, Outcome):
            yield from turn
            turn = []
        if isinstance(entry, Refused) and turn:
            turn[0] = turn[0]._replace(refused=True)
        if not isinstance(entry, Concealed):
            turn.append(Told(record.seq, record.at, record.round, _without_secrets(entry)))
        elif turn:
            masks = {name: mask for name, mask in _MASKS.items() if hasattr(turn[0].entry, name)}
            turn[0] = turn[0]._replace(entry=msgspec.structs.replace(turn[0].entry, **masks), concealed=True)
    yield from turn


def finished_only(told: Iterable[Told]) -> Iterator[Told]:
    """Of the round in play, only what has nothing to do with its cards or bets."""
    in_play: list[Told] = []
    for each in told:
        in_play.append(each)
        if isinstance(each.entry, RoundEnded):
            yield from in_play
            in_play = []
    yield from (each for each in in_play if _is_outside_play(each))


def _is_outside_play(told: Told) -> bool:
    entry = told.entry
    by_hand = isinstance(entry, events.Key) and entry.user
    return isinstance(entry, _OUTSIDE_PLAY) or bool(
        by_hand or (isinstance(entry, Alarm) and (entry.device or entry.code in _OF_MONEY))
    )


def timeline(told: Iterable[Told], *, dated: bool = False) -> Iterator[str]:
    for each in told:
        when = clock_time(each.at) if dated else clock_time(each.at)[11:-1]
        first, *more = each.words
        yield f"{when} {f'#{each.round} ' * dated}{first}"
        yield from (f"{' ' * 8} {line}" for line in more)


def _without_secrets(entry: events.Event | Outcome) -> events.Event | Outcome:
    if isinstance(entry, TicketMoved):
        return msgspec.structs.replace(entry, number=last_digits(entry.number))
    if isinstance(entry, events.CashOut | events.Escrowed | events.TicketCashed) and entry.ticket:
        return msgspec.structs.replace(entry, ticket=last_digits(entry.ticket))
    return msgspec.structs.replace(entry, frame="") if isinstance(entry, events.FromShoe) else entry


def _event(event: events.Event, kind: str, fields: dict[str, Any]) -> str:
    match event:
        case events.Chips(spot, None):
            return f"{spot} holds chips of unknown worth"
        case events.Chips(spot, int(worth)):
            return f"{spot} holds {with_cents(worth) if worth else 'nothing'}"
        case events.CardDrawn(card, place):
            return f"card {card or '??'}" + f" to {place}" * bool(place)
        case events.Key(command):
            return f"key {command}" + f": {event.reason}" * bool(event.reason)
        case events.AmountKeyed(spot, amount):
            return f"{with_cents(amount)} keyed for {spot}"
        case events.Started(release, rules):
            return f"release {release} started" + " under new rules" * bool(rules)
        case events.Escrowed(amount, ticket):
            return f"{f'ticket {ticket}' if ticket else f'a bill of {with_cents(amount)}'} is in escrow"
        case events.CashOut():
            return "button cash-out"
        case events.Button(name):
            return f"button {name}"
        case events.ReelsStopped(stops):
            return f"reels stopped at {' '.join(map(str, stops))}"
        case events.Login():
            return "login" if event.ok else "login failed"
        case events.Service(test):
            return f"{test} test began" if test else "test ended"
        case events.MeterAdjusted(meter, level, reason):
            return f"{meter} meter set to {with_cents(level)}: {reason}"
        case events.LimitsChanged(bets, least, most):
            return f"limits set to {with_cents(least)}-{with_cents(most)} for {' '.join(bets[:9])}" + " ..." * bool(
                bets[9:]
            )
        case events.Corrected(number, spot, was, now, reason):
            return f"round {number} corrected, {spot} net from {with_cents(was)} to {with_cents(now)}: {reason}"
    return " ".join([kind, *(f"{name}={value}" for name, value in fields.items())])
