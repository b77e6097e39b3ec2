"""What the floor has yet to get from a journal, from a cursor on. It only reads, so any thread may run it."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from firmware_app.errors import printable
from firmware_app.floor import messages
from firmware_app.floor.cursor_key import CursorKey
from firmware_app.floor.messages import START, Cursor, Hello, Item, Seed
from firmware_app.floor.theoretical import BetEdges, edges_of
from firmware_app.games.game import Game
from firmware_app.journal.chain import DamageError, Gap, Link, Record, genesis, with_gaps
from firmware_app.journal.damage import describe_gap
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.events import Corrected, DealerChanged, JournalDamaged, Salvaged, Shift, Started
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
from firmware_app.records.region import NO_REGION, Region
from firmware_app.records.rules import Rules
from firmware_app.reports.edges import RulesSeen

MOST_ITEMS = 200  # in a batch, which keeps the shared meters locked while it is counted

# The kinds of record that make an item. No other is decoded.
_KINDS = (
    "started",
    "alarm",
    "settlement",
    "round-ended",
    "meter-moves",
    "late-award",
    "corrected",
    "ticket",
    "shift",
    "dealer",
    "handed-over",
    "book-entry",
    "payments-checked",
    "rated",
)


_EdgesAt = Callable[[Record, str], BetEdges | None]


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

    def hello(self, table_id: str, region: Region = NO_REGION) -> Hello | None:
        """None until the journal's first record is durable."""
        with read_journal(self._state) as journal:
            first = journal.link(1)
            return first and Hello(table_id, journal.kind, self._key.identity(first.hash), first.hash.hex(), region)

    def after(self, cursor: Cursor, now: int) -> Page:
        """`now` is the table's own time, in milliseconds."""
        with read_journal(self._state) as journal:
            if self._bookmark is None or self._bookmark.cursor != cursor:
                self._bookmark = self._look_up(cursor, journal)
            _, start, settlement = self._bookmark
            records = _past_salvaged_gaps(journal, start, settlement)
            outgoing = _outgoing(records, settlement, now, partial(self._edges_at, journal))
            found = list(islice(_released(outgoing), MOST_ITEMS + 1))
        if batch := found[:MOST_ITEMS]:
            last = batch[-1]
            self._bookmark = _Bookmark(self._key.cursor_at(last.record), last.record.link, last.settlement)
        return Page(self._bookmark.cursor, tuple(each.item for each in batch), len(found) > MOST_ITEMS)

    def _edges_at(self, journal: Journal, record: Record, game: str) -> BetEdges | None:
        """Under the rules of that time, or None if those were in a damaged record."""
        if record.seq < self._rules_read_to:
            self._rules, self._rules_read_to = RulesSeen(), 0
        found = (journal.landmarks(kind, self._rules_read_to, record.seq) for kind in ("rules", "salvaged"))
        for with_rules in sorted(chain.from_iterable(found)):
            self._rules.note(with_rules.entry())
        self._rules_read_to = record.seq
        rules = self._rules.of(game)
        return edges_of(rules, self._state) if rules else None

    def _look_up(self, cursor: Cursor, journal: Journal) -> _Bookmark:
        if cursor == START:
            return _Bookmark(cursor, genesis(journal.kind), None)
        record = self._key.find(cursor, journal) or _place_after_loss(cursor, journal)
        if record is None:
            raise DamageError(f"it lacks what the floor has counted of it, up to round {cursor.round}")
        settlement = None
        for earlier in journal.records(after=journal.first_of_round(cursor.round) - 1):
            if earlier.seq > record.seq:
                break
            if (
                earlier.is_a("settlement")
                and journal.sound_record(earlier.seq)
                and isinstance(entry := earlier.entry(), Settlement)
            ):
                settlement = entry
        return _Bookmark(cursor, record.link, settlement)


def _place_after_loss(cursor: Cursor, journal: Journal) -> Record | None:
    """If the floor has counted records that the journal has lost: the end of the round that was given up for that."""
    losses = chain(journal.landmarks("journal-damaged"), journal.landmarks("salvaged"))
    for record in sorted(losses):
        event = record.entry()
        if isinstance(event, JournalDamaged | Salvaged) and record.round <= cursor.round < event.next_round:
            return next((each for each in journal.records(after=record.seq) if each.is_a("round-ended")), None)
    # Otherwise the cursor's own record was damaged, and nothing of its round is left to count.
    for first, last in sorted(journal.salvaged_gaps):
        before, stand_in = journal.record(first - 1), journal.record(last)
        if stand_in and (before.round if before else 1) <= cursor.round <= stand_in.round:
            return stand_in
    return None


def _past_salvaged_gaps(journal: Journal, start: Link, settlement: Settlement | None) -> Iterator[Record]:
    """A round whose settlement was in a gap is left out."""
    settled = settlement.round if settlement else 0
    for each in with_gaps(journal.records(after=start.seq), start, journal.head):
        if isinstance(each, Gap):
            if each.span not in journal.salvaged_gaps:
                raise DamageError(describe_gap(journal, each))
        elif each.is_a("settlement"):
            settled = each.round
            yield each
        elif each.round == settled or not each.is_a("round-ended", "rated") or not journal.salvaged_gaps:
            yield each


def seeds_of(rules: Rules, game: Game) -> tuple[Seed, ...]:
    return tuple(Seed(name, f"{rules.game}/{name}", meter.seed) for name, meter in rules.meters_of(game).items())


def _outgoing(
    records: Iterable[Record], settlement: Settlement | None, now: int, edges_at: _EdgesAt
) -> Iterator[_Outgoing]:
    for record, following in pairwise(chain(records, [None])):
        assert record
        if not record.is_a(*_KINDS) or (following and following.is_a("refused")):
            continue
        entry, age = record.entry(), max(0, now - record.at)
        if isinstance(entry, Settlement):
            settlement = entry
        elif isinstance(entry, Rated) and settlement:
            yield _Outgoing(record, _rating(entry, settlement, edges_at(record, settlement.game)), settlement)
        elif isinstance(entry, RoundEnded):
            if settlement is None or settlement.round != entry.round:
                raise DamageError(f"round {entry.round} ended with no settlement")
            theoretical = _theoretical(settlement, record, edges_at)
            yield _Outgoing(record, _round(entry, settlement, age, theoretical), settlement)
        elif item := _item(entry, record, age):
            yield _Outgoing(record, item, settlement)


def _rating(rated: Rated, settlement: Settlement, edges: BetEdges | None) -> messages.Rated:
    seats = []
    for seat, player in rated.players.items():
        bets = [bet for bet in settlement.bets if bet.seat == seat]
        seats.append((seat, player, edges.theoretical(bets) if edges else Decimal(0)))
    return messages.Rated(rated.round, tuple(seats))


def _theoretical(settlement: Settlement, record: Record, edges_at: _EdgesAt) -> Decimal | None:
    if settlement.result is None:
        return None
    if not any(bet.stake for bet in settlement.bets):  # so it need not wait for the edges
        return Decimal(0)
    edges = edges_at(record, settlement.game)
    return edges.theoretical(settlement.bets, settlement.result.get("machine", "")) if edges else None


def _round(ended: RoundEnded, settlement: Settlement, age: int, theoretical: Decimal | None) -> messages.Round:
    return messages.Round(
        age=age,
        round=ended.round,
        game=settlement.game,
        result=settlement.result,
        void_reason=printable(settlement.void_reason),
        bets=tuple((bet.seat, bet.bet, bet.stake, bet.net) for bet in settlement.bets),
        awards=sum(award.cents for award in settlement.awards),
        hands=ended.hands,
        rulings=tuple((bet.verdict, bet.multiple, bet.pending) for bet in settlement.bets),
        theoretical=theoretical,
    )


def _item(entry: object, record: Record, age: int) -> Item | None:
    match entry:
        case Started(rules=Rules(linked=True) as rules):
            return messages.Meters(seeds_of(rules, rules.load_game()))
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
        case HandedOver(closed_shift=True, dealer=name):
            return messages.Shift(age, open=False, dealer=printable(name))
        case HandedOver(dealer=name) | DealerChanged(name):
            return messages.Dealer(printable(name))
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
