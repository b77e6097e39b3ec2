"""The last game stays on show, but a win only while its player may still be there."""

from collections.abc import Iterable

from firmware_app.cabinet.state import CabinetState, Reels
from firmware_app.records.outcomes import Metered, Outcome


class LastGame:
    """It stores nothing. A snapshot is taken as a game ends, so a restart replays every event that matters here."""

    def __init__(self, state: CabinetState) -> None:
        self._state = state
        self._cleared: Reels | None = None

    @property
    def on_show(self) -> Reels | None:
        return None if self._state.reels is self._cleared else self._state.reels

    def note_between_games(self, outcomes: Iterable[Outcome]) -> None:
        """The winner has gone once all the money has left. One who puts money in may be somebody new."""
        state = self._state
        has_left = not state.credit and not state.owed
        paid_in = any(isinstance(each, Metered) and each.meter in ("bills-in", "tickets-in") for each in outcomes)
        if state.reels and state.reels.won and (has_left or paid_in):
            self._cleared = state.reels
