"""What a console is attached to: a running table, or the rescue of one that cannot start."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from drivers.hal import Loop
from firmware_app.config.devices.controls import ConsoleSection
from firmware_app.config.source import TableSource
from firmware_app.controller.api import Receipt
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError
from firmware_app.records.events import Event
from firmware_app.records.region import NO_REGION, Region

Repair = Callable[[], list[str]]  # it is done while the table is stopped, and says what it did


def attempted(repair: Repair) -> list[str]:
    """What the repair did, or why it failed."""
    try:
        return repair()
    except (UnusableInputError, DamageError, OSError) as error:
        return [f"Failed: {error}"]


class Upkeep(NamedTuple):
    """What the process around a table does for its console."""

    source: TableSource
    restart: Callable[[Repair | None], None]
    list_ports: Callable[[], list[str]]
    notices: Sequence[str] = ()  # said after each login
    clock_request: Path | None = None  # where the unit that sets the clock looks


class Host(NamedTuple):
    loop: Loop
    state: Path
    name: str
    section: ConsoleSection
    submit: Callable[[Event, Receipt | None], None]
    upkeep: Upkeep | None  # the demo has none
    controller: Controller | None  # a rescue has none
    fault: str = ""  # why there is no controller
    region: Region = NO_REGION

    @classmethod
    def of(cls, controller: Controller, upkeep: Upkeep | None = None) -> "Host":
        setup, region = controller.table_file.setup, controller.table_file.region
        loop, state = controller.loop, controller.state
        return cls(loop, state, setup.table.id, setup.console, controller.submit, upkeep, controller, region=region)
