"""What a cabinet's lamps show."""

from firmware_app.cabinet.lock_ups import Cause
from firmware_app.cabinet.view import CabinetView
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.slot import SPIN
from firmware_app.records.outcomes import verdict
from firmware_app.station.view import SpotState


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
