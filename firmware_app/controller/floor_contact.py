"""What the floor link last said. Other tables move the shared meters all the time, so they are shown unjournaled."""

from collections.abc import Callable

from msgspec.structs import replace

from drivers.hal import Callback
from firmware_app.cabinet.view import CabinetView
from firmware_app.controller.api import Api
from firmware_app.games.money import Cents
from firmware_app.records import events
from firmware_app.records.outcomes import MeterMoves
from firmware_app.station.view import View


class FloorContact:
    def __init__(self, api: Api, stored_view: Callable[[], View], redraw: Callback) -> None:
        self._api = api
        self._stored_view = stored_view  # without the floor's levels laid over it
        self._redraw = redraw
        self._levels: dict[str, Cents] | None = None  # None while the floor is out of reach
        self._serial = self._journaled = -1
        self.refusal = ""  # why the link was last turned away, until it is heard from

    def heard(self, levels: dict[str, Cents], serial: int) -> None:
        """`serial` is that of this table's last moves that the levels include."""
        before, self._levels, self._serial = self._levels, levels, serial
        self.refusal = ""
        if serial != self._journaled:
            self._journal_levels()
        if levels != before:
            self._redraw()

    def lost(self, refusal: str = "") -> None:
        self.refusal = refusal or self.refusal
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

    def refuse_what_cannot_be_checked(self) -> None:
        view = self._api.view
        if self._levels is None and isinstance(view, CabinetView) and view.claim and not self._api.is_saving():
            self._api.submit(events.TicketChecked(view.claim, 0, "the floor cannot be reached"))

    def _journal_levels(self) -> None:
        view = self._stored_view()
        if self._levels and self._serial == view.floor_serial and not self._api.is_saving(MeterMoves):
            self._journaled = self._serial
            if self._levels != view.meters:
                self._api.submit(events.SharedMeters(self._levels))
