"""FEIG readers that share a serial bus, and the order in which their antennas are read."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from functools import partial
from math import inf

from msgspec import Struct

from drivers.bets.feig import Reply, Request
from drivers.bets.feig_line import FeigLine
from drivers.bets.reading import Antenna, Found, ReadError, Tags, take_inventory, wake_tags
from drivers.device import DeviceContext
from drivers.hal import SerialPort, Timeout

INVENTORY_SECONDS = 4.0  # as shipped a reader may take 3 s, and 100 slow tags take longer still
TRIES = 3
WATCH_SECONDS = 0.2  # between readings of an antenna that is watched
REST_SECONDS = 0.25  # between readings of the resting antennas, which take it in turn
REVIVE_SECONDS = 1.0  # the same for those that have failed
IDLE_WATCH_SECONDS, IDLE_REST_SECONDS = 3.0, 15.0  # in place of the first two, while the table is idle

OnRead = Callable[[int, Tags | None, float], None]


class _Status(Struct):
    tags: Tags | None = None  # None until it is read, and once it has failed too often
    weak: Tags = frozenset()
    read_at: float = -inf
    failures: int = 0
    trouble: str = ""  # why it is lost, if it is
    fault: str = ""  # why it cannot be read, though its reader answers
    is_resting: bool = False


class ReaderBus(FeigLine):
    """It reads hurried antennas first, then those that are watched, and now and then one that rests or has failed."""

    watch_seconds = WATCH_SECONDS
    looks_again = True  # for a tag that has gone missing

    def __init__(
        self,
        context: DeviceContext,
        port: SerialPort,
        antennas: Sequence[Antenna],
        on_read: OnRead,
        inventory_seconds: float = INVENTORY_SECONDS,
    ) -> None:
        """`on_read` is given an antenna's index, its tags or None if it has failed, and when the inventory began."""
        super().__init__(context, port, inventory_seconds)
        self._antennas = antennas
        self._on_read = on_read
        self._statuses = [_Status() for _ in antennas]
        self._hurried: dict[int, None] = {}
        self._selected: dict[int, tuple[int, ...]] = {}  # each reader's channels, where they are known
        self._silences: Counter[int] = Counter()
        self._pause = Timeout(self.loop)
        self._is_paused = False
        self._is_idle = False
        self._resting_read_at = -inf
        self._revive_at = 0.0

    def hurry(self, index: int) -> None:
        """Read it as soon as those that were hurried before it have been."""
        if self._statuses[index].failures < TRIES:
            self._hurried[index] = None
            self._wake()

    def rest(self, index: int, is_resting: bool) -> None:
        """A resting antenna is read only rarely: often enough to find a dead reader or a dead presence sensor."""
        self._statuses[index].is_resting = is_resting
        if not is_resting:
            self._wake()

    def set_idle(self, is_idle: bool) -> None:
        self._is_idle = is_idle
        self._wake()

    def connected(self) -> None:
        """The bus is back once its readers answer."""
        for status in self._statuses:
            status.failures, status.read_at = 0, -inf
        self._silences.clear()
        self._read_next()

    def broke(self, error: OSError) -> None:
        super().broke(error)
        self._pause.cancel()
        self._is_paused = False
        self._hurried.clear()
        self._selected.clear()
        for index, status in enumerate(self._statuses):
            status.failures, status.trouble, status.tags = TRIES, str(error), None
            self._on_read(index, None, self.loop.now())

    def _wake(self) -> None:
        if self._is_paused:
            self._pause.start(0, self._read_next)

    def _read_next(self) -> None:
        now, statuses = self.loop.now(), self._statuses
        due_at = [self._due_at(status) for status in statuses]
        # Of those that are due, the one that has waited longest.
        due = (index for index, at in enumerate(due_at) if at <= now + 1e-9)
        index = next(iter(self._hurried), None)
        if index is None:
            index = min(due, key=lambda index: (due_at[index], statuses[index].read_at), default=None)
        self._is_paused = index is None
        if index is None:
            self._pause.start(min(due_at) - now, self._read_next)
        else:
            self._step(index, self._reading(index), None)

    def _due_at(self, status: _Status) -> float:
        if status.failures >= TRIES:
            return self._revive_at
        if status.is_resting and status.tags is not None:
            return self._resting_read_at + (IDLE_REST_SECONDS if self._is_idle else REST_SECONDS)
        return status.read_at + (IDLE_WATCH_SECONDS if self._is_idle else self.watch_seconds)

    def _reading(self, index: int) -> Generator[Request, Reply, None]:
        antenna, status = self._antennas[index], self._statuses[index]
        selected = self._selected.pop(antenna.reader, None)
        if status.is_resting and index not in self._hurried:
            selected = None  # set every level afresh, in case a multiplexer has lost power and forgotten
        yield from wake_tags(antenna, selected)
        self._hurried.pop(index, None)
        began_at = self.loop.now()
        expected = status.tags if status.tags and self.looks_again else Tags()
        found = yield from take_inventory(antenna.reader, expected, status.weak)
        self._selected[antenna.reader] = antenna.channels
        self._succeeded(index, found, began_at)

    def _step(self, index: int, reading: Generator[Request, Reply, None], reply: Reply | None) -> None:
        try:
            request = next(reading) if reply is None else reading.send(reply)
        except StopIteration:
            self._read_next()
        except ReadError as error:
            self._failed(index, f"{self._antennas[index]} {error}", error.is_broken)
            self._read_next()
        else:
            self.ask(request, partial(self._replied, index, reading))

    def _replied(self, index: int, reading: Generator[Request, Reply, None], reply: Reply | None) -> None:
        reader = self._antennas[index].reader
        if reply is not None:
            self._step(index, reading, reply)
            return
        self._silences[reader] += 1
        # A dead reader is not waited for again at each of its antennas.
        is_dead = self._silences[reader] >= TRIES
        for each, antenna in enumerate(self._antennas):
            if each == index or (is_dead and antenna.reader == reader and self._statuses[each].failures < TRIES):
                self._failed(each, f"reader {reader} does not answer", True, at_once=is_dead)
        self._read_next()

    def _succeeded(self, index: int, found: Found, began_at: float) -> None:
        status = self._statuses[index]
        self._note_turn(status)
        if status.failures >= TRIES:  # whatever was mended may have mended the others
            self._revive_at = self.loop.now()
        status.tags, status.weak, status.failures, status.trouble = found.tags, found.weak, 0, ""
        self._silences.pop(self._antennas[index].reader, None)
        fault, status.fault = status.fault, ""
        if fault:
            self.report_lasting_fault(fault, stands=any(each.fault == fault for each in self._statuses))
        if not any(each.trouble for each in self._statuses):
            self.report_status(None)
        self._on_read(index, found.tags, began_at)

    def _failed(self, index: int, meaning: str, is_broken: bool, *, at_once: bool = False) -> None:
        """It is tried again behind the others that are waiting, so that its fault does not delay them."""
        status = self._statuses[index]
        had_failed = status.failures >= TRIES
        self._note_turn(status)
        self._hurried.pop(index, None)
        status.failures = TRIES if at_once or had_failed else status.failures + 1
        if status.failures < TRIES:
            self._hurried[index] = None
            return
        status.tags, status.trouble = None, meaning if is_broken else ""
        if is_broken:
            self.report_status(meaning)
        elif not status.fault:
            status.fault = meaning
            self.report_lasting_fault(meaning, stands=True)
        self._on_read(index, None, self.loop.now())

    def _note_turn(self, status: _Status) -> None:
        status.read_at = now = self.loop.now()
        if status.failures >= TRIES:
            self._revive_at = now + REVIVE_SECONDS
        elif status.is_resting:
            self._resting_read_at = now
