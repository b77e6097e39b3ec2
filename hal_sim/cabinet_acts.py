"""What a player and an attendant do at a slot cabinet."""

from collections.abc import Callable

from firmware_app.games.money import Cents
from firmware_app.table.cabinet.books import lock_ups
from firmware_app.table.cabinet.reels import on_offer, slot_of
from firmware_app.table.cabinet.state import Choice
from hal_sim.hands import SWITCH_SECONDS, Act, Hands, Until

MOST_PRESSES = 100
WATCH_SECONDS = 3600.0
DEVICE_SECONDS = 3.0  # for the validator and the printer to be found, started and polled


def press(hands: Hands, button: str) -> Act:
    index = list(hands.rig.table_file.setup.buttons.pins).index(button)
    for down in (True, False):
        hands.rig.buttons.set(index, down)
        yield SWITCH_SECONDS
    yield from hands.taken_in()


def play(hands: Hands, button: str) -> Act:
    """Auto play goes on through the steps that follow. The other buttons are deaf while the reels turn."""
    if button != "auto-play":
        yield from finish_game(hands)
    yield from press(hands, button)
    if not hands.controller.scribe.table.standing.cabinet.auto_play:
        yield from finish_game(hands)


def finish_game(hands: Hands) -> Act:
    number = hands.controller.scribe.table.round.number

    def is_over() -> bool:
        table = hands.controller.scribe.table
        held = lock_ups(table.standing) or hands.view.halt
        return table.round.number != number or not table.round.closed or bool(held)

    yield Until(is_over, at_most=3600)
    yield from hands.taken_in()


def watch_auto_play(hands: Hands) -> Act:
    yield Until(lambda: not hands.controller.scribe.table.standing.cabinet.auto_play or hands.view.halt, WATCH_SECONDS)


def choose(hands: Hands, button: str, wanted: int | str) -> Act:
    """Press a button until its choice comes round."""
    field = "machine" if button == "game" else button.replace("-", "_")
    yield from finish_game(hands)
    for _ in range(MOST_PRESSES):
        before = _choice(hands)
        if getattr(before, field) == wanted:
            return
        yield from press(hands, button)
        if _choice(hands) == before:
            return


def cash_out(hands: Hands) -> Act:
    yield from finish_game(hands)
    yield from press(hands, "cash-out")
    yield Until(lambda: not hands.controller.scribe.table.standing.cabinet.printing or hands.view.halt)
    yield from hands.taken_in()


def insert(hands: Hands, note: Cents | str, ask_floor: Callable[[], Act] | None = None) -> Act:
    """A bill's worth, or a ticket's digits."""
    validator = hands.rig.validator
    yield Until(lambda: validator.accepting, DEVICE_SECONDS)
    if isinstance(note, str):
        validator.insert_ticket(note)
    else:
        validator.insert_bill(hands.rig.table_file.setup.validator.bills.index(note // 100) + 1)

    def is_done() -> bool:
        return validator.idle and not hands.controller.scribe.table.standing.cabinet.note

    if ask_floor:
        yield Until(lambda: is_done() or (hands.view.cabinet and hands.view.cabinet.claim))
        yield from ask_floor()
    yield Until(is_done)
    yield from hands.taken_in()


def sign_off(hands: Hands) -> Act:
    yield from hands.turn_key(True)
    yield from hands.turn_key(False)
    yield from hands.taken_in()


def devices_polled(hands: Hands) -> Act:
    yield DEVICE_SECONDS
    yield from hands.taken_in()


def _choice(hands: Hands) -> Choice:
    table = hands.controller.scribe.table
    return on_offer(table.standing.cabinet.choice, slot_of(table.round))
