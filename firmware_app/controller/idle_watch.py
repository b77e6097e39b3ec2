"""Telling the bet sensors when the table is idle, so that they are polled less often."""

from collections.abc import Callable, Sequence

from drivers.device import Device
from drivers.hal import Loop, Timeout

IDLE_AFTER_SECONDS = 10.0


class IdleWatch:
    def __init__(self, loop: Loop, devices: Sequence[Device], may_idle: Callable[[], bool]) -> None:
        """`may_idle` is asked whenever there has been no activity for `IDLE_AFTER_SECONDS`."""
        self._devices = devices
        self._may_idle = may_idle
        self._timer = Timeout(loop)
        self._is_idle = False

    def note_activity(self) -> None:
        self._set_idle(False)
        self._timer.start(IDLE_AFTER_SECONDS, self._check)

    def _check(self) -> None:
        if self._may_idle():
            self._set_idle(True)
        else:
            self.note_activity()

    def _set_idle(self, is_idle: bool) -> None:
        if is_idle != self._is_idle:
            self._is_idle = is_idle
            for device in self._devices:
                device.set_idle(is_idle)
