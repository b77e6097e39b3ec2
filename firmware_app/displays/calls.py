"""All that calls for the dealer or the attendant now, each with its remedy. What stops play comes first."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_app.cabinet.lock_ups import Cause
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.faults import FAULTS
from firmware_app.displays.remedies import remedy
from firmware_app.games.money import briefly
from firmware_app.records.events import PRINTER, VALIDATOR
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.view import View

_MEND = "Clear the fault. The cabinet goes on by itself, and keeps the player's credit."
_SIGN_OFF = "1. Have a supervisor turn the key. 2. Then pay the player."
_TICKET_IN_DOUBT = (
    "1. Pay nothing yet. Look in the printer, and ask the player. "
    "2. If the whole ticket came out, hand it over, and have a supervisor enter `found printed`. That is all. "
    "3. Only if it did not, have a supervisor turn the key, and then pay by hand."
)
_NOTE_IN_DOUBT = (
    "1. Open the door, and look for it on top of the stacker. "
    "2. If it is there, a supervisor enters `found stacked`, which credits it. "
    "3. If not, see that the player has it, and a supervisor enters `found returned`."
)
_FLOOR_LOST = "Play goes on, and the floor is told when it is back. Have a technician check the link and the network."
_PENDING = "Pay nothing yet, and keep the player's name. The floor gives the amount, which a supervisor signs off."


class Call(NamedTuple):
    code: str
    detail: str
    remedy: str
    device: str = ""


def calls(view: View) -> list[Call]:
    found = [Call(view.halt, "Play is stopped.", FAULTS[view.halt][1])] if view.halt in FAULTS else []
    alarms = list(view.alarms)
    if isinstance(view, CabinetView):
        found += [*_money_calls(view), *_lock_ups(view)]
        alarms = [alarm for alarm in alarms if not _has_a_call_already(alarm, view)]
    lost = [_call(alarm, view) for alarm in alarms if alarm.code == AlarmCode.DEVICE_LOST]
    others = [_call(alarm, view) for alarm in alarms if alarm.code != AlarmCode.DEVICE_LOST]
    return list(dict.fromkeys([*found, *lost, *_floor_calls(view), *_awards(view), *others]))


def passing_notice(view: View) -> str:
    """The latest alarm, if it left nothing to do, as a refused key does. A page shows it briefly, when it is new."""
    alarm = view.latest_alarm
    return _detail(alarm) if alarm and alarm not in view.alarms else ""


def _call(alarm: Alarm, view: View) -> Call:
    return Call(alarm.code, _detail(alarm), remedy(alarm, view), alarm.device)


def _detail(alarm: Alarm) -> str:
    return f"{alarm.spot or alarm.device}: {alarm.detail}".removeprefix(": ")


def _floor_calls(view: View) -> Iterator[Call]:
    if view.floor_lost:
        effect = "No ticket can be taken." if isinstance(view, CabinetView) else "The meters are estimates."
        yield Call("floor lost", effect, _FLOOR_LOST)
    for moves in view.pending_hits:
        for hit in moves.hits:
            yield Call("jackpot pending", f"Seat {hit.seat} hit {hit.meter} in round {moves.round}.", _PENDING)


def _awards(view: View) -> Iterator[Call]:
    for award in view.unsigned:
        detail = f"Seat {award.seat} hit {award.meter} in round {award.round}."
        yield Call("jackpot to sign off", detail, "Pay it only once a supervisor has signed it off.")


def _has_a_call_already(alarm: Alarm, cabinet: CabinetView) -> bool:
    return alarm.code == AlarmCode.IN_DOUBT or _detail(alarm) in map(str, cabinet.lock_ups)


def _money_calls(cabinet: CabinetView) -> Iterator[Call]:
    """A ticket in doubt and the hand pay that stands in for it are one call, so that only one of them is paid."""
    hand_pays = list(cabinet.hand_pays)
    if ticket := cabinet.ticket_in_doubt:
        detail = f"ticket {ticket.number} for {briefly(ticket.cents)} may have been printed"
        yield Call(AlarmCode.IN_DOUBT, detail, _TICKET_IN_DOUBT, PRINTER)
        hand_pays = [owed for owed in hand_pays if ticket.number not in owed.why]
    yield from (Call("hand pay", f"{briefly(owed.cents)}: {owed.why}", _SIGN_OFF) for owed in hand_pays)
    if cabinet.note_in_doubt:
        yield Call(AlarmCode.IN_DOUBT, f"{cabinet.note_in_doubt} may be in the stacker", _NOTE_IN_DOUBT, VALIDATOR)


def _lock_ups(cabinet: CabinetView) -> Iterator[Call]:
    remedies = {
        Cause.JOURNAL_DAMAGED: FAULTS[AlarmCode.JOURNAL_DAMAGED][1],
        Cause.DOOR_OPEN: "Shut the door.",
        Cause.DEVICE: _MEND,
    }
    for lock_up in cabinet.lock_ups:
        if lock_up.cause in remedies and lock_up.device not in cabinet.lost:
            yield Call("lock-up", str(lock_up), remedies[lock_up.cause], lock_up.device)
