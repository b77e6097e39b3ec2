"""Who bets only when the cards that are left favour the bet."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from firmware_app.games.cards import DECK, Card, Shoe, fresh_shoe
from firmware_app.games.game import TwoSidedGame
from firmware_app.games.money import Cents, with_cents
from firmware_app.games.odds import house_edge
from firmware_app.records.outcomes import Rated, RoundEnded, Settlement
from firmware_app.records.redaction import PublicRecord
from firmware_app.records.rules import DealtFrom, Rules
from firmware_app.region.notation import Notation
from firmware_app.reports.columns import currency_note

FEWEST_BETS = 10


@dataclass
class Tally:
    """Of one bet by one seat or player. The sums are the house's, in exact cents."""

    bets: int = 0
    handle: Cents = 0
    theoretical: Fraction = Fraction(0)
    live_theoretical: Fraction = Fraction(0)

    def add(self, stake: Cents, fresh_edge: Fraction, live_edge: Fraction) -> None:
        self.bets += 1
        self.handle += stake
        self.theoretical += stake * fresh_edge
        self.live_theoretical += stake * live_edge

    @property
    def amounts(self) -> dict[str, Cents]:
        return {
            "handle": self.handle,
            "theoretical": round(self.theoretical),
            "live_theoretical": round(self.live_theoretical),
        }

    @property
    def flagged(self) -> bool:
        return self.bets >= FEWEST_BETS and round(self.live_theoretical) < 0


@dataclass
class Advantage:
    """A tally for each seat and bet, and for each rated player and bet."""

    seats: defaultdict[tuple[int, str], Tally] = field(default_factory=lambda: defaultdict(Tally))
    players: defaultdict[tuple[str, str], Tally] = field(default_factory=lambda: defaultdict(Tally))
    left_out: int = 0  # rounds whose rules are not known
    priced_as_fresh: int = 0  # rounds for which the cards that were left are not known


class _Edges:
    """The edges of one set of rules, whose game is costly to prepare."""

    def __init__(self, rules: Rules, game: TwoSidedGame) -> None:
        self._game = game
        self._whole_shoe = fresh_shoe(rules.decks)
        self.fresh = self._of(rules.limits, self._whole_shoe)  # the main and side bets are those with limits

    def without(self, gone: Shoe, bets: Collection[str]) -> dict[str, Fraction] | None:
        """None if no shoe could lack these cards and still deal a round, as when a shuffle was not keyed."""
        left = self._whole_shoe - gone
        return self._of(bets, left) if gone <= self._whole_shoe and left.total() >= self._game.most_cards else None

    def _of(self, bets: Collection[str], shoe: Shoe) -> dict[str, Fraction]:
        return {bet: house_edge(chances) for bet, chances in self._game.bet_chances(bets, shoe).items()}


def advantage(records: Iterable[PublicRecord], shoes: Mapping[int, DealtFrom | None]) -> Advantage:
    """The records are those of `with_final_settlements`."""
    found = Advantage()
    rules, edges = None, None
    for settlement, players, gone in _rounds(records, shoes):
        dealt_from = shoes.get(settlement.round)
        if dealt_from is None:
            if settlement.round in shoes:  # if not, a running table has played it since the shoes were read
                found.left_out += 1
            continue
        if dealt_from.rules != rules:
            rules = dealt_from.rules
            game = rules.load_game()
            edges = _Edges(rules, game) if isinstance(game, TwoSidedGame) else None
        if edges:
            _add_round(found, edges, settlement, players, gone)
    return found


def _rounds(
    records: Iterable[PublicRecord], shoes: Mapping[int, DealtFrom | None]
) -> Iterator[tuple[Settlement, dict[int, str], Shoe | None]]:
    """Each round with a result, its rated players, and its shoe's earlier cards unless some are in a gap."""
    settlement, players = None, {}
    gone: Shoe | None = Counter()
    last_round, last_shoe = 0, 0
    for entry in (record.entry for record in records):
        if isinstance(entry, Rated):
            players = entry.players
        elif isinstance(entry, Settlement):
            settlement = entry
        elif isinstance(entry, RoundEnded):
            dealt_from = shoes.get(entry.round)
            shoe = dealt_from.shoe if dealt_from else 0
            if entry.round != last_round + 1 or not shoe:
                gone = None
            elif shoe != last_shoe:
                gone = Counter()
            if settlement and settlement.result:
                yield settlement, players, gone
            gone = None if gone is None else gone + _face_up(entry.hands)  # a void round's cards are gone too
            settlement, players, last_round, last_shoe = None, {}, entry.round, shoe


def _face_up(hands: Iterable[str]) -> Shoe:
    return Counter(Card(word) for hand in hands for word in hand.split() if word in DECK)


def _add_round(
    found: Advantage, edges: _Edges, settlement: Settlement, players: Mapping[int, str], gone: Shoe | None
) -> None:
    stakes = {bet.spot: bet.stake for bet in settlement.bets if bet.stake and bet.bet in edges.fresh}
    if not stakes:
        return
    live = None if gone is None else edges.without(gone, {spot.bet for spot in stakes})
    if live is None:
        found.priced_as_fresh += 1
    for (seat, bet), stake in stakes.items():
        rated = [found.players[players[seat], bet]] if seat in players else []
        for tally in (found.seats[seat, bet], *rated):
            tally.add(stake, edges.fresh[bet], (live or edges.fresh)[bet])


def warnings(found: Advantage) -> Iterator[str]:
    if found.left_out:
        yield f"rounds left out: {found.left_out}. They follow a gap. If an archive is away, put it back"
    if found.priced_as_fresh:
        yield (
            f"rounds priced as from a fresh shoe: {found.priced_as_fresh}. The cards that were left are not known, "
            "as a shuffle was not keyed or records were lost"
        )


def advantage_json(found: Advantage) -> dict[str, object]:
    return {"seats": _nested(sorted(found.seats.items())), "players": _nested(sorted(found.players.items()))}


def _nested(tallies: Iterable[tuple[tuple[object, str], Tally]]) -> dict[str, object]:
    nested: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for (who, bet), tally in tallies:
        amounts = {name: with_cents(cents) for name, cents in tally.amounts.items()}
        nested[str(who)][bet] = amounts | {"flagged": tally.flagged}
    return dict(nested)


def advantage_report(found: Advantage, money: Notation) -> Iterator[str]:
    named = [(f"seat {seat}", bet, tally) for (seat, bet), tally in sorted(found.seats.items())]
    named += [(f"player {player}", bet, tally) for (player, bet), tally in sorted(found.players.items())]
    if not named:
        yield "No main or side bet of baccarat or Dragon Tiger has been valued and finished."
        return
    rows = [["Who", "Bet", "Bets", "Handle", "Theoretical", "Live theoretical", ""]]
    for who, bet, tally in named:
        amounts = map(money.unsigned.full, tally.amounts.values())
        rows.append([who, bet, str(tally.bets), *amounts, "FLAGGED" if tally.flagged else ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            f"{cell:{align}{width}}" for cell, align, width in zip(row, "<<>>>><", widths, strict=True)
        ).rstrip()
    yield ""
    yield from currency_note(money)
    yield "The theoretical win is the house's, from a fresh shoe. The live one is from the cards that were left."
    yield f"A bet is flagged if that is negative over {FEWEST_BETS} bets or more."
