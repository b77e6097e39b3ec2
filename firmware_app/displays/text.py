"""What each panel says. A panel with several pages shows them in turn."""

from fractions import Fraction

from firmware_app.cabinet.view import CabinetView
from firmware_app.displays import cabinet_text
from firmware_app.games.bets import Offer, Spot
from firmware_app.games.game import Hand
from firmware_app.games.money import briefly, with_cents
from firmware_app.records.events import SHOE
from firmware_app.records.outcomes import Alarm, Award, SettledBet, Settlement
from firmware_app.station.view import Task, View
from firmware_app.table.sources.dice import Shake
from firmware_app.table.view import TableView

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
        return [f"{_label(offer.bet, view)} {_odds(offer.pays)}" for offer in view.offers]
    return ["VOID" if view.settlement and view.settlement.result is None else view.headline]


def meters(view: View) -> list[str]:
    return [f"{name} {with_cents(level)}" for name, level in view.meters.items()] or [""]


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
    return [*overdraw, *(_burn(view) or _task(view)), *jackpots]


def alarm_text(alarm: Alarm, view: View) -> str:
    if alarm.code == "device-lost":
        return _lost(alarm.device)
    if alarm.code == "bad-move" and isinstance(view, CabinetView):
        return alarm.detail
    where = _spot(alarm.spot, view) if alarm.spot else alarm.device
    meaning = alarm.detail if alarm.code == "device-fault" else ""
    return " ".join(filter(None, [_words(alarm.code), where, meaning]))


def award_payment(award: Award) -> str:
    return f"PAY {_award(award)}"


def seat_name(seat: int, view: View) -> str:
    """Its colour, where the seats share a layout. Chips of unknown colour have none."""
    colours = view.game.colours
    return colours[seat - 1] if 0 < seat <= len(colours) else str(seat or "")


def _task(view: TableView) -> list[str]:
    missing = [*map(_lost, view.lost), *_those_that_hold({"DOOR OPEN": view.door_open, "FLOOR LOST": view.floor_lost})]
    key_card = f"KEY CARD {_words(view.to_key or '')}"
    match view.task:
        case Task.BETS:
            shoe = {0: ["SHUFFLE"], 1: ["PLACE BETS", "LAST HAND"], None: ["PLACE BETS"]}
            return [*shoe.get(view.shoe.hands_left, shoe[None]), *missing]
        case Task.CHECK_STAKES:
            doubts = [f"{_spot(spot, view)} {doubt}" for spot, doubt in view.doubts.items()]
            return ["CHECK STAKES", *doubts, "IF RIGHT PRESS ENTER"]
        case Task.KEY_CARD:
            return [key_card]
        case Task.DEAL | Task.CHECK_CARDS if SHOE in view.lost and (view.instruction or view.to_key):
            # A hand that is dealt from the keypad is checked at its end, and needs the tableau until then.
            return [view.instruction or key_card, _lost(SHOE)]
        case Task.CHECK_CARDS:
            return [
                "CHECK CARDS" if "shoe" in view.game.equipment else "CHECK NUMBER",
                *map(_cards, view.hands),
                "IF RIGHT PRESS ENTER",
            ]
        case Task.SUPERVISOR:
            return ["CALL SUPERVISOR", *map(_words, view.holds)]
        case Task.PAY if view.settlement:
            return _payments(view.settlement, view)
    if not view.instruction:
        return ["WAIT FOR SHOE", *([f"OR {key_card}"] if view.to_key else [])]
    if view.shake:
        reserves = [f"RESERVE {_spot(spot, view)} {briefly(most)}" for spot, most in view.reserves.items()]
        return [*_SHAKE_PAGES.get(view.shake, [view.instruction]), *reserves]
    offers = [page for offer in view.offers for page in _offer(offer, view)]
    early = [page for bet in view.early_bets if (page := _payment(bet, view))]
    return [view.instruction, *_those_that_hold({"KEY THE NUMBER": view.needs_number}), *offers, *early]


def _offer(offer: Offer, view: TableView) -> list[str]:
    taken = [(spot, stake) for spot, stake in view.insured.items() if spot.bet == offer.bet]
    heading = f"INSURE {_label(offer.insures, view)} {_odds(offer.pays)}{' TIE' if offer.on_tie else ''}"
    return [heading, *(f"{_spot(spot, view)} {briefly(stake)}" for spot, stake in taken)]


def _burn(view: TableView) -> list[str]:
    if view.shoe.awaits_first_card:
        return ["KEY FIRST CARD" if view.shoe.first_card_unread else "SHOW FIRST CARD"]
    return [f"BURN {view.shoe.to_burn}"] if view.shoe.to_burn else []


def _jackpots(view: View) -> list[str]:
    to_pay = list(map(award_payment, view.signed_off))
    to_sign = [page for award in view.unsigned[:1] for page in ("SIGN OFF JACKPOT", f"SEAT {_award(award)}")]
    pending = [f"SEAT {hit.seat} {hit.meter} PENDING" for moves in view.pending_hits for hit in moves.hits]
    return to_pay + to_sign + pending


def _award(award: Award) -> str:
    return f"{award.seat} {award.meter} {briefly(award.cents)}"


def _payments(settlement: Settlement, view: TableView) -> list[str]:
    if settlement.result is None:
        return ["VOID: RETURN BETS"]
    from_meters = {(award.seat, award.cents) for award in settlement.awards}  # these wait for a supervisor
    bets = [bet for bet in settlement.bets if (bet.seat, bet.prize) not in from_meters]
    pages = [page for bet in bets if (page := _payment(bet, view))]
    if view.pays_unseen:
        pages.append("PAY THE GREEN SPOTS")
    return pages if pages or settlement.awards or any(bet.pending for bet in bets) else ["NOTHING TO PAY"]


def _payment(bet: SettledBet, view: TableView) -> str | None:
    """A bet that loses just its stake needs no words: its light is red."""
    where = _spot(bet.spot, view)
    if bet.prize:
        return f"PAY {where} {briefly(bet.prize)}"
    if not bet.multiple or bet.multiple in ("0", "-1"):
        return None
    multiple = Fraction(bet.multiple)
    verb = "PAY" if multiple > 0 else "TAKE"
    if view.settlement and bet.spot in view.shown_early:
        verb = "PAID" if multiple > 0 else "TOOK"  # or the dealer would do it twice
    return f"{verb} {where} {_odds(abs(multiple)) if bet.net is None else briefly(abs(bet.net))}"


def _spot(spot: Spot, view: View) -> str:
    return f"{seat_name(spot.seat, view)} {_label(spot.bet, view)}".strip()


def _label(bet: str, view: View) -> str:
    return view.game.bets[bet].label if bet in view.game.bets else bet


def _those_that_hold(pages: dict[str, bool]) -> list[str]:
    return [page for page, holds in pages.items() if holds]


def _odds(multiple: Fraction) -> str:
    return f"{multiple.numerator}:{multiple.denominator}"


def _cards(hand: Hand) -> str:
    return f"{hand.name} {' '.join(card or '??' for card in hand.cards) or hand.total or 'NO CARDS'}"


def _lost(device: str) -> str:
    return f"{_words(device)} LOST"


def _words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
