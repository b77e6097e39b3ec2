"""Roulette. A position's name says which numbers it covers."""

from fractions import Fraction
from typing import Any

from hal_sim.soak.account.expected_round import ExpectedRound
from hal_sim.soak.account.table_actions import TableActions


def play(table: TableActions, expected: ExpectedRound) -> dict[str, Any]:
    ball, pays = table.spin(), expected.keys["pays"]
    for seat, bet in expected.stakes:
        kind, _, numbers = bet.partition(":")
        odds = Fraction(pays[kind.replace("-", "_") if numbers else "even_money"])
        expected.pay(seat, bet, odds if _wins(kind, numbers, ball) else -1)
    return {"number": ball}


def _wins(kind: str, numbers: str, ball: int) -> bool:
    if numbers and kind not in ("column", "dozen"):
        return str(ball) in numbers.split("-")
    is_red = (ball % 2 == 1) == (ball <= 10 or 19 <= ball <= 28)  # odd in those stretches, and even in the others
    outside = {
        "column": str((ball - 1) % 3 + 1) == numbers,
        "dozen": str((ball + 11) // 12) == numbers,
        "low": ball < 19,
        "high": ball > 18,
        "odd": ball % 2 == 1,
        "even": ball % 2 == 0,
        "red": is_red,
        "black": not is_red,
    }
    return ball > 0 and outside[kind]
