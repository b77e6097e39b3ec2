"""The pure core: a table or a cabinet, whichever the rules call for."""

from typing import Self

import msgspec

from firmware_app.cabinet.state import SavedCabinet, Ticket
from firmware_app.records.events import Event, Started
from firmware_app.records.outcomes import Outcome
from firmware_app.records.rules import Rules
from firmware_app.records.snapshot import SavedState
from firmware_app.station.station import Station, StationState
from firmware_app.table.sources.queue import ReportQueue


class Core:
    """It holds face-down cards and tickets' numbers, so only the commit pipeline and a replay may hold it."""

    def __init__(self, snapshot: bytes) -> None:
        self._saved = SavedState(snapshot)
        self.state = self._saved.part(StationState)
        self._queue, self._cabinet = self._saved.part(ReportQueue), self._saved.part(SavedCabinet).cabinet
        self.station = self._open_station()
        self.station.resume()

    @classmethod
    def first(cls, started: Started) -> Self:
        """The core of a new journal, whose first record this is."""
        return cls(
            msgspec.msgpack.encode({"rules": started.rules, "release": started.release, "sweeps": started.sweeps})
        )

    @property
    def snapshot(self) -> bytes:
        return self._saved.snapshot

    @property
    def last_frame(self) -> str:
        return self._queue.last_frame

    @property
    def ticket_to_print(self) -> Ticket | None:
        return self._cabinet.printing

    def apply(self, event: Event) -> list[Outcome]:
        if isinstance(event, Started) and event.rules and self._changes_kind(event.rules):
            self.station.leave()
            self.state.rules = event.rules
            self.station = self._open_station()
        return self.station.apply(event)

    def stranded_by(self, rules: Rules) -> list[str]:
        """What could be neither finished nor paid, if these rules turn a table into a cabinet, or back."""
        outstanding = self.station.outstanding() if self._changes_kind(rules) else {}
        return [what for what, is_there in outstanding.items() if is_there]

    def _changes_kind(self, rules: Rules) -> bool:
        return bool(rules.cabinet) != bool(self.station.rules.cabinet)

    def _open_station(self) -> Station:
        if self.state.rules.cabinet:
            from firmware_app.cabinet.cabinet import Cabinet

            return Cabinet(self._saved)
        from firmware_app.table.table import Table

        return Table(self._saved)
