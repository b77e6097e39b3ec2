"""All that calls for the dealer or the attendant, each with its remedy. What stands comes before what has passed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firmware_app.console.faults import FAULTS
from firmware_app.games.money import briefly
from firmware_app.table.cabinet.view import CabinetView
from firmware_app.table.outcomes import Alarm, AlarmCode
from firmware_app.table.view import View

_MEND = "Clear the fault. The cabinet goes on by itself, and keeps the player's credit."
_SIGN_OFF = "Pay the player, and have a supervisor turn the key."
_FLOOR_LOST = "Play goes on, and the floor is told when it is back. Have a technician check the link and the network."
_PENDING = "Pay nothing yet, and keep the player's name. The floor gives the amount, which a supervisor signs off."


class Call(NamedTuple):
    code: str
    detail: str
    remedy: str


def calls(view: View, raised: Iterable[Alarm]) -> list[dict[str, str]]:
    # A fault that has locked a cabinet up is told once.
    locked = view.cabinet.lock_ups if view.cabinet else ()
    passing = [
        _fault(alarm.code, f"{alarm.spot or alarm.device}: {alarm.detail}".removeprefix(": "))
        for alarm in raised
        if alarm.code != AlarmCode.DEVICE_LOST
    ]
    passing = [call for call in passing if call.detail not in locked]
    return [call._asdict() for call in dict.fromkeys([*_standing(view), *passing])]


def _fault(code: str, detail: str) -> Call:
    return Call(code, detail, FAULTS[code][1])


def _standing(view: View) -> Iterator[Call]:
    if view.halt in FAULTS:
        yield _fault(view.halt, "Play is stopped.")
    if view.cabinet:
        yield from _lock_ups(view.cabinet, view.lost)
    yield from (_fault(AlarmCode.DEVICE_LOST, device) for device in view.lost)
    if view.floor_lost:
        yield Call(
            "floor lost", "No ticket can be taken." if view.cabinet else "The meters are estimates.", _FLOOR_LOST
        )
    for moves in view.pending_hits:
        for hit in moves.hits:
            yield Call("jackpot pending", f"Seat {hit.seat} hit {hit.meter} in round {moves.round}.", _PENDING)


def _lock_ups(cabinet: CabinetView, lost: tuple[str, ...]) -> Iterator[Call]:
    for owed in cabinet.hand_pays:
        yield Call("hand pay", f"{briefly(owed.cents)}: {owed.why}", _SIGN_OFF)
    for reason in cabinet.lock_ups:
        device, _, fault = reason.partition(": ")
        if reason == "door open":
            yield Call("lock-up", reason, "Shut the door.")
        elif reason == "note in doubt":
            yield Call("lock-up", reason, FAULTS[AlarmCode.IN_DOUBT][1])
        elif fault and device not in lost:
            yield Call("lock-up", reason, _MEND)
