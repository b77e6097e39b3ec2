"""The public view of a cabinet."""

from typing import TYPE_CHECKING

from firmware_app.cabinet.lock_ups import LockUp
from firmware_app.cabinet.state import Choice, NoteStage, Reels, Ticket
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import CabinetMeter, HandPay
from firmware_app.station.view import View

if TYPE_CHECKING:  # every output imports this view, at a table too
    from firmware_app.games.slot import Slot


class CabinetView(View, frozen=True, kw_only=True):
    game: "Slot"
    credit: Cents
    choice: Choice
    reels: Reels | None  # the game in play, or the last one unless its winner has left
    in_play: bool
    auto_play: bool
    buttons: tuple[str, ...]  # those that would do something now
    lock_ups: tuple[LockUp, ...]
    faults: dict[str, str]  # of the validator and the printer
    hand_pays: tuple[HandPay, ...]
    ticket_in_doubt: Ticket | None  # one of the hand pays stands in for it. It has only its number's last digits
    note_in_doubt: str  # in words
    note: NoteStage | None  # of the one in the validator
    claim: int  # on a ticket in escrow, that the floor has yet to answer
    printing: bool
    tickets: tuple[Ticket, ...]  # its own that are unpaid, with only the last digits of their numbers
    money_meters: dict[CabinetMeter, Cents]

    @property
    def bet(self) -> Cents:
        return self.reels.stake if self.reels and self.in_play else self.choice.stake
