"""All that a driver uses of the outside world: time, and the wires.

`realtime` and `linux` supply the real ones, and `hal_sim` the simulated. Every wire fails with OSError.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

Callback = Callable[[], None]
Job = Callable[[], Callback | None]  # it may block, and may return something for the loop to call


class Timer(Protocol):
    def cancel(self) -> None: ...


class Worker(Protocol):
    """Runs jobs away from the loop, one at a time."""

    def submit(self, job: Job) -> None: ...

    def submit_first(self, job: Callable[[Callback], Callback | None]) -> None:
        """Let the job go ahead of the caller, until it calls its argument to say that it is about to block.

        Python runs one thread at a time, so after a plain `submit` the job would wait for the caller's next work.
        The caller is held for a millisecond at most.
        """

    def repeat(self, seconds: float, job: Job) -> None:
        """Run a job now and at every interval. A worker has one such job, which this replaces."""


class Loop(Protocol):
    def now(self) -> float:
        """Seconds on a clock that never jumps. A worker may read it too."""

    def wall_time(self) -> float: ...

    def later(self, seconds: float, callback: Callback) -> Timer: ...

    def from_thread(self, callback: Callback) -> None: ...

    def worker(self, name: str) -> Worker: ...


class SerialPort(NamedTuple):
    path: str
    baud: int
    parity: Literal["N", "E"] = "N"


class Listener(Protocol):
    def received(self, data: bytes) -> None: ...

    def broke(self, error: OSError) -> None: ...


class Closable(Protocol):
    def close(self) -> None: ...


class Line(Closable, Protocol):
    def write(self, data: bytes) -> None: ...

    def offer(self, data: bytes) -> int:
        """Write as much as the port takes at once, and return how much that was."""


class Spi(Closable, Protocol):
    @property
    def largest_transfer(self) -> int: ...

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


class I2c(Closable, Protocol):
    def write(self, address: int, register: int, data: bytes) -> None: ...

    def read(self, address: int, register: int, count: int) -> bytes: ...


class Pins(Closable, Protocol):
    """The pins of one device. They are released together."""

    def input(self, number: int, *, active_low: bool, changed: Callback) -> Callable[[], bool]: ...

    def output(self, number: int, *, high: bool = False) -> Callable[[bool], None]: ...

    def open_drain(self, number: int) -> Callable[[bool], None]: ...


class Hardware(Protocol):
    def open_serial(self, port: SerialPort, listener: Listener) -> Line: ...

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        """The listener receives the kernel's `input_event` records."""

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi: ...

    def open_i2c(self, bus: int) -> I2c: ...

    def open_pins(self) -> Pins: ...

    def random_below(self, limit: int) -> int:
        """Each number from 0 up is equally likely."""

    def secret_below(self, limit: int) -> int:
        """The same, for what must not be guessed. Even a simulator does not seed it."""


class Timeout:
    """One pending callback. Starting it again replaces the one before."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._timer: Timer | None = None

    def start(self, seconds: float, callback: Callback) -> None:
        self.cancel()
        self._timer = self._loop.later(seconds, callback)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
