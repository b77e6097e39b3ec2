"""The steps of a script. Each reads its words, and returns what is to be done when its turn comes."""

from collections.abc import Callable

from firmware_app.games.bets import Spot
from firmware_app.games.cards import parse_card
from hal_sim import cabinet_acts, game_acts
from hal_sim.dealer import Dealer
from hal_sim.person import Act
from hal_sim.rig import device_names
from hal_sim.script import (
    cabinet_steps,
    damage_steps,
    exact_steps,
    expect,
    floor_steps,
    mishaps,
    payment_steps,
    screen_steps,
)
from hal_sim.script.cabinet_steps import Reader
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words


def _spot(words: Words) -> Spot:
    if words.table_file.is_cabinet:
        raise ValueError("a cabinet takes no chips. Use bill, lines, line-bet and spin.")
    spot = words.spot()
    if words.table_file.game.bets[spot.bet].kind == "insurance":  # which is keyed
        words.needs_controls("keypad")
    return spot


def _open(words: Words) -> Step:
    words.needs_controls("keypad")
    moves = words.table_file.game.keys.values()
    hands = [move.removeprefix("open ") for move in moves if move.startswith("open ")]
    hands = [hand for hand in hands if not hand.isdecimal() or int(hand) in words.table_file.seats]
    if not hands:
        raise ValueError("this game has no hand to open. Remove the step.")
    hand = words.choice("a hand", hands)
    return lambda sim: sim.dealer.make(f"open {hand}")


def _dice(words: Words) -> Step:
    words.plays_with("dice")
    faces = [words.number("a die's face", range(1, 7)) for _ in range(words.table_file.game.dice)]
    return lambda sim: game_acts.roll(sim.dealer, faces)


def _ball(words: Words) -> Step:
    words.plays_with("wheel")
    number = words.number("a number of this wheel", range(37))
    return lambda sim: game_acts.spin(sim.dealer, number)


def _decision(move: str) -> Reader:
    def read(words: Words) -> Step:
        if move == "take-back":
            words.needs_controls("keypad", "key_switch")
        elif move not in words.table_file.game.keys.values():
            raise ValueError(f"{words.table_file.setup.game} has no {move}. Remove the step.")
        return lambda sim: sim.dealer.in_its_turn(game_acts.decide(sim.dealer, move))

    return read


def _shoe_key(act: Callable[[Dealer], Act]) -> Reader:
    """What a shoe that deals the hand reports by itself, and the dealer keys for any other."""

    def read(words: Words) -> Step:
        words.plays_with("shoe")
        return _plain(act, *([] if words.table_file.rules.shoe_deals else ["keypad"]))(words)

    return read


def _bet(words: Words) -> Step:
    spot, amount = _spot(words), words.amount()
    return lambda sim: sim.dealer.bet(spot, amount)


def _lift(words: Words) -> Step:
    spot = _spot(words)
    return lambda sim: sim.dealer.lift(spot)


def _quick(words: Words) -> Step:
    """The chips move and the clock does not, so the next step follows before any sensor has seen them."""
    is_bet = words.choice("a quick step", ["bet", "lift"]) == "bet"
    spot = _spot(words)
    amount = words.amount() if is_bet else 0
    if words.table_file.game.bets[spot.bet].kind == "insurance":
        raise ValueError("insurance is keyed, and that takes time. Use bet or lift.")

    def move(sim: Simulation) -> Act:
        if sim.dealer.keys_stake_at(spot):
            yield from sim.dealer.bet(spot, amount) if is_bet else sim.dealer.lift(spot)
            return
        sim.dealer.paying.touch(spot, sim.table_view)
        if is_bet:
            sim.dealer.put_chips(spot, amount)
        else:
            sim.dealer.take_chips(spot)

    return move


def _cards(words: Words) -> Step:
    words.plays_with("shoe")
    cards = [parse_card(word.upper()) for word in words.rest()]

    def deal(sim: Simulation) -> Act:
        by_mistake = len(cards) == 1 and sim.upcoming in ("discard", "keep", "next", "")
        for card in cards:
            yield from sim.dealer.draw(card, by_mistake=by_mistake)
        yield from sim.dealer.announce()

    return deal


def _misread(words: Words) -> Step:
    if "wheel" in words.table_file.game.equipment:
        words.needs("wheel")
        return lambda sim: game_acts.spin(sim.dealer, None)
    words.needs("shoe" if "shoe" in words.table_file.game.equipment else "dice")
    one_cocked = [*[1] * (words.table_file.game.dice - 1), None]
    return lambda sim: (
        game_acts.roll(sim.dealer, one_cocked) if sim.table_view.shake or not sim.rig.shoe else sim.dealer.misread()
    )


def _key_card(words: Words) -> Step:
    words.needs_controls("keypad")
    card = parse_card(words.word().upper())
    number = words.number("a card's number in the round", range(1, 100)) if words.has_more else None
    return lambda sim: sim.dealer.key_card(card, number)


def _key_amount(words: Words) -> Step:
    words.needs_controls("keypad")
    spot, amount = words.spot(), words.amount()
    return lambda sim: sim.dealer.key_amount(spot, amount)


def _press(words: Words) -> Step:
    words.needs("keypad")
    keys = "".join({"enter": "#", "clear": "*"}.get(word, word.upper()) for word in words.rest())
    if wrong := keys.strip("0123456789ABCD*#"):
        raise ValueError(f"'{wrong[0]}' is not a key. The keys are 0 to 9, A to D, enter and clear.")
    return lambda sim: sim.dealer.type_keys(keys)


def _wire(words: Words) -> Step:
    source = "wheel" if "wheel" in words.table_file.game.equipment else "shoe"
    words.needs(words.choice("a device that takes raw bytes here", [source]))
    data = words.hex_bytes()
    return lambda sim: sim.dealer.wire(data)


def _cable(act: Callable[[Dealer, str], Act]) -> Reader:
    def read(words: Words) -> Step:
        names = device_names(words.table_file)
        if words.table_file.rules.linked:
            names.append("floor")
        device = words.choice("a device of this table", names)
        if device == "floor":
            return lambda sim: sim.plug_floor(plugged=act is Dealer.plug)

        def move(sim: Simulation) -> Act:
            yield from act(sim.dealer, device)
            if words.table_file.is_cabinet:
                yield from cabinet_acts.devices_polled(sim.dealer)

        return move

    return read


def _console(words: Words) -> Step:
    line = words.verbatim()
    return lambda sim: sim.type_at_console(line)


def _door(words: Words) -> Step:
    words.needs("door")
    is_open = words.choice("what a door does", ["open", "shut"]) == "open"
    return lambda sim: sim.dealer.move_door(is_open)


def _wait(words: Words) -> Step:
    seconds = words.seconds()
    return lambda sim: sim.wait(seconds)


def _disk(words: Words) -> Step:
    state = words.choice("a state of the disk", ["full", "slow", "ok"])
    stall = words.seconds() if state == "slow" else 0.0
    return lambda sim: sim.set_disk(full=state == "full", stall=stall)


def _sign_off(words: Words) -> Step:
    if words.table_file.is_cabinet:
        return _plain(cabinet_acts.sign_off, "key_switch")(words)
    return _plain(Dealer.sign_off, "keypad", "key_switch")(words)


def _next(words: Words) -> Step:
    """A cabinet opens its next round by itself."""
    return _plain(cabinet_acts.finish_game if words.table_file.is_cabinet else Dealer.next_round)(words)


def _plain(act: Callable[[Dealer], Act], *needs: str) -> Reader:
    def read(words: Words) -> Step:
        words.needs_controls(*needs)
        return lambda sim: act(sim.dealer)

    return read


# Each step's usage, which starts with its name, and its reader.
STEPS: dict[str, Reader] = {
    "bet SEAT BET AMOUNT": _bet,
    "lift SEAT BET": _lift,
    "quick bet|lift SEAT BET [AMOUNT]": _quick,
    "close": _plain(Dealer.close, "keypad"),
    "cards CARD...": _cards,
    "misread": _misread,
    "key-card CARD [NUMBER]": _key_card,
    "no-card": _plain(Dealer.no_card, "keypad"),
    "key-amount SEAT BET AMOUNT": _key_amount,
    "confirm": _plain(Dealer.confirm, "keypad"),
    "accept": _plain(Dealer.accept, "keypad", "key_switch"),
    "next": _next,
    "void": _plain(Dealer.void, "keypad", "key_switch"),
    "void-only": _plain(Dealer.void_only, "keypad", "key_switch"),
    "discard": _shoe_key(lambda dealer: dealer.resolve_overdraw(keep=False)),
    "keep": _shoe_key(lambda dealer: dealer.resolve_overdraw(keep=True)),
    "open HAND": _open,
    "dice FACE...": _dice,
    "ball NUMBER": _ball,
    **{move: _decision(move) for move in ("stand", "double", "split", "surrender", "take-back")},
    "cut-card": _shoe_key(Dealer.cut_card),
    "shuffle": _shoe_key(Dealer.shuffle),
    "sign-off": _sign_off,
    "press KEY...": _press,
    "wire DEVICE HEX...": _wire,
    "unplug DEVICE": _cable(Dealer.unplug),
    "plug DEVICE": _cable(Dealer.plug),
    "door open|shut": _door,
    "power-cut": lambda words: Simulation.power_cut,
    "disk full|slow SECONDS|ok": _disk,
    "wait SECONDS": _wait,
    "console COMMAND...": _console,
    **payment_steps.STEPS,
    **cabinet_steps.STEPS,
    **exact_steps.STEPS,
    **screen_steps.STEPS,
    **mishaps.STEPS,
    **floor_steps.STEPS,
    **damage_steps.STEPS,
    "expect WHAT VALUE": expect.read,
}
