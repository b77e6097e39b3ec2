"""The commands for a slot cabinet's money."""

from collections.abc import Iterator
from typing import cast, get_args

from firmware_app.console.command import Command, Desk
from firmware_app.games.money import with_cents
from firmware_app.journal.telling import clock_time
from firmware_app.table import events
from firmware_app.table.cabinet.state import last_digits
from firmware_app.table.cabinet.view import CabinetView
from firmware_app.table.outcomes import CabinetMeter

LATEST_TICKETS = 20


def status_lines(cabinet: CabinetView) -> Iterator[str]:
    yield f"credit {with_cents(cabinet.credit)}, bet {with_cents(cabinet.bet)} on {cabinet.choice.machine}"
    yield f"locked up by: {'; '.join(cabinet.lock_ups) or 'nothing'}"
    yield from (f"hand pay of {with_cents(owed.cents)}: {owed.why}" for owed in cabinet.hand_pays)


def meter_lines(cabinet: CabinetView) -> Iterator[str]:
    for meter in get_args(CabinetMeter):
        yield f"{meter.replace('-', ' '):12}{with_cents(cabinet.meters.get(meter, 0)):>16}"


def _tickets(desk: Desk) -> None:
    if desk.controller.view.rules.linked:
        raise ValueError("Tickets are in the floor's ledger.")
    tickets = list(desk.controller.scribe.table.standing.cabinet.tickets.values())
    desk.say(
        f"{last_digits(ticket.number)} {with_cents(ticket.cents):>12}  valid until {clock_time(ticket.expires * 1000)}"
        for ticket in tickets[-LATEST_TICKETS:]
    )
    desk.say([f"Unpaid tickets: {len(tickets)}, worth {with_cents(sum(ticket.cents for ticket in tickets))}."])


def _redeem(desk: Desk, number: str) -> None:
    digits = number.replace("-", "").replace(" ", "")
    ticket = desk.controller.scribe.table.standing.cabinet.tickets.get(digits)
    late = ticket and ticket.expires < desk.controller.loop.wall_time()
    done = f"Pay {with_cents(ticket.cents if ticket else 0)}, and keep the ticket.{' It had expired.' * bool(late)}"
    desk.submit(events.TicketCashed(digits, user=desk.user), done)


def _found(desk: Desk, finding: str) -> None:
    done = {"stacked": "It is credited.", "returned": "It has no credit.", "printed": "The ticket is valid."}
    desk.submit(events.DoubtResolved(cast(events.Finding, finding.lower()), user=desk.user), done[finding.lower()])


COMMANDS = (
    Command("tickets", None, "A cabinet's unpaid tickets, by their last digits.", _tickets),
    Command("redeem NUMBER...", "supervisor", "Pay one of a cabinet's own tickets by hand.", _redeem),
    Command("found stacked|returned|printed", "supervisor", "Say what became of a note or ticket in doubt.", _found),
)
