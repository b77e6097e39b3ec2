"""What each panel says. A panel with several pages shows them in turn."""

from firmware_app.cabinet.view import CabinetView
from firmware_app.displays import cabinet_text, payments
from firmware_app.displays.fitting import AmountPage
from firmware_app.displays.wording import bet_label, led_money, odds_text, spot_name
from firmware_app.games.bets import Offer
from firmware_app.games.game import Hand
from firmware_app.records.events import SHOE
from firmware_app.records.outcomes import Alarm, Award
from firmware_app.station.view import Task, View
from firmware_app.table.sources.shake import Shake
from firmware_app.table.stakes import Doubt
from firmware_app.table.view import TableView

SHORT_AMOUNT = 6  # characters

_SHAKE_PAGES = {
    Shake.ORDERED: ["SHAKING"],
    Shake.IN_DOUBT: ["SHAKE WAS CUT SHORT", "2 SHAKES, 1 KEYS DICE"],
    Shake.NO_ROLL: ["NO ROLL", "2 SHAKES, 1 KEYS DICE"],
}


def totals(view: View) -> list[str]:
    return list(view.totals) if isinstance(view, TableView) else [""]


def history(view: TableView, width: int) -> str:
    """The last numbers that fit, the newest first."""
    numbers = " ".join(reversed(view.shoe.marks[-width:]))
    return numbers if len(numbers) <= width else numbers[: width + 1].rpartition(" ")[0]


def result(view: View) -> list[str]:
    if view.halt:
        return ["STOPPED"]
    if view.pause:
        return ["CLOSED"]
    if not isinstance(view, TableView):
        return [""]
    if view.offers:
        return [f"{bet_label(offer.bet, view)} {odds_text(offer.pays)}" for offer in view.offers]
    return ["VOID" if view.settlement and view.settlement.result is None else view.headline]


def meters(view: View) -> list[str]:
    return [AmountPage(name, led_money(view).full(level)) for name, level in view.meters.items()] or [""]


def prompt(view: View) -> list[str]:
    if view.halt:
        return [view.halt, "STOP PLAY"]
    if view.pause:
        return [view.pause]
    if isinstance(view, CabinetView):
        return cabinet_text.prompt(view)
    assert isinstance(view, TableView)
    overdraw = (
        ["DISCARD 7 OR KEEP 8"] if view.overdrawn and view.task not in (Task.CHECK_CARDS, Task.CHECK_STAKES) else []
    )
    jackpots = _jackpots(view) if view.task in (Task.PAY, Task.BETS) else []
    # A shuffle may be keyed while a result is on show, and its burn must not hide the payments.
    burn, awards = _burn(view), payments.award_pages(view) if view.task is Task.BETS else []
    return [*overdraw, *burn, *(_task(view) if not burn or view.task is Task.PAY else []), *awards, *jackpots]


def alarm_text(alarm: Alarm, view: View) -> str:
    if alarm.code == "device-lost":
        return _lost(alarm.device)
    if alarm.code == "bad-move" and isinstance(view, CabinetView):
        return alarm.detail
    where = spot_name(alarm.spot, view) if alarm.spot else alarm.device
    meaning = alarm.detail if alarm.code == "device-fault" else ""
    return " ".join(filter(None, [_words(alarm.code), where, meaning]))


def _task(view: TableView) -> list[str]:
    missing = [*map(_lost, view.lost), *_those_that_hold({"DOOR OPEN": view.door_open, "FLOOR LOST": view.floor_lost})]
    key_card = f"KEY CARD {_words(view.to_key or '')}"
    offers = [page for offer in view.offers for page in _offer(offer, view)]
    match view.task:
        case Task.BETS:
            shoe = {0: ["SHUFFLE"], 1: ["PLACE BETS", "LAST HAND"], None: ["PLACE BETS"]}
            return [*shoe.get(view.shoe.hands_left, shoe[None]), *missing]
        case Task.CHECK_STAKES:
            doubts = [
                page for spot, doubt in view.doubts.items() for page in _doubt(spot_name(spot, view), doubt, view)
            ]
            return ["CHECK STAKES", *doubts, "IF RIGHT PRESS ENTER"]
        case Task.KEY_CARD:
            return [key_card]
        case Task.DEAL | Task.CHECK_CARDS if _is_keying_cards(view):
            # A hand that is dealt from the keypad is checked at its end, and needs the tableau until then.
            how = _those_that_hold({_lost(SHOE): SHOE in view.lost, "KEY EACH CARD": view.rules.has_keypad})
            return [view.instruction or key_card, *how, *offers]
        case Task.CHECK_CARDS:
            return [
                "CHECK CARDS" if "shoe" in view.game.equipment else "CHECK NUMBER",
                *map(_cards, view.hands),
                "IF RIGHT PRESS ENTER" if view.rules.has_keypad else "CALL SUPERVISOR",
                *_those_that_hold({"OR KEY IT AGAIN": "wheel" in view.game.equipment and view.rules.has_keypad}),
            ]
        case Task.SUPERVISOR:
            return ["CALL SUPERVISOR", *map(_words, view.holds)]
        case Task.PAY:
            return payments.result_pages(view)
    if not view.instruction:
        return ["WAIT FOR SHOE", *([f"OR {key_card}"] if view.to_key else [])]
    if view.shake:
        named = ((spot_name(spot, view), led_money(view).brief(most)) for spot, most in view.reserves.items())
        reserves = [AmountPage(name, most, before=f"RESERVE {name}") for name, most in named]
        return [*_SHAKE_PAGES.get(view.shake, [view.instruction]), *reserves]
    early = [*payments.mistake_pages(view), *payments.line_pages(view)]
    return [view.instruction, *_those_that_hold({"KEY THE NUMBER": view.needs_number}), *offers, *early]


def _is_keying_cards(view: TableView) -> bool:
    has_more_to_deal = bool(view.instruction or view.to_key)
    return view.is_by_hand and has_more_to_deal and (SHOE in view.lost or view.task is Task.CHECK_CARDS)


def _doubt(name: str, doubt: Doubt, view: TableView) -> list[str]:
    """Two long amounts would not fit beside their bet, so each has a page."""
    was, now = ("?" if amount is None else led_money(view).brief(amount) for amount in doubt)
    if max(len(was), len(now)) <= SHORT_AMOUNT:
        return [f"{name} was {was} now {now}"]
    return [AmountPage(name, was, before=f"{name} was"), AmountPage(name, now, before=f"{name} now")]


def _offer(offer: Offer, view: TableView) -> list[str]:
    """Insurance that was taken on an earlier offer keeps its own odds."""
    pages = [f"INSURE {bet_label(offer.insures, view)} {odds_text(offer.pays)}{' TIE' if offer.on_tie else ''}"]
    for policy, stake in view.insured.items():
        if policy.spot.bet == offer.bet:
            at = "" if policy.offer == offer else f"AT {odds_text(policy.offer.pays)}"
            pages.append(AmountPage(spot_name(policy.spot, view), led_money(view).brief(stake), after=at))
    return pages


def _burn(view: TableView) -> list[str]:
    if view.shoe.awaits_first_card:
        return ["KEY FIRST CARD" if view.shoe.first_card_unread else "SHOW FIRST CARD"]
    return [f"BURN {view.shoe.to_burn}"] if view.shoe.to_burn else []


def _jackpots(view: View) -> list[str]:
    to_sign = [page for award in view.unsigned[:1] for page in ("SIGN OFF JACKPOT", _award(award, view))]
    pending = [f"SEAT {hit.seat} {hit.meter} PENDING" for moves in view.pending_hits for hit in moves.hits]
    return to_sign + pending


def _award(award: Award, view: View) -> str:
    owner = f"{award.seat} {award.meter}"
    return AmountPage(owner, led_money(view).brief(award.cents), before=f"SEAT {owner}")


def _those_that_hold(pages: dict[str, bool]) -> list[str]:
    return [page for page, holds in pages.items() if holds]


def _cards(hand: Hand) -> str:
    return f"{hand.name} {' '.join(card or '??' for card in hand.cards) or hand.total or 'NO CARDS'}"


def _lost(device: str) -> str:
    return f"{_words(device)} LOST"


def _words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
