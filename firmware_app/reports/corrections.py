"""What a supervisor's correction of a finished bet would mean."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor

from firmware_app.games.bets import Prize, Spot
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import SettledBet, Settlement
from firmware_app.records.redaction import PublicRecord
from firmware_app.records.rules import Rules
from firmware_app.reports.edges import Edges, edges_under


def last_settlement(recalled: Iterable[PublicRecord]) -> Settlement:
    return [record.entry for record in recalled if isinstance(record.entry, Settlement)][-1]


def stake_on(settlement: Settlement, spot: Spot) -> Cents | None:
    """None if the round had no such bet, or did not value it."""
    return sum(bet.stake or 0 for bet in _rows(settlement, spot)) or None


def change_of_award(settlement: Settlement, spot: Spot, was: Cents, now: Cents) -> Cents:
    """How much of a correction is the cage's to pay or take back, because the bet hit a meter."""
    stake = stake_on(settlement, spot) or 0
    if not any(map(settlement.hit_a_meter, _rows(settlement, spot))):
        return 0
    before, after = (net + stake if net > 0 else 0 for net in (was, now))
    return after - before


def could_produce(rules: Rules, bet: str, stake: Cents | None, net: Cents) -> bool:
    """Whether any result gives this net. With no stake known, whether any stake within the limits could."""
    if net in (0, -(stake or 0)):
        return True
    edges = edges_under(rules)
    kind, fixed_stakes = edges.game.bets[bet].kind, edges.game.bets[bet].stakes
    if kind == "credit":  # free spins put no limit on a win
        return stake is None or net > -stake
    payouts = edges.sheet.payouts(edges.line_of(bet))
    if fixed_stakes:
        stakes = [stake] if stake else fixed_stakes
        prizes = [prize for prize in payouts if isinstance(prize, Prize)]
        shares = {each: Fraction(each, max(fixed_stakes)) for each in stakes}
        return any(_is_prize(edges, prize, share, net + each) for each, share in shares.items() for prize in prizes)
    multiples = [multiple for multiple in payouts if isinstance(multiple, Fraction)]
    if stake and kind != "insurance":  # insurance may be several stakes at several odds
        return any(rules.rounding.net(stake, multiple) == net for multiple in multiples)
    most = stake or max(limit.most for name, limit in rules.limits.items() if name == bet or kind == "insurance")
    return most * min(multiples, default=0) <= net <= most * max(multiples, default=0)


def _rows(settlement: Settlement, spot: Spot) -> Sequence[SettledBet]:
    return [bet for bet in settlement.bets if bet.spot == spot]


def _is_prize(edges: Edges, prize: Prize, share: Fraction, amount: Cents) -> bool:
    if prize.meter:
        return amount >= floor(edges.game.meters[prize.meter].seed * prize.share * share)
    return amount == floor(prize.flat * share)
