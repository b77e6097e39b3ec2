"""The dice: a shaker's relay, and RFID dice on a FEIG reader.

No dice reader's protocol is public, so this arrangement is our own: each face has a tag, the reader sees the
face that lies down, and the roll is 7 minus that.
"""

from collections.abc import Callable, Sequence

from drivers.bets.reader_bus import ReaderBus
from drivers.bets.reading import Antenna, Tags
from drivers.device import DeviceContext, LoopDevice
from drivers.hal import Callback, SerialPort, Timeout

STILL_SECONDS = 0.6
FEWEST_AGREEING = 8  # inventories; after a stall, two readings far apart must not count as dice at rest
DOUBT_SECONDS = 2.0  # a die may lean for a moment before it falls


class Shaker(LoopDevice):
    def __init__(self, context: DeviceContext, pin: int) -> None:
        super().__init__(context)
        self._pin = pin
        self._drive: Callable[[bool], None] | None = None
        self._running = Timeout(self.loop)

    def connect(self) -> None:
        self._drive = self.hold(self.hardware.open_pins()).output(self._pin)

    def shake(self, seconds: float, done: Callback) -> None:
        """`done` is not called if the relay cannot be reached."""
        if drive := self._drive:
            drive(True)
            self._running.start(seconds, lambda: self._stop(drive, done))

    def _stop(self, drive: Callable[[bool], None], done: Callback) -> None:
        drive(False)
        done()


class DiceReader(ReaderBus):
    watch_seconds = 0.0
    looks_again = False  # a face that has gone is a die that has moved

    def __init__(
        self,
        context: DeviceContext,
        port: SerialPort,
        faces: Sequence[str],
        on_roll: Callable[[Sequence[int]], None],
        on_doubt: Callable[[str], None],
    ) -> None:
        """`faces` holds the UIDs of the first die's faces from 1 to 6, then the second's, and so on."""
        super().__init__(context, port, [Antenna(1)], self._inventoried)
        self._faces = faces
        self._on_roll = on_roll
        self._on_doubt = on_doubt
        self._last_tags: Tags | None = None
        self._still_from = 0.0
        self._agreeing = 0
        self._moved = False
        self._must_move = False
        self._armed = False

    def watch_for_movement(self) -> None:
        self._moved = self._armed = False

    def arm(self, *, shaken: bool) -> None:
        """Report the next roll. Dice that were `shaken` and never moved are a doubt, and others are waited for."""
        self._armed, self._must_move = True, shaken
        self._still_from = self.loop.now()

    def disarm(self) -> None:
        self._armed = False

    def _inventoried(self, index: int, tags: Tags | None, began_at: float) -> None:
        if tags is None:
            return
        now = self.loop.now()
        if tags != self._last_tags:
            self._moved = True  # after a restart that is the first reading, and the shake was seen through
            self._last_tags, self._still_from, self._agreeing = tags, now, 0
        self._agreeing += 1
        if not self._armed or self._agreeing < FEWEST_AGREEING or not (self._moved or self._must_move):
            return
        down = sorted(index for index, uid in enumerate(self._faces) if uid in tags)
        dice = list(range(len(self._faces) // 6))
        one_face_each = len(down) == len(tags) and [index // 6 for index in down] == dice
        if one_face_each and self._moved and now - self._still_from >= STILL_SECONDS:
            self._armed = False
            self._on_roll([6 - index % 6 for index in down])
        elif now - self._still_from >= DOUBT_SECONDS:
            self._armed = False
            self._on_doubt("a die is cocked or cannot be read" if self._moved else "the dice did not move")
