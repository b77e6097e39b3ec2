"""Whether an event tells of a card that is not face up. The journal notes that, so reports need no replay."""

from firmware_app.table import events
from firmware_app.table.round import Round
from firmware_app.table.standing import Standing


class Concealment:
    """Made before an event is applied, and asked after."""

    def __init__(self, round_: Round, standing: Standing) -> None:
        self._round = round_
        self._face_up = round_.cards.face_up
        shoe = standing.shoe
        self._first_of_shoe = shoe.awaits_first_card and not shoe.first_card_unread and not standing.pause

    def covers(self, event: events.Event, round_: Round) -> bool:
        names_a_hands_place = getattr(event, "place", None) is not None
        if self._first_of_shoe and isinstance(event, events.CardDrawn | events.CardKeyed) and not names_a_hands_place:
            return False
        if round_.game.face_down:  # even the shoe's call, or the place that it names, would tell
            return isinstance(event, events.FromShoe | events.CardKeyed)
        card = getattr(event, "card", None)
        before = self._face_up.count(card) if round_ is self._round else 0
        return card is not None and round_.cards.face_up.count(card) <= before
