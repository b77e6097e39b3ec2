"""The one way in, for the keypad, the console, the board, the floor and simulated people."""

from collections.abc import Callable
from typing import Any, Protocol

from firmware_app.records.events import Entry, Event
from firmware_app.records.outcomes import Outcome
from firmware_app.station.view import View

STALLED = "DISK STALLED"  # the `halt` of a view whose commit has not returned

Watcher = Callable[[View, list[Outcome]], None]  # given each view, with the outcomes that became durable
Receipt = Callable[[list[Outcome] | None], None]  # given an event's outcomes once durable, or None if the disk fails


class Api(Protocol):
    """Nothing that it gives out is ahead of the disk."""

    @property
    def view(self) -> View: ...

    def submit(self, event: Event, receipt: Receipt | None = None) -> None: ...

    def subscribe(self, watcher: Watcher) -> None: ...

    def is_saving(self, kind: Any = Entry) -> bool:
        """Whether a record of this type, or of these, is on its way to the disk, so that the view lacks its effect."""
        ...
