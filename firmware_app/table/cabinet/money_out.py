"""Tickets and hand pays. A ticket is worth nothing until it is known to have been printed, so never both are paid."""

from operator import attrgetter

from firmware_app.games.money import briefly
from firmware_app.table import events
from firmware_app.table.cabinet.books import Books
from firmware_app.table.cabinet.state import Ticket, last_digits
from firmware_app.table.commands import require
from firmware_app.table.outcomes import AlarmCode, TicketMoved

DAY_SECONDS = 24 * 3600
MOST_TICKETS = 500  # unpaid, in a cabinet's own ledger


def cash_out(event: events.CashOut, books: Books) -> None:
    """A fault does not keep a player's money in. Only somebody at work on the cabinet does."""
    cabinet = books.cabinet
    if cabinet.printing:
        return
    require(not books.standing.door_open, "door open")
    require(not books.standing.service, "in service")
    require(cabinet.credit, "no credit")
    _make_room(event.at, books)
    amount, cabinet.credit = cabinet.credit, 0
    if fault := cabinet.faults.get(events.PRINTER):
        books.owe(amount, f"the printer failed: {fault}")
    elif len(cabinet.tickets) >= MOST_TICKETS or event.ticket in cabinet.tickets:
        books.owe(amount, "the ticket ledger has no room")
    else:
        cabinet.printing = Ticket(event.ticket, amount, event.at + books.rules.ticket_days * DAY_SECONDS)


def printed(event: events.Printed, books: Books) -> None:
    ticket, books.cabinet.printing = books.cabinet.printing, None
    if ticket is None:
        return
    if event.how == "printed":
        _issue(ticket, books)
    elif event.how == "not printed":
        books.owe(ticket.cents, "the printer failed")
    else:
        named = f"ticket {last_digits(ticket.number)}"
        books.alarm(AlarmCode.IN_DOUBT, f"{named} for {briefly(ticket.cents)} may have been printed", events.PRINTER)
        books.owe(ticket.cents, f"{named} is void, if it was printed", in_doubt=ticket)


def found_printed(books: Books) -> None:
    owed = next((owed for owed in books.cabinet.owed if owed.in_doubt), None)
    require(owed, "no ticket is in doubt")
    assert owed
    assert owed.in_doubt
    books.cabinet.owed.remove(owed)
    _issue(owed.in_doubt, books)


def sign_off(books: Books) -> None:
    require(books.cabinet.owed, "no hand pay is waiting")
    books.enter("hand-pays", books.cabinet.owed.pop(0).hand_pay.cents, to_credit=0)


def cash_ticket(number: str, books: Books) -> None:
    """A supervisor may honour one that has expired, for as long as the ledger keeps it."""
    cabinet = books.cabinet
    require(not books.linked, "tickets are the floor's. Use `croupier floor redeem`")
    require(number in cabinet.tickets, "that ticket is unknown, or has been paid")
    inside = [note.ticket for note in (cabinet.note, cabinet.note_in_doubt) if note]
    require(number not in inside, "that ticket is in the validator")
    books.tell(TicketMoved(number, cabinet.tickets.pop(number).cents, "redeemed"))


def _issue(ticket: Ticket, books: Books) -> None:
    books.enter("tickets-out", ticket.cents, to_credit=0)
    books.tell(TicketMoved(ticket.number, ticket.cents, "issued", days=books.rules.ticket_days))
    if not books.linked:
        books.cabinet.tickets[ticket.number] = ticket


def _make_room(now: int, books: Books) -> None:
    """Expired tickets go only when they must, since a Pi's clock can jump ahead."""
    tickets = books.cabinet.tickets
    if len(tickets) >= MOST_TICKETS and (first := min(tickets.values(), key=attrgetter("expires"))).expires < now:
        books.tell(TicketMoved(first.number, tickets.pop(first.number).cents, "expired"))
