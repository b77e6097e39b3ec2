"""What each report from the shoe does to a round."""

from firmware_app.table import events
from firmware_app.table.burning import burn, shuffle
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.outcomes import AlarmCode
from firmware_app.table.round import Round
from firmware_app.table.stakes import Felt
from firmware_app.table.standing import Standing


def belongs_to_next_round(event: events.ShoeEvent, round_: Round, standing: Standing) -> bool:
    cards = round_.cards
    if not isinstance(cards, DealtByPlace):
        return round_.next_card_begins_a_hand
    if not round_.closed:
        return False
    match event:
        case events.CardDrawn(card, str(place)):
            if round_.is_void:
                return not standing.shoe_hand_is_void or place == round_.game.places[0]
            return cards.begins_another_hand(card, place)
        case events.Misread():
            return cards.call is not None
        case events.CardBurnt():
            return cards.count > 0
    return False


def take_report(event: events.ShoeEvent, round_: Round, standing: Standing, felt: Felt) -> None:
    if isinstance(event, events.FrameLost):
        round_.alarm(AlarmCode.MISREAD, "a frame from the shoe was lost")
    elif isinstance(event, events.Overdraw) and isinstance(round_.cards, DealtByPlace):
        _take_overdraw(event, round_, round_.cards, standing)
    elif isinstance(event, events.CutCard):
        standing.shoe.cut(round_.rules)
    elif _is_about_void_hand(event, round_, standing) or _take_burn(event, round_, standing):
        return
    elif not round_.is_void:
        _take_hand_report(event, round_, felt)


def _take_burn(event: events.ShoeEvent, round_: Round, standing: Standing) -> bool:
    """Returns whether the report was of a burnt card."""
    match event:
        case events.CardBurnt(card, starts_shoe):
            if starts_shoe or standing.shoe.hands_left == 0:
                shuffle(round_, standing)
                standing.shoe.awaits_first_card = starts_shoe
            burn(card, round_, standing)
        case events.CardDrawn(_, str()):
            standing.shoe.end_burn()  # a shoe that names a hand's place knows best
            return False
        case events.CardDrawn(card) if standing.shoe.burning:
            burn(card, round_, standing)
        case events.Misread(reason) if standing.shoe.burning:
            round_.alarm(AlarmCode.MISREAD, reason)
            if not round_.rules.shoe_deals:
                burn(None, round_, standing)
        case _:
            return False
    return True


def _is_about_void_hand(event: events.ShoeEvent, round_: Round, standing: Standing) -> bool:
    if isinstance(event, events.CardDrawn) and event.place in round_.game.places[:1]:
        standing.shoe_hand_is_void = False
    was_void = standing.shoe_hand_is_void
    if isinstance(event, events.ShoeResult | events.ShoeRestarted | events.CardBurnt):
        standing.shoe_hand_is_void = False
    return was_void and not isinstance(event, events.CardBurnt)


def _take_hand_report(event: events.ShoeEvent, round_: Round, felt: Felt) -> None:
    cards = round_.cards
    match event:
        case events.CardDrawn(card, place):
            round_.close(felt)
            cards.draw(card, place)
        case events.Misread(reason):
            round_.close(felt)
            round_.alarm(AlarmCode.MISREAD, reason)
            cards.misread()
        case events.CardRevealed(card, place) if isinstance(cards, DealtByPlace):
            round_.close(felt)
            cards.reveal(card, place)
        case events.ShoeResult(()) if round_.closed:
            round_.void(felt, "the shoe aborted the hand")
        case events.ShoeResult(call) if isinstance(cards, DealtByPlace) and round_.closed:
            cards.call = frozenset(call)
        case events.ShoeRestarted() if isinstance(cards, DealtByPlace):
            if cards.count and cards.call is None and not round_.settlement:
                round_.void(felt, "the shoe restarted in mid-hand")


def _take_overdraw(event: events.Overdraw, round_: Round, cards: DealtByPlace, standing: Standing) -> None:
    if event.fate == "drawn":
        cards.overdraw(event.card)
        return
    round_.shoe.has_secrets = True
    if cards.overdrawn:
        round_.take_overdrawn(keep=event.fate == "kept")
    else:
        cards.withdraw()
    if event.fate == "kept":
        if round_.closed and not cards.count:
            cards.draw(event.card)
        else:
            standing.kept[:] = [event.card]
