"""What the touch screen tells the dealer to do next, and which controls that takes."""

from collections import Counter
from typing import Literal, NamedTuple

from firmware_app.displays.wording import odds_text
from firmware_app.games.bets import Offer
from firmware_app.station.view import Task
from firmware_app.table.sources.shake import Shake
from firmware_app.table.view import TableView

Picker = Literal["", "card", "dice", "ball"]


class Guide(NamedTuple):
    heading: str
    hint: str = ""
    buttons: tuple[str, ...] = ()  # the commands to show large, as far as they are allowed
    picker: Picker = ""  # it is open without being asked for


def guide(view: TableView) -> Guide:
    if view.halt:
        return Guide("Stop play", f"{view.halt.capitalize()}. Move no cards or chips, and call a technician.")
    if view.pause:
        return Guide(view.pause.capitalize(), "No bets or cards are taken.")
    if view.overdrawn and not view.needs_check and view.task is not Task.CHECK_STAKES:
        return Guide("A card too many", "Discard it, or keep it as the next hand's first card.", ("discard", "keep"))
    match view.task:
        case Task.BETS:
            return _burn(view) or _bets(view)
        case Task.CHECK_STAKES:
            hint = "Count the chips on each marked spot. If its new amount is wrong, tap it and enter the right one."
            return Guide("Check the stakes", hint, ("confirm",))
        case Task.KEY_CARD:
            return _unread_card(view)
        case Task.SUPERVISOR:
            return Guide("Call a supervisor", "The round is held. Move no cards or chips.", ("accept", "void"))
        case Task.PAY:
            return _paying(view)
    if "wheel" in view.game.equipment:
        return _spin(view)
    if view.game.deals_to_seats and view.takes_missed_stakes and not view.stakes:
        return Guide("No seat has a stake", "Tap the spot of each seat that plays, and enter its stake.")
    if view.shake:
        return _dice(view)
    is_dealing_by_hand = view.is_by_hand and (view.instruction or view.to_key)
    if view.task is Task.CHECK_CARDS and not is_dealing_by_hand:
        return Guide("Check the cards", _what_to_compare(view), ("confirm", "correct-card"))
    return _burn(view) or _dealing(view)


def _what_to_compare(view: TableView) -> str:
    copies = Counter(card for hand in view.hands for card in hand.cards if card)
    if too_many := [card for card, count in copies.items() if count > view.rules.decks]:
        return f"{too_many[0]} is here more often than the decks hold it. Compare every card with those on the felt."
    also = ""
    if view.dice:
        also = " and the dice"
    elif view.game.can_take_back:
        also = " and decision"
    return f"Compare every card{also} with the felt. Nothing is settled until you do."


def _burn(view: TableView) -> Guide | None:
    shoe = view.shoe
    if shoe.awaits_first_card and (view.is_by_hand or shoe.first_card_unread):
        return Guide("Enter the shoe's first card", "Show it to the table. It says how many to burn.", picker="card")
    if shoe.awaits_first_card:
        return Guide("Show the shoe's first card", "Draw it, and turn it face up.")
    if shoe.to_burn:
        return Guide(
            f"Burn {shoe.to_burn}",
            "Discard that many cards, face down. If the first was entered wrongly, tap Shuffled.",
            ("burnt",),
        )
    return None


def _unread_card(view: TableView) -> Guide:
    heading = f"Enter {_place(view.to_key or '')}"
    if view.is_by_hand:
        return Guide(heading, "It is face up now.", picker="card")
    return Guide(
        heading, "The shoe did not read it. If the hands here are wrong, check the cards.", ("no-card",), "card"
    )


def _bets(view: TableView) -> Guide:
    if view.shoe.hands_left == 0:
        return Guide("Shuffle", "Shuffle and load the shoe, and then say so.", ("shuffle",))
    hint = ""
    if view.needs_check and not view.is_by_hand:
        hint = "The table was interrupted. If nothing was dealt or spun meanwhile, tap Nothing was missed."
    elif view.rules.unsensed and view.game.deals_to_seats:
        hint = "Tap a spot to enter its stake. Only a seat with a stake is dealt to."
    elif view.rules.unsensed:
        hint = "Tap a spot to enter its stake, if you want its payment worked out."
    return Guide("Place your bets", hint, ("close",))


def _spin(view: TableView) -> Guide:
    if view.task is Task.CHECK_CARDS:
        return Guide(f"Check the number: {view.hands[0].total}", "Look at the wheel.", ("confirm", "ball"))
    if view.needs_number:
        return Guide("Enter the number", "Wait until the ball is at rest.", picker="ball")
    return Guide(view.instruction.capitalize() or "Wait for the wheel")


def _dice(view: TableView) -> Guide:
    if view.shake is Shake.ORDERED:
        return Guide("Shaking")
    again = {Shake.IN_DOUBT: "The shake was cut short. ", Shake.NO_ROLL: "There is no roll. "}.get(view.shake, "")
    buttons = ("shake",) if view.rules.has_shaker else ()
    return Guide("Roll the dice", f"{again}If the roll does not show here by itself, enter it.", buttons, "dice")


def _dealing(view: TableView) -> Guide:
    hints = [_insurance(offer) for offer in view.offers]
    if view.is_by_hand and view.to_key:
        return Guide(f"Enter {_place(view.to_key)}", " ".join(hints), view.moves, "card")
    if view.to_key and not view.instruction:
        return Guide("Wait for the shoe", f"If it does not give {_place(view.to_key)}, enter it.", picker="card")
    if "face-down" in view.allowed:
        hints.insert(0, "Say each time that you deal a card. You enter it once its hand is opened.")
        return Guide(view.instruction.capitalize(), " ".join(hints), ("face-down", *view.moves))
    if view.is_by_hand and view.due:
        lost = "The shoe is lost. " if view.rules.has_shoe else ""
        hints.insert(0, f"{lost}Enter each card as you deal it.")
        if view.moves and view.needs_check and not view.offers:
            hints.append("Right so far lists what to take or pay before the result.")
    elif view.due and view.moves:
        hints.insert(0, "Draw a card, or tap the player's decision.")
    heading = view.instruction.capitalize() or "Wait for the shoe"
    return Guide(heading, " ".join(hints), view.moves, "card" if view.is_by_hand and view.due else "")


def _insurance(offer: Offer) -> str:
    on = "" if offer.insures == "main" else f" on {offer.insures.capitalize()}"
    return f"Insurance{on} pays {odds_text(offer.pays)}{' on a tie' if offer.on_tie else ''}: tap its spot."


def _paying(view: TableView) -> Guide:
    if view.payment_stops_play:
        return Guide("Put it right", "If that cannot be done, a supervisor accepts it.", ("next", "accept"))
    if view.settlement and view.settlement.result is None:
        return Guide("The round is void", "Do as each seat's list says, and return every stake.", ("next",))
    hint = "Take and pay as each seat's list says." if view.payments.lines else ""
    if view.payments.mistakes:
        hint = "Put the marked payment right."
    elif view.pays_unseen:
        hint += " Any other chips on the bets marked WINS are paid too."
    if view.unsigned:
        hint += " A supervisor signs the jackpot off before it is paid."
    result = view.headline.title()
    if view.game.deals_to_seats:  # its headline is the dealer's hand, cut short for the LEDs
        result = f"Dealer: {result.removeprefix('D ').removeprefix('Dealer ')}"
    return Guide(result, hint.strip(), ("sign-off", "next"))


def _place(place: str) -> str:
    """`player-2` and `seat-3-card-2` are each a hand, and then the number of a card in it."""
    hand, _, number = place.rpartition("-")
    return f"card {number} of {hand.removesuffix('-card').replace('-', ' ').capitalize()}"
