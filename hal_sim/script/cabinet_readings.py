"""What `expect` can read of a cabinet's money: its own books, the validator's stacker and the printer's paper."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import get_args

from firmware_app.games.money import Cents, briefly, parse_amount, with_cents
from firmware_app.records.outcomes import CabinetMeter
from hal_sim.devices.printer import Ticket
from hal_sim.script.simulation import Simulation


def face_value(ticket: Ticket) -> Cents:
    return _amount_among(*ticket.lines)


@lru_cache(maxsize=4096)
def _amount_among(*lines: str) -> Cents:
    return next((parse_amount(line) for line in reversed(lines) if re.fullmatch(r"[\d,]+\.\d\d", line)), 0)


def till_in_words(meters: Mapping[str, Cents], credit: Cents, hand_pays: Iterable[Cents]) -> str:
    figures = [*((name, meters.get(name, 0)) for name in get_args(CabinetMeter)), ("credit", credit)]
    return ", ".join(f"{name} {with_cents(cents)}" for name, cents in [*figures, *(("owed", c) for c in hand_pays)])


def _till(sim: Simulation) -> str:
    cabinet = sim.dealer.cabinet_view
    meters = {str(name): cents for name, cents in cabinet.money_meters.items()}
    return till_in_words(meters, cabinet.credit, (owed.cents for owed in cabinet.hand_pays))


def _paper(sim: Simulation) -> str:
    return str(len(sim.rig.printer.tickets))


def _last_ticket(sim: Simulation) -> str:
    return "".join(briefly(face_value(ticket)) for ticket in sim.rig.printer.tickets[-1:])


def _balance(sim: Simulation) -> str:
    """All that came in less all that went out or is held. Notes are counted in the stacker, and tickets as printed."""
    rig, cabinet = sim.rig, sim.dealer.probe.cabinet
    printed = {ticket.number: face_value(ticket) for ticket in rig.printer.tickets}
    bills = rig.table_file.setup.validator.bills
    stacked = (
        100 * bills[note - 1] if isinstance(note, int) else printed.get(note, 0) for note in rig.validator.stacked
    )
    came_in = sum(stacked) + cabinet.meters.get("coin-out", 0)
    went_out = sum(map(face_value, rig.printer.tickets)) + cabinet.meters.get("hand-pays", 0)
    return with_cents(came_in - went_out - cabinet.meters.get("coin-in", 0) - cabinet.credit - cabinet.on_its_way_out)


READINGS: dict[str, Callable[[Simulation], str]] = {
    "till": _till,
    "stacker": lambda sim: str(len(sim.rig.validator.stacked)),
    "paper": _paper,
    "last-ticket": _last_ticket,
    "balance": _balance,
}
