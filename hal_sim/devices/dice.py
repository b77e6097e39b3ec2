"""Dice in a shaker, with a tag in each face."""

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
        self._dice = [[uid.upper() for uid in faces[first : first + 6]] for first in range(0, len(faces), 6)]
        self._turns = cycle([1, 4, 5, 2, 3, 3, 6, 1, 2, 5, 4])
        self.motor_runs = False
        self.tumbling = False
        self.shakes = 0
        self.rest(*[1] * len(self._dice))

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

    def rest(self, *up: int | None) -> None:
        """These faces are up, one for each die. None is a die that is cocked on an edge."""
        self.tumbling = False
        self._lay(up)

    def _tumble(self) -> None:
        if self.tumbling:
            self._lay([next(self._turns) for _ in self._dice])
            self._loop.later(TUMBLE_SECONDS, self._tumble)

    def _lay(self, up: Sequence[int | None]) -> None:
        if self._reader:
            under = (
                tags[:2] if face is None else [tags[7 - face - 1]] for tags, face in zip(self._dice, up, strict=True)
            )
            self._reader.tags[1] = [uid for uids in under for uid in uids]
