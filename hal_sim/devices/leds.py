"""The WS2812 strip and the MAX7219 chain. Each is also the `Spi` that a driver holds.

Neither can talk back, so a pulled cable is silent, and a replugged device is dark until it is written again.
"""

from functools import lru_cache

from drivers.font import GLYPHS, PITCH
from drivers.hal import Callback
from hal_sim.devices.wire import Pluggable, WireAbuseError, insist

_CHARACTERS = {glyph: character for character, glyph in GLYPHS.items()}
_BITS = bytes.maketrans(b"\xc0\xf8", b"01")


class _WriteOnly(Pluggable):
    largest_transfer = 4096

    def read(self, count: int) -> bytes:
        raise WireAbuseError("the host read from LEDs")

    def close(self) -> None:
        """The bus needs no closing, and LEDs keep what they were last sent."""


class Strip(_WriteOnly):
    def __init__(self, leds: int) -> None:
        self._dark = self._bits = b"0" * 24 * leds
        self._frame = b""
        self.on_frame: Callback | None = None

    def unplug(self) -> None:
        super().unplug()
        self._bits, self._frame = self._dark, b""

    def write(self, data: bytes) -> None:
        if not self.plugged or data == self._frame:
            return
        insist(len(data) <= self.largest_transfer, "spidev would split this frame, and garble the strip")
        insist(data.startswith(b"\0\0"), "the frame has no zeros before it")
        insist(data.endswith(bytes(240)), "the frame does not end with 300 microseconds of zeros")
        pulses = data.strip(b"\0")
        insist(not pulses.translate(None, b"\xc0\xf8"), "a pulse is neither a 0 nor a 1")
        insist(len(pulses) == len(self._dark), "the frame is not for this many LEDs")
        self._frame, self._bits = data, pulses.translate(_BITS)
        if self.on_frame:
            self.on_frame()

    def colour(self, led: int) -> tuple[int, int, int]:
        green, red, blue = int(self._bits[24 * led : 24 * led + 24], 2).to_bytes(3)
        return red, green, blue

    def meaning(self, led: int) -> str:
        """What a person would make of an LED's colour."""
        red, green, blue = self.colour(led)
        return {
            (False, False, False): "off",
            (True, True, True): "bet",
            (True, True, False): "closed",
            (False, True, True): "due",
            (True, False, True): "disturbed",
            (False, True, False): "win",
            (True, False, False): "lose",
            (False, False, True): "push",
        }.get((red > 0, green > 0, blue > 0), "unknown")


@lru_cache(maxsize=1024)
def _columns(registers: bytes, wiring: str) -> bytes:
    _, *digits, decode, _, scan_limit, awake, _, _, test = registers
    if test & 1:
        return b"\xff" * 8
    if not awake & 1 or decode:
        return bytes(8)
    digits = [digit if number <= scan_limit & 7 else 0 for number, digit in enumerate(digits)]
    if wiring == "columns":
        return bytes(digits)
    rows = [f"{digit:08b}" for digit in digits]
    if wiring == "rows-upward":
        rows = [row[::-1] for row in reversed(rows)]
    return bytes(int("".join(reversed(column)), 2) for column in zip(*rows, strict=True))


class MatrixChain(_WriteOnly):
    def __init__(self, modules: int, wiring: str) -> None:
        self._modules = modules
        self._wiring = wiring
        self._power_up()

    def unplug(self) -> None:
        super().unplug()
        self._power_up()

    def garble(self, module: int) -> None:
        """Noise puts a module into its display test."""
        self._registers[0x0F][module] = 1

    def write(self, data: bytes) -> None:
        insist(len(data) == 2 * self._modules, "a transfer must hold one pair of bytes for each module")
        if not self.plugged:
            return
        # What is sent first is shifted furthest.
        registers, values = data[-2::-2], data[::-2]
        if registers.count(registers[0]) == self._modules:
            self._registers[registers[0] & 15][:] = values
        else:
            for module, register in enumerate(registers):
                self._registers[register & 15][module] = values[module]

    def columns(self, module: int) -> bytes:
        """A module's dots, a byte for each column with bit 0 at the top."""
        return _columns(bytes([each[module] for each in self._registers]), self._wiring)

    def dots(self, first: int, modules: int) -> bytes:
        return b"".join(self.columns(module) for module in range(first, first + modules))

    def text(self, first: int, modules: int) -> str:
        """A panel, read from its dots. A shape that is no character reads as `~`."""
        dots = self.dots(first, modules)
        shapes = (dots[start : start + PITCH].ljust(PITCH, b"\0") for start in range(0, len(dots), PITCH))
        return "".join(_CHARACTERS.get(shape, "~") for shape in shapes).strip()

    def _power_up(self) -> None:
        self._registers = [bytearray(self._modules) for _ in range(16)]
