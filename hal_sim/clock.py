"""A clock that jumps from one timer to the next, so that a seed always gives the same run."""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import count

from drivers.hal import Callback, Job, Timeout

EPOCH = 1_800_000_000.0  # the wall time at which every virtual run starts


class VirtualTimer:
    def __init__(self, callback: Callback, loop: "VirtualLoop") -> None:
        self.callback: Callback | None = callback
        self.loop = loop

    def cancel(self) -> None:
        self.callback = None


class VirtualClock:
    """Simulated time, and every timer that is waiting on it."""

    def __init__(self) -> None:
        self.now = 0.0
        self.epoch = EPOCH  # it moves when the wall clock is set
        self.stalls: dict[str, float] = {}  # how long each named worker takes over a job
        self._timers: list[tuple[float, int, VirtualTimer]] = []
        self._order = count()

    def schedule(self, seconds: float, timer: VirtualTimer) -> None:
        heapq.heappush(self._timers, (self.now + seconds, next(self._order), timer))

    def run(self, seconds: float, until: Callable[[], object] | None = None) -> None:
        """Run for this long, or until the condition holds and nothing else is due at that instant."""
        end, timers = self.now + seconds, self._timers
        while timers and (due := timers[0][0]) <= max(end, self.now):
            if due > self.now:
                if until and until():
                    return
                self.now = due
            timer = heapq.heappop(timers)[2]
            if timer.callback and timer.loop.alive:
                timer.callback()
        if not (until and until()):
            self.now = max(end, self.now)

    def skip(self, seconds: float) -> None:
        """Jump ahead, and then run what is overdue in its order, as if the process had been suspended."""
        self.now += seconds
        self.run(0)


class VirtualLoop:
    """A `Loop` on the virtual clock. Once `alive` is false, none of its timers or jobs run."""

    def __init__(self, clock: VirtualClock) -> None:
        self.clock = clock
        self.alive = True

    def now(self) -> float:
        return self.clock.now

    def wall_time(self) -> float:
        return self.clock.epoch + self.clock.now

    def later(self, seconds: float, callback: Callback) -> VirtualTimer:
        timer = VirtualTimer(callback, self)
        self.clock.schedule(seconds, timer)
        return timer

    def from_thread(self, callback: Callback) -> None:
        self.later(0, callback)

    def worker(self, name: str) -> "InlineWorker":
        return InlineWorker(name, self)


class InlineWorker:
    def __init__(self, name: str, loop: VirtualLoop) -> None:
        self._name = name
        self._loop = loop
        self._repeating = Timeout(loop)

    def submit(self, job: Job) -> None:
        self._loop.later(self._loop.clock.stalls.get(self._name, 0), partial(self._do, job))

    def submit_first(self, job: Callable[[Callback], Callback | None]) -> None:
        self.submit(partial(job, lambda: None))

    def repeat(self, seconds: float, job: Job) -> None:
        def again() -> None:
            self._repeating.start(seconds, again)
            self._do(job)

        self._repeating.start(0, again)

    def _do(self, job: Job) -> None:
        if (follow_up := job()) and self._loop.alive:
            follow_up()
