"""A chain of MAX7219 modules, each an 8 by 8 matrix, on SPI1."""

from functools import lru_cache, partial
from typing import Literal

from drivers.device import BusDevice, DeviceContext

MOST_RELIABLE_MODULES = 40  # by builders' reports
REFRESH_SECONDS = 1.0  # noise garbles the control registers within hours, and they cannot be read back

DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x09, 0x0A, 0x0B, 0x0C, 0x0F

# What a module's digit registers drive, counting from the first. The common 4-in-1 boards have rows-upward.
Digits = Literal["rows-upward", "rows-downward", "columns"]


@lru_cache(maxsize=1024)
def _as_digits(columns: bytes, digits: Digits) -> bytes:
    """One module's registers. Both kinds of rows are the columns' kind, turned by a quarter."""
    if digits == "rows-upward":
        return bytes(sum((column >> 7 - y & 1) << x for x, column in enumerate(columns)) for y in range(8))
    if digits == "rows-downward":
        return bytes(sum((column >> y & 1) << 7 - x for x, column in enumerate(columns)) for y in range(8))
    return columns


def encode(columns: bytes, digits: Digits) -> list[bytes]:
    """One transfer for each digit register. A column is a byte, with bit 0 at the top.

    Data enters at the left-most module, so the right-most's pair is sent first.
    """
    registers = b"".join(_as_digits(columns[left : left + 8], digits) for left in range(0, len(columns), 8))
    transfers = []
    for digit in range(8):
        transfer = bytearray([digit + 1, 0]) * (len(columns) // 8)
        transfer[1::2] = registers[digit::8][::-1]
        transfers.append(bytes(transfer))
    return transfers


class MatrixChain(BusDevice):
    def __init__(
        self, context: DeviceContext, chip_select: int, hertz: int, modules: int, digits: Digits, intensity: int
    ) -> None:
        super().__init__(context, REFRESH_SECONDS)
        self._chip_select = chip_select
        self._hertz = hertz
        self._digits: Digits = digits
        control = {DISPLAY_TEST: 0, SCAN_LIMIT: 7, DECODE_MODE: 0, INTENSITY: intensity, SHUTDOWN: 1}
        self._control = [bytes(pair) * modules for pair in control.items()]
        self._columns = bytes(8 * modules)
        self._sent = b""

    def show(self, columns: bytes) -> None:
        if columns != self._columns:
            self._columns = columns
            self.worker.submit(partial(self.attempt, self._send_if_new))

    def connect(self) -> None:
        self._spi = self.hold(self.hardware.open_spi(1, self._chip_select, self._hertz))

    def service(self) -> None:
        self._send_picture()  # first, so that waking a module does not show what it powered up with
        for transfer in self._control:
            self._spi.write(transfer)

    def _send_if_new(self) -> None:
        if self._sent is not self._columns:
            self._send_picture()

    def _send_picture(self) -> None:
        self._sent = self._columns
        for transfer in encode(self._sent, self._digits):
            self._spi.write(transfer)
