"""A shift's figures, from its finished rounds and its books."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from firmware_app.games.money import Cents
from firmware_app.records import events
from firmware_app.records.outcomes import (
    Alarm,
    BookEntry,
    HandedOver,
    LateAward,
    Metered,
    PaymentsChecked,
    Settlement,
    TicketMoved,
)
from firmware_app.records.redaction import PublicRecord
from firmware_app.reports.edges import Edges, RulesSeen
from firmware_app.reports.rounds import with_final_settlements


@dataclass
class BetFigures:
    bets: int = 0
    unvalued: int = 0
    handle: Cents = 0
    win: Cents = 0
    theoretical_win: Decimal = Decimal(0)  # in cents. A float would lose some from a sum in dong


@dataclass
class DealerFigures:
    rounds: int = 0
    handle: Cents = 0
    win: Cents = 0  # without meters' awards
    put_right: int = 0
    stayed_wrong: int = 0
    wrong_pays: Cents = 0  # what those cost the house


@dataclass
class ShiftFigures:
    number: int  # 0 is the whole journal
    opened_at: int
    last_at: int
    is_open: bool = True
    rounds: int = 0
    voids: int = 0
    corrections: Cents = 0  # to the house's win
    awards: Cents = 0  # from meters. The cage pays them
    entries: list[BookEntry] = field(default_factory=list)
    alarms: Counter[str] = field(default_factory=Counter)
    cabinet: Counter[str] = field(default_factory=Counter)  # what each of its meters gained
    tickets: Counter[str] = field(default_factory=Counter)  # the worth of those that met each fate
    by_bet: defaultdict[str, BetFigures] = field(default_factory=lambda: defaultdict(BetFigures))
    by_dealer: defaultdict[str, DealerFigures] = field(default_factory=lambda: defaultdict(DealerFigures))

    @property
    def rounds_an_hour(self) -> float | None:
        return self.rounds * 3_600_000 / (self.last_at - self.opened_at) if self.last_at > self.opened_at else None

    @property
    def tickets_paid_by_hand(self) -> Cents:
        return self.tickets["redeemed"] - self.cabinet["tickets-in"]

    @property
    def unvalued(self) -> int:
        return sum(figures.unvalued for figures in self.by_bet.values())

    @property
    def wrong_pays(self) -> Cents:
        return sum(figures.wrong_pays for figures in self.by_dealer.values())

    @property
    def win(self) -> Cents:
        """What the rounds, as they were ruled and corrected, add to the tray."""
        return sum(figures.win for figures in self.by_bet.values()) + self.corrections + self.awards

    @property
    def expected(self) -> Cents | None:
        opener = self.counted("float")
        if opener is None:
            return None
        return opener + self.sum_of("fill") - self.sum_of("credit") - self.sum_of("buy-in") + self.win

    @property
    def variance(self) -> Cents | None:
        closer, expected = self.counted("count"), self.expected
        return None if closer is None or expected is None else closer - expected

    def sum_of(self, kind: events.BookKind) -> Cents:
        return sum(entry.cents for entry in self.entries if entry.kind == kind)

    def counted(self, kind: events.BookKind) -> Cents | None:
        """The float or the count, if one stands. The whole journal has neither."""
        entries = [entry for entry in self.entries if entry.kind == kind and self.number]
        return entries[-1].cents if entries and not entries[-1].reverses else None


def shifts(records: Iterable[PublicRecord]) -> list[ShiftFigures]:
    """First the whole journal as one shift, and then each that was opened."""
    found: list[ShiftFigures] = []
    open_shift: ShiftFigures | None = None
    rules, dealer = RulesSeen(), ""
    for each in records:
        if each.refused:
            continue
        entry = each.entry
        rules.note(entry)
        if not found:
            found.append(ShiftFigures(0, each.at, each.at))
        if isinstance(entry, events.Shift) and entry.open and not open_shift:
            open_shift = ShiftFigures(len(found), each.at, each.at)
            found.append(open_shift)
        _count(found[0], each, rules, dealer)
        if open_shift:
            _count(open_shift, each, rules, dealer)
        match entry:
            case events.DealerChanged(name) | HandedOver(dealer=name):
                dealer = name or dealer
        if open_shift and closes_shift(entry):
            open_shift.is_open = False
            open_shift = None
    return found


def one_shift(records: Iterable[PublicRecord], number: int) -> ShiftFigures:
    """The records are those of `history.of_shift`."""
    return replace(shifts(with_final_settlements(records))[1], number=number)


def closes_shift(entry: object) -> bool:
    if isinstance(entry, HandedOver):
        return entry.closed_shift
    return isinstance(entry, events.Shift) and not entry.open


def _count(shift: ShiftFigures, record: PublicRecord, rules: RulesSeen, dealer: str) -> None:
    shift.last_at = max(shift.last_at, record.at)
    match record.entry:
        case Alarm(code):
            shift.alarms[code] += 1
        case events.Corrected(was=was, now=now, by_cage=by_cage):
            shift.corrections += was - now
            shift.awards += by_cage
        case BookEntry() as entry:
            shift.entries.append(entry)
        case PaymentsChecked(spots=spots):
            figures = shift.by_dealer[dealer]
            figures.put_right += sum(spot.put_right for spot in spots)
            figures.stayed_wrong += sum(spot.is_wrong for spot in spots)
            figures.wrong_pays += sum(spot.overpaid for spot in spots)
        case Metered(meter, amount):
            shift.cabinet[meter] += amount
        case TicketMoved(cents=amount, fate=fate):
            shift.tickets[fate] += amount
        case LateAward(award, name):
            shift.by_bet[name].win -= award.cents
            shift.awards += award.cents
        case Settlement(result=None):
            shift.voids += 1
        case Settlement(game=game, result=dict(result)) as settlement:
            _count_round(shift, settlement, rules.edges(game), result.get("machine", ""), shift.by_dealer[dealer])


def _count_round(
    shift: ShiftFigures, settlement: Settlement, edges: Edges, machine: str, dealer: DealerFigures
) -> None:
    awards = sum(award.cents for award in settlement.awards)
    shift.rounds += 1
    shift.awards += awards
    dealer.rounds += 1
    dealer.win += awards
    for bet in settlement.bets:
        figures = shift.by_bet[edges.line_of(bet.bet)]
        figures.bets += 1
        if bet.stake is None:
            figures.unvalued += 1
        figures.theoretical_win += (bet.stake or 0) * Decimal(edges.of(bet.bet, machine))
        for sums in (figures, dealer):
            sums.handle += bet.stake or 0
            sums.win -= bet.net or 0
