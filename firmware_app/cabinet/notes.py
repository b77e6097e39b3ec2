"""Notes, which are bills and tickets in the validator, from escrow to credit."""

from firmware_app.cabinet.books import Books
from firmware_app.cabinet.lock_ups import LockUps
from firmware_app.cabinet.state import CabinetState, Note, NoteStage
from firmware_app.cabinet.tickets import Tickets
from firmware_app.games.machine import Row, StateMachine
from firmware_app.games.money import briefly
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode, TicketMoved
from firmware_app.records.redaction import last_digits
from firmware_app.records.rules import CabinetRules
from firmware_app.station.station import Emit

STACKED_UNASKED = Alarm(
    AlarmCode.DEVICE_FAULT, "it stacked a note unasked, which has no credit", device=events.VALIDATOR
)

_NOT_MOVING_IN = (NoteStage.ASKING, NoteStage.RETURN, NoteStage.CREDITED)

# `clear` is a validator that holds no note. `power_up` is the same after a power cut, when a note may be lost.
NOTE = StateMachine(
    Row(NoteStage.ASKING, "accept", NoteStage.STACK),
    Row(NoteStage.ASKING, "refuse", NoteStage.RETURN),
    Row(NoteStage.STACK, "jam", NoteStage.JAMMED),
    Row(NoteStage.STACK, "stacked", NoteStage.CREDITED),
    Row(NoteStage.STACK, "clear", NoteStage.GONE),
    Row(NoteStage.STACK, "power_up", NoteStage.IN_DOUBT),
    Row(NoteStage.JAMMED, "stacked", NoteStage.CREDITED),
    Row(NoteStage.JAMMED, "clear", NoteStage.IN_DOUBT),
    Row(NoteStage.JAMMED, "power_up", NoteStage.IN_DOUBT),
    *(Row(stage, trigger, NoteStage.GONE) for stage in _NOT_MOVING_IN for trigger in ("clear", "power_up")),
    attribute="stage",
)


class Notes:
    """A note is stacked only on an order that is durable, and the validator lets go of it only once its credit is.

    So after a power cut, the validator's status and the note's stage together say what became of it.
    """

    def __init__(
        self, state: CabinetState, rules: CabinetRules, books: Books, tickets: Tickets, lock_ups: LockUps, emit: Emit
    ) -> None:
        self._state = state
        self._most_credit = rules.most_credit
        self._books = books
        self._tickets = tickets
        self._lock_ups = lock_ups
        self._emit = emit

    @property
    def asking(self) -> Note | None:
        """The ticket in escrow, while the floor has yet to answer for it."""
        note = self._state.note
        return note if note and note.stage is NoteStage.ASKING else None

    def escrowed(self, event: events.Escrowed) -> None:
        self._leave("clear")
        note = self._state.note = Note(NoteStage.ASKING, event.cents, event.ticket)
        if not event.ticket or self._lock_ups.all:
            self._decide(note, "" if event.cents or event.ticket else "its kind is not taken here")
        elif self._tickets.are_the_floors:
            note.claim = self._state.claims = self._state.claims + 1
            self._emit(TicketMoved(note.ticket, 0, "asked", note.claim))
        elif ticket := self._tickets.unpaid(event.ticket):
            note.cents = ticket.cents
            self._decide(note, "it has expired" if event.at > ticket.expires else "")
        else:
            self._decide(note, "it is unknown, or has been paid")

    def forget(self) -> None:
        self._state.note = None

    def skip_claims(self, latest: int) -> None:
        self._state.claims = latest

    def checked(self, event: events.TicketChecked) -> None:
        if (note := self.asking) and note.claim == event.claim:
            note.cents = event.cents
            self._decide(note, "" if event.cents > 0 else event.why or "the floor refused it")

    def moved(self, event: events.NoteMoved) -> None:
        note = self._state.note
        if event.what not in ("vend-valid", "stacked", "note-in-stacker"):
            self._leave("power_up" if event.what == "power-up" else "clear")
        elif note and NOTE.allows("stacked", note):
            NOTE.fire("stacked", note)
            self._credit(note)
        elif event.what == "vend-valid" and not (note and note.stage is NoteStage.CREDITED):
            self._emit(STACKED_UNASKED)

    def jammed(self) -> None:
        if (note := self._state.note) and NOTE.allows("jam", note):
            NOTE.fire("jam", note)

    def resolve_doubt(self, event: events.DoubtResolved) -> None:
        note, self._state.note_in_doubt = self._state.note_in_doubt, None
        if note and event.finding == "stacked":
            self._credit(note)
        elif note:
            self._release(note)

    def _decide(self, note: Note, refusal: str) -> None:
        refusal = self._lock_ups.refusal or refusal
        if not refusal and self._books.credit + note.cents > self._most_credit:
            refusal = f"the credit would pass {briefly(self._most_credit)}"
        NOTE.fire("refuse" if refusal else "accept", note)
        if refusal:
            code = AlarmCode.TICKET_REFUSED if note.ticket else AlarmCode.BILL_REFUSED
            self._emit(Alarm(code, f"{named(note)} is handed back: {refusal}"))
            self._release(note)

    def _leave(self, trigger: str) -> None:
        note, self._state.note = self._state.note, None
        if note is None:
            return
        was_accounted_for = note.stage in (NoteStage.RETURN, NoteStage.CREDITED)
        NOTE.fire(trigger, note)
        if note.stage is NoteStage.IN_DOUBT:
            self._state.note_in_doubt = note
            self._emit(Alarm(AlarmCode.IN_DOUBT, f"{named(note)} may be in the stacker", device=events.VALIDATOR))
        elif not was_accounted_for:
            self._release(note)

    def _credit(self, note: Note) -> None:
        self._books.enter("tickets-in" if note.ticket else "bills-in", note.cents, to_credit=note.cents)
        if note.ticket:
            self._tickets.redeem(note.ticket, note.cents, note.claim)

    def _release(self, note: Note) -> None:
        if note.claim:
            self._emit(TicketMoved(note.ticket, note.cents, "released", note.claim))


def named(note: Note) -> str:
    return f"ticket {last_digits(note.ticket)}" if note.ticket else f"a bill of {briefly(note.cents)}"
