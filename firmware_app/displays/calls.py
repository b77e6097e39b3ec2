"""All that calls for the dealer or the attendant, each with its remedy. What lasts comes before what has passed."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_app.cabinet.lock_ups import Cause
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.faults import FAULTS
from firmware_app.games.money import briefly
from firmware_app.records.outcomes import AlarmCode
from firmware_app.station.view import View

_MEND = "Clear the fault. The cabinet goes on by itself, and keeps the player's credit."
_SIGN_OFF = "Pay the player, and have a supervisor turn the key."
_FLOOR_LOST = "Play goes on, and the floor is told when it is back. Have a technician check the link and the network."
_PENDING = "Pay nothing yet, and keep the player's name. The floor gives the amount, which a supervisor signs off."


class Call(NamedTuple):
    code: str
    detail: str
    remedy: str
    device: str = ""


def calls(view: View) -> list[Call]:
    # A fault that has locked a cabinet up is listed once.
    locked = list(map(str, view.lock_ups)) if isinstance(view, CabinetView) else []
    passing = [
        _fault(alarm.code, f"{alarm.spot or alarm.device}: {alarm.detail}".removeprefix(": "))
        for alarm in view.alarms
        if alarm.code != AlarmCode.DEVICE_LOST
    ]
    passing = [call for call in passing if call.detail not in locked]
    return list(dict.fromkeys([*_lasting(view), *passing]))


def _fault(code: str, detail: str) -> Call:
    return Call(code, detail, FAULTS[code][1])


def _lasting(view: View) -> Iterator[Call]:
    if view.halt in FAULTS:
        yield _fault(view.halt, "Play is stopped.")
    if isinstance(view, CabinetView):
        yield from _lock_ups(view)
    yield from (_fault(AlarmCode.DEVICE_LOST, device) for device in view.lost)
    if view.floor_lost:
        effect = "No ticket can be taken." if isinstance(view, CabinetView) else "The meters are estimates."
        yield Call("floor lost", effect, _FLOOR_LOST)
    for moves in view.pending_hits:
        for hit in moves.hits:
            yield Call("jackpot pending", f"Seat {hit.seat} hit {hit.meter} in round {moves.round}.", _PENDING)


def _lock_ups(cabinet: CabinetView) -> Iterator[Call]:
    for owed in cabinet.hand_pays:
        yield Call("hand pay", f"{briefly(owed.cents)}: {owed.why}", _SIGN_OFF)
    remedies = {
        Cause.JOURNAL_DAMAGED: FAULTS[AlarmCode.JOURNAL_DAMAGED][1],
        Cause.DOOR_OPEN: "Shut the door.",
        Cause.NOTE_IN_DOUBT: FAULTS[AlarmCode.IN_DOUBT][1],
        Cause.DEVICE: _MEND,
    }
    for lock_up in cabinet.lock_ups:
        if lock_up.cause in remedies and lock_up.device not in cabinet.lost:
            yield Call("lock-up", str(lock_up), remedies[lock_up.cause])
