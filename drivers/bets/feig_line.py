"""The serial line to FEIG readers: one request at a time, and its reply."""

from collections.abc import Callable

from drivers.bets import feig
from drivers.bets.feig import GAP_SECONDS, Reply, Request
from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

QUICK_SECONDS = 0.15  # for the start of any reply but an inventory's, and between the pieces of a reply
LONGEST_NOISE_SECONDS = 1.0  # a line that is never silent is used all the same
SHORTEST_REPLY = 8


class FeigLine(LoopDevice):
    """A busy reader ignores requests, so an inventory is not asked for again until its time is up.

    The one exception is a reply that arrives damaged. The reader is then asked for its version, which needs no radio.
    If it answers it is idle, and the inventory has failed.
    """

    def __init__(self, context: DeviceContext, port: SerialPort, inventory_seconds: float) -> None:
        super().__init__(context)
        self._port = port
        self._inventory_seconds = inventory_seconds
        self._timeout = Timeout(self.loop)
        self._request: Request | None = None
        self._is_sent = False
        self._heard = b""
        self._give_up_at = 0.0
        self._heard_at = 0.0

    def ask(self, request: Request, on_reply: Callable[[Reply | None], None]) -> None:
        """`on_reply` is given None if no sound reply comes in time."""
        self._request, self._on_reply, self._is_sent = request, on_reply, False
        now = self.loop.now()
        self._give_up_at = now + LONGEST_NOISE_SECONDS
        if now >= self._heard_at + GAP_SECONDS:
            self._send()
        else:
            self._timeout.start(GAP_SECONDS, self._send)

    def connect(self) -> None:
        self._line = self.hold(self.hardware.open_serial(self._port, self))
        self._heard_at = self.loop.now()  # a frame may have been under way

    def broke(self, error: OSError) -> None:
        self._timeout.cancel()
        self._request = None
        super().broke(error)

    def received(self, data: bytes) -> None:
        request, now = self._request, self.loop.now()
        self._heard_at = now
        if request is None:
            return
        if not self._is_sent:  # so that a repeat of the last reply is not taken for the next
            if now < self._give_up_at:
                self._timeout.start(GAP_SECONDS, self._send)
            return
        self._heard = (self._heard + data)[: feig.LONGEST_FRAME]
        for reply in self._codec.feed(data):
            if reply.address == request.address and reply.command in (request.command, feig.VERSION):
                self._finish(reply if reply.command == request.command else None)
                return
        if now < self._give_up_at + self._line_seconds(feig.LONGEST_FRAME):
            self._timeout.start(QUICK_SECONDS + self._line_seconds(len(data)), self._fell_silent)

    def _send(self) -> None:
        assert self._request
        self._is_sent, self._codec = True, feig.FeigCodec()
        seconds = self._inventory_seconds if self._request.command == feig.INVENTORY else QUICK_SECONDS
        self._give_up_at = (
            self.loop.now() + seconds + self._line_seconds(len(self._request.frame) + feig.LONGEST_SHORT_REPLY)
        )
        self._write(self._request)

    def _write(self, request: Request) -> None:
        self._heard, self._echo = b"", request.frame  # a two-wire adapter may echo what it sends
        self._timeout.start(self._give_up_at - self.loop.now(), self._fell_silent)
        try:
            self._line.write(request.frame)
        except OSError as error:
            self.broke(error)

    def _fell_silent(self) -> None:
        assert self._request
        left = self._give_up_at - self.loop.now()
        if left <= GAP_SECONDS:
            self._finish(None)
        elif self._request.command == feig.INVENTORY and len(self._heard.removeprefix(self._echo)) >= SHORTEST_REPLY:
            self._write(feig.version(self._request.address))
        else:
            self._timeout.start(left, self._fell_silent)

    def _finish(self, reply: Reply | None) -> None:
        self._timeout.cancel()
        self._request = None
        self._on_reply(reply)

    def _line_seconds(self, count: int) -> float:
        return count * 11 / self._port.baud
