"""WS2812 LEDs, driven from SPI0's data pin."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial

from drivers.device import BusDevice, DeviceContext
from drivers.hal import Callback

Colour = tuple[int, int, int]  # red, green, blue

HERTZ = 6_400_000  # one SPI byte lasts as long as one of the strip's bits
REFRESH_SECONDS = 1.0  # the strip cannot say that it was replugged
_LEAD_IN = bytes(4)
_LATCH = bytes(240)  # 300 microseconds


@lru_cache(maxsize=256)
def _encode_led(colour: Colour) -> bytes:
    red, green, blue = colour
    bits = green << 16 | red << 8 | blue
    return bytes(0xF8 if bits >> shift & 1 else 0xC0 for shift in range(23, -1, -1))


def encode(colours: Sequence[Colour]) -> bytes:
    return _LEAD_IN + b"".join(map(_encode_led, colours)) + _LATCH


def frame_size(leds: int) -> int:
    return len(_LEAD_IN) + 24 * leds + len(_LATCH)


class Strip(BusDevice):
    def __init__(self, context: DeviceContext, leds: int) -> None:
        super().__init__(context, REFRESH_SECONDS)
        self._frame = self._prepared = encode([(0, 0, 0)] * leds)
        self._frame_lock = threading.Lock()
        self._sent = b""

    def show(self, colours: Sequence[Colour]) -> None:
        self.prepare(colours)()

    def prepare(self, colours: Sequence[Colour]) -> Callback:
        """Returns what shows these colours. Any thread may call that, and it does nothing once others are prepared."""
        self._prepared = frame = encode(colours)
        return partial(self._release, frame)

    def connect(self) -> None:
        self._spi = self.hold(self.hardware.open_spi(0, 0, HERTZ))
        if len(self._frame) > self._spi.largest_transfer:
            raise OSError(
                f"the strip needs {len(self._frame)} bytes in one transfer, and spidev allows "
                f"{self._spi.largest_transfer}. Add spidev.bufsiz=65536 to /boot/firmware/cmdline.txt"
            )

    def service(self) -> None:
        self._sent = self._frame
        self._spi.write(self._sent)

    def _release(self, frame: bytes) -> None:
        with self._frame_lock:
            if frame is not self._prepared or frame == self._frame:
                return
            self._frame = frame
        self.worker.submit(partial(self.attempt, self._send_if_new))

    def _send_if_new(self) -> None:
        if self._sent is not self._frame:
            self.service()
