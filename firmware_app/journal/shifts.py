"""A shift's figures, from its finished rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from firmware_app.games.money import Cents
from firmware_app.games.odds import odds_sheet
from firmware_app.journal.telling import Told
from firmware_app.table import events
from firmware_app.table.outcomes import Alarm, LateAward, Metered, Settlement, TicketMoved
from firmware_app.table.rules import Rules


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


def shifts(told: Iterable[Told]) -> list[ShiftFigures]:
    """First the whole journal as one shift, and then each that was opened."""
    found: list[ShiftFigures] = []
    rules: list[Rules] = []
    dealer = ""
    for each in (each for each in told if not each.refused):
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


def _count(shift: ShiftFigures, told: Told, rules: list[Rules], dealer: str) -> None:
    shift.last_at = max(shift.last_at, told.at)
    match told.entry:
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
            shift.dealers += [dealer] * (dealer not in ("", *shift.dealers))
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
