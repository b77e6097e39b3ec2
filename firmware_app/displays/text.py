"""What each panel says. A panel with several pages shows them in turn."""

from fractions import Fraction

from firmware_app.games.game import Hand
from firmware_app.games.money import briefly
from firmware_app.table.events import SHOE
from firmware_app.table.outcomes import Alarm, SettledBet, Settlement
from firmware_app.table.round import Task
from firmware_app.table.view import View


def totals(view: View) -> list[str]:
    return ["  ".join(f"{hand.name[0]} {hand.total or '-'}" for hand in view.hands)]


def result(view: View) -> list[str]:
    if view.halt:
        return ["STOPPED"]
    return ["VOID" if view.settlement and view.settlement.result is None else view.headline]


def prompt(view: View) -> list[str]:
    if view.halt:
        return [view.halt, "STOP PLAY"]
    if view.overdrawn and view.task in (Task.PAY, Task.BETS):
        return ["DISCARD 7 OR KEEP 8", *_task(view)]
    return _task(view)


def alarm_text(alarm: Alarm, view: View) -> str:
    if alarm.code == "device-lost":
        return _lost(alarm.device)
    where = f"{alarm.spot.seat} {view.labels.get(alarm.spot.bet, '')}" if alarm.spot else alarm.device
    meaning = alarm.detail if alarm.code == "device-fault" else ""
    return " ".join(filter(None, [_words(alarm.code), where, meaning]))


def _task(view: View) -> list[str]:
    missing = [*map(_lost, view.lost), *(["DOOR OPEN"] if view.door_open else [])]
    key_card = f"KEY CARD {_words(view.to_key or '')}"
    match view.task:
        case Task.BETS:
            return ["PLACE BETS", *missing]
        case Task.KEY_CARD:
            return [key_card]
        case Task.DEAL | Task.CHECK_CARDS if SHOE in view.lost and (view.instruction or view.to_key):
            # A hand that is dealt from the keypad is checked at its end, and needs the tableau until then.
            return [view.instruction or key_card, _lost(SHOE)]
        case Task.CHECK_CARDS:
            return ["CHECK CARDS", *map(_cards, view.hands), "IF RIGHT PRESS ENTER"]
        case Task.SUPERVISOR:
            return ["CALL SUPERVISOR", *map(_words, view.holds)]
        case Task.PAY if view.settlement:
            return _payments(view.settlement, view)
    return [view.instruction or "WAIT FOR SHOE"]


def _payments(settlement: Settlement, view: View) -> list[str]:
    if settlement.result is None:
        return ["VOID: RETURN BETS"]
    pages = [page for bet in settlement.bets if (page := _payment(bet, view.labels.get(bet.bet, bet.bet)))]
    lit_unseen = "win" in view.spots.values()
    return pages or ["PAY THE GREEN SPOTS" if lit_unseen else "NOTHING TO PAY"]


def _payment(bet: SettledBet, label: str) -> str | None:
    if bet.verdict != "win":
        return None
    if bet.net is not None:
        return f"PAY {bet.seat} {label} {briefly(bet.net)}"
    odds = Fraction(bet.multiple)
    return f"PAY {bet.seat} {label} {odds.numerator}:{odds.denominator}"


def _cards(hand: Hand) -> str:
    return f"{hand.name} {' '.join(card or '??' for card in hand.cards) or 'NO CARDS'}"


def _lost(device: str) -> str:
    return f"{_words(device)} LOST"


def _words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
