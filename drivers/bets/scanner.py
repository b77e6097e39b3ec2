"""Presence sensors that must be polled."""

from abc import abstractmethod
from functools import partial

from drivers.device import BusDevice, DeviceContext
from drivers.hal import Callback
from drivers.switches import Sensing

SCAN_SECONDS = 0.025
IDLE_SCAN_SECONDS = 0.125


class Debouncer:
    """Inputs as the bits of a number. A bit counts once it has held still."""

    def __init__(self, inputs: int, seconds: float) -> None:
        self._inputs = inputs
        self._seconds = seconds
        self._sample: int | None = None
        self._moved_at: dict[int, float] = {}
        self._reported: dict[int, bool] = {}

    @property
    def is_settling(self) -> bool:
        return bool(self._moved_at)

    def feed(self, sample: int, now: float) -> list[tuple[int, bool]]:
        if sample != self._sample:
            moved = -1 if self._sample is None else sample ^ self._sample
            self._moved_at |= {bit: now for bit in range(self._inputs) if moved >> bit & 1}
            self._sample = sample
        changes = []
        for bit in [bit for bit, at in self._moved_at.items() if now - at >= self._seconds]:
            del self._moved_at[bit]
            level = bool(sample >> bit & 1)
            if self._reported.get(bit) != level:
                self._reported[bit] = level
                changes.append((bit, level))
        return changes


class Scanner(BusDevice):
    def __init__(self, context: DeviceContext, inputs: int, sensing: Sensing) -> None:
        super().__init__(context, SCAN_SECONDS)
        self.inputs = inputs
        self.sensing = sensing
        self._debouncer = Debouncer(inputs, sensing.debounce)
        self._is_idle = False

    @abstractmethod
    def sample(self) -> int:
        """The level of every input, the first in bit 0."""

    def set_idle(self, is_idle: bool) -> None:
        self._is_idle = is_idle
        self.worker.submit(self._choose_interval)

    def close(self) -> None:
        super().close()
        self._debouncer = Debouncer(self.inputs, self.sensing.debounce)  # so that all is reported on its return

    def service(self) -> Callback | None:
        changes = self._debouncer.feed(self.sample(), self.loop.now())
        self._choose_interval()
        return partial(self._announce, changes) if changes else None

    def _choose_interval(self) -> None:
        self.set_interval(IDLE_SCAN_SECONDS if self._is_idle and not self._debouncer.is_settling else SCAN_SECONDS)

    def _announce(self, changes: list[tuple[int, bool]]) -> None:
        for index, high in changes:
            self.sensing.on_change(index, high != self.sensing.active_low)
