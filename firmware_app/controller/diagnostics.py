"""What a technician may look at and test. None of it is the core's state, and none of it is journaled."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from firmware_app.controller.bet_sensors import BetSensors
from firmware_app.controller.capturing import Capturing
from firmware_app.controller.floor_contact import FloorContact
from firmware_app.controller.outputs import Outputs
from firmware_app.controller.wire_trace import TracedHardware
from firmware_app.records.events import Event

if TYPE_CHECKING:
    from firmware_app.controller.cabinet_io import CabinetIo


class Diagnostics(Struct):
    device_names: Callable[[], list[str]]
    lost: dict[str, str]  # each missing device and why, even while the disk cannot record that
    wires: TracedHardware
    sensors: BetSensors
    outputs: Outputs
    cabinet: "CabinetIo | None"
    capturing: Capturing
    floor: FloorContact
    shoe_tester: Callable[[Event], None] | None = None
