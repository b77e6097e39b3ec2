"""The steps that move chips once a bet is decided, or move them in and out of the tray."""

from collections.abc import Callable

from firmware_app.games.bets import Spot
from hal_sim.devices.keypads import CARD_CHARACTERS
from hal_sim.paying import Paying
from hal_sim.person import Act
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

LONGEST_CARD = 1000


def _on_the_felt(words: Words) -> Spot:
    _needs_chips(words)
    spot = words.spot()
    if words.table_file.game.bets[spot.bet].kind == "insurance":
        raise ValueError("insurance has no spot. `settle` takes and pays it.")
    return spot


def _needs_chips(words: Words) -> None:
    if words.table_file.is_cabinet:
        raise ValueError("a cabinet has no chips, and pays by itself. Remove the step.")


def _moving(spot: Spot, move: Callable[[Paying], None]) -> Step:
    def act(sim: Simulation) -> Act:
        sim.dealer.paying.touch(spot, sim.table_view)
        move(sim.dealer.paying)
        yield from sim.dealer.chips_read()

    return act


def _pay(words: Words) -> Step:
    spot, amount = _on_the_felt(words), words.amount()
    return _moving(spot, lambda paying: paying.pay(spot, amount))


def _take(words: Words) -> Step:
    spot, amount = _on_the_felt(words), words.amount() if words.has_more else None
    move = _moving(spot, lambda paying: paying.take(spot, amount))

    def act(sim: Simulation) -> Act:
        sim.dealer.paying.note_taken(spot, amount, sim.table_view)
        yield from move(sim)

    return act


def _overlook(words: Words) -> Step:
    return _moving(_on_the_felt(words), lambda paying: None)


def _colour_up(words: Words) -> Step:
    spot = _on_the_felt(words)

    def act(sim: Simulation) -> Act:
        sim.dealer.paying.colour_up(spot)
        yield from sim.dealer.chips_read()

    return act


def _settle(words: Words) -> Step:
    _needs_chips(words)
    return lambda sim: sim.dealer.settle()


def _tray(words: Words) -> Step:
    _needs_chips(words)
    goes_in, amount = words.choice("a way for chips to go", ["in", "out"]) == "in", words.amount()

    def act(sim: Simulation) -> Act:
        rig = sim.rig
        if goes_in:
            rig.tray.put_in(rig.chips.take(amount))
        else:
            rig.chips.put_back(rig.tray.take_out(amount))
        yield from ()

    return act


def _swipe(words: Words) -> Step:
    words.needs("card_reader")
    card = words.text().upper()
    if not 0 < len(card) <= LONGEST_CARD or not CARD_CHARACTERS.issuperset(card):
        raise ValueError(f"write the card as its reader types it, in up to {LONGEST_CARD} characters: ;12345?")
    return lambda sim: sim.dealer.swipe(card)


STEPS = {
    "pay SEAT BET AMOUNT": _pay,
    "take SEAT BET [AMOUNT]": _take,
    "overlook SEAT BET": _overlook,
    "colour-up SEAT BET": _colour_up,
    "settle": _settle,
    "tray in|out AMOUNT": _tray,
    "swipe CARD": _swipe,
}
