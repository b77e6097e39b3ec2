"""What `expect` can read of a table's books, its journal and its secrets, each as a line of text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from firmware_app.board.board_state import board_state
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays import text
from firmware_app.errors import UnusableInputError
from firmware_app.games.cards import parse_card
from firmware_app.games.money import with_cents
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.history import recall
from firmware_app.records.outcomes import Settlement
from firmware_app.table.view import TableView
from hal_sim.script import cabinet_readings
from hal_sim.script.report import on_show
from hal_sim.script.shell import ScriptShell
from hal_sim.script.simulation import Simulation
from hal_sim.script.words import Words

Look = Callable[[Simulation], str]

NOWHERE = "nowhere"
_CARD = re.compile(r"(?<!SEAT )\b[2-9TJQKA][SHCD]\b")  # SEAT 3C is a seat's third hand


def result_in_words(result: Any) -> str:
    """A slot's `wins` are left out: a line can have two names that pay the same, and `pay` sums them."""
    if isinstance(result, dict):
        parts = (f"{key} {result_in_words(value)}".strip() for key, value in sorted(result.items()) if key != "wins")
        return ", ".join(parts)
    return " ".join(map(result_in_words, result)) if isinstance(result, list | tuple) else str(result)


def round_in_words(result: Any, bets: Iterable[tuple[int, str, int | None, int | None, str]]) -> str:
    """Each bet is its seat, name, stake, net and multiple. One that was not valued is told by its multiple."""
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
        told = recall(sim.dealer.controller.state, sim.view.round - 1)
    except (DamageError, UnusableInputError) as error:
        return str(error)
    return _settled(next((each.entry for each in reversed(told) if isinstance(each.entry, Settlement)), None))


def _audit(sim: Simulation) -> str:
    try:
        return f"{verify(sim.dealer.controller.state).rounds} rounds"
    except DamageError as error:
        return str(error)


def _books(sim: Simulation) -> str:
    view = sim.view
    counters = view.counters
    money = {"handle": counters.handle, "win": counters.win, **view.meters}
    counts = {"settled": counters.rounds, "void": counters.voids, "unsigned": len(view.unsigned)}
    return result_in_words(counts | {name: with_cents(cents) for name, cents in money.items()})


def _task(sim: Simulation) -> str:
    view = sim.view
    if isinstance(view, CabinetView) and view.lock_ups:
        return ", ".join(map(str, view.lock_ups))
    return ", ".join([(view.halt or view.pause or view.task).lower(), *(f"{name} lost" for name in view.lost)])


def _offers(sim: Simulation) -> str:
    offers = sim.view.offers if isinstance(sim.view, TableView) else ()
    return ", ".join(f"{offer.bet} {offer.pays}" for offer in offers) or "none"


def _outputs(sim: Simulation) -> Iterator[tuple[str, str]]:
    """All that tells of the round in play."""
    view, rig, console = sim.view, sim.rig, ScriptShell(sim)
    pages = [*text.prompt(view), *text.totals(view), *text.result(view)]
    yield "the display", "\n".join([*pages, *(rig.panel(name) for name in ("prompt", "totals", "result"))]).upper()
    yield "the board", json.dumps(board_state(rig.table_file, view))
    yield "the console", console.ask("status") + "\n" + console.ask("faults")
    log = console.ask("log", "20")  # an earlier round may have had a card of the same name, face up
    yield "the console's log", log if rig.table_file.is_cabinet else log.partition(f" #{view.round} ")[2]


def _report(sim: Simulation) -> Iterator[tuple[str, str]]:
    yield "the round's recall", ScriptShell(sim).ask("recall", str(sim.view.round - 1))


def _secrets(outputs: Callable[[Simulation], Iterable[tuple[str, str]]], words: Words) -> tuple[str, Look]:
    of_tickets = words.table_file.is_cabinet and words.choice("a cabinet's secret", ["tickets"])
    cards = set() if of_tickets else {parse_card(word.upper()) for word in words.rest()}

    def told_in(said: str, sim: Simulation) -> Iterable[str]:
        if of_tickets:
            digits = re.sub(r"[- ]", "", said)
            return {ticket.number for ticket in sim.rig.printer.tickets if ticket.number in digits}
        return cards.intersection(_CARD.findall(said))

    def find(sim: Simulation) -> str:
        found = ((where, told_in(said, sim)) for where, said in outputs(sim))
        return "; ".join(f"{' '.join(sorted(told))} on {where}" for where, told in found if told) or NOWHERE

    return NOWHERE, find


def _line(read: Look, words: Words) -> tuple[str, Look]:
    return words.text(), read


def _cabinet_line(read: Look, words: Words) -> tuple[str, Look]:
    words.plays_with("cabinet")
    return _line(read, words)


# Each reads the rest of its step, and gives what is wanted and how to look for it.
READINGS: dict[str, Callable[[Words], tuple[str, Look]]] = {
    "task": partial(_line, _task),
    "offers": partial(_line, _offers),
    "shown": partial(_line, lambda sim: _settled(on_show(sim.view))),
    "recorded": partial(_line, _recorded),
    "books": partial(_line, _books),
    "audit": partial(_line, _audit),
    "hidden": partial(_secrets, _outputs),
    "unreported": partial(_secrets, _report),
    **{name: partial(_cabinet_line, read) for name, read in cabinet_readings.READINGS.items()},
}
