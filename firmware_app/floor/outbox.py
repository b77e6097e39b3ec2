"""What the floor has yet to get from a journal, from a cursor on. It only reads, so any thread may run it."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from firmware_app.errors import printable
from firmware_app.floor import messages
from firmware_app.floor.cursor_key import CursorKey
from firmware_app.floor.messages import START, Cursor, Hello, Item, Seed
from firmware_app.games.game import Game
from firmware_app.journal.chain import DamageError, Link, Record, checked, genesis
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.events import Corrected, Shift, Started
from firmware_app.records.outcomes import (
    Alarm,
    BookEntry,
    HandedOver,
    LateAward,
    MeterMoves,
    PaymentsChecked,
    Rated,
    RoundEnded,
    Settlement,
    TicketMoved,
)
from firmware_app.records.redaction import MONEY_ALARMS
from firmware_app.records.rules import Rules
from firmware_app.reports.edges import RulesSeen

MOST_ITEMS = 200  # in a batch, which keeps the shared meters locked while it is counted


def _beginnings(*tags: str) -> tuple[str, ...]:
    return tuple(f'{{"is":"{tag}"' for tag in tags)


_READ = _beginnings("started", "alarm", "settlement", "round-ended", "meter-moves", "late-award", "corrected", "ticket")
_READ += _beginnings("shift", "handed-over", "book-entry", "payments-checked", "rated")
_SETTLEMENT, _REFUSED = _beginnings("settlement", "refused")


class Page(NamedTuple):
    cursor: Cursor
    items: tuple[Item, ...]
    more: bool


class _Bookmark(NamedTuple):
    cursor: Cursor
    link: Link
    settlement: Settlement | None  # the latest before it


class _Outgoing(NamedTuple):
    record: Record
    item: Item
    settlement: Settlement | None


class Outbox:
    """Turns journal records into the floor's items, a page at a time. Its methods raise DamageError."""

    def __init__(self, state: Path) -> None:
        self._state = state
        self._key = CursorKey.made_if_new(state)
        self._bookmark: _Bookmark | None = None
        self._rules, self._rules_read_to = RulesSeen(), 0

    def hello(self, table_id: str) -> Hello | None:
        """None until the journal's first record is durable."""
        with read_journal(self._state) as journal:
            first = journal.link(1)
            return first and Hello(table_id, journal.kind, self._key.identity(first.hash), first.hash.hex())

    def after(self, cursor: Cursor, now: int) -> Page:
        """`now` is the table's own time, in milliseconds."""
        with read_journal(self._state) as journal:
            if self._bookmark is None or self._bookmark.cursor != cursor:
                self._bookmark = self._look_up(cursor, journal)
            _, start, settlement = self._bookmark
            records = checked(journal.records(after=start.seq), start, journal.head)
            found = list(
                islice(_released(_outgoing(records, settlement, now, partial(self._rules_at, journal))), MOST_ITEMS + 1)
            )
        if batch := found[:MOST_ITEMS]:
            last = batch[-1]
            self._bookmark = _Bookmark(self._key.cursor_at(last.record), last.record.link, last.settlement)
        return Page(self._bookmark.cursor, tuple(each.item for each in batch), len(found) > MOST_ITEMS)

    def _rules_at(self, journal: Journal, record: Record) -> RulesSeen:
        """Only a rating needs them, so they are read when one comes, from where the last reading stopped."""
        if record.seq < self._rules_read_to:
            self._rules, self._rules_read_to = RulesSeen(), 0
        for started in journal.records_of_kind("started", after=self._rules_read_to, up_to=record.seq):
            self._rules.note(started.entry())
        self._rules_read_to = record.seq
        return self._rules

    def _look_up(self, cursor: Cursor, journal: Journal) -> _Bookmark:
        if cursor == START:
            return _Bookmark(cursor, genesis(journal.kind), None)
        record = self._key.find(cursor, journal)
        if record is None:
            raise DamageError(f"it lacks what the floor has counted of it, up to round {cursor.round}")
        settlement = None
        for earlier in journal.records(after=journal.first_of_round(cursor.round) - 1):
            if earlier.seq > record.seq:
                break
            if earlier.body.startswith(_SETTLEMENT) and isinstance(entry := earlier.entry(), Settlement):
                settlement = entry
        return _Bookmark(cursor, record.link, settlement)


def seeds_of(rules: Rules, game: Game) -> tuple[Seed, ...]:
    return tuple(Seed(name, f"{rules.game}/{name}", meter.seed) for name, meter in rules.meters_of(game).items())


def _outgoing(
    records: Iterable[Record], settlement: Settlement | None, now: int, rules: Callable[[Record], RulesSeen]
) -> Iterator[_Outgoing]:
    for record, following in pairwise(chain(records, [None])):
        assert record
        if not record.body.startswith(_READ) or (following and following.body.startswith(_REFUSED)):
            continue
        entry = record.entry()
        if isinstance(entry, Settlement):
            settlement = entry
        elif isinstance(entry, Rated) and settlement:
            yield _Outgoing(record, _rating(entry, settlement, rules(record)), settlement)
        elif item := _item(entry, record, settlement, max(0, now - record.at)):
            yield _Outgoing(record, item, settlement)


def _rating(rated: Rated, settlement: Settlement, rules: RulesSeen) -> messages.Rated:
    edges = rules.edges(settlement.game)
    seats = (
        (seat, player, sum((bet.stake or 0) * edges.of(bet.bet) for bet in settlement.bets if bet.seat == seat))
        for seat, player in rated.players.items()
    )
    return messages.Rated(rated.round, tuple(seats))


def _item(entry: object, record: Record, settlement: Settlement | None, age: int) -> Item | None:
    match entry:
        case Started(rules=Rules(linked=True) as rules):
            return messages.Meters(seeds_of(rules, rules.load_game()))
        case RoundEnded(number):
            if settlement is None or settlement.round != number:
                raise DamageError(f"round {number} ended with no settlement")
            bets = tuple((bet.seat, bet.bet, bet.stake, bet.net) for bet in settlement.bets)
            reason, awards = printable(settlement.void_reason), sum(award.cents for award in settlement.awards)
            return messages.Round(age, number, settlement.game, settlement.result, reason, bets, awards)
        case MeterMoves(serial, number, contributions, hits, replaces):
            shares = (messages.Share(hit.seat, hit.meter, *Fraction(hit.share).as_integer_ratio()) for hit in hits)
            return messages.Moves(serial, number, contributions, tuple(shares), replaces)
        case LateAward(award, bet):
            return messages.Amendment(age, award.round, award.seat, bet, "award", award.cents, by_cage=award.cents)
        case Corrected(number, spot, was, now, reason, by_cage):
            words = printable(reason)
            return messages.Amendment(age, number, *spot, "correction", now - was, words, entry.user, by_cage)
        case Shift(is_open):
            return messages.Shift(age, is_open)
        case HandedOver(closed_shift=True):
            return messages.Shift(age, open=False)
        case BookEntry(number, kind, cents, by, slip, _, reverses):
            return messages.BookEntry(age, number, kind, cents, slip, by, reverses)
        case PaymentsChecked(number, dealer, spots):
            wrong = [(*each.spot, each.checked, each.overpaid) for each in spots if each.is_wrong or each.put_right]
            return messages.Mistakes(age, number, printable(dealer), tuple(wrong)) if wrong else None
        case TicketMoved(ticket, cents, fate, claim, days):
            return messages.Ticket(printable(ticket), cents, fate, claim, days)
        case Alarm(code, detail, spot, device):
            words = printable(f"{spot or device}: {detail}".removeprefix(": "))
            return messages.Alarm(age, record.round, code.value, words, not device and code not in MONEY_ALARMS)
    return None


def _released(outgoing: Iterable[_Outgoing]) -> Iterator[_Outgoing]:
    """An alarm of the round in play waits for that round's result, and all that follows waits behind it."""
    waiting: list[_Outgoing] = []
    for each in outgoing:
        item = each.item
        if len(waiting) <= MOST_ITEMS:  # more would not fit in this batch
            waiting.append(each)
        # Meters move only with a result, and a cabinet has no secret.
        is_over = isinstance(item, messages.Round | messages.Moves | messages.Ticket)
        if is_over or (len(waiting) == 1 and not (isinstance(item, messages.Alarm) and item.of_play)):
            yield from waiting
            waiting = []
