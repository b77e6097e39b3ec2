"""The public view of a cabinet."""

from firmware_app.cabinet.lock_ups import Cause, LockUp
from firmware_app.cabinet.state import Choice, NoteStage, Reels, Ticket
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import Cents
from firmware_app.games.slot import SPIN, Slot
from firmware_app.records.outcomes import CabinetMeter, HandPay, verdict
from firmware_app.station.view import SpotState, View


class CabinetView(View, frozen=True, kw_only=True):
    game: Slot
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


def lamps(view: CabinetView) -> dict[Spot, SpotState]:
    """Each button's lamp, and the light on top, which shows the last game or calls an attendant."""
    lit: dict[Spot, SpotState] = {Spot(ANY_SEAT, button): "bet" for button in view.buttons}
    if view.auto_play:
        lit[Spot(ANY_SEAT, "auto-play")] = "due"
    if any(lock_up.cause is not Cause.HAND_PAY for lock_up in view.lock_ups):
        lit[SPIN] = "disturbed"
    elif view.reels:
        lit[SPIN] = "closed" if view.in_play else verdict(view.reels.won - view.reels.stake)
    return lit
