"""Everything that can happen to a table or a cabinet.

The tags and field names are the journal's stored format: add to them, and never rename or remove one.
"""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from firmware_app.games.bets import Spot
from firmware_app.games.cards import Card
from firmware_app.games.game import Place
from firmware_app.games.money import Cents
from firmware_app.records.rules import Rules

SHOE, WHEEL = "shoe", "wheel"  # the devices whose loss can cost the table a card or a number
VALIDATOR, PRINTER = "validator", "printer"

Finding = Literal["stacked", "returned", "printed"]
Correction = Literal["insert", "replace", "remove"]
BookKind = Literal["float", "fill", "credit", "buy-in", "count"]
TableWait = Literal["overdraw-window", "pay-interval", "quiet-shoe", "shoe-result", "abandon", "settle", "ball"]
Wait = Literal[TableWait, "reels", "auto-play", "floor-answer"]


class Entry(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    """Anything that the journal stores."""


class Started(Entry, frozen=True, tag="started"):
    """The controller starts, having seen nothing while it was down. Rules come only if they are new."""

    release: str
    rules: Rules | None = None
    sweeps: bool = False  # it answers each `Sweep`. The first release did not, and froze the stakes at the close


class Chips(Entry, frozen=True, tag="chips"):
    """What now lies on a spot: 0 is nothing, and None is chips of unknown worth."""

    spot: Spot
    cents: Cents | None
    covered: bool = False  # its presence sensor is covered, and its working reader sees no chip
    closing: Literal["", "in time", "late"] = ""  # it is the spot's closing read, within the grace or not
    replaced: bool = False  # a losing stake lay here, and none of these chips was part of it


class Swept(Entry, frozen=True, tag="swept"):
    """Every spot that the table asked for has been read afresh, and each change has been reported."""


class ChipSuspect(Entry, frozen=True, tag="chip-suspect"):
    spot: Spot
    uid: str
    also_on: Spot | None = None  # without it, the chip is not in the register


class ByUser(Entry, frozen=True, kw_only=True):
    user: str = ""  # who was logged in at the console or the touch screen, if it came from there


class Key(ByUser, frozen=True, tag="key"):
    """The dealer or a supervisor gives a command, or makes one of the game's moves."""

    command: str
    supervisor: bool = False
    reason: str = ""
    to_check: bool = False  # a keyed number, which the dealer must then confirm. The first release settled it at once


class CardKeyed(ByUser, frozen=True, tag="card-keyed"):
    """None says that no card left the shoe when it reported a misread."""

    card: Card | None
    number: int | None = None  # a missed card's place in the order of dealing, from 1


class CardCorrected(ByUser, frozen=True, tag="card-corrected"):
    """In a check of the cards. `step` counts the round's cards and decisions from 1, as the view lists them."""

    how: Correction
    step: int  # what is inserted goes before this one
    card: Card | None = None
    move: str = ""  # a decision, in place of a card


class AmountKeyed(ByUser, frozen=True, tag="amount-keyed"):
    """It replaces a keyed stake, and adds to insurance. 0 takes either back."""

    spot: Spot
    cents: Cents


class Door(Entry, frozen=True, tag="door"):
    open: bool


class DeviceLost(Entry, frozen=True, tag="device-lost"):
    device: str
    reason: str


class DeviceBack(Entry, frozen=True, tag="device-back"):
    device: str


class DeviceFault(Entry, frozen=True, tag="device-fault"):
    device: str
    meaning: str
    lasts: bool = False  # until a `FaultCured`. Any other fault is over with its round


class FaultCured(Entry, frozen=True, tag="fault-cured"):
    device: str
    meaning: str


class Blind(Entry, frozen=True, tag="blind"):
    """Input was lost, and a card may have been in it."""

    reason: str


class Elapsed(Entry, frozen=True, tag="elapsed"):
    wait: Wait
    spot: Spot | None = None  # of a wait that concerns one spot


class Login(ByUser, frozen=True, tag="login"):
    ok: bool


class Logout(ByUser, frozen=True, tag="logout"):
    pass


class Serviced(ByUser, frozen=True, tag="serviced"):
    """Something was done that the core has no part in, such as a change to the table file. `act` holds no secret."""

    act: str


class UsersListed(Entry, frozen=True, tag="users"):
    """The users are not as the journal last had them."""

    roles: dict[str, str]


class Service(ByUser, frozen=True, tag="service"):
    test: str  # empty when it ends


class Capture(ByUser, frozen=True, tag="capture"):
    """A capture of the wires begins or is stopped. With no user, the daemon was started with one."""

    on: bool


class ChipsEnrolled(ByUser, frozen=True, tag="chips-enrolled"):
    uids: tuple[str, ...]
    cents: Cents
    colour: str


class TableOpened(ByUser, frozen=True, tag="table"):
    open: bool


class Shift(ByUser, frozen=True, tag="shift"):
    open: bool


class DealerChanged(ByUser, frozen=True, tag="dealer"):
    name: str


class HandOver(ByUser, frozen=True, tag="hand-over"):
    """A shift's close or a change of dealer that was asked for in mid-round, and waits for the round's end."""

    closes_shift: bool = False
    dealer: str = ""


class Booked(ByUser, frozen=True, tag="booked"):
    """An entry for the table's books."""

    kind: BookKind
    cents: Cents
    slip: str = ""  # the number on a fill's or a credit's paper
    seat: int = 0  # of a buy-in


class Reversed(ByUser, frozen=True, tag="reversed"):
    number: int  # of an entry in the open shift's books
    reason: str


class Seated(ByUser, frozen=True, tag="seated"):
    seat: int
    player: str  # a rated player's ID. Empty when the player leaves


class MeterAdjusted(ByUser, frozen=True, tag="meter-adjusted"):
    meter: str
    cents: Cents
    reason: str


class LimitsChanged(ByUser, frozen=True, tag="limits"):
    bets: tuple[str, ...]
    least: Cents
    most: Cents


class Corrected(ByUser, frozen=True, tag="corrected"):
    """A reversing entry for one bet of a finished round. Its settlement stays in the journal as it was."""

    round: int
    spot: Spot
    was: Cents
    now: Cents
    reason: str
    by_cage: Cents = 0  # the part of the change that is a meter's award, and so does not move the tray


class Shaken(Entry, frozen=True, tag="shaken"):
    """The shaker has run its time."""


class DiceRead(Entry, frozen=True, tag="dice"):
    """The faces of one die or more."""

    first: int
    second: int | None = None
    others: tuple[int, ...] = ()

    @classmethod
    def of(cls, faces: Sequence[int]) -> Self:
        return cls(faces[0], faces[1] if len(faces) > 1 else None, tuple(faces[2:]))

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second, *self.others)


class DiceUnread(Entry, frozen=True, tag="dice-unread"):
    reason: str


class FromSource(Entry, frozen=True, kw_only=True):
    """A report from the shoe or the wheel, either of which may move on to the next round before the table does."""

    frame: str = ""  # kept for a shoe that repeats its frames, since the repeats may straddle a restart


class CardDrawn(FromSource, frozen=True, tag="card"):
    """A shoe that deals the hand itself names the place, and may hide the card."""

    card: Card | None
    place: Place | None = None


class CardRevealed(FromSource, frozen=True, tag="card-revealed"):
    card: Card
    place: Place


class Misread(FromSource, frozen=True, tag="misread"):
    """A card left the shoe unread."""

    reason: str


class FrameLost(FromSource, frozen=True, tag="frame-lost"):
    pass


class ShoeResult(FromSource, frozen=True, tag="shoe-result"):
    """The shoe's own call of the hand. It is empty if the shoe aborted the hand."""

    call: tuple[str, ...]


class ShoeRestarted(FromSource, frozen=True, tag="shoe-restarted"):
    pass


class Overdraw(FromSource, frozen=True, tag="overdraw"):
    """What a shoe that deals the hand itself says of a card that no hand was due."""

    fate: Literal["drawn", "discarded", "kept"]
    card: Card | None


class CardBurnt(FromSource, frozen=True, tag="card-burnt"):
    card: Card | None
    starts_shoe: bool = False


class CutCard(FromSource, frozen=True, tag="cut-card"):
    pass


class WheelReport(FromSource, frozen=True, tag="wheel"):
    what: Literal["begun", "closed", "number", "unread", "missed", "impossible", "again", "void"]
    spin: str = ""  # the wheel's count of games, if it gives one
    number: int | None = None
    text: str = ""
    stale: bool = False  # the wheel was already showing this when the controller began to listen


class Button(Entry, frozen=True, tag="button"):
    name: str


class CashOut(Entry, frozen=True, tag="cash-out"):
    """The button, with the number that a ticket would bear."""

    ticket: str
    at: int  # seconds since 1970


class ReelsStopped(Entry, frozen=True, tag="reels-stopped"):
    """The stops are drawn only as the reels come to rest, so a spin has no secret to keep."""

    stops: tuple[int, ...]


class Escrowed(Entry, frozen=True, tag="escrowed"):
    """The validator holds a bill of this worth, or a ticket, and can still hand it back."""

    cents: Cents
    ticket: str
    at: int


class NoteMoved(Entry, frozen=True, tag="note-moved"):
    what: Literal["clear", "vend-valid", "stacked", "power-up", "note-in-acceptor", "note-in-stacker"]


class Condition(Entry, frozen=True, tag="condition"):
    """What is wrong with the validator or the printer, if anything is."""

    device: str
    fault: str


class Printed(Entry, frozen=True, tag="printed"):
    how: Literal["printed", "not printed", "in doubt"]


class DoubtResolved(ByUser, frozen=True, tag="doubt-resolved"):
    """An attendant has looked, and says what became of a note or a ticket."""

    finding: Finding


class TicketCashed(ByUser, frozen=True, tag="ticket-cashed"):
    """One of a cabinet's own tickets is paid by hand."""

    ticket: str


class TicketChecked(Entry, frozen=True, tag="ticket-checked"):
    """The floor's answer to a claim. 0 refuses it."""

    claim: int
    cents: Cents
    why: str = ""


class HitsPriced(Entry, frozen=True, tag="hits-priced"):
    """What the floor awards for each hit of one `MeterMoves`."""

    serial: int
    cents: tuple[Cents, ...]


class SharedMeters(Entry, frozen=True, tag="shared-meters"):
    """The floor's meters, with all of this table's moves counted."""

    levels: dict[str, Cents]


class JournalDamaged(Entry, frozen=True, tag="journal-damaged"):
    """If the journal has lost its end, the round in play is long over, and play goes on from `next_round`."""

    detail: str
    next_round: int = 0
    at: int = 0  # milliseconds since 1970


class Salvaged(ByUser, frozen=True, tag="salvaged"):
    """The journal has been rebuilt from what was sound. A replay goes on from `snapshot`, which follows this event."""

    notes: tuple[str, ...]
    gaps: tuple[tuple[int, int], ...]  # the first and last record of each
    next_round: int
    at: int
    voids_result: bool = False  # the damage is in the round in play, so even its result does not stand
    rules: Rules | None = None
    snapshot: bytes = b""  # empty if nothing could be carried over


class Archived(Entry, frozen=True, tag="archived"):
    """These records have moved to a file of their own."""

    first: int
    last: int
    file: str


ShoeEvent = CardDrawn | CardRevealed | Misread | FrameLost | ShoeResult | ShoeRestarted | Overdraw | CardBurnt | CutCard
DealerEvent = Key | CardKeyed | CardCorrected | AmountKeyed
DeviceEvent = DeviceLost | DeviceBack | DeviceFault | FaultCured | Door | Blind
ShiftCommand = Shift | DealerChanged | HandOver | Booked | Reversed | Seated
StaffCommand = (
    Service | Capture | ChipsEnrolled | TableOpened | ShiftCommand | MeterAdjusted | LimitsChanged | Corrected
)
ConsoleEvent = Login | Logout | Serviced | UsersListed | StaffCommand
DiceEvent = Shaken | DiceRead | DiceUnread
FeltEvent = Chips | Swept | ChipSuspect | ShoeEvent | WheelReport | DiceEvent  # from devices that only a table has
MachineEvent = Button | ReelsStopped | CashOut | Escrowed | NoteMoved | Condition | Printed | TicketChecked
CabinetEvent = MachineEvent | DoubtResolved | TicketCashed
FloorEvent = HitsPriced | SharedMeters
JournalEvent = Started | JournalDamaged | Salvaged | Archived
Event = JournalEvent | Elapsed | FeltEvent | ConsoleEvent | DealerEvent | DeviceEvent | CabinetEvent | FloorEvent
