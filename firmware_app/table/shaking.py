"""The shake of a round's dice. It must happen once, so it is journaled as an order and then as done."""

from collections.abc import Callable
from typing import Literal

from firmware_app.table.outcomes import Outcome, ShakeOrdered

# A shake that a restart cut short is in doubt. Only the dealer orders another.
ShakeState = Literal["", "ordered", "done", "in doubt", "no roll"]


class Shake:
    def __init__(self, has_shaker: bool, tell: Callable[[Outcome], None]) -> None:
        self._has_shaker = has_shaker
        self._tell = tell
        self.state: ShakeState = ""
        self.count = 0

    def order(self) -> None:
        self.count += 1
        self.state = "ordered" if self._has_shaker else "done"
        if self._has_shaker:
            self._tell(ShakeOrdered(self.count))

    def end(self, state: ShakeState) -> None:
        if self.state == "ordered":
            self.state = state
