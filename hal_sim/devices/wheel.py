"""A Cammegh wheel."""

import re

from hal_sim.devices.cable import Cable
from hal_sim.devices.wire import insist

STATUS_SECONDS = 0.5
LEAST_POLL_GAP = 0.1


def status_line(state: int, count: int, number: str, flags: int, rpm: int = 172, direction: int = 0) -> bytes:
    return f"*X;{state};{count:03};{number:>2};{flags:X};{rpm:03};{direction}\r\n".encode()


class CammeghWheel:
    """Reports its state and number: as a stream, when polled, or in the basic mode's short messages."""

    def __init__(self, cable: Cable, basic: bool) -> None:
        self.cable = cable
        self._basic = basic
        self.streams = not basic  # a Slingshot has modes in which it only answers
        self.state, self.count, self.number, self.flags = 1, 1, "", 0
        self.steps_with_number = False  # a Mercury counts finished games, and may step its count as the number comes
        self.resets = 0
        self._mid_line = False
        self._spelt = b""
        self._polled_at = -1.0
        cable.on_bytes = self._hear
        cable.loop.later(0, self._tick)  # once it has been set as an earlier run left it

    def enter(self, state: int, number: str | None = None) -> None:
        if (state == 5 != self.state) if self.steps_with_number else (state < 5 <= self.state):
            self.count = self.count % 255 + 1
        self.state, self.flags, self._mid_line = state, 0, False
        if number is not None:
            self.number = number
        if self._basic:
            self.cable.send({2: b"*S\r\n", 4: b"*N\r\n", 5: f"*W {self.number:>2}\r\n".encode()}.get(state, b""))
            return
        if number is not None:
            self.cable.send(f"{self.number:>2}\r\n".encode())
        if self.streams:
            self._send_status()

    def begin_another_game(self) -> None:
        """Whatever became of the last spin, the next has a new count."""
        if not (self.steps_with_number and self.state == 5):
            self.count = self.count % 255 + 1
        self.state = 1
        self.enter(1)

    def raise_flags(self, flags: int) -> None:
        """They stand until it enters a state."""
        self.flags = flags
        if self.streams:
            self._send_status()

    def send_raw(self, data: bytes) -> None:
        """The wheel goes on repeating the last status that a script spelt out."""
        self.cable.send(data)
        self._mid_line = not data.endswith((b"\r", b"\n"))
        self._spelt = (self._spelt + data)[-4096:]
        *lines, self._spelt = self._spelt.replace(b"\n", b"\r").split(b"\r")
        for state, count, number, flags in re.findall(
            rb"\*X;([1-7]);(\d{1,3});([ \d]{0,2});([0-9A-F]);", b"|".join(lines)
        ):
            self.state, self.count, self.flags = int(state), int(count), int(flags, 16)
            self.number = number.decode()

    def _tick(self) -> None:
        self.cable.loop.later(STATUS_SECONDS, self._tick)
        if self.streams:
            self._send_status()

    def _send_status(self) -> None:
        if not self._mid_line:
            self.cable.send(status_line(self.state, self.count, self.number, self.flags), chunk=16)

    def _hear(self, command: bytes) -> None:
        insist(command in (b"*X\r\n", b"*R\r\n"), f"the wheel was sent {command!r}")
        if command.startswith(b"*R"):
            self.resets += 1
            return
        now = self.cable.loop.now()
        insist(now - self._polled_at >= LEAST_POLL_GAP, "the wheel was polled too often")
        self._polled_at, self._mid_line = now, False
        if not self._basic:
            self._send_status()
