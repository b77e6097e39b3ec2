"""What a cabinet's panels say."""

from firmware_app.cabinet.lock_ups import Cause
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.fitting import AmountPage
from firmware_app.displays.wording import led_money
from firmware_app.games.money import Cents
from firmware_app.region.notation import PLAIN, Notation


def amounts(cabinet: CabinetView, money: Notation = PLAIN) -> dict[str, str]:
    won = cabinet.reels.won if cabinet.reels else 0
    return {"credit": money.brief(cabinet.credit), "bet": money.brief(cabinet.bet), "win": money.brief(won)}


def prompt(cabinet: CabinetView) -> list[str]:
    pages = _pages(cabinet)
    return [*pages, "FLOOR LOST"] if cabinet.floor_lost and not cabinet.in_play else pages


def lines_at(lines: int, line_bet: Cents, money: Notation = PLAIN) -> str:
    return f"{lines} {'line' if lines == 1 else 'lines'} at {money.brief(line_bet)}"


def _pages(cabinet: CabinetView) -> list[str]:
    money = led_money(cabinet)
    if cabinet.lock_ups:
        hand_pay: list[str] = [AmountPage("HAND PAY", money.brief(owed.cents)) for owed in cabinet.hand_pays[:1]]
        others = [str(lock_up) for lock_up in cabinet.lock_ups if lock_up.cause is not Cause.HAND_PAY]
        if cabinet.ticket_in_doubt:
            hand_pay.insert(0, "CHECK TICKET FIRST")
        return [*hand_pay, *others, "CALL ATTENDANT"]
    if cabinet.printing:
        return ["PRINTING TICKET"]
    if cabinet.claim:
        return ["CHECKING TICKET"]
    if cabinet.in_play:
        left = cabinet.reels.free_spins_left if cabinet.reels else 0
        return [f"FREE SPINS {left}" if left else "GOOD LUCK"]
    bet = lines_at(cabinet.choice.lines, cabinet.choice.line_bet, money).upper()
    return [bet, "INSERT BILL OR TICKET"] if cabinet.credit < cabinet.choice.stake else [bet]
