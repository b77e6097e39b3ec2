"""The steps of a script at a slot cabinet."""

import random
import re
from collections.abc import Callable

from firmware_app.games.money import briefly
from firmware_app.games.slot import Slot
from hal_sim import cabinet_acts as acts
from hal_sim.devices import printer, validator
from hal_sim.person import Act
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

Reader = Callable[[Words], Step]

_FAULTS = dict.fromkeys(validator.FAULTS, "validator") | dict.fromkeys(printer.FAULTS, "printer")


def _slot(words: Words) -> Slot:
    words.plays_with("cabinet")
    assert isinstance(words.table_file.game, Slot)
    return words.table_file.game


def _one_of(words: Words, what: str, amounts: list[int]) -> int:
    amount = words.amount()
    if amount not in amounts:
        raise ValueError(f"{briefly(amount)} is not {what}. Choose from: {', '.join(map(briefly, amounts))}.")
    return amount


def _bill(words: Words) -> Step:
    _slot(words)
    bills = [worth * 100 for worth in words.table_file.setup.validator.bills if worth]
    amount = _one_of(words, "a bill that this cabinet takes", bills)
    return lambda sim: acts.insert(sim.dealer, amount)


def ticket_named(name: str, printed: list[printer.Ticket]) -> str | None:
    """The number of the ticket that a step's words name. None if they count back beyond the first."""
    text = re.sub(r"[-\s]", "", name.lower())
    if not (match := re.fullmatch(r"(\d{1,18})|last([1-9]\d{0,3})?", text, re.ASCII)):
        raise ValueError(f"'{text[:40]}' is not a ticket. Write its 18 digits, or last.")
    if match[1]:
        return match[1].zfill(18)
    back = int(match[2] or 1)
    return printed[-back].number if back <= len(printed) else None


def _with_a_ticket(act: Callable[[Simulation, str], Act]) -> Reader:
    def read(words: Words) -> Step:
        _slot(words)
        name = "".join(words.rest())
        ticket_named(name, [])  # so that a wrong name stops the script before it starts

        def use(sim: Simulation) -> Act:
            number = ticket_named(name, sim.rig.printer.tickets)
            if number is not None:
                yield from act(sim, number)

        return use

    return read


def _lines(words: Words) -> Step:
    most = max(len(machine.lines) for machine in _slot(words).machines.values())
    lines = words.number("a number of lines here", range(1, most + 1))
    return lambda sim: acts.choose(sim.dealer, "lines", lines)


def _line_bet(words: Words) -> Step:
    amount = _one_of(words, "a bet a line here", list(_slot(words).line_bets))
    return lambda sim: acts.choose(sim.dealer, "line-bet", amount)


def _game(words: Words) -> Step:
    name = words.choice("a game of this cabinet", _slot(words).machines)
    return lambda sim: acts.choose(sim.dealer, "game", name)


def _play(button: str) -> Reader:
    def read(words: Words) -> Step:
        _slot(words)
        return lambda sim: acts.cash_out(sim.dealer) if button == "cash-out" else acts.play(sim.dealer, button)

    return read


def _button(words: Words) -> Step:
    _slot(words)
    name = words.choice("a button", words.table_file.setup.buttons.pins)
    return lambda sim: acts.press(sim.dealer, name)


def _stops(words: Words) -> Step:
    reels = {len(machine.strips) for machine in _slot(words).machines.values()}
    stops = words.rest()
    if len(stops) not in reels or not all(re.fullmatch(r"\d{1,4}", stop, re.ASCII) for stop in stops):
        raise ValueError("give a stop for each reel, counting from 0, as in: stops 0 12 3 7 1")

    def queue(sim: Simulation) -> Act:
        sim.rig.next_stops.extend(map(int, stops))
        yield 0.0

    return queue


def _seed(words: Words) -> Step:
    _slot(words)
    if not re.fullmatch(r"\d{1,20}", seed := words.word(), re.ASCII):
        raise ValueError(f"'{seed[:40]}' is not a seed. Write a whole number.")

    def set_seed(sim: Simulation) -> Act:
        sim.rig.chance = random.Random(int(seed))
        yield 0.0

    return set_seed


def _fail(words: Words) -> Step:
    _slot(words)
    fault = words.choice("a fault of the validator or the printer", _FAULTS)

    def fail(sim: Simulation) -> Act:
        getattr(sim.rig, _FAULTS[fault]).fail(fault)
        yield from acts.devices_polled(sim.dealer)

    return fail


def _fail_after(words: Words) -> Step:
    _slot(words)
    seconds, fault = words.count(1_000_000) / 1000, words.choice("a fault of the validator or the printer", _FAULTS)

    def fail(sim: Simulation) -> Act:
        sim.rig.loop.later(seconds, lambda: getattr(sim.rig, _FAULTS[fault]).fail(fault))
        yield 0.0

    return fail


def _found(words: Words) -> Step:
    _slot(words)
    finding = words.choice("a finding", ["stacked", "returned", "printed"])

    def say(sim: Simulation) -> Act:
        sim.console.ask("found", finding)
        yield from sim.dealer.taken_in()

    return say


def _mend(words: Words) -> Step:
    _slot(words)
    device = words.choice("a device that can be mended", ["validator", "printer"])

    def mend(sim: Simulation) -> Act:
        getattr(sim.rig, device).mend()
        yield from acts.devices_polled(sim.dealer)

    return mend


STEPS: dict[str, Reader] = {
    "bill AMOUNT": _bill,
    "ticket NUMBER|last": _with_a_ticket(lambda sim, number: acts.insert(sim.dealer, number, sim.floor)),
    "redeem NUMBER|last": _with_a_ticket(lambda sim, number: sim.type_at_console(f"redeem {number}")),
    "lines COUNT": _lines,
    "line-bet AMOUNT": _line_bet,
    "game NAME": _game,
    **{button: _play(button) for button in ("spin", "handle", "max-bet", "auto-play", "cash-out")},
    "button NAME": _button,
    "stops STOP...": _stops,
    "seed NUMBER": _seed,
    "fail FAULT": _fail,
    "fail-after MS FAULT": _fail_after,
    "mend DEVICE": _mend,
    "found stacked|returned|printed": _found,
}
