"""The port of a shoe. A shoe has no heartbeat, so only a port that goes away shows that it is lost."""

import logging
from collections.abc import Callable
from functools import partial

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout
from drivers.shoes.reports import GIVE_UP_SECONDS, PAUSE_SECONDS, Codec, Fault, Notice, Report

log = logging.getLogger(__name__)

TIMER_MARGIN_SECONDS = 0.01  # a timer may ring a little early


class Shoe(LoopDevice):
    def __init__(
        self, context: DeviceContext, port: SerialPort | str, codec: Codec, on_report: Callable[[Report, str], None]
    ) -> None:
        """`port` is a serial port, or the path of a keyboard's event device."""
        super().__init__(context)
        self._port = port
        self._codec = codec
        self._on_report = on_report
        self._silences = {seconds: Timeout(self.loop) for seconds in (PAUSE_SECONDS, GIVE_UP_SECONDS)}

    def connect(self) -> None:
        self._codec.reconnected()
        if isinstance(self._port, str):
            self.hold(self.hardware.open_keyboard(self._port, self))
        else:
            self.hold(self.hardware.open_serial(self._port, self))

    def received(self, data: bytes) -> None:
        for seconds, silence in self._silences.items():
            silence.start(seconds + TIMER_MARGIN_SECONDS, partial(self._feed, b""))
        self._feed(data)

    def _feed(self, data: bytes) -> None:
        for report, frame in self._codec.feed(data, self.loop.now()):
            if isinstance(report, Notice):
                log.info("%s: %s", self.name, report.text)
            elif isinstance(report, Fault):
                self.report_fault(report.meaning)
            else:
                self._on_report(report, frame)
