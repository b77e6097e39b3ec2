"""The acts that only some games have: a roll, a spin and a decision."""

from collections.abc import Sequence

from firmware_app.games.bets import Spot
from firmware_app.games.game import roll_move
from firmware_app.station.view import Task
from hal_sim.dealer import Dealer
from hal_sim.person import Act, Until

STATE_SECONDS = 0.1


def roll(dealer: Dealer, faces: Sequence[int | None]) -> Act:
    """None is a die that is cocked."""
    rig = dealer.rig
    if dealer.view.task is Task.BETS and dealer.gives_commands:
        yield from dealer.close()
    yield from dealer.shown()
    if dealer.table_view.shake == "no roll" and dealer.gives_commands:
        yield from dealer.make("shake")
    yield Until(lambda: dealer.table_view.shake != "ordered", rig.table_file.setup.shaker.seconds + 1)
    readable = "dice" in rig.devices and "dice" not in dealer.view.lost and dealer.table_view.shake == "done"
    if "shaker" not in rig.devices:
        rig.dice.throw()
        yield 0.3
    rig.dice.rest(*faces)
    if readable:
        yield Until(lambda: dealer.table_view.shake != "done", at_most=5.0)
    if None not in faces and dealer.gives_commands and (not readable or dealer.table_view.shake == "no roll"):
        yield from dealer.make(roll_move(filter(None, faces)))


def spin(dealer: Dealer, number: int | None, pace: float = 0.0) -> Act:
    """With None the wheel cannot read it. `pace` is how long the ball runs before the close, and after it."""
    wheel = dealer.rig.wheel
    keyed = not wheel or not wheel.cable.plugged or (dealer.table_view.needs_number and dealer.view.task is Task.DEAL)
    if wheel and not (keyed and wheel.cable.plugged and (wheel.state >= 5 or wheel.flags)):
        if dealer.table_view.settlement and wheel.state < 5:
            wheel.begin_another_game()  # a spin that was voided is not taken up again
        for state in range(wheel.state + 1 if wheel.state < 5 else 2, 6):
            wheel.enter(state, ("" if number is None else str(number)) if state == 5 else None)
            yield (STATE_SECONDS if wheel.streams else 1.0) + (pace if state in (3, 4) else 0.0)
            if state == 4:  # a real ball runs on for longer than a closing sweep
                yield from dealer.swept()
        yield from dealer.taken_in()
    if keyed and number is not None and dealer.gives_commands:
        if dealer.view.task is Task.BETS:
            yield from dealer.close()
        yield from dealer.make(f"ball {number}")
        yield from dealer.shown()
        if dealer.view.task is Task.CHECK_CARDS:
            yield from dealer.confirm()


def spoil_spin(dealer: Dealer, how: str) -> Act:
    """A spin as far as no more bets, which then goes wrong as a real wheel's does."""
    wheel, is_mercury = dealer.rig.wheel, dealer.rig.table_file.setup.wheel.model == "mercury-360"
    assert wheel, "a script that needs a wheel is refused before it starts"
    for state in range(wheel.state + 1 if wheel.state < 5 else 2, 5):
        wheel.enter(state)
        yield STATE_SECONDS if wheel.streams else 1.0
    yield from dealer.swept()
    if how == "sensor-fault":
        wheel.raise_flags(4)
    elif how == "wrong-way":
        wheel.raise_flags(2)
    yield 1.0
    if how == "stops" or (how == "sensor-fault" and not is_mercury):
        wheel.enter(6)
    elif how == "wrong-way" and is_mercury:
        wheel.enter(3)
    yield 1.0
    yield from dealer.taken_in()


def decide(dealer: Dealer, move: str) -> Act:
    """A blackjack decision, or its taking back. The chips on the spot follow what the table has accepted."""
    before = dealer.table_view
    yield from dealer.take_back() if move == "take-back" else dealer.make(move)
    yield from dealer.shown()
    played = dealer.table_view.stakes
    for spot in sorted({*before.raised, *dealer.table_view.raised} & dealer.rig.stacks.keys()):
        raised = dealer.table_view.raised.get(spot, 0)
        if raised != before.raised.get(spot, 0):
            taken = dealer.paying.taken_from(spot, dealer.table_view)
            _make_up(dealer, spot, (played[spot] or 0) + raised - taken, take_back=move == "take-back")
    yield from dealer.chips_read()


def _make_up(dealer: Dealer, spot: Spot, total: int, *, take_back: bool) -> None:
    """Bring the chips on a spot to `total`. The player may have put them down already."""
    lying = dealer.rig.chips.worth(dealer.rig.stacks[spot])
    if take_back:
        dealer.take_chips(spot)
    dealer.put_chips(spot, total if take_back else max(0, total - lying))
