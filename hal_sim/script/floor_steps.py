"""The `floor` step, and what `expect` can read of the simulated floor."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import cast, get_args

from firmware_app.games.money import Cents, with_cents
from hal_sim.person import Act
from hal_sim.script.cabinet_steps import ticket_named
from hal_sim.script.readings import Reading, find_secrets, round_in_words
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words
from hal_sim.simulated_floor import ADDRESS, SimulatedFloor, Ticket, Trouble

LAST_ROUND = 10**11 - 1

Deed = Callable[[Simulation, SimulatedFloor], None]


def _needs_simulated_floor(words: Words) -> None:
    if words.table_file.setup.floor.url != ADDRESS:
        raise ValueError(f"this step needs the simulated floor. Write: set floor.url {ADDRESS}")


def _floor_of(sim: Simulation) -> SimulatedFloor:
    assert sim.simulated_floor, "a script that needs it is refused before it starts"
    return sim.simulated_floor


def _trouble(trouble: Trouble, words: Words) -> Deed:
    delay = words.seconds() if trouble == "delays" else 0.0

    def begin(sim: Simulation, floor: SimulatedFloor) -> None:
        floor.trouble, floor.delay, floor.is_dead = trouble, delay, False

    return begin


def _meter(words: Words) -> str:
    table = words.table_file
    meters = table.rules.meters_of(table.game)
    if not meters:
        raise ValueError("this table has no jackpot meter. Remove the step.")
    return words.choice("a meter of this table", meters)


def _feed(words: Words) -> Deed:
    meter, cents = _meter(words), words.amount()
    return lambda sim, floor: floor.add(meter, cents)


def _hit(words: Words) -> Deed:
    meter = _meter(words)
    return lambda sim, floor: floor.add(meter, -floor.levels[meter])


def _issue(words: Words) -> Deed:
    words.plays_with("cabinet")
    number, cents = ticket_named(words.word(), []), words.amount()
    if number is None:
        raise ValueError("another cabinet's ticket needs a number of its own. Write its 18 digits.")

    def issue(sim: Simulation, floor: SimulatedFloor) -> None:
        floor.tickets.setdefault(number, Ticket(cents))

    return issue


def _cash(words: Words) -> Deed:
    words.plays_with("cabinet")
    name = "".join(words.rest())
    ticket_named(name, [])  # so that a wrong name stops the script before it starts
    return lambda sim, floor: floor.cash(ticket_named(name, sim.rig.printer.tickets) or "")


_DEEDS: dict[str, Callable[[Words], Deed]] = {
    **{trouble: partial(_trouble, cast(Trouble, trouble)) for trouble in get_args(Trouble)},
    "feeds": _feed,
    "hits": _hit,
    "issues": _issue,
    "cashes": _cash,
}


def _floor(words: Words) -> Step:
    _needs_simulated_floor(words)
    deed = _DEEDS[words.choice("something that the floor does", _DEEDS)](words)

    def act(sim: Simulation) -> Act:
        deed(sim, _floor_of(sim))
        yield 0

    return act


def moves_in_words(contributions: Mapping[str, Cents], hits: Iterable[tuple[int, str, Fraction]]) -> str:
    """It follows the words of the round. Each hit is a seat, a meter, and the share of it that is won."""
    added = [f" | {meter} +{with_cents(cents)}" for meter, cents in sorted(contributions.items()) if cents]
    return "".join([*added, *(f" | {seat} hits {share} of {meter}" for seat, meter, share in hits)])


def tickets_in_words(unpaid: Mapping[str, Cents], held: int = 0) -> str:
    return f"{len(unpaid)} unpaid, worth {with_cents(sum(unpaid.values()))}, and {held} held"


def _counted(sim: Simulation) -> str:
    floor = _floor_of(sim)
    settled = sum(round_.result is not None for round_ in floor.rounds.values())
    return "; ".join([f"{settled} settled", *floor.complaints])


def _round(number: int, sim: Simulation) -> str:
    """Its bets have their amendments added."""
    floor = _floor_of(sim)
    if not (round_ := floor.rounds.get(number)):
        return "unknown"
    bets = []
    for (seat, bet, stake, net), (_, multiple, _) in zip(round_.bets, round_.rulings, strict=True):
        added = sum(each.cents for each in floor.amendments[number] if (each.seat, each.bet) == (seat, bet))
        bets.append((seat, bet, stake, None if net is None else net + added, multiple))
    words = round_in_words(round_.result, bets)
    for moves in floor.moves[number]:
        hits = ((hit.seat, hit.meter, Fraction(hit.numerator, hit.denominator)) for hit in moves.hits)
        words += moves_in_words(moves.contributions, hits)
    return words


def _tickets(sim: Simulation) -> str:
    tickets = _floor_of(sim).tickets
    unpaid = {number: ticket.cents for number, ticket in tickets.items() if ticket.state == "open"}
    return tickets_in_words(unpaid, sum(ticket.state == "held" for ticket in tickets.values()))


def _read_floor(words: Words) -> tuple[str, Reading]:
    _needs_simulated_floor(words)
    what = words.choice("something that the floor has", ["counted", "round", "tickets", "untold"])
    if what in ("counted", "tickets"):
        return words.text(), _counted if what == "counted" else _tickets
    number = words.count(LAST_ROUND)
    if what == "round":
        return words.text(), partial(_round, number)
    return find_secrets(lambda sim: [("the floor", " ".join(_floor_of(sim).told[number]))], words)


STEPS = {"floor WHAT...": _floor}
READINGS = {"floor": _read_floor}
