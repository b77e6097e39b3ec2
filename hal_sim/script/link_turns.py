"""When a script's floor link runs, in place of its own process."""

from abc import ABC, abstractmethod

from drivers.hal import Timeout
from firmware_app.controller.controller import Controller
from firmware_app.floor.endpoint import Endpoint
from hal_sim.person import Act, Until
from hal_sim.script.simulation import Simulation


class LinkTurns(ABC):
    """Gives a link a turn on the virtual clock after each step, and whenever the real endpoint has news."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._controller: Controller | None = None
        self._is_due = False

    def catch_up(self) -> Act:
        dealer = self._sim.dealer
        self._is_due = True
        while self._is_due:  # the power may fail before its turn
            if self._controller is not dealer.controller:
                self._attach(dealer.controller)
            self._schedule_turn()
            yield Until(lambda: not self._is_due or self._controller is not dealer.controller)
        yield from dealer.taken_in()

    @abstractmethod
    def hang_up(self) -> None: ...

    @abstractmethod
    def _reach_floor(self) -> bool:
        """Report what is new, and bring the answer. Returns whether the floor could be reached."""

    def _attach(self, controller: Controller) -> None:
        """Start afresh with a new controller, since the link loses power with its table."""
        self.hang_up()
        self._controller, self._endpoint, self._turn = controller, Endpoint(controller), Timeout(controller.loop)
        self._endpoint.on_change = self._nudged

    def _nudged(self) -> None:
        self._schedule_turn()

    def _schedule_turn(self) -> None:
        self._is_due = True
        self._turn.start(0, self._take_turn)

    def _take_turn(self) -> None:
        self._is_due = False
        if not (self._sim.floor_is_plugged and self._reach_floor()):
            self.hang_up()
            self._endpoint.lost()
