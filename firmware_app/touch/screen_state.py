"""The view as the JSON that the touch screen draws, beside the board's own. It names no rated player."""

from collections.abc import Iterator
from typing import Any

from firmware_app.displays.wording import odds_text, seat_name
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import Cents, briefly
from firmware_app.station.view import Task
from firmware_app.table.view import TableView
from firmware_app.touch.guide import guide
from firmware_app.touch.requests import needs_a_reason, needs_approval, on_the_screen

Json = dict[str, Any]

LONGEST_NAME = 8  # that fits on a spot. A longer one gives way to the bet's label
_LABELS = {
    "close": "No more bets",
    "next": "Next round",
    "card": "Enter a card",
    "face-down": "Dealt face down",
    "no-card": "No card left the shoe",
    "undo": "Undo last card",
    "check": "Check the cards",
    "correct-card": "Wrong",
    "burnt": "They are burnt",
    "cut-card": "Cut card",
    "shuffle": "Shuffled",
    "shake": "Shake again",
    "dice": "Enter the dice",
    "ball": "Enter the number",
    "player": "Rated player",
    "buy-in": "Buy-in",
    "sign-off": "Sign off",
    "take-back": "Take back",
    "shift open": "Open the shift",
    "shift close": "Close the shift",
}
_PICKED = ("dice", "ball")  # a game has a move for each roll and number, and the screen has one picker for them all


def screen_state(view: TableView) -> Json:
    heading, hint, buttons, picker = guide(view)
    commands = {_control_of(name): view.allowed[name] for name in on_the_screen(view)}
    return {
        "heading": heading,
        "hint": hint,
        "picker": picker if picker in commands else "",
        "buttons": [name for name in buttons if name in commands],
        "commands": {
            name: {"label": _label(name, name in buttons, view), "role": role, "needs_reason": needs_a_reason(name)}
            for name, role in commands.items()
        },
        "dice_count": view.game.dice,
        "is_shared": bool(view.game.colours),
        "seats": [
            {"seat": seat, "name": seat_name(seat, view), "is_rated": seat in view.players}
            for seat in view.rules.all_seats
        ],
        "bets": {bet: _bet_name(bet, view) for bet in view.rules.bets if view.game.bets[bet].kind != "insurance"},
        "spots": [*_stakes(view), *_insurance(view)],
        "winning": sorted(
            {spot.bet for spot, state in view.spots.items() if state == "win"} if view.pays_unseen else ()
        ),
        "takes_new_stakes": view.task is Task.BETS or view.takes_missed_stakes,
        "steps": list(_steps(view)),
        "moves_to_insert": [move for move in view.game.can_take_back if _control_of(move) not in _PICKED],
        "decisions": {hand.name: hand.decision for hand in view.hands if hand.decision},
        "awards": [{"seat": award.seat, "amount": briefly(award.cents)} for award in view.unsigned],
    }


def _control_of(command: str) -> str:
    first_word = command.partition(" ")[0]
    return first_word if first_word in _PICKED else command


def _label(name: str, is_large: bool, view: TableView) -> str:
    """A large button answers the heading. A small one must say the whole of what it does."""
    match name:
        case "confirm" if is_large:
            return "Right"
        case "confirm":
            return "Right so far" if view.steps else "Nothing was missed"
        case "correct-card" if not is_large:
            return "Correct a card"
        case "ball" if is_large:
            return "Wrong"
        case "next" if view.task is Task.BETS:
            return "Clear the last round"
    if name.startswith("open ") and name[-1].isdigit():
        return name.replace("open", "Open seat")
    return _LABELS.get(name) or name.title()


def _bet_name(bet: str, view: TableView) -> str:
    declared = view.game.bets[bet]
    is_short = len(bet) <= LONGEST_NAME and not declared.is_declared and not view.game.colours
    return bet.replace("-", " ").capitalize() if is_short else declared.label


def _steps(view: TableView) -> Iterator[Json]:
    """A game may show no hand until all are dealt. Until then, only cards that the dealer has entered are shown."""
    on_show = {card for hand in view.hands for card in hand.cards}
    for step in view.steps:
        yield step._replace(card=step.card if view.is_by_hand or step.card in on_show else None)._asdict()


def _amount(cents: Cents | None) -> str:
    return "?" if cents is None else briefly(cents)


def _stakes(view: TableView) -> Iterator[Json]:
    """A spot that is not listed is empty."""
    if view.task is Task.BETS:
        lying = view.felt | {spot: cents for spot, cents in view.keyed.items() if not view.felt.get(spot)}
        keyable = {spot for spot in lying if not view.felt.get(spot)}
    else:
        doubted = {spot: doubt.now for spot, doubt in view.doubts.items()}
        lying = dict.fromkeys(view.open_to_keying) | view.stakes | doubted
        keyable = set(view.open_to_keying)
    for spot, cents in lying.items():
        if spot.bet in view.rules.bets and not (spot.seat == ANY_SEAT and _has_an_owner(spot, view)):
            yield {
                **spot._asdict(),
                "amount": _amount(cents and cents + view.raised.get(spot, 0)),
                "was": _amount(view.doubts[spot].was) if spot in view.doubts else "",
                "reserve": briefly(view.reserves[spot]) if spot in view.reserves else "",
                "state": view.spots.get(spot, ""),
                "command": "stake" if spot in keyable else "",
                "needs_approval": needs_approval("stake", spot, view),
            }


def _has_an_owner(spot: Spot, view: TableView) -> bool:
    """Whether the dealer has said whose the chips of unknown colour are."""
    return any(keyed.bet == spot.bet for keyed in view.keyed)


def _insurance(view: TableView) -> Iterator[Json]:
    """A spot for each offer that a seat could take now, and for each that it has taken."""
    offered = {
        Spot(seat, offer.bet): offer
        for offer in view.offers
        for seat in view.rules.all_seats
        if Spot(seat, offer.insures) in view.stakes
    }
    for spot in dict.fromkeys([*offered, *(policy.spot for policy in view.insured)]):
        taken = sum(cents for policy, cents in view.insured.items() if policy.spot == spot)
        yield {
            **spot._asdict(),
            "label": f"Insure {odds_text(offered[spot].pays)}" if spot in offered else "Insured",
            "amount": briefly(taken) if taken else "",
            "state": "offered" if spot in offered else "closed",
            "command": "insure" if spot in offered else "",
        }
