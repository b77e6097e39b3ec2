"""What the dealer's and the supervisor's keys do to a round. A refused key changes nothing."""

from firmware_app.table import events
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.round import Round, Task
from firmware_app.table.standing import Standing

SUPERVISED = ("void", "accept")


class RefusedError(Exception):
    """The key is not allowed now. The text says why."""


def require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise RefusedError(otherwise)


def obey(event: events.DealerEvent, round_: Round, standing: Standing) -> None:
    match event:
        case events.Key(command, supervisor):
            require(supervisor or command not in SUPERVISED, f"{command} needs the supervisor's key")
            _obey_key(command, round_, standing)
        case events.CardKeyed():
            _key_card(event, round_, standing)
        case events.AmountKeyed(spot, amount):
            require(not round_.settlement, "the round is over")
            require(
                round_.stakes.key_amount(spot, amount, standing.felt), f"{spot} takes no keyed amount now"
            )


def void(round_: Round, standing: Standing, reason: str) -> None:
    cards = round_.cards
    if isinstance(cards, DealtByPlace) and cards.count and cards.call is None and not standing.queued:
        standing.shoe_hand_is_void = True
    round_.void(standing.felt, reason)


def _obey_key(command: str, round_: Round, standing: Standing) -> None:
    match command:
        case "close":
            require(not round_.settlement, "the round is over")
            round_.close(standing.felt)
        case "confirm":
            # With nothing to confirm it is harmless, and no mistake.
            require(round_.task is not Task.KEY_CARD, "a card must be keyed in first")
            round_.confirm()
        case "accept":
            require(round_.holds and not round_.settlement, "the round is not held")
            round_.accept()
        case "void":
            require(not round_.is_void, "the round is void already")
            void(round_, standing, "voided by a supervisor")
        case "discard" | "keep":
            require(round_.cards.overdrawn and not round_.unchecked, "no card is overdrawn")
            require(command == "discard" or not standing.kept, "only one card can be kept")
            card = round_.take_overdrawn()
            if command == "keep":
                standing.kept.append(card)
        case _:
            require(not round_.settlement and round_.cards.make(command), f"{command} is not allowed now")


def _key_card(event: events.CardKeyed, round_: Round, standing: Standing) -> None:
    cards = round_.cards
    if round_.settlement:  # the result stands, so only an overdrawn card can still be named
        require(any(not drawn.card for drawn in cards.overdrawn), "the round is over")
    if event.card is None:
        require(cards.take_back(), "there is no card to take back")
        return
    round_.close(standing.felt)
    if events.SHOE in standing.lost or not round_.rules.has_shoe:
        round_.went_blind()  # nothing but the dealer's fingers vouches for this card
    require(cards.key(event.card), "no card is due")
