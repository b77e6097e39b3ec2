"""Tickets, from the cash-out to their payment."""

from operator import attrgetter

from firmware_app.cabinet.books import Books
from firmware_app.cabinet.state import CabinetState, Ticket
from firmware_app.games.money import Cents, briefly
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode, TicketMoved
from firmware_app.records.redaction import last_digits
from firmware_app.records.rules import CabinetRules
from firmware_app.station.commands import require
from firmware_app.station.station import Emit

DAY_SECONDS = 24 * 3600
MOST_TICKETS = 500  # unpaid, in a cabinet's own ledger


class Tickets:
    """A ticket is worth nothing until it is known to have been printed. So it and a hand pay are never both paid."""

    def __init__(self, state: CabinetState, rules: CabinetRules, linked: bool, books: Books, emit: Emit) -> None:
        self._state = state
        self._days = rules.ticket_days
        self._books = books
        self._emit = emit
        self.are_the_floors = linked
        if linked:
            state.tickets.clear()  # the floor reads those of the time before from the journal

    def unpaid(self, number: str) -> Ticket | None:
        return self._state.tickets.get(number)

    def cash_out(self, event: events.CashOut) -> None:
        state, books = self._state, self._books
        require(books.credit, "no credit")
        self._make_room(event.at)
        amount = books.withdraw_credit()
        if fault := state.faults.get(events.PRINTER):
            books.owe(amount, f"the printer failed: {fault}")
        elif len(state.tickets) >= MOST_TICKETS or event.ticket in state.tickets:
            books.owe(amount, "the ticket ledger has no room")
        else:
            state.printing = Ticket(event.ticket, amount, event.at + self._days * DAY_SECONDS)

    def printed(self, event: events.Printed) -> None:
        ticket, self._state.printing = self._state.printing, None
        if ticket is None:
            return
        if event.how == "printed":
            self._issue(ticket)
        elif event.how == "not printed":
            self._books.owe(ticket.cents, "the printer failed")
        else:
            named = f"ticket {last_digits(ticket.number)}"
            doubt = f"{named} for {briefly(ticket.cents)} may have been printed"
            self._emit(Alarm(AlarmCode.IN_DOUBT, doubt, device=events.PRINTER))
            self._books.owe(ticket.cents, f"{named} is void, if it was printed", in_doubt=ticket)

    def found_printed(self) -> None:
        if ticket := self._books.ticket_in_doubt:
            self._books.cancel_hand_pay_for(ticket)
            self._issue(ticket)

    def pay_by_hand(self, event: events.TicketCashed) -> None:
        """A supervisor may honour one that has expired, for as long as the ledger keeps it."""
        state = self._state
        require(event.ticket in state.tickets, "that ticket is unknown, or has been paid")
        inside = [note.ticket for note in (state.note, state.note_in_doubt) if note]
        require(event.ticket not in inside, "that ticket is in the validator")
        self.redeem(event.ticket, state.tickets[event.ticket].cents)

    def take_over(self, stored: TicketMoved, at: int) -> None:
        state = self._state
        if stored.fate == "issued":
            state.printing = None
            if not self.are_the_floors:
                state.tickets[stored.number] = Ticket(stored.number, stored.cents, at + self._days * DAY_SECONDS)
        elif stored.fate in ("redeemed", "expired"):
            state.tickets.pop(stored.number, None)

    def redeem(self, number: str, amount: Cents, claim: int = 0) -> None:
        self._state.tickets.pop(number, None)
        self._emit(TicketMoved(number, amount, "redeemed", claim))

    def _issue(self, ticket: Ticket) -> None:
        self._books.enter("tickets-out", ticket.cents, to_credit=0)
        self._emit(TicketMoved(ticket.number, ticket.cents, "issued", days=self._days))
        if not self.are_the_floors:
            self._state.tickets[ticket.number] = ticket

    def _make_room(self, now: int) -> None:
        """Expired tickets go only when they must, since a Pi's clock can jump ahead."""
        tickets = self._state.tickets
        if len(tickets) >= MOST_TICKETS and (first := min(tickets.values(), key=attrgetter("expires"))).expires < now:
            self._emit(TicketMoved(first.number, tickets.pop(first.number).cents, "expired"))
