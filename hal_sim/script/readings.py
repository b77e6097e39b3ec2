"""What `expect` can read of the money, the journal and the secrets, each as a line of text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, get_args

from firmware_app.board.board_state import board_state
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays import text
from firmware_app.errors import UnusableInputError
from firmware_app.games.cards import parse_card
from firmware_app.games.money import Cents, briefly, with_cents
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.history import recall
from firmware_app.records.outcomes import CabinetMeter, Settlement
from firmware_app.records.region import Region
from firmware_app.region.notation import notation_of
from firmware_app.region.reading import read_amount
from firmware_app.table.view import TableView
from hal_sim.devices.printer import Ticket
from hal_sim.script.report import on_show
from hal_sim.script.simulation import Simulation
from hal_sim.script.words import Words

Reading = Callable[[Simulation], str]

NOWHERE = "nowhere"
_CARD = re.compile(r"(?<!SEAT )\b[2-9TJQKA][SHCD]\b")  # SEAT 3C is a seat's third hand


def face_value(ticket: Ticket, region: Region) -> Cents:
    return _amount_among(region, *ticket.lines)


@lru_cache(maxsize=4096)
def _amount_among(region: Region, *lines: str) -> Cents:
    """It follows the title. A test ticket has neither."""
    amounts = [line for title, line in pairwise(lines) if title == "CASH OUT TICKET"]
    return read_amount(amounts[-1], notation_of(region, "ascii")) if amounts else 0


def till_in_words(meters: Mapping[str, Cents], credit: Cents, hand_pays: Iterable[Cents]) -> str:
    figures = [*((name, meters.get(name, 0)) for name in get_args(CabinetMeter)), ("credit", credit)]
    return ", ".join(f"{name} {with_cents(cents)}" for name, cents in [*figures, *(("owed", c) for c in hand_pays)])


def _till(sim: Simulation) -> str:
    cabinet = sim.dealer.cabinet_view
    meters = {str(name): cents for name, cents in cabinet.money_meters.items()}
    return till_in_words(meters, cabinet.credit, (owed.cents for owed in cabinet.hand_pays))


def _last_ticket(sim: Simulation) -> str:
    return "".join(briefly(face_value(ticket, sim.rig.table_file.region)) for ticket in sim.rig.printer.tickets[-1:])


def _balance(sim: Simulation) -> str:
    """All that came in less all that went out or is held. Notes are counted in the stacker, and tickets as printed."""
    rig, cabinet = sim.rig, sim.dealer.probe.cabinet
    worth = partial(face_value, region=rig.table_file.region)
    printed = {ticket.number: worth(ticket) for ticket in rig.printer.tickets}
    if sim.simulated_floor:  # other cabinets have printed some
        printed = {number: ticket.cents for number, ticket in sim.simulated_floor.tickets.items()} | printed
    bills = rig.table_file.setup.validator.bills
    stacked = (
        100 * bills[note - 1] if isinstance(note, int) else printed.get(note, 0) for note in rig.validator.stacked
    )
    came_in = sum(stacked) + cabinet.meters.get("coin-out", 0)
    went_out = sum(map(worth, rig.printer.tickets)) + cabinet.meters.get("hand-pays", 0)
    return with_cents(came_in - went_out - cabinet.meters.get("coin-in", 0) - cabinet.credit - cabinet.on_its_way_out)


def result_in_words(result: Any) -> str:
    """A slot's `wins` are left out: a line can have two names that pay the same, and `pay` sums them."""
    if isinstance(result, dict):
        parts = (f"{key} {result_in_words(value)}".strip() for key, value in sorted(result.items()) if key != "wins")
        return ", ".join(parts)
    return " ".join(map(result_in_words, result)) if isinstance(result, list | tuple) else str(result)


def round_in_words(result: Any, bets: Iterable[tuple[int, str, int | None, int | None, str]]) -> str:
    """Each bet is its seat, name, stake, net and multiple. One that was not valued is given by its multiple."""
    rows = [
        f"{seat} {bet} "
        + (f"x{multiple}" if stake is None or net is None else f"{with_cents(stake)} {with_cents(net)}")
        for seat, bet, stake, net, multiple in bets
    ]
    return " | ".join(["void" if result is None else result_in_words(result), *sorted(rows)])


def _settled(settlement: Settlement | None) -> str:
    if settlement is None:
        return "no result"
    return round_in_words(settlement.result, ((b.seat, b.bet, b.stake, b.net, b.multiple) for b in settlement.bets))


def _recorded(sim: Simulation) -> str:
    try:
        records = recall(sim.dealer.controller.state, sim.view.round - 1)
    except (DamageError, UnusableInputError) as error:
        return str(error)
    return _settled(next((each.entry for each in reversed(records) if isinstance(each.entry, Settlement)), None))


def _audit(sim: Simulation) -> str:
    try:
        return f"{verify(sim.dealer.controller.state).rounds} rounds"
    except DamageError as error:
        return str(error)


def totals_in_words(settled: int, void: int, handle: Cents, win: Cents, unsigned: int, meters: dict[str, Cents]) -> str:
    money = {name: with_cents(cents) for name, cents in {"handle": handle, "win": win, **meters}.items()}
    return result_in_words({"settled": settled, "void": void, "unsigned": unsigned} | money)


def _books(sim: Simulation) -> str:
    view, counters = sim.view, sim.view.counters
    return totals_in_words(
        counters.rounds, counters.voids, counters.handle, counters.win, len(view.unsigned), view.meters
    )


def _task(sim: Simulation) -> str:
    view = sim.view
    if isinstance(view, CabinetView) and view.lock_ups:
        return ", ".join(map(str, view.lock_ups))
    return ", ".join([(view.halt or view.pause or view.task).lower(), *(f"{name} lost" for name in view.lost)])


def _offers(sim: Simulation) -> str:
    offers = sim.view.offers if isinstance(sim.view, TableView) else ()
    return ", ".join(f"{offer.bet} {offer.pays}" for offer in offers) or "none"


def _outputs(sim: Simulation) -> Iterator[tuple[str, str]]:
    """Every output that shows the round in play, with its name."""
    view, rig, console = sim.view, sim.rig, sim.console
    pages = [*text.prompt(view), *text.totals(view), *text.result(view)]
    yield "the display", "\n".join([*pages, *(rig.panel(name) for name in ("prompt", "totals", "result"))]).upper()
    board = board_state(rig.table_file, view)
    for jackpot in board.get("jackpots", ()):
        del jackpot["printed"]  # these cards are on the felt's design, and come from no shoe
    yield "the board", json.dumps(board)
    yield "the console", console.ask("status") + "\n" + console.ask("faults")
    if sim.simulated_floor and not rig.table_file.is_cabinet:  # the floor keeps a cabinet's tickets
        yield "the floor", " ".join(sim.simulated_floor.told[view.round])
    log = console.ask("log", "20")  # an earlier round may have had a card of the same name, face up
    yield "the console's log", log if rig.table_file.is_cabinet else log.partition(f" #{view.round} ")[2]


def _report(sim: Simulation) -> Iterator[tuple[str, str]]:
    yield "the round's recall", sim.console.ask("recall", str(sim.view.round - 1))


def find_secrets(outputs: Callable[[Simulation], Iterable[tuple[str, str]]], words: Words) -> tuple[str, Reading]:
    of_tickets = words.table_file.is_cabinet and words.choice("a cabinet's secret", ["tickets"])
    cards = set() if of_tickets else {parse_card(word.upper()) for word in words.rest()}

    def secrets_in(said: str, sim: Simulation) -> Iterable[str]:
        if of_tickets:
            digits = re.sub(r"[- ]", "", said)
            return {ticket.number for ticket in sim.rig.printer.tickets if ticket.number in digits}
        return cards.intersection(_CARD.findall(said))

    def find(sim: Simulation) -> str:
        found = ((where, secrets_in(said, sim)) for where, said in outputs(sim))
        return "; ".join(f"{' '.join(sorted(leaks))} on {where}" for where, leaks in found if leaks) or NOWHERE

    return NOWHERE, find


def _line(read: Reading, words: Words) -> tuple[str, Reading]:
    return words.text(), read


def _cabinet_line(read: Reading, words: Words) -> tuple[str, Reading]:
    words.plays_with("cabinet")
    return _line(read, words)


# Each reads the rest of its step, and gives what is wanted and how to read what is there.
READINGS: dict[str, Callable[[Words], tuple[str, Reading]]] = {
    "task": partial(_line, _task),
    "offers": partial(_line, _offers),
    "shown": partial(_line, lambda sim: _settled(on_show(sim.view))),
    "recorded": partial(_line, _recorded),
    "books": partial(_line, _books),
    "last-alarms": partial(_line, lambda sim: " ".join(sim.reporter.last_alarms) or "none"),
    "tray": partial(_line, lambda sim: with_cents(sim.rig.tray.count())),
    "audit": partial(_line, _audit),
    "hidden": partial(find_secrets, _outputs),
    "unreported": partial(find_secrets, _report),
    "till": partial(_cabinet_line, _till),
    "stacker": partial(_cabinet_line, lambda sim: str(len(sim.rig.validator.stacked))),
    "paper": partial(_cabinet_line, lambda sim: str(len(sim.rig.printer.tickets))),
    "last-ticket": partial(_cabinet_line, _last_ticket),
    "balance": partial(_cabinet_line, _balance),
}
