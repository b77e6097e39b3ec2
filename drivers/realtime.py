"""The real loop: asyncio, with a thread for each worker."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from functools import partial

from drivers.hal import Callback, Job, Timer

STOP_SECONDS = 10.0  # an SD card's flush can stall for several
HEAD_START_SECONDS = 0.001


class RealLoop:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.asyncio = loop
        self._workers: list[ThreadWorker] = []
        self._stopped = False

    def now(self) -> float:
        return time.monotonic()

    def wall_time(self) -> float:
        return time.time()

    def later(self, seconds: float, callback: Callback) -> Timer:
        if not seconds:
            return self.asyncio.call_soon(self._call, callback)
        return self.asyncio.call_later(seconds, self._call, callback)

    def from_thread(self, callback: Callback) -> None:
        if not self._stopped:
            self.asyncio.call_soon_threadsafe(self._call, callback)

    def worker(self, name: str) -> "ThreadWorker":
        self._workers.append(ThreadWorker(name, self))
        return self._workers[-1]

    def stop(self) -> None:
        """Let each worker finish the jobs that it has, and call nothing more."""
        self._stopped = True
        for worker in self._workers:
            worker.stop()

    def _call(self, callback: Callback) -> None:
        if not self._stopped:
            callback()


class ThreadWorker:
    def __init__(self, name: str, loop: RealLoop) -> None:
        self._loop = loop
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._repeating: Job | None = None
        self._interval = 0.0
        self._due = 0.0
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def submit_first(self, job: Callable[[Callback], Callback | None]) -> None:
        about_to_block = threading.Lock()  # it wakes a thread sooner than an Event does
        about_to_block.acquire()
        self.submit(partial(job, about_to_block.release))
        about_to_block.acquire(timeout=HEAD_START_SECONDS)

    def repeat(self, seconds: float, job: Job) -> None:
        def begin() -> None:
            self._interval, self._repeating, self._due = seconds, job, 0.0

        self.submit(begin)

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join(STOP_SECONDS)

    def _next_job(self) -> Job | None:
        if self._repeating is None:
            return self._jobs.get()
        try:
            return self._jobs.get(timeout=max(0.0, self._due - time.monotonic()))
        except queue.Empty:
            self._due = time.monotonic() + self._interval
            return self._repeating

    def _work(self) -> None:
        try:
            while job := self._next_job():
                if follow_up := job():
                    self._loop.from_thread(follow_up)
        except Exception as error:  # noqa: BLE001
            self._loop.from_thread(_raiser(error))  # a dead worker must stop the daemon, not go unnoticed


def _raiser(error: Exception) -> Callback:
    def raise_it() -> None:
        raise error

    return raise_it
