"""The dealer's sixteen keys, named as on a telephone-style pad: 0-9, A-D, * and #."""

from collections.abc import Callable, Sequence
from functools import partial

from drivers.device import DeviceContext, LoopDevice
from drivers.keyboard import LOST, KeyboardCodec

LAYOUT = ("123A", "456B", "789C", "*0#D")
SCAN_SECONDS = 0.015  # two scans in a row must agree, which outlasts a key's bounce

_USB_KEYS = {"/": "A", "*": "B", "-": "C", "+": "D", "\n": "#", "\b": "*", ".": "*", ",": "*", LOST: "*"}
_USB_KEYS |= {digit: digit for digit in "0123456789"}


class MatrixKeypad(LoopDevice):
    """Idle, it holds every row low and sleeps until a column falls."""

    def __init__(
        self, context: DeviceContext, rows: Sequence[int], columns: Sequence[int], on_key: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        self._row_pins = rows
        self._column_pins = columns
        self._on_key = on_key
        self._scanning = False
        self._armed = False  # a key that is down at start-up may have been taken before the restart
        self._last_scan: str | None = None

    def connect(self) -> None:
        pins = self.hold(self.hardware.open_pins())
        self._rows = [pins.open_drain(number) for number in self._row_pins]
        self._columns = [
            pins.input(number, active_low=True, changed=partial(self.loop.from_thread, self._wake))
            for number in self._column_pins
        ]
        self._pull_rows(True)
        self._armed = not self._any_down()
        self._wake()

    def _wake(self) -> None:
        if not self._scanning and self._any_down():
            self._scanning = True
            self._last_scan = None
            self._scan()

    def _scan(self) -> None:
        down = self._keys_down() if self._any_down() else ""
        steady, self._last_scan = down == self._last_scan, down
        if steady and not down:
            self._armed = True
            self._scanning = False
            return
        if steady and self._armed:
            self._armed = False
            if len(down) == 1:  # two at once are a mistake, and three make a fourth read as down
                self._on_key(down)
        self.loop.later(SCAN_SECONDS, self._scan)

    def _keys_down(self) -> str:
        down = ""
        self._pull_rows(False)
        for pull_low, keys in zip(self._rows, LAYOUT, strict=True):
            pull_low(True)
            down += "".join(key for key, is_low in zip(keys, self._columns, strict=True) if is_low())
            pull_low(False)
        self._pull_rows(True)
        return down

    def _any_down(self) -> bool:
        return any(is_low() for is_low in self._columns)

    def _pull_rows(self, low: bool) -> None:
        for pull_low in self._rows:
            pull_low(low)


class UsbKeypad(LoopDevice):
    def __init__(self, context: DeviceContext, path: str, on_key: Callable[[str], None]) -> None:
        super().__init__(context)
        self._path = path
        self._on_key = on_key

    def connect(self) -> None:
        self._codec = KeyboardCodec()
        self.hold(self.hardware.open_keyboard(self._path, self))

    def received(self, data: bytes) -> None:
        for typed in self._codec.feed(data):
            if typed in _USB_KEYS:
                self._on_key(_USB_KEYS[typed])
