"""Dragon Tiger."""

from fractions import Fraction
from typing import Any

from hal_sim.soak.account.expected_round import ExpectedRound, percent
from hal_sim.soak.account.table_actions import DECK, TableActions


def play(table: TableActions, expected: ExpectedRound) -> dict[str, Any]:
    pays = expected.keys["pays"]
    dragon = table.draw("dragon")
    tiger = table.draw("tiger", wish=dragon if table.chance.random() < 0.03 else "")
    lead = DECK.index(dragon) - DECK.index(tiger)
    winner = "dragon" if lead > 0 else "tiger" if lead < 0 else "tie"
    paired = dragon[0] == tiger[0]
    won = {
        "dragon": lead > 0,
        "tiger": lead < 0,
        "tie": paired if pays["tie_needs"] == "rank" else not lead,
        "pair": paired and bool(lead or pays["pair_includes_identical"]),
    }
    for seat, bet in expected.stakes:
        lost = -percent(pays["main_loses_on_tie"]) if not lead and bet in ("dragon", "tiger") else -1
        expected.pay(seat, bet, Fraction(pays.get(bet, pays["main"])) if won[bet] else lost)
    return {"winner": winner, "dragon": dragon, "tiger": tiger}
