"""What a player and an attendant do at a slot cabinet."""

from collections.abc import Callable

from firmware_app.cabinet.view import CabinetView
from firmware_app.games.money import Cents
from hal_sim.person import SWITCH_SECONDS, Act, Person, Until

MOST_PRESSES = 100
WATCH_SECONDS = 3600.0
DEVICE_SECONDS = 3.0  # for the validator and the printer to be found, started and polled


def press(person: Person, button: str) -> Act:
    index = list(person.rig.table_file.setup.buttons.pins).index(button)
    for down in (True, False):
        person.rig.buttons.set(index, down)
        yield SWITCH_SECONDS
    yield from person.taken_in()


def play(person: Person, button: str) -> Act:
    """Auto play goes on through the steps that follow. The other buttons do nothing while the reels turn."""
    if button != "auto-play":
        yield from finish_game(person)
    yield from press(person, button)
    if not person.probe.cabinet.auto_play:
        yield from finish_game(person)


def finish_game(person: Person) -> Act:
    number = person.probe.round_in_play
    yield Until(lambda: not number or person.probe.round_in_play != number or _is_held(person), at_most=3600)
    yield from person.taken_in()


def watch_auto_play(person: Person) -> Act:
    yield Until(lambda: not person.probe.cabinet.auto_play or person.view.halt, WATCH_SECONDS)


def choose(person: Person, button: str, wanted: int | str) -> Act:
    """Press a button until its choice comes round."""
    field = "machine" if button == "game" else button.replace("-", "_")
    yield from finish_game(person)
    for _ in range(MOST_PRESSES):
        before = _latest(person).choice
        if getattr(before, field) == wanted:
            return
        yield from press(person, button)
        if _latest(person).choice == before:
            return


def cash_out(person: Person) -> Act:
    yield from finish_game(person)
    yield from press(person, "cash-out")
    yield Until(lambda: not person.probe.cabinet.printing or person.view.halt)
    yield from person.taken_in()


def insert(person: Person, note: Cents | str, ask_floor: Callable[[], Act] | None = None) -> Act:
    """`note` is a bill's worth, or a ticket's digits."""
    validator = person.rig.validator
    yield Until(lambda: validator.accepting, DEVICE_SECONDS)
    if isinstance(note, str):
        validator.insert_ticket(note)
    else:
        validator.insert_bill(person.rig.table_file.setup.validator.bills.index(note // 100) + 1)

    def is_done() -> bool:
        return validator.idle and not person.probe.cabinet.note

    if ask_floor:
        yield Until(lambda: is_done() or person.cabinet_view.claim)
        yield from ask_floor()
    yield Until(is_done)
    yield from person.taken_in()


def sign_off(person: Person) -> Act:
    yield from person.turn_key(True)
    yield from person.turn_key(False)
    yield from person.taken_in()


def devices_polled(person: Person) -> Act:
    yield DEVICE_SECONDS
    yield from person.taken_in()


def _latest(person: Person) -> CabinetView:
    """The view as it will be once the disk has caught up."""
    view = person.probe.view if person.controller.is_saving() else person.view
    assert isinstance(view, CabinetView)
    return view


def _is_held(person: Person) -> bool:
    return bool(person.view.halt or _latest(person).lock_ups)
