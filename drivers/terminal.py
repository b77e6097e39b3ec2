"""The serial line of a terminal. If the line stalls, output is dropped: the table never waits for it."""

from collections.abc import Callable

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import Callback, Line, SerialPort, Timeout

MOST_UNSENT = 64 * 1024
RETRY_SECONDS = 0.05
XOFF = b"\x13"


class TerminalLine(LoopDevice):
    on_bytes: Callable[[bytes], None]
    on_lost: Callback

    def __init__(self, context: DeviceContext, port: SerialPort) -> None:
        super().__init__(context)
        self._port = port
        self._line: Line | None = None
        self._unsent = bytearray()
        self._paused = False
        self._resend = Timeout(self.loop)

    def connect(self) -> None:
        self._line = self.hold(self.hardware.open_serial(self._port, self))
        self._resend.start(0, self._flush)

    def broke(self, error: OSError) -> None:
        self._line = None
        self._unsent.clear()
        super().broke(error)
        self.on_lost()

    def received(self, data: bytes) -> None:
        self._paused = data.endswith(XOFF)  # any other byte resumes, so noise cannot freeze the console
        self._resend.start(0, self._flush)
        self.on_bytes(data)

    def send(self, data: bytes) -> None:
        if not self._unsent:
            self._resend.start(0, self._flush)
        self._unsent += data
        del self._unsent[:-MOST_UNSENT]  # the newest is kept, since it ends with the prompt

    def _flush(self) -> None:
        if not self._line or self._paused or not self._unsent:
            return
        try:
            del self._unsent[: self._line.offer(bytes(self._unsent[:4096]))]
        except OSError as error:
            self.broke(error)
        if self._unsent:
            self._resend.start(RETRY_SECONDS, self._flush)
