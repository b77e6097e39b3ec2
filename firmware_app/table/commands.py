"""What the dealer's and the supervisor's keys do to a round. A refused key changes nothing."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.table import events
from firmware_app.table.burning import burn, shuffle
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.insurance import Policy
from firmware_app.table.outcomes import AlarmCode
from firmware_app.table.round import Round, Task
from firmware_app.table.standing import Standing

SUPERVISED = ("void", "accept", "sign-off", "take-back")


class RefusedError(Exception):
    """The key is not allowed now. The text says why."""


def require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise RefusedError(otherwise)


def obey(event: events.DealerEvent, round_: Round, standing: Standing) -> None:
    match event:
        case events.Key(command, supervisor):
            require(supervisor or command not in SUPERVISED, f"{command} needs the supervisor's key")
            _obey_key(event, round_, standing)
        case events.CardKeyed():
            _key_card(event, round_, standing)
        case events.AmountKeyed(spot, amount) if _is_insurance(spot, round_):
            _insure(spot, amount, round_)
        case events.AmountKeyed(spot, amount):
            require(not round_.settlement, "the round is over")
            require(round_.stakes.key_amount(spot, amount, standing.felt), f"{spot} takes no keyed amount now")


def void(round_: Round, standing: Standing, reason: str) -> None:
    cards = round_.cards
    if isinstance(cards, DealtByPlace) and cards.count and cards.call is None and not standing.queued:
        standing.shoe_hand_is_void = True
    round_.void(standing.felt, reason)


def _obey_key(event: events.Key, round_: Round, standing: Standing) -> None:
    match command := event.command:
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
            void(round_, standing, event.reason or "voided by a supervisor")
        case "sign-off":
            require(round_.unsigned, "no jackpot is waiting")
            round_.sign_off()
        case "take-back":
            require(not round_.is_void and round_.cards.undo_move(), "no decision has been made since the last card")
            round_.settlement = None
            round_.shake.state = "no roll" if round_.cards.deal.wants_roll else round_.shake.state
        case "shake":
            require(round_.task is not Task.PAY and round_.closed, "the dice are not due")
            require(round_.cards.deal.wants_roll and round_.shake.state != "ordered", "the dice are not due")
            round_.shake.order()
        case "cut-card" | "shuffle" if "shoe" not in round_.game.equipment:
            raise RefusedError("this game has no shoe")
        case "cut-card":
            standing.shoe.cut(round_.rules)
        case "shuffle":
            require(round_.settlement or not round_.cards.count, "a hand is in play")
            shuffle(round_, standing)
        case "discard" | "keep":
            require(round_.cards.overdrawn and not round_.unchecked, "no card is overdrawn")
            require(command == "discard" or not standing.kept, "only one card can be kept")
            require(command == "discard" or not round_.rules.shuffled_every_round, "the deck is to be shuffled")
            card = round_.take_overdrawn(keep=command == "keep")
            if command == "keep":
                standing.kept.append(card)
        case _:
            require(
                round_.closed and not round_.settlement and round_.cards.make(command), f"{command} is not allowed now"
            )


def _key_card(event: events.CardKeyed, round_: Round, standing: Standing) -> None:
    cards = round_.cards
    require("shoe" in round_.game.equipment, "this game has no cards")
    if standing.shoe.burning and event.card:
        burn(event.card, round_, standing, keyed=True)
        return
    if round_.settlement:  # the result stands, so only an overdrawn card can still be named
        require(any(not drawn.card for drawn in cards.overdrawn), "the round is over")
    if event.card is None:
        require(cards.take_back(), "there is no card to take back")
        return
    round_.close(standing.felt)
    if events.SHOE in standing.lost or not round_.rules.has_shoe:
        round_.went_blind()  # nothing but the dealer's fingers vouches for this card
    require(cards.key(event.card, event.number), "no card is due")


def _is_insurance(spot: Spot, round_: Round) -> bool:
    return spot.bet in round_.rules.bets and round_.game.bets[spot.bet].kind == "insurance"


def _insure(spot: Spot, amount: Cents, round_: Round) -> None:
    moment = len(list(filter(None, round_.cards.face_up)))
    policy = next((Policy(spot, offer, moment) for offer in round_.offers if offer.bet == spot.bet), None)
    if amount:
        refusal = round_.policies.add(policy, amount) if policy else "no such insurance is on offer now"
        if refusal:
            round_.alarm(AlarmCode.BET_REFUSED, refusal, spot)
    elif policy in round_.policies.taken:
        del round_.policies.taken[policy]
    elif round_.policies.held_on(spot) and not round_.settlement:
        round_.alarm(AlarmCode.BET_LIFTED, "insurance stands once its offer has ended", spot)
    round_.cards.deal.insured = bool(round_.policies.taken)
