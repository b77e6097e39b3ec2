"""Timing the waits that the core asks for, since the core has no clock."""

from collections.abc import Callable
from functools import partial

from drivers.hal import Loop, Timeout
from firmware_app.controller.commit_pipeline import CommitPipeline
from firmware_app.displays.panels import Panel
from firmware_app.station.station import Timer


class Waits:
    """A wait starts when its cause is on show. So a slow disk takes nothing from the pay interval, nor a long list."""

    def __init__(
        self, loop: Loop, pipeline: CommitPipeline, prompt: Panel | None, elapsed: Callable[[Timer], None]
    ) -> None:
        self._loop = loop
        self._pipeline = pipeline
        self._prompt = prompt
        self._elapsed = elapsed
        self._running: dict[Timer, Timeout] = {}
        if prompt:
            prompt.on_turn = self.follow

    def follow(self) -> None:
        pipeline = self._pipeline
        if pipeline.is_saving() and not pipeline.view.halt:
            return
        wanted = [] if pipeline.is_saving() else list(filter(self._may_run, pipeline.timers))
        for timer in self._running.keys() - wanted:
            self._running.pop(timer).cancel()
        for timer in wanted:
            if timer not in self._running:
                self._running[timer] = Timeout(self._loop)
                self._running[timer].start(timer.seconds, partial(self._ring, timer))

    def _may_run(self, timer: Timer) -> bool:
        return timer.wait != "pay-interval" or self._prompt is None or self._prompt.has_shown_all

    def _ring(self, timer: Timer) -> None:
        del self._running[timer]
        if timer in self._pipeline.timers:
            self._elapsed(timer)
