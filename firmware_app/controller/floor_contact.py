"""What the floor link last said. Other tables move the shared meters all the time, so they are shown unjournaled."""

from msgspec.structs import replace

from drivers.hal import Callback
from firmware_app.controller.scribe import Scribe
from firmware_app.games.money import Cents
from firmware_app.table import events
from firmware_app.table.view import View


class FloorContact:
    def __init__(self, scribe: Scribe, redraw: Callback) -> None:
        self._scribe = scribe
        self._redraw = redraw
        self._levels: dict[str, Cents] | None = None  # None while the floor is out of reach
        self._serial = self._journaled = -1

    def heard(self, levels: dict[str, Cents], serial: int) -> None:
        """`serial` is that of this table's last moves that the levels include."""
        before, self._levels, self._serial = self._levels, levels, serial
        if serial != self._journaled:
            self._journal_levels()
        if levels != before:
            self._redraw()

    def lost(self) -> None:
        if self._levels is not None:
            self._journal_levels()
            self._levels, self._journaled = None, -1
            self._redraw()

    def over(self, view: View) -> View:
        if not view.rules.linked:
            return view
        if self._levels is None:
            return replace(view, floor_lost=True)
        return replace(view, meters={name: self._levels.get(name, level) for name, level in view.meters.items()})

    def refuse_what_cannot_be_checked(self, view: View) -> None:
        if self._levels is None and view.cabinet and view.cabinet.claim and self._scribe.caught_up:
            self._scribe.post(events.TicketChecked(view.cabinet.claim, 0, "the floor cannot be reached"))

    def _journal_levels(self) -> None:
        table = self._scribe.table
        if self._levels and self._serial == table.standing.floor.serial:
            self._journaled = self._serial
            if self._levels != table.round.meters:
                self._scribe.post(events.SharedMeters(self._levels))
