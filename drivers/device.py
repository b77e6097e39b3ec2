"""What all drivers share: a device may be absent or unplugged at any time, and comes back by itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple, TypeVar

from drivers.hal import Callback, Closable, Hardware, Loop, Timeout

RETRY_SECONDS = 1.0

Handle = TypeVar("Handle", bound=Closable)


class DeviceContext(NamedTuple):
    """What every driver is given."""

    name: str  # the device's name in the table file
    loop: Loop
    hardware: Hardware
    on_status: Callable[[str, str | None], None]  # the name, and why it is lost or None if it is back
    on_fault: Callable[[str, str], None]  # the name, and what the device says is wrong
    on_lasting_fault: Callable[[str, str, bool], None]  # the same for a fault that lasts, and whether it stands now


class Device(ABC):
    def __init__(self, context: DeviceContext) -> None:
        self.name = context.name
        self.loop = context.loop
        self.hardware = context.hardware
        self._context = context
        self._handles = ExitStack()
        self._lost = False
        self._lasting_faults: set[str] = set()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def connect(self) -> None:
        """Open the wire and set the device up, passing every handle through `hold`."""

    def set_idle(self, is_idle: bool) -> None:  # noqa: B027
        """Nothing is happening at the table, so a driver that polls may do so less often."""

    def hold(self, handle: Handle) -> Handle:
        return self._handles.enter_context(closing(handle))

    def close(self) -> None:
        self._handles.close()

    def report_status(self, trouble: str | None) -> None:
        """Only a change is passed on, so that an absent device does not fill the journal."""
        if self._lost != (trouble is not None):
            self._lost = trouble is not None
            self._context.on_status(self.name, trouble)

    def report_fault(self, meaning: str) -> None:
        self._context.on_fault(self.name, meaning)

    def report_lasting_fault(self, meaning: str, *, stands: bool) -> None:
        """For a fault whose end the driver can see too. Only a change is passed on."""
        if stands != (meaning in self._lasting_faults):
            self._lasting_faults ^= {meaning}
            self._context.on_lasting_fault(self.name, meaning, stands)


class LoopDevice(Device):
    """A device whose wire never blocks: a serial port, a keyboard or plain pins."""

    def __init__(self, context: DeviceContext) -> None:
        super().__init__(context)
        self._retry = Timeout(self.loop)

    def start(self) -> None:
        try:
            self.connect()
        except OSError as error:
            self.broke(error)
        else:
            self.connected()

    def connected(self) -> None:
        self.report_status(None)

    def broke(self, error: OSError) -> None:
        self.close()
        self.report_status(str(error))
        self._retry.start(RETRY_SECONDS, self.start)


class BusDevice(Device):
    """A device on SPI or I2C. All of its wire is used from one worker, which wakes the loop only to report."""

    def __init__(self, context: DeviceContext, interval: float) -> None:
        super().__init__(context)
        self.worker = self.loop.worker(self.name)
        self._interval = interval
        self._connected = False
        self._retry_at = 0.0

    @abstractmethod
    def service(self) -> Callback | None:
        """Scan or refresh the device. It runs at every interval."""

    def start(self) -> None:
        self.worker.repeat(self._interval, partial(self.attempt, self.service))

    def set_interval(self, seconds: float) -> None:
        """Call it from the worker. With a new interval, the device is next serviced at once."""
        if seconds != self._interval:
            self._interval = seconds
            self.start()

    def attempt(self, job: Callable[[], Callback | None]) -> Callback | None:
        """Do a job on the wire, or first connect if it is time to try that."""
        try:
            if self._connected:
                return job()
            if self.loop.now() < self._retry_at:
                return None
            self.connect()
            report = self.service()
        except OSError as error:
            self.close()
            self._connected = False
            self._retry_at = self.loop.now() + RETRY_SECONDS
            return partial(self.report_status, str(error))
        self._connected = True
        return partial(self._back, report)

    def _back(self, report: Callback | None) -> None:
        self.report_status(None)
        if report:
            report()
