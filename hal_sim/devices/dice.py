"""Two dice in a shaker, with a tag in each face."""

from collections.abc import Sequence
from itertools import cycle

from drivers.hal import Loop
from hal_sim.devices.feig import FeigReaders
from hal_sim.devices.header import Header
from hal_sim.devices.wire import Pluggable

TUMBLE_SECONDS = 0.1


class Dice(Pluggable):
    """Once shaken they tumble until they are told how to fall. Unplugged, their motor does not run."""

    def __init__(self, loop: Loop, reader: FeigReaders | None, faces: Sequence[str]) -> None:
        self._loop = loop
        self._reader = reader
        self._faces = [uid.upper() for uid in faces]
        self._turns = cycle([(1, 4), (5, 2), (3, 3), (6, 1), (2, 5)])
        self.motor_runs = False
        self.tumbling = False
        self.shakes = 0
        self.rest(1, 1)

    def wire_motor(self, header: Header, gpio: int) -> None:
        def relay_changed() -> None:
            was_running, self.motor_runs = self.motor_runs, self.plugged and bool(header.output(gpio))
            if self.motor_runs and not was_running:
                self.shakes += 1
                self.throw()

        header.listeners[gpio] = relay_changed

    def throw(self) -> None:
        if not self.tumbling:
            self.tumbling = True
            self._tumble()

    def rest(self, first: int, second: int | None) -> None:
        """These faces are up. With None, the second die is cocked on an edge."""
        self.tumbling = False
        self._lay(first, second)

    def _tumble(self) -> None:
        if self.tumbling:
            self._lay(*next(self._turns))
            self._loop.later(TUMBLE_SECONDS, self._tumble)

    def _lay(self, first: int, second: int | None) -> None:
        if self._reader:
            under_first = self._faces[:6][7 - first - 1]
            under_second = self._faces[6:8] if second is None else [self._faces[6:][7 - second - 1]]
            self._reader.tags[1] = [under_first, *under_second]
