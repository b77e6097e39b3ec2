"""The simulator's one look inside the live core. Everything else goes by the view.

It stands for what people can see for themselves and the view cannot show: the cards as they lie after a restart, and
what has happened while a slow disk keeps the view behind.
"""

from collections.abc import Callable

from firmware_app.cabinet.state import CabinetState, SavedCabinet
from firmware_app.controller.controller import Controller
from firmware_app.games.cards import Card
from firmware_app.journal.replay import recover
from firmware_app.journal.store import Journal
from firmware_app.records.events import Event
from firmware_app.station.view import View
from firmware_app.table.round import Round
from firmware_app.table.sources.shoe import ShoeState
from firmware_app.table.table import Table, TableState


class Probe:
    """Reads the state of a controller's core, including what is not yet durable."""

    def __init__(self, controller: Controller) -> None:
        self._pipeline = controller._pipeline
        self._core = self._pipeline._core

    def hear_each_event(self, listener: Callable[[Event], None]) -> None:
        """As it is posted, in place of a capture."""
        self._pipeline.on_post = listener

    @property
    def view(self) -> View:
        """As it will be once the disk has caught up."""
        return self._core.station.view()

    @property
    def last_seq(self) -> int:
        """Of the latest record, which may not be durable yet."""
        return self._pipeline._head.seq

    @property
    def round_in_play(self) -> int | None:
        return self._core.state.round if self._core.station.bets_are_closed else None

    @property
    def round(self) -> Round:
        assert isinstance(self._core.station, Table), "a cabinet has no cards"
        return self._core.station.round

    @property
    def last_frame(self) -> str:
        return self._core.last_frame

    @property
    def kept(self) -> list[Card | None]:
        return self._core._saved.part(ShoeState).kept

    @property
    def is_burning(self) -> bool:
        return self._core._saved.part(ShoeState).shoe.burning

    @property
    def reopened_itself(self) -> bool:
        return self._core._saved.part(TableState).reopened_itself

    @property
    def cabinet(self) -> CabinetState:
        return self._core._saved.part(SavedCabinet).cabinet


def has_no_doubt(journal: Journal) -> bool:
    """Whether it holds a table that is sure of its round. A start would add a doubt of its own."""
    core = recover(journal)
    return core is not None and isinstance(core.station, Table) and not core.station.round.needs_check
