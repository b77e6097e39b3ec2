"""What a cabinet holds. It is part of the snapshot, so every new field needs a default."""

from enum import StrEnum

from msgspec import Struct, field

from firmware_app.games.money import Cents
from firmware_app.records.outcomes import CabinetMeter, HandPay


class NoteStage(StrEnum):
    ASKING = "asking"  # it is in escrow, and not yet judged
    RETURN = "return"  # the validator is to hand it back
    STACK = "stack"  # the validator is to stack it
    JAMMED = "jammed"
    CREDITED = "credited"
    GONE = "gone"
    IN_DOUBT = "in doubt"


class Note(Struct):
    """A bill or a ticket inside the validator."""

    stage: NoteStage
    cents: Cents
    ticket: str = ""
    claim: int = 0  # on the floor's ledger


class Ticket(Struct, frozen=True, array_like=True):
    number: str
    cents: Cents
    expires: int  # seconds since 1970


class Owed(Struct, frozen=True):
    hand_pay: HandPay
    in_doubt: Ticket | None = None  # it may have been printed, and is worthless unless an attendant finds that it was


class LineWin(Struct, frozen=True, array_like=True):
    line: int  # from 1, or 0 for scatters
    symbol: str
    count: int
    cents: Cents


class Reels(Struct, frozen=True):
    """The game in play or the last one, as of its latest stop."""

    machine: str
    lines: int
    stake: Cents
    stops: int = 0  # how many times the reels have stopped
    window: tuple[tuple[str, ...], ...] = ()
    wins: tuple[LineWin, ...] = ()
    won: Cents = 0
    free_spins_left: int = 0


class Choice(Struct, frozen=True):
    machine: str = ""
    lines: int = 1
    line_bet: Cents = 0

    @property
    def stake(self) -> Cents:
        return self.lines * self.line_bet


class CabinetState(Struct, omit_defaults=True):
    """Bills in + tickets in + coin out = coin in + tickets out + hand pays + credit + `on_its_way_out`."""

    # Only `Books` changes these,
    credit: Cents = 0
    meters: dict[CabinetMeter, Cents] = field(default_factory=dict)
    owed: list[Owed] = field(default_factory=list)
    # `Spins` these,
    choice: Choice = Choice()
    auto_play: bool = False
    reels: Reels | None = None
    # `Notes` these,
    note: Note | None = None
    note_in_doubt: Note | None = None
    claims: int = 0
    # `Tickets` these,
    printing: Ticket | None = None
    tickets: dict[str, Ticket] = field(default_factory=dict)  # its own that are unpaid, unless it is linked
    # and `LockUps` this. Each fault stands until its device says that it is fine.
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def on_its_way_out(self) -> Cents:
        return sum(owed.hand_pay.cents for owed in self.owed) + (self.printing.cents if self.printing else 0)


class SavedCabinet(Struct):
    cabinet: CabinetState = field(default_factory=CabinetState)
