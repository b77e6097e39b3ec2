"""The commands for a slot cabinet's money."""

from collections.abc import Iterator
from typing import cast, get_args

from firmware_app.cabinet.state import Ticket
from firmware_app.cabinet.view import CabinetView
from firmware_app.console.command import Command, Shell
from firmware_app.records import events
from firmware_app.records.outcomes import CabinetMeter, Outcome, TicketMoved
from firmware_app.records.redaction import last_digits
from firmware_app.region.local_time import clock_time
from firmware_app.region.notation import Notation
from firmware_app.reports.columns import AmountColumns

LATEST_TICKETS = 20


def status_lines(cabinet: CabinetView, money: Notation) -> Iterator[str]:
    yield f"credit {money.full(cabinet.credit)}, bet {money.full(cabinet.bet)} on {cabinet.choice.machine}"
    yield f"locked up by: {'; '.join(map(str, cabinet.lock_ups)) or 'nothing'}"
    yield from (f"hand pay of {money.full(owed.cents)}: {owed.why}" for owed in cabinet.hand_pays)


def meter_lines(cabinet: CabinetView, money: Notation) -> Iterator[str]:
    columns = AmountColumns(money, cabinet.money_meters.values())
    for meter in get_args(CabinetMeter):
        yield f"{meter.replace('-', ' '):12}{columns.cells(cabinet.money_meters.get(meter, 0))}"


def _tickets(shell: Shell) -> None:
    if shell.api.view.rules.linked:
        raise ValueError("Tickets are in the floor's ledger.")
    tickets, money = list(_unpaid(shell)), shell.money
    shell.say(
        f"{ticket.number} {money.full(ticket.cents):>12}  valid until {clock_time(ticket.expires * 1000, money.region)}"
        for ticket in tickets[-LATEST_TICKETS:]
    )
    shell.say([f"Unpaid tickets: {len(tickets)}, worth {money.full(sum(ticket.cents for ticket in tickets))}."])


def _unpaid(shell: Shell) -> tuple[Ticket, ...]:
    view = shell.api.view
    return view.tickets if isinstance(view, CabinetView) else ()


def _redeem(shell: Shell, number: str) -> None:
    digits, unpaid = number.replace("-", "").replace(" ", ""), _unpaid(shell)

    def paid(outcomes: list[Outcome]) -> None:
        amount = sum(outcome.cents for outcome in outcomes if isinstance(outcome, TicketMoved))
        alike = [ticket for ticket in unpaid if (ticket.number, ticket.cents) == (last_digits(digits), amount)]
        expired = any(ticket.expires < shell.loop.wall_time() for ticket in alike)
        shell.say([f"Pay {shell.money.full(amount)}, and keep the ticket.{' It had expired.' if expired else ''}"])

    shell.submit(events.TicketCashed(digits, user=shell.user), paid)


def _found(shell: Shell, finding: str) -> None:
    done = {"stacked": "It is credited.", "returned": "It has no credit.", "printed": "The ticket is valid."}
    shell.submit(events.DoubtResolved(cast(events.Finding, finding.lower()), user=shell.user), done[finding.lower()])


COMMANDS = (
    Command("tickets", None, "A cabinet's unpaid tickets, by their last digits.", _tickets),
    Command("redeem NUMBER...", "supervisor", "Pay one of a cabinet's own tickets by hand.", _redeem),
    Command("found stacked|returned|printed", "supervisor", "Say what became of a note or ticket in doubt.", _found),
)
