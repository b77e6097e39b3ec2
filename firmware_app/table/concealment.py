"""Whether an event names a card that is not face up. The journal notes that, so reports need no replay."""

from firmware_app.records import events
from firmware_app.table.cards.dealt import Dealt


class Concealment:
    """Made before an event is applied, and asked after."""

    def __init__(self, cards: Dealt, *, next_card_is_shown: bool) -> None:
        """The first card of a new shoe is shown to the table, though it belongs to no hand."""
        self._cards = cards
        self._face_up = cards.face_up
        self._next_card_is_shown = next_card_is_shown

    def covers(self, event: events.Event, cards: Dealt, *, face_down: bool) -> bool:
        """`cards` are those of a new round, if the event ended one."""
        names_a_hands_place = getattr(event, "place", None) is not None
        if (
            self._next_card_is_shown
            and isinstance(event, events.CardDrawn | events.CardKeyed)
            and not names_a_hands_place
        ):
            return False
        if face_down:  # even the shoe's call, or the place that it names, would give a card away
            return isinstance(event, events.FromSource | events.CardKeyed | events.CardCorrected)
        card = getattr(event, "card", None)
        before = self._face_up.count(card) if cards is self._cards else 0
        return card is not None and cards.face_up.count(card) <= before
