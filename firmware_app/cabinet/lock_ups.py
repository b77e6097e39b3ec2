"""The reasons why a cabinet neither plays nor takes money. All of them outlast a restart."""

from enum import Enum, auto
from typing import NamedTuple

from firmware_app.cabinet.state import CabinetState
from firmware_app.records.events import PRINTER, VALIDATOR
from firmware_app.station.equipment import Equipment
from firmware_app.station.staff import Staff

LOST = "lost"  # the fault of a device that does not answer


class Cause(Enum):
    JOURNAL_DAMAGED = auto()
    DOOR_OPEN = auto()
    DEVICE = auto()
    NOTE_IN_DOUBT = auto()
    HAND_PAY = auto()
    IN_SERVICE = auto()
    TABLE_CLOSED = auto()


class LockUp(NamedTuple):
    cause: Cause
    device: str = ""
    fault: str = ""

    def __str__(self) -> str:
        return f"{self.device}: {self.fault}" if self.device else self.cause.name.lower().replace("_", " ")


class LockUps:
    def __init__(self, state: CabinetState, staff: Staff, equipment: Equipment) -> None:
        self._state = state
        self._staff = staff
        self._equipment = equipment

    @property
    def all(self) -> tuple[LockUp, ...]:
        faults = {device: LOST for device in self._equipment.lost if device != "console"} | self._state.faults
        stand = {
            LockUp(Cause.JOURNAL_DAMAGED): self._equipment.journal_is_short,
            LockUp(Cause.DOOR_OPEN): self._equipment.door_open,
            **{LockUp(Cause.DEVICE, device, fault): True for device, fault in faults.items()},
            LockUp(Cause.NOTE_IN_DOUBT): self._state.note_in_doubt,
            LockUp(Cause.HAND_PAY): self._state.owed,
            LockUp(Cause.IN_SERVICE if self._staff.service else Cause.TABLE_CLOSED): self._staff.pause,
        }
        return tuple(lock_up for lock_up, stands in stand.items() if stands)

    @property
    def refusal(self) -> str:
        """The first in words, if there is any."""
        return str(next(iter(self.all), ""))

    @property
    def keeps_money_in(self) -> str:
        """A device's fault does not stop a cash-out. Somebody at work on the cabinet does, or a credit in doubt."""
        causes = (Cause.JOURNAL_DAMAGED, Cause.DOOR_OPEN, Cause.IN_SERVICE)
        return next((str(each) for each in self.all if each.cause in causes), "")

    def note_condition(self, device: str, fault: str) -> None:
        if fault:
            self._state.faults[device] = fault
        else:
            self._state.faults.pop(device, None)

    def note_loss(self, device: str) -> None:
        """A device that moves money is not trusted again until it has said that it is fine."""
        if device in (VALIDATOR, PRINTER):
            self._state.faults.setdefault(device, LOST)
