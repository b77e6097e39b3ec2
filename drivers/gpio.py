"""Pins, through gpiozero. It is slow to import, so it is imported only when a pin is opened."""

import fcntl
import importlib
import logging
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from drivers.hal import Callback

GPIO_GET_CHIPINFO = 0x8044B401
HEADER_CHIPS = (b"pinctrl-rp1", b"pinctrl-bcm2711")  # Pi 5, Pi 4
RELEASE_TRIES, RELEASE_PAUSE_SECONDS = 50, 0.005

log = logging.getLogger(__name__)


def open_pin_factory(library: str) -> Any:
    """Build the factory that was asked for, since gpiozero's own fallback would only warn."""
    with _pin_errors(f"the pin library {library} is not usable"):
        if library == "rpigpio":
            return importlib.import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
        chip = header_chip()
        return importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)


def header_chip(devices: Path = Path("/dev")) -> int:
    """The number of the gpiochip behind the 40-pin header, which moves between kernels."""
    for path in sorted(devices.glob("gpiochip*")):
        with path.open("rb") as chip:
            _, label, _ = struct.unpack("32s32sI", fcntl.ioctl(chip, GPIO_GET_CHIPINFO, bytes(68)))
        if label.rstrip(b"\0") in HEADER_CHIPS:
            return int(path.name.removeprefix("gpiochip"))
    raise OSError("no gpiochip of a Pi 4 or 5 was found")


@contextmanager
def _pin_errors(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each pin library has its own errors, with no common base
        raise OSError(f"{what}: {error}") from error


def _release(device: Any, number: int) -> None:
    """Closing a pin claims it anew, as a plain input. That fails while lgpio's thread still polls its edges."""
    for _ in range(RELEASE_TRIES):
        try:
            with _pin_errors(f"GPIO{number} could not be released"):
                device.close()
            return
        except OSError as error:
            trouble = str(error)
        time.sleep(RELEASE_PAUSE_SECONDS)
    log.warning("%s", trouble)


class GpioPins:
    """The `Pins` of one device, from a gpiozero pin factory."""

    def __init__(self, factory: Any) -> None:
        self._factory = factory
        self._held = ExitStack()
        self._edge_handlers: list[Callable[[float, bool], None]] = []  # gpiozero refers to them only weakly

    def input(self, number: int, *, active_low: bool, changed: Callback) -> Callable[[], bool]:
        """Returns a reader of the pin. A real pin calls `changed` on another thread."""
        from gpiozero import InputDevice

        def on_edge(ticks: float, level: bool) -> None:
            changed()

        self._edge_handlers.append(on_edge)
        with _pin_errors(f"GPIO{number}"):
            device = InputDevice(number, pull_up=active_low, pin_factory=self._factory)
            self._held.callback(_release, device, number)
            # Every edge. `when_activated` drops those that RPi.GPIO reports after the pin has changed back.
            device.pin.edges = "both"
            device.pin.when_changed = on_edge
        return lambda: bool(device.is_active)

    def output(self, number: int, *, high: bool = False) -> Callable[[bool], None]:
        """`high` is its level at rest, which it has at first and is given again before it is released."""
        from gpiozero import DigitalOutputDevice

        with _pin_errors(f"GPIO{number}"):
            pin = self._held.enter_context(DigitalOutputDevice(number, initial_value=high, pin_factory=self._factory))

        def drive(level: bool) -> None:
            pin.value = level

        self._held.callback(drive, high)  # a released pin floats, and may stay as it was
        return drive

    def open_drain(self, number: int) -> Callable[[bool], None]:
        """Returns a switch that pulls the pin low, or lets it float. It never drives the pin high."""
        from gpiozero import InputDevice

        with _pin_errors(f"GPIO{number}"):
            pin = self._held.enter_context(InputDevice(number, pull_up=True, pin_factory=self._factory)).pin

        def pull_low(low: bool) -> None:
            if low:
                pin.output_with_state(False)
            else:
                pin.input_with_pull("up")

        return pull_low

    def close(self) -> None:
        self._held.close()
