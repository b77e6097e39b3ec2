"""What the house wins on average from a round's stakes."""

import threading
from collections.abc import Iterable
from decimal import Decimal

from firmware_app.records.outcomes import SettledBet, Settlement
from firmware_app.records.rules import Rules
from firmware_app.reports.edges import Edges, RulesSeen, edges_under

_WORKING_OUT = threading.Lock()  # so that a round waits for `prepare_edges`, and does not repeat its work


def prepare_edges(rules: Rules) -> None:
    """It takes seconds, so a linked table runs it on a worker as it starts. Otherwise its first round would wait."""
    with _WORKING_OUT:
        edges_under(rules)


def of_round(settlement: Settlement, rules: RulesSeen) -> Decimal | None:
    """In cents. None if the round is void, or if its rules were in a damaged record."""
    if settlement.result is None:
        return None
    if not any(bet.stake for bet in settlement.bets):
        return Decimal(0)
    edges = _edges(settlement, rules)
    return _sum(settlement.bets, edges, settlement.result.get("machine", "")) if edges.by_line else None


def of_seat(seat: int, settlement: Settlement, rules: RulesSeen) -> Decimal:
    return _sum((bet for bet in settlement.bets if bet.seat == seat), _edges(settlement, rules))


def _edges(settlement: Settlement, rules: RulesSeen) -> Edges:
    with _WORKING_OUT:
        return rules.edges(settlement.game)


def _sum(bets: Iterable[SettledBet], edges: Edges, machine: str = "") -> Decimal:
    return sum(((bet.stake or 0) * Decimal(edges.of(bet.bet, machine)) for bet in bets), Decimal(0))
