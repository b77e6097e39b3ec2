"""What a cabinet holds. It is part of the snapshot, so every new field needs a default."""

from typing import Literal

from msgspec import Struct, field

from firmware_app.games.money import Cents
from firmware_app.table.outcomes import CabinetMeter, HandPay


class Note(Struct):
    """A bill or a ticket inside the validator. Its stage is the order that the validator is under."""

    stage: Literal["asking", "return", "stack", "jammed", "credited"]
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


class Cabinet(Struct, omit_defaults=True):
    """Bills in + tickets in + coin out = coin in + tickets out + hand pays + credit + `on_its_way_out`."""

    credit: Cents = 0
    meters: dict[CabinetMeter, Cents] = field(default_factory=dict)
    choice: Choice = Choice()
    auto_play: bool = False
    reels: Reels | None = None
    faults: dict[str, str] = field(default_factory=dict)  # each stands until its device says that it is fine
    note: Note | None = None
    note_in_doubt: Note | None = None
    claims: int = 0
    printing: Ticket | None = None
    owed: list[Owed] = field(default_factory=list)
    tickets: dict[str, Ticket] = field(default_factory=dict)  # its own that are unpaid, unless it is linked

    @property
    def on_its_way_out(self) -> Cents:
        return sum(owed.hand_pay.cents for owed in self.owed) + (self.printing.cents if self.printing else 0)


def last_digits(ticket: str) -> str:
    """Whoever knows a ticket's number can spend it, so this is all that is ever shown."""
    return f"...{ticket[-4:]}"
