"""What a player and an attendant do at a slot cabinet."""

from collections.abc import Callable

from firmware_app.cabinet.view import CabinetView
from firmware_app.games.money import Cents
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
    if not hands.probe.cabinet.auto_play:
        yield from finish_game(hands)


def finish_game(hands: Hands) -> Act:
    number = hands.probe.round_in_play
    yield Until(lambda: not number or hands.probe.round_in_play != number or _is_held(hands), at_most=3600)
    yield from hands.taken_in()


def watch_auto_play(hands: Hands) -> Act:
    yield Until(lambda: not hands.probe.cabinet.auto_play or hands.view.halt, WATCH_SECONDS)


def choose(hands: Hands, button: str, wanted: int | str) -> Act:
    """Press a button until its choice comes round."""
    field = "machine" if button == "game" else button.replace("-", "_")
    yield from finish_game(hands)
    for _ in range(MOST_PRESSES):
        before = _latest(hands).choice
        if getattr(before, field) == wanted:
            return
        yield from press(hands, button)
        if _latest(hands).choice == before:
            return


def cash_out(hands: Hands) -> Act:
    yield from finish_game(hands)
    yield from press(hands, "cash-out")
    yield Until(lambda: not hands.probe.cabinet.printing or hands.view.halt)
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
        return validator.idle and not hands.probe.cabinet.note

    if ask_floor:
        yield Until(lambda: is_done() or hands.cabinet_view.claim)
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


def _latest(hands: Hands) -> CabinetView:
    view = hands.probe.view if hands.controller.is_saving() else hands.view
    assert isinstance(view, CabinetView)
    return view


def _is_held(hands: Hands) -> bool:
    return bool(hands.view.halt or _latest(hands).lock_ups)
