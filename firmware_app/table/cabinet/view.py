"""A cabinet's part of the public view. It holds no ticket's number."""

from msgspec import Struct

from firmware_app.games.money import Cents
from firmware_app.table.cabinet.books import lock_ups
from firmware_app.table.cabinet.reels import max_bet, on_offer, slot_of
from firmware_app.table.cabinet.state import Choice, Reels
from firmware_app.table.outcomes import CabinetMeter, HandPay
from firmware_app.table.round import Round
from firmware_app.table.standing import Standing


class CabinetView(Struct, frozen=True):
    credit: Cents
    choice: Choice
    reels: Reels | None
    in_play: bool
    auto_play: bool
    buttons: tuple[str, ...]  # those that would do something now
    lock_ups: tuple[str, ...]
    hand_pays: tuple[HandPay, ...]
    printing: bool
    claim: int  # on a ticket in escrow, that the floor has yet to answer
    meters: dict[CabinetMeter, Cents]

    @property
    def bet(self) -> Cents:
        return self.reels.stake if self.reels and self.in_play else self.choice.stake


def cabinet_view(round_: Round, standing: Standing) -> CabinetView:
    cabinet, slot = standing.cabinet, slot_of(round_)
    choice, locked, note = on_offer(cabinet.choice, slot), lock_ups(standing), cabinet.note
    usable = {
        "spin": not locked and cabinet.credit >= choice.stake,
        "auto-play": not locked and cabinet.credit >= choice.stake,
        "max-bet": not locked and cabinet.credit >= max_bet(choice, slot).stake,
        "lines": not locked,
        "line-bet": not locked and len(slot.line_bets) > 1,
        "game": not locked and len(slot.machines) > 1,
        "cash-out": cabinet.credit > 0 and not standing.door_open and not standing.service,
    }
    return CabinetView(
        credit=cabinet.credit,
        choice=choice,
        reels=cabinet.reels,
        in_play=round_.closed,
        auto_play=cabinet.auto_play,
        buttons=tuple(name for name, lit in usable.items() if lit and not round_.closed),
        lock_ups=tuple(locked),
        hand_pays=tuple(owed.hand_pay for owed in cabinet.owed),
        printing=cabinet.printing is not None,
        claim=note.claim if note and note.stage == "asking" else 0,
        meters=dict(cabinet.meters),
    )
