"""What each rated player has bet, won and been worth."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from firmware_app.games.money import Cents, with_cents
from firmware_app.records.events import Corrected
from firmware_app.records.outcomes import Award, LateAward, Rated, Settlement
from firmware_app.records.redaction import PublicRecord
from firmware_app.region.notation import Notation
from firmware_app.reports.columns import AmountColumns, currency_note
from firmware_app.reports.edges import RulesSeen


@dataclass
class Rating:
    rounds: int = 0
    handle: Cents = 0
    win: Cents = 0  # the house's
    theoretical: Decimal = Decimal(0)  # in cents; a statistic, and never paid

    @property
    def amounts(self) -> dict[str, Cents]:
        average = (2 * self.handle + self.rounds) // (2 * self.rounds)  # to the nearest cent
        return {"handle": self.handle, "average_bet": average, "win": self.win, "theoretical": round(self.theoretical)}


def ratings(records: Iterable[PublicRecord]) -> dict[str, Rating]:
    """By ID. The records are those of `with_final_settlements`."""
    found: defaultdict[str, Rating] = defaultdict(Rating)
    seated: dict[int, dict[int, str]] = {}  # by round, since a correction may come at any time
    rules = RulesSeen()
    for record in records:
        if record.refused:
            continue
        rules.note(record.entry)
        match record.entry:
            case Rated(number, players):
                seated[number] = players
            case Settlement(number, game=game, bets=bets) if number in seated:
                for player in set(seated[number].values()):
                    found[player].rounds += 1
                for bet in (bet for bet in bets if bet.seat in seated[number]):
                    rating = found[seated[number][bet.seat]]
                    rating.handle += bet.stake or 0
                    rating.win -= bet.net or 0
                    rating.theoretical += (bet.stake or 0) * Decimal(rules.edges(game).of(bet.bet))
            case Corrected(number, spot, was, now) if spot.seat in seated.get(number, ()):
                found[seated[number][spot.seat]].win -= now - was
            case LateAward(Award(number, seat, _, cents)) if seat in seated.get(number, ()):
                found[seated[number][seat]].win -= cents
    return dict(sorted(found.items()))


def ratings_json(found: dict[str, Rating]) -> dict[str, object]:
    return {
        "players": {
            player: {"rounds": rating.rounds} | {name: with_cents(cents) for name, cents in rating.amounts.items()}
            for player, rating in found.items()
        }
    }


def ratings_report(found: dict[str, Rating], money: Notation) -> Iterator[str]:
    if not found:
        yield "No rated player has finished a round."
        return
    width = max(len("Player"), *map(len, found)) + 2
    columns = AmountColumns(money, (cents for rating in found.values() for cents in rating.amounts.values()), 14)
    yield from currency_note(money)
    yield f"{'Player':{width}}{'Rounds':>7}{columns.titles('Handle', 'Average bet', 'House win', 'Theoretical')}"
    for player, rating in found.items():
        yield f"{player:{width}}{rating.rounds:>7}{columns.cells(*rating.amounts.values())}"
