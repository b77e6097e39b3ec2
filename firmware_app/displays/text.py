"""What each panel says. A panel with several pages shows them in turn."""

from fractions import Fraction

from firmware_app.displays import cabinet_text
from firmware_app.games.bets import Offer, Spot
from firmware_app.games.game import Hand
from firmware_app.games.money import briefly, with_cents
from firmware_app.table.events import SHOE
from firmware_app.table.outcomes import Alarm, Award, SettledBet, Settlement
from firmware_app.table.round import Task
from firmware_app.table.view import View

_SHAKE_PAGES = {
    "ordered": ["SHAKING"],
    "in doubt": ["SHAKE WAS CUT SHORT", "2 SHAKES, 1 KEYS DICE"],
    "no roll": ["NO ROLL", "2 SHAKES, 1 KEYS DICE"],
}


def totals(view: View) -> list[str]:
    return list(view.totals)


def history(view: View, width: int) -> str:
    """The last numbers that fit, the newest first."""
    numbers = " ".join(reversed(view.shoe.marks[-width:]))
    return numbers if len(numbers) <= width else numbers[: width + 1].rpartition(" ")[0]


def result(view: View) -> list[str]:
    if view.halt:
        return ["STOPPED"]
    if view.pause:
        return ["CLOSED"]
    if view.offers:
        return [f"{view.labels[offer.bet]} {_odds(offer.pays)}" for offer in view.offers]
    return ["VOID" if view.settlement and view.settlement.result is None else view.headline]


def meters(view: View) -> list[str]:
    return [f"{name} {with_cents(level)}" for name, level in view.meters.items()] or [""]


def prompt(view: View) -> list[str]:
    if view.halt:
        return [view.halt, "STOP PLAY"]
    if view.pause:
        return [view.pause]
    if view.cabinet:
        return cabinet_text.prompt(view.cabinet) + ["FLOOR LOST"] * (view.floor_lost and not view.cabinet.in_play)
    overdraw = ["DISCARD 7 OR KEEP 8"] if view.overdrawn and view.task is not Task.CHECK_CARDS else []
    jackpots = _jackpots(view) if view.task in (Task.PAY, Task.BETS) else []
    return [*overdraw, *(_burn(view) or _task(view)), *jackpots]


def alarm_text(alarm: Alarm, view: View) -> str:
    if alarm.code == "device-lost":
        return _lost(alarm.device)
    if alarm.code == "bad-move" and view.cabinet:
        return alarm.detail
    where = _spot(alarm.spot, view) if alarm.spot else alarm.device
    meaning = alarm.detail if alarm.code == "device-fault" else ""
    return " ".join(filter(None, [_words(alarm.code), where, meaning]))


def award_payment(award: Award) -> str:
    return f"PAY {_award(award)}"


def _task(view: View) -> list[str]:
    missing = [*map(_lost, view.lost), *(["DOOR OPEN"] * view.door_open), *["FLOOR LOST"] * view.floor_lost]
    key_card = f"KEY CARD {_words(view.to_key or '')}"
    match view.task:
        case Task.BETS:
            shoe = {0: ["SHUFFLE"], 1: ["PLACE BETS", "LAST HAND"], None: ["PLACE BETS"]}
            return [*shoe.get(view.shoe.hands_left, shoe[None]), *missing]
        case Task.KEY_CARD:
            return [key_card]
        case Task.DEAL | Task.CHECK_CARDS if SHOE in view.lost and (view.instruction or view.to_key):
            # A hand that is dealt from the keypad is checked at its end, and needs the tableau until then.
            return [view.instruction or key_card, _lost(SHOE)]
        case Task.CHECK_CARDS:
            return ["CHECK NUMBER" if view.colours else "CHECK CARDS", *map(_cards, view.hands), "IF RIGHT PRESS ENTER"]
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
    return [view.instruction, *["KEY THE NUMBER"] * view.needs_number, *offers, *early]


def _offer(offer: Offer, view: View) -> list[str]:
    taken = [(spot, stake) for spot, stake in view.insured.items() if spot.bet == offer.bet]
    heading = f"INSURE {view.labels[offer.insures]} {_odds(offer.pays)}{' TIE' * offer.on_tie}"
    return [heading, *(f"{_spot(spot, view)} {briefly(stake)}" for spot, stake in taken)]


def _burn(view: View) -> list[str]:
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


def _payments(settlement: Settlement, view: View) -> list[str]:
    if settlement.result is None:
        return ["VOID: RETURN BETS"]
    from_meters = {(award.seat, award.cents) for award in settlement.awards}  # these wait for a supervisor
    bets = [bet for bet in settlement.bets if (bet.seat, bet.prize) not in from_meters]
    pages = [page for bet in bets if (page := _payment(bet, view))] + ["PAY THE GREEN SPOTS"] * view.pays_unseen
    return pages if pages or settlement.awards or any(bet.pending for bet in bets) else ["NOTHING TO PAY"]


def _payment(bet: SettledBet, view: View) -> str | None:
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
    seat = view.colours[spot.seat - 1] if 0 < spot.seat <= len(view.colours) else str(spot.seat or "")
    return f"{seat} {view.labels.get(spot.bet, spot.bet)}".strip()


def _odds(multiple: Fraction) -> str:
    return f"{multiple.numerator}:{multiple.denominator}"


def _cards(hand: Hand) -> str:
    return f"{hand.name} {' '.join(card or '??' for card in hand.cards) or hand.total or 'NO CARDS'}"


def _lost(device: str) -> str:
    return f"{_words(device)} LOST"


def _words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
