"""The wheel's port. A quiet wheel is polled, and a silent one is lost."""

from collections.abc import Callable

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout
from drivers.wheel.cammegh import CammeghCodec
from drivers.wheel.spins import Report

QUIET_SECONDS = 0.8  # a status comes every half second, unless the wheel is in a mode in which it must be asked
SILENT_POLLS = 3


class Wheel(LoopDevice):
    def __init__(
        self,
        context: DeviceContext,
        port: SerialPort,
        codec: CammeghCodec,
        periodic: bool,
        on_report: Callable[[Report], None],
    ) -> None:
        """A wheel in its basic mode is not `periodic`, so its silence means nothing."""
        super().__init__(context)
        self._port = port
        self._codec = codec
        self._periodic = periodic
        self._on_report = on_report
        self._quiet = Timeout(self.loop)
        self._unanswered = 0

    def connect(self) -> None:
        self._codec.reconnected()
        self._line = self.hold(self.hardware.open_serial(self._port, self))

    def connected(self) -> None:
        if self._periodic:
            self._quiet.start(QUIET_SECONDS, self._poll)
        else:
            super().connected()

    def broke(self, error: OSError) -> None:
        self._quiet.cancel()
        super().broke(error)

    def received(self, data: bytes) -> None:
        lines = self._codec.lines
        reports = self._codec.feed(data, self.loop.now())
        if self._periodic and self._codec.lines != lines:
            self._unanswered = 0
            self._quiet.start(QUIET_SECONDS, self._poll)
            self.report_status(None)
        for report in reports:
            if report.what in ("fault", "impossible"):
                self.report_fault(report.text)
            if report.what not in ("fault", "reset"):
                self._on_report(report)
        if any(report.what == "reset" for report in reports):
            self._send(b"*R\r\n")

    def _poll(self) -> None:
        self._unanswered += 1
        if self._unanswered > SILENT_POLLS:
            self._codec.reconnected()
            self.report_status("the wheel has gone silent")
        self._quiet.start(QUIET_SECONDS, self._poll)
        self._send(b"*X\r\n")

    def _send(self, command: bytes) -> None:
        try:
            self._line.write(command)
        except OSError as error:
            self.broke(error)
