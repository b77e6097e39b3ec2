"""Bills and tickets, from escrow to credit.

A note is stacked only on an order that is durable, and the validator lets go of it only once its credit is. So after
a power cut the validator's status and the note's stage together say what became of it.
"""

from firmware_app.games.money import briefly
from firmware_app.table import events
from firmware_app.table.cabinet.books import Books
from firmware_app.table.cabinet.state import Note, last_digits
from firmware_app.table.commands import require
from firmware_app.table.outcomes import AlarmCode, TicketMoved

_PAST_RETURNING = ("vend-valid", "stacked", "note-in-stacker")


def escrowed(event: events.Escrowed, books: Books) -> None:
    cabinet = books.cabinet
    _note_gone(books, unaccounted=False)
    note = cabinet.note = Note("asking", event.cents, event.ticket)
    if not event.ticket or books.lock_up:
        _decide(note, books, "" if event.cents or event.ticket else "its kind is not taken here")
    elif books.linked:
        note.claim = cabinet.claims = cabinet.claims + 1
        books.tell(TicketMoved(note.ticket, 0, "asked", note.claim))
    elif ticket := cabinet.tickets.get(event.ticket):
        note.cents = ticket.cents
        _decide(note, books, "it has expired" * (event.at > ticket.expires))
    else:
        _decide(note, books, "it is unknown, or has been paid")


def checked(event: events.TicketChecked, books: Books) -> None:
    note = books.cabinet.note
    if note and note.stage == "asking" and note.claim == event.claim:
        note.cents = event.cents
        _decide(note, books, "" if event.cents > 0 else event.why or "the floor refused it")


def moved(event: events.NoteMoved, books: Books) -> None:
    note = books.cabinet.note
    if event.what not in _PAST_RETURNING:
        # A validator that powers up empty does not say which way its note went.
        _note_gone(books, unaccounted=event.what == "power-up")
    elif note and note.stage in ("stack", "jammed"):
        note.stage = "credited"
        _credit(note, books)
    elif event.what == "vend-valid" and not (note and note.stage == "credited"):
        books.alarm(AlarmCode.DEVICE_FAULT, "it stacked a note unasked, which has no credit", events.VALIDATOR)


def jammed(books: Books) -> None:
    note = books.cabinet.note
    if note and note.stage == "stack":
        note.stage = "jammed"


def resolve(*, stacked: bool, books: Books) -> None:
    note = books.cabinet.note_in_doubt
    require(note, "no note is in doubt")
    assert note
    books.cabinet.note_in_doubt = None
    if stacked:
        _credit(note, books)
    else:
        _release(note, books)


def _decide(note: Note, books: Books, refusal: str) -> None:
    too_much = books.cabinet.credit + note.cents > books.rules.most_credit
    refusal = books.lock_up or refusal or f"the credit would pass {briefly(books.rules.most_credit)}" * too_much
    note.stage = "return" if refusal else "stack"
    if refusal:
        code = AlarmCode.TICKET_REFUSED if note.ticket else AlarmCode.BILL_REFUSED
        books.alarm(code, f"{_named(note)} is handed back: {refusal}")
        _release(note, books)


def _note_gone(books: Books, *, unaccounted: bool) -> None:
    note, books.cabinet.note = books.cabinet.note, None
    if note is None or note.stage in ("return", "credited"):
        return
    if note.stage == "jammed" or (note.stage == "stack" and unaccounted):
        books.cabinet.note_in_doubt = note
        books.alarm(AlarmCode.IN_DOUBT, f"{_named(note)} may be in the stacker", events.VALIDATOR)
    else:
        _release(note, books)


def _credit(note: Note, books: Books) -> None:
    books.enter("tickets-in" if note.ticket else "bills-in", note.cents, to_credit=note.cents)
    if note.ticket:
        books.cabinet.tickets.pop(note.ticket, None)
        books.tell(TicketMoved(note.ticket, note.cents, "redeemed", note.claim))


def _release(note: Note, books: Books) -> None:
    if note.claim:
        books.tell(TicketMoved(note.ticket, note.cents, "released", note.claim))


def _named(note: Note) -> str:
    return f"ticket {last_digits(note.ticket)}" if note.ticket else f"a bill of {briefly(note.cents)}"
