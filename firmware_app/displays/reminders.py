"""What has happened that the dealer must keep in mind, and that needs no remedy."""

from collections.abc import Iterator

from firmware_app.table.view import TableView


def reminders(view: TableView) -> Iterator[str]:
    if view.has_kept_card:  # its value is not told, since bets are still to be made
        yield "A card is kept. It is the first card of the next hand."
    if (left := view.shoe.hands_left) is not None and "shoe" in view.game.equipment:
        yield _cut_card(left)
    for decision in dict.fromkeys(hand.decision for hand in view.hands if hand.decision):
        seats = [hand.name.removeprefix("seat ") for hand in view.hands if hand.decision == decision]
        yield f"Seat {seats[0]} has {decision}." if len(seats) == 1 else f"Seats {', '.join(seats)} have {decision}."


def _cut_card(hands_left: int) -> str:
    if hands_left == 0:
        return "The shoe is finished."
    more = hands_left - 1
    if more == 0:
        return "The cut card is out. This is the last hand."
    return f"The cut card is out. {'One more hand' if more == 1 else f'{more} more hands'} after this one."
