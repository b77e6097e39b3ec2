"""The alarms that still call for somebody."""

from collections.abc import Callable

from firmware_app.records.outcomes import Alarm

MOST_OF_A_ROUND = 20


class Alarms:
    """An alarm stands from when it is raised until it is cured. The journal keeps every one regardless.

    None of this is in the snapshot, since each device reports afresh after a start.
    """

    def __init__(self) -> None:
        self._lasts: dict[Alarm, bool] = {}  # whether it outlasts the round, for each that stands
        self.latest: Alarm | None = None
        self.count = 0

    @property
    def standing(self) -> tuple[Alarm, ...]:
        return tuple(self._lasts)

    def add(self, alarm: Alarm) -> None:
        self._lasts.setdefault(alarm, False)
        self.latest = alarm
        self.count += 1

    def make_lasting(self, alarm: Alarm) -> None:
        """It stands until it is cured, however many rounds and other alarms come."""
        self._lasts[alarm] = True

    def cure(self, is_cured: Callable[[Alarm], object]) -> None:
        self._lasts = {alarm: lasts for alarm, lasts in self._lasts.items() if not is_cured(alarm)}
        for oldest in [alarm for alarm, lasts in self._lasts.items() if not lasts][:-MOST_OF_A_ROUND]:
            del self._lasts[oldest]

    def cure_fault(self, device: str, meaning: str) -> None:
        self.cure(lambda alarm: (alarm.device, alarm.detail) == (device, meaning))

    def end_round(self, goes_on: Callable[[Alarm], object]) -> None:
        self.cure(lambda alarm: not (self._lasts[alarm] or goes_on(alarm)))

    def restart(self) -> None:
        self.cure(lambda alarm: self._lasts[alarm])
