"""A shift's figures, from its finished rounds, and its report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from firmware_app.games.money import Cents, with_cents
from firmware_app.games.odds import odds_sheet
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, LateAward, Metered, Settlement, TicketMoved
from firmware_app.records.redaction import PublicRecord
from firmware_app.records.rules import Rules
from firmware_app.reports.describe import clock_time


@dataclass
class BetFigures:
    bets: int = 0
    unvalued: int = 0
    handle: Cents = 0
    win: Cents = 0
    theoretical_win: float = 0.0  # in cents; a statistic, and never paid


@dataclass
class ShiftFigures:
    opened_at: int
    last_at: int
    is_open: bool = True
    rounds: int = 0
    voids: int = 0
    corrections: Cents = 0  # to the house's win
    dealers: list[str] = field(default_factory=list)
    alarms: Counter[str] = field(default_factory=Counter)
    cabinet: Counter[str] = field(default_factory=Counter)  # what each of its meters gained
    tickets: Counter[str] = field(default_factory=Counter)  # the worth of those that met each fate
    by_bet: defaultdict[str, BetFigures] = field(default_factory=lambda: defaultdict(BetFigures))

    @property
    def rounds_an_hour(self) -> float | None:
        return self.rounds * 3_600_000 / (self.last_at - self.opened_at) if self.last_at > self.opened_at else None

    @property
    def tickets_paid_by_hand(self) -> Cents:
        return self.tickets["redeemed"] - self.cabinet["tickets-in"]


def shifts(records: Iterable[PublicRecord]) -> list[ShiftFigures]:
    """First the whole journal as one shift, and then each that was opened."""
    found: list[ShiftFigures] = []
    rules: list[Rules] = []
    dealer = ""
    for each in (each for each in records if not each.refused):
        entry = each.entry
        if isinstance(entry, events.Started) and entry.rules:
            rules.append(entry.rules)
        dealer = entry.name if isinstance(entry, events.DealerChanged) else dealer
        if not found or (isinstance(entry, events.Shift) and entry.open and not (found[1:] and found[-1].is_open)):
            found.append(ShiftFigures(each.at, each.at))
        for shift in (found[0], *(shift for shift in found[1:][-1:] if shift.is_open)):
            _count(shift, each, rules, dealer)
        if isinstance(entry, events.Shift) and not entry.open and found[1:]:
            found[-1].is_open = False
    return found


def _count(shift: ShiftFigures, record: PublicRecord, rules: list[Rules], dealer: str) -> None:
    shift.last_at = max(shift.last_at, record.at)
    match record.entry:
        case Alarm(code):
            shift.alarms[code] += 1
        case events.Corrected(was=was, now=now):
            shift.corrections += was - now
        case Metered(meter, amount):
            shift.cabinet[meter] += amount
        case TicketMoved(cents=amount, fate=fate):
            shift.tickets[fate] += amount
        case LateAward(award, name):
            shift.by_bet[name].win -= award.cents
        case Settlement(result=None):
            shift.voids += 1
        case Settlement(game=game, bets=bets, result=dict(result)):
            shift.rounds += 1
            if dealer and dealer not in shift.dealers:
                shift.dealers.append(dealer)
            edges, machines = _edges(msgspec.json.encode(next(each for each in reversed(rules) if each.game == game)))
            for bet in bets:
                family, edge = edges.get(bet.bet, (bet.bet, 0.0))
                figures = shift.by_bet[family]
                figures.bets += 1
                figures.unvalued += bet.stake is None
                figures.handle += bet.stake or 0
                figures.win -= bet.net or 0
                figures.theoretical_win += (bet.stake or 0) * machines.get(result.get("machine", ""), edge)


@lru_cache(maxsize=4)
def _edges(encoded_rules: bytes) -> tuple[dict[str, tuple[str, float]], dict[str, float]]:
    """Each bet's line of the odds sheet with its house edge, and each slot machine's own edge."""
    rules = msgspec.json.decode(encoded_rules, type=Rules)
    game = rules.load_game()
    sheet = odds_sheet(game, rules.bets, rules.decks)
    families = {bet: game.bets[bet].family or bet for bet in rules.bets}
    edges = sheet.edges
    machines = {name: float(1 - odds.total_return) for name, odds in sheet.machines.items()}
    return {bet: (family, edges.get(family, 0.0)) for bet, family in families.items()}, machines


def shift_report(title: str, shift: ShiftFigures) -> Iterator[str]:
    pace = "" if shift.rounds_an_hour is None else f", {shift.rounds_an_hour:.1f} an hour"
    yield f"{title}: {clock_time(shift.opened_at)} to {clock_time(shift.last_at)}"
    yield f"Dealers: {', '.join(shift.dealers) or 'not named'}"
    yield f"Rounds: {shift.rounds} settled{pace}; {shift.voids} void"
    yield f"{'Bet':18}{'Bets':>8}{'Handle':>16}{'House win':>16}{'Theoretical':>16}"
    rows = {name: [f.bets, f.handle, f.win, round(f.theoretical_win)] for name, f in shift.by_bet.items()}
    if shift.corrections:
        rows["corrections"] = [0, 0, shift.corrections, 0]
    rows["all"] = [sum(row[column] for row in rows.values()) for column in range(4)]
    for name, (count, *amounts) in rows.items():
        yield f"{name:18}{count or '':>8}" + "".join(f"{with_cents(cents):>16}" for cents in amounts)
    if unvalued := sum(figures.unvalued for figures in shift.by_bet.values()):
        yield f"{unvalued} bets were not valued, and are in no amount."
    if shift.cabinet:
        yield f"Meters: {', '.join(f'{meter} {with_cents(amount)}' for meter, amount in shift.cabinet.items())}"
    if shift.tickets_paid_by_hand:
        yield f"Tickets paid by hand: {with_cents(shift.tickets_paid_by_hand)}"
    if shift.tickets["expired"]:
        yield f"Expired tickets dropped from the ledger: {with_cents(shift.tickets['expired'])}"
    yield f"Alarms: {', '.join(f'{code} {count}' for code, count in shift.alarms.most_common()) or 'none'}"
