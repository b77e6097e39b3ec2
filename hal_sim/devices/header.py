"""The Pi's pins, as gpiozero's mock pins with the outside world wired to them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from drivers.hal import Callback, Loop
from hal_sim.devices.wire import Pluggable

PI_4 = "c03111"
BOUNCE_SECONDS = (0.001, 0.002, 0.004, 0.005)  # when a contact that has just moved springs back and returns


class _WiredPin(MockPin):  # type: ignore[misc]  # gpiozero has no types
    def __init__(self, factory: Any, info: Any, header: "Header") -> None:
        self.gpio = int(info.name.removeprefix("GPIO"))
        self._header = header
        super().__init__(factory, info)
        header.pins[self.gpio] = self

    def _change_state(self, value: bool) -> bool:
        changed: bool = self._state != value  # type: ignore[has-type]
        self._state = value  # and no history, which a mock pin would keep for ever
        return changed

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self.sense()
        self._header.pin_changed(self.gpio)

    def _set_state(self, value: bool) -> None:
        super()._set_state(value)
        self._header.pin_changed(self.gpio)

    def sense(self) -> None:
        if self._function == "input":
            driven = self._header.drivers.get(self.gpio, lambda: None)()
            if self._pull == "up" if driven is None else driven:
                self.drive_high()
            else:
                self.drive_low()


class Header:
    """The GPIO header: what drives each input, and what listens to each output."""

    def __init__(self) -> None:
        self.pins: dict[int, _WiredPin] = {}
        self.drivers: dict[int, Callable[[], bool | None]] = {}  # what drives an input; None lets it float
        self.listeners: dict[int, Callback] = {}  # who sees an output
        self.factory = MockFactory(revision=PI_4, pin_class=_WiredPin)
        self.factory.pin = partial(self.factory.pin, header=self)

    def output(self, gpio: int) -> bool | None:
        """The level that the Pi drives a pin to, if it does."""
        pin = self.pins.get(gpio)
        return bool(pin.state) if pin and pin.function == "output" else None

    def pin_changed(self, gpio: int) -> None:
        if gpio in self.listeners:
            self.listeners[gpio]()

    def refresh(self, gpio: int) -> None:
        if gpio in self.pins:
            self.pins[gpio].sense()


class Contacts(Pluggable):
    """Contacts that bounce. Each is closed or open, and `changed` is called at every movement."""

    def __init__(self, loop: Loop, count: int) -> None:
        self._loop = loop
        self._wanted = [False] * count
        self._stuck: dict[int, bool | None] = {}
        self.closed = [False] * count

    def set(self, index: int, closed: bool, *, bounce: bool = True) -> None:
        if self._wanted[index] != closed:
            self._wanted[index] = closed
            self._move(index, False)
            for number, seconds in enumerate(BOUNCE_SECONDS if bounce else ()):
                self._loop.later(seconds, partial(self._move, index, number % 2 == 0))

    def stick(self, index: int, closed: bool | None) -> None:
        """It stays so whatever is done to it, until None frees it."""
        self._stuck[index] = closed
        self._move(index, False)

    def changed(self, index: int) -> None:
        """For a subclass whose contacts are wired straight to pins."""

    def unplug(self) -> None:
        super().unplug()
        self._all_changed()

    def plug(self) -> None:
        super().plug()
        self._all_changed()

    def _move(self, index: int, sprung_back: bool) -> None:
        stuck = self._stuck.get(index)
        self.closed[index] = self._wanted[index] != sprung_back if stuck is None else stuck
        self.changed(index)

    def _all_changed(self) -> None:
        for index in range(len(self.closed)):
            self.changed(index)


class PinContacts(Contacts):
    """Switches or sensors, each on a pin of its own."""

    def __init__(self, loop: Loop, header: Header, gpios: Sequence[int], active_low: bool = True) -> None:
        super().__init__(loop, len(gpios))
        self._header = header
        self._gpios = gpios
        self._active_low = active_low
        header.drivers |= {gpio: partial(self._level, index) for index, gpio in enumerate(gpios)}

    def changed(self, index: int) -> None:
        self._header.refresh(self._gpios[index])

    def _level(self, index: int) -> bool | None:
        return not self._active_low if self.closed[index] and self.plugged else None


class Buzzer(Pluggable):
    def __init__(self, header: Header, gpio: int) -> None:
        self._level = partial(header.output, gpio)
        self.sounding = False
        self.beeps = 0
        header.listeners[gpio] = self._listen

    def _listen(self) -> None:
        sounding = self.plugged and bool(self._level())
        if sounding and not self.sounding:
            self.beeps += 1
        self.sounding = sounding
