"""Records as people may read them. A stored field is masked unless `FIELDS` declares it public."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec

from firmware_app.records import events, outcomes
from firmware_app.records.events import Entry, Event
from firmware_app.records.outcomes import Alarm, AlarmCode, Concealed, Outcome, Refused, RoundEnded

MASK = "??"
MONEY_ALARMS = (AlarmCode.TICKET_REFUSED, AlarmCode.BILL_REFUSED)
RECORDS_OF_A_CALL = 2  # a shoe's call of a face-down hand, and the `Concealed` that follows it

Stored = TypeVar("Stored", bound=Entry)
Mask = Callable[[Any, bool], Any]  # what to show for a value, given whether its event is `Concealed`


def last_digits(ticket: str) -> str:
    """Whoever knows a ticket's number can spend it, so this is all that is ever shown."""
    return f"...{ticket[-4:]}"


def _public(names: str = "", **masked: Mask) -> dict[str, Mask | None]:
    return {**dict.fromkeys(names.split()), **masked}


def _if_concealed(mask: object) -> Mask:
    return lambda value, concealed: mask if concealed else value


def _ticket(number: str, concealed: bool) -> str:
    return number and last_digits(number)


def _frame(frame: str, concealed: bool) -> str:
    return ""  # the shoe's raw bytes name the card


_CARD, _PLACE = _if_concealed(MASK), _if_concealed(None)

FIELDS: dict[type[Entry], dict[str, Mask | None]] = {
    events.Started: _public("release rules sweeps"),
    events.JournalDamaged: _public("detail next_round at"),
    events.Salvaged: _public("user notes gaps next_round at voids_result rules", snapshot=lambda *_: b""),
    events.Archived: _public("first last file"),
    events.Chips: _public("spot cents covered closing replaced"),
    events.Swept: _public(),
    events.ChipSuspect: _public("spot uid also_on"),
    events.Key: _public("user command supervisor reason to_check"),
    events.CardKeyed: _public("user number", card=_CARD),
    events.CardCorrected: _public("user how step move", card=_CARD),
    events.AmountKeyed: _public("user spot cents"),
    events.Door: _public("open"),
    events.DeviceLost: _public("device reason"),
    events.DeviceBack: _public("device"),
    events.DeviceFault: _public("device meaning lasts"),
    events.FaultCured: _public("device meaning"),
    events.Blind: _public("reason"),
    events.Elapsed: _public("wait spot"),
    events.Login: _public("user ok"),
    events.Logout: _public("user"),
    events.Serviced: _public("user act"),
    events.UsersListed: _public("roles"),
    events.Service: _public("user test"),
    events.Capture: _public("user on"),
    events.ChipsEnrolled: _public("user uids cents colour"),
    events.TableOpened: _public("user open"),
    events.Shift: _public("user open"),
    events.DealerChanged: _public("user name"),
    events.HandOver: _public("user closes_shift dealer"),
    events.Booked: _public("user kind cents slip seat"),
    events.Reversed: _public("user number reason"),
    events.Seated: _public("user seat player"),
    events.MeterAdjusted: _public("user meter cents reason"),
    events.LimitsChanged: _public("user bets least most"),
    events.Corrected: _public("user round spot was now reason by_cage"),
    events.Shaken: _public(),
    events.DiceRead: _public("first second others"),
    events.DiceUnread: _public("reason"),
    events.CardDrawn: _public(card=_CARD, place=_PLACE, frame=_frame),
    events.CardRevealed: _public(card=_CARD, place=_PLACE, frame=_frame),
    events.Misread: _public("reason", frame=_frame),
    events.FrameLost: _public(frame=_frame),
    events.ShoeResult: _public("call", frame=_frame),  # a concealed one is left out whole
    events.ShoeRestarted: _public(frame=_frame),
    events.Overdraw: _public("fate", card=_CARD, frame=_frame),
    events.CardBurnt: _public("starts_shoe", card=_CARD, frame=_frame),
    events.CutCard: _public(frame=_frame),
    events.WheelReport: _public("what spin number text stale", frame=_frame),
    events.Button: _public("name"),
    events.CashOut: _public("at", ticket=_ticket),
    events.ReelsStopped: _public("stops"),
    events.Escrowed: _public("cents at", ticket=_ticket),
    events.NoteMoved: _public("what"),
    events.Condition: _public("device fault"),
    events.Printed: _public("how"),
    events.DoubtResolved: _public("user finding"),
    events.TicketCashed: _public("user", ticket=_ticket),
    events.TicketChecked: _public("claim cents why"),
    events.HitsPriced: _public("serial cents"),
    events.SharedMeters: _public("levels"),
    outcomes.Alarm: _public("code detail spot device"),
    outcomes.Settlement: _public("round release game result bets void_reason meters awards"),
    outcomes.PutRight: _public("spot"),
    outcomes.PaymentsChecked: _public("round dealer spots"),
    outcomes.Rated: _public("round players"),
    outcomes.BookEntry: _public("number kind cents by slip seat reverses reason"),
    outcomes.HandedOver: _public("closed_shift dealer"),
    outcomes.RoundEnded: _public("round hands next_round"),
    outcomes.SignedOff: _public("award"),
    outcomes.ShakeOrdered: _public("count"),
    outcomes.Concealed: _public(),
    outcomes.Refused: _public("why"),
    outcomes.Metered: _public("meter cents credit"),
    outcomes.HandPay: _public("cents why"),
    outcomes.TicketMoved: _public("cents fate claim days", number=_ticket),
    outcomes.MeterMoves: _public("serial round contributions hits replaces"),
    outcomes.LateAward: _public("award bet"),
}

_OF_A_CABINET = events.CabinetEvent | outcomes.Metered | outcomes.HandPay | outcomes.TicketMoved
_OF_THE_BOOKS = outcomes.LateAward | outcomes.BookEntry | outcomes.HandedOver
_OUTSIDE_PLAY = events.ConsoleEvent | events.DeviceEvent | events.JournalEvent | Refused | _OF_THE_BOOKS | _OF_A_CABINET


class PublicRecord(NamedTuple):
    """A record of the journal with its secrets masked."""

    seq: int
    at: int  # milliseconds since 1970
    round: int
    entry: Event | Outcome
    concealed: bool = False
    refused: bool = False  # a command that was not carried out
    left_out: int = 0  # how many of the records that were read before it are left out whole

    @property
    def public_seq(self) -> int:
        """`seq` would skip where a record is left out, and so tell that there was one."""
        return self.seq - self.left_out

    @property
    def kind(self) -> str:
        return str(self.entry.__struct_config__.tag)

    @property
    def user(self) -> str:
        return getattr(self.entry, "user", "")

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self.entry)
        return {name: value for name, value in fields.items() if name not in ("is", "frame", "user")}


def masked(entry: Stored, *, concealed: bool = False) -> Stored:
    declared = FIELDS.get(type(entry), {})
    masks = {}
    for name in entry.__struct_fields__:
        if name not in declared:
            masks[name] = MASK
        elif mask := declared[name]:
            masks[name] = mask(getattr(entry, name), concealed)
    return msgspec.structs.replace(entry, **masks) if masks else entry


def redact(stored: Iterable[tuple[int, int, int, Event | Outcome]]) -> Iterator[PublicRecord]:
    """An event is held back until its outcomes have been read, since they say whether it is concealed or refused."""
    held: list[PublicRecord] = []
    left_out = 0
    for seq, at, round_number, entry in stored:
        if not isinstance(entry, Outcome):
            yield from held
            held = []
        if isinstance(entry, Refused) and held:
            held[0] = held[0]._replace(refused=True)
        if not isinstance(entry, Concealed):
            held.append(PublicRecord(seq, at, round_number, masked(entry), left_out=left_out))
        elif held and is_left_out_if_concealed(held[0].entry):
            held = [each._replace(left_out=left_out + 1) for each in held[1:]]
            left_out += RECORDS_OF_A_CALL
        elif held and not isinstance(held[0].entry, Outcome):
            held[0] = _concealed(held[0])
    yield from held


def is_left_out_if_concealed(entry: Entry) -> bool:
    """A dealing shoe knows the face-down cards. That it calls a hand after four of them would tell of a natural."""
    return isinstance(entry, events.ShoeResult)


def _concealed(record: PublicRecord) -> PublicRecord:
    """That a dealing shoe finds a card too many would tell of the face-down cards too."""
    entry = record.entry
    if isinstance(entry, events.Overdraw) and entry.fate == "drawn":
        entry = events.CardDrawn(entry.card)
    return record._replace(entry=masked(entry, concealed=True), concealed=True)


def finished_only(records: Iterable[PublicRecord]) -> Iterator[PublicRecord]:
    """Of the round in play, only what has nothing to do with its cards or bets."""
    in_play: list[PublicRecord] = []
    for record in records:
        in_play.append(record)
        if isinstance(record.entry, RoundEnded):
            yield from in_play
            in_play = []
    yield from (record for record in in_play if is_outside_play(record.entry))


def is_outside_play(entry: Event | Outcome) -> bool:
    if isinstance(entry, Alarm):
        return bool(entry.device) or entry.code in MONEY_ALARMS
    return isinstance(entry, _OUTSIDE_PLAY) or (isinstance(entry, events.Key) and bool(entry.user))
