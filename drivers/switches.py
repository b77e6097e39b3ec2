"""Things on single pins: switches, presence sensors and the buzzer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import Timeout

SWITCH_DEBOUNCE_SECONDS = 0.03


class Sensing(NamedTuple):
    active_low: bool
    debounce: float  # seconds
    on_change: Callable[[int, bool], None]  # an input's index and whether it is active, at first and on changes


class Switches(LoopDevice):
    """Inputs that count once they have held still. We debounce, as each pin library does so differently."""

    def __init__(self, context: DeviceContext, pins: Sequence[int], sensing: Sensing) -> None:
        super().__init__(context)
        self._pins = pins
        self._sensing = sensing
        self._settling = [Timeout(self.loop) for _ in pins]
        self._readers: list[Callable[[], bool]] = []
        self._reported: dict[int, bool] = {}

    def connect(self) -> None:
        pins = self.hold(self.hardware.open_pins())
        self._readers = [
            pins.input(
                number,
                active_low=self._sensing.active_low,
                changed=partial(self.loop.from_thread, partial(self._moved, index)),
            )
            for index, number in enumerate(self._pins)
        ]
        for index in range(len(self._pins)):
            self._moved(index)

    def _moved(self, index: int) -> None:
        self._settling[index].start(self._sensing.debounce, partial(self._settled, index))

    def _settled(self, index: int) -> None:
        active = self._readers[index]()
        if self._reported.get(index) != active:
            self._reported[index] = active
            self._sensing.on_change(index, active)


class Buzzer(LoopDevice):
    """An active buzzer, which sounds while its pin is high."""

    def __init__(self, context: DeviceContext, pin: int) -> None:
        super().__init__(context)
        self._pin = pin
        self._drive: Callable[[bool], None] | None = None
        self._step = Timeout(self.loop)

    def connect(self) -> None:
        self._drive = self.hold(self.hardware.open_pins()).output(self._pin)

    def sound(self, pattern: Sequence[float], on: bool = True) -> None:
        """The pattern is seconds on, seconds off, seconds on and so forth."""
        if self._drive:
            self._drive(on and bool(pattern))
            if pattern:
                self._step.start(pattern[0], partial(self.sound, pattern[1:], not on))
