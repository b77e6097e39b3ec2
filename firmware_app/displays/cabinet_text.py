"""What a cabinet's panels say."""

from firmware_app.games.money import briefly
from firmware_app.table.cabinet.view import CabinetView


def amounts(cabinet: CabinetView) -> dict[str, str]:
    won = cabinet.reels.won if cabinet.reels else 0
    return {"credit": briefly(cabinet.credit), "bet": briefly(cabinet.bet), "win": briefly(won)}


def prompt(cabinet: CabinetView) -> list[str]:
    if cabinet.lock_ups:
        hand_pay = [f"HAND PAY {briefly(owed.cents)}" for owed in cabinet.hand_pays[:1]]
        return [*hand_pay, *(reason for reason in cabinet.lock_ups if reason != "hand pay"), "CALL ATTENDANT"]
    if cabinet.printing:
        return ["PRINTING TICKET"]
    if cabinet.claim:
        return ["CHECKING TICKET"]
    if cabinet.in_play:
        left = cabinet.reels.free_spins_left if cabinet.reels else 0
        return [f"FREE SPINS {left}" if left else "GOOD LUCK"]
    choice = cabinet.choice
    bet = f"{choice.lines} LINE{'S' * (choice.lines > 1)} AT {briefly(choice.line_bet)}"
    return [bet, *["INSERT BILL OR TICKET"] * (cabinet.credit < choice.stake)]
