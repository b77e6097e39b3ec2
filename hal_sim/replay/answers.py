"""What polled devices answered. A driver never asks at quite the recorded moments, so answers are looked up."""

from collections import defaultdict, deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from drivers.bets import feig
from drivers.bets.reading import Antenna
from firmware_app.capture.format import Passed

Reply = tuple[tuple[float, bytes], ...]  # each piece, and its delay after the request

STEADY_TIMES, STEADY_SECONDS = 3, 2.0  # an answer that came this often, and this soon again, is one to a poll
HANDLING_SECONDS = 0.01  # from an answer to the event that it leads to
KEY_BYTES = 24  # a long message is known by its end

_FEIG_ADDRESS, _FEIG_COMMAND, _FEIG_LEVEL, _FEIG_CHANNEL = 3, 4, 13, 14
_FEIG_INVENTORY, _FEIG_MULTIPLEXER = 0xB0, 0xBF


class Position(NamedTuple):
    """How far a replay has come through its capture."""

    now: float
    horizon: float  # when the next card, key or the like came. Nothing later may be known yet


@dataclass
class _Run:
    """The same answer to the same request, once or more in a row."""

    reply: Reply
    first_at: float
    last_at: float
    times: int = 1
    given: int = 0

    @property
    def is_steady(self) -> bool:
        return self.times >= STEADY_TIMES and (self.last_at - self.first_at) / self.times < STEADY_SECONDS


class Requests:
    """Names each request on one line. What a FEIG reader answers depends on the antenna that was last selected."""

    def __init__(self, *, is_feig: bool) -> None:
        self._is_feig = is_feig
        self._channels: defaultdict[int, dict[int, int]] = defaultdict(dict)

    def key(self, request: bytes) -> Hashable:
        if not self._is_feig or len(request) <= _FEIG_COMMAND:
            return request[-KEY_BYTES:]
        channels = self._channels[request[_FEIG_ADDRESS]]
        if request[_FEIG_COMMAND] == _FEIG_MULTIPLEXER and len(request) > _FEIG_CHANNEL:
            level = request[_FEIG_LEVEL]
            channels[level] = request[_FEIG_CHANNEL]
            return request, tuple(sorted(each for each in channels.items() if each[0] < level))
        selected = tuple(sorted(channels.items())) if request[_FEIG_COMMAND] == _FEIG_INVENTORY else ()
        return request, selected


class Answers:
    """Of one line. A reader gives the state of its spot, so the latest counts. A cabinet's devices skip no answer."""

    def __init__(self, *, is_feig: bool) -> None:
        self._is_feig = is_feig
        self._recorded, self._asked = Requests(is_feig=is_feig), Requests(is_feig=is_feig)
        self._runs: defaultdict[Hashable, deque[_Run]] = defaultdict(deque)
        self._request: tuple[Hashable, float] | None = None
        self._pieces: list[tuple[float, bytes]] = []

    def learn(self, note: Passed) -> None:
        if note.way == ">":
            self.finish_learning()
            self._request = self._recorded.key(bytes.fromhex(note.data)), note.at
        elif self._request:
            self._pieces.append((max(0.0, note.at - self._request[1]), bytes.fromhex(note.data)))

    def learn_event(self, antenna: Antenna, at: float) -> None:
        """The antenna's last answer led to an event only now, as when one of its chips was also seen elsewhere."""
        channels = tuple(enumerate(antenna.channels, 1))
        inventory = feig.inventory(antenna.reader).frame, channels
        is_just_answered = self._request and self._request[0] == inventory  # and so not yet among the runs
        if not is_just_answered and (runs := self._runs.get(inventory)):
            runs[-1].last_at = max(runs[-1].last_at, at)

    def finish_learning(self) -> None:
        if self._request is None:
            return
        (key, at), reply = self._request, tuple(self._pieces)
        self._request, self._pieces = None, []
        runs, answered_at = self._runs[key], at + (reply[-1][0] if reply else 0.0) + HANDLING_SECONDS
        if runs and _joined(runs[-1].reply) == _joined(reply):
            runs[-1].times += 1
            runs[-1].last_at = answered_at
        else:
            runs.append(_Run(reply, at, answered_at))

    def to(self, request: bytes, position: Position) -> Reply:
        """A request that was never made gets no answer."""
        runs = self._runs.get(self._asked.key(request))
        if not runs:
            return ()
        if self._is_feig:
            # A spot changed at some time before it was read, so its next reading is the better guess.
            while len(runs) > 1 and runs[0].last_at < position.now and runs[1].first_at <= position.horizon:
                runs.popleft()
        elif len(runs) > 1 and _is_over(runs[0], runs[1], position.now):
            runs.popleft()
        runs[0].given += 1
        return runs[0].reply


def _is_over(run: _Run, following: _Run, now: float) -> bool:
    """An answer to a poll lasts until the next one's time. Any other is given as often as it was recorded."""
    if run.is_steady:
        return run.given > 0 and following.first_at <= now
    return run.given >= run.times


def _joined(reply: Reply) -> bytes:
    return b"".join(piece for _, piece in reply)
