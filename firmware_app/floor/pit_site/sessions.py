"""Who is logged in, and who must wait after wrong passwords. Both are kept in memory only."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

IDLE_SECONDS = 30 * 60  # a page that keeps itself up to date is not idle
LONGEST_SECONDS = 12 * 3600
MOST_FOR_A_ROLE = 100

FREE_FOR_A_NAME = 3  # wrong passwords, before the waits begin
FREE_FOR_A_COMPUTER = 10
FIRST_WAIT_SECONDS = 2
LONGEST_WAIT_SECONDS = 300
FORGOTTEN_SECONDS = 3600
MOST_REMEMBERED = 10_000

Clock = Callable[[], float]


@dataclass
class Session:
    role: str
    address: str = field(repr=False)  # of the database, with the role's password
    began_at: float
    used_at: float


class Sessions:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, Session] = {}

    def begin(self, role: str, address: str) -> str:
        """Returns its token. A role with too many loses the one that it used least lately, so none is locked out."""
        own = [token for token, session in self._open.items() if session.role == role]
        if len(own) >= MOST_FOR_A_ROLE:
            self.end(min(own, key=lambda token: self._open[token].used_at))
        token, now = secrets.token_urlsafe(32), self._clock()
        self._open[token] = Session(role, address, now, now)
        return token

    def find(self, token: str) -> Session | None:
        now = self._clock()
        for each, old in list(self._open.items()):
            if now - old.used_at >= IDLE_SECONDS or now - old.began_at >= LONGEST_SECONDS:
                self.end(each)
        if session := self._open.get(token):
            session.used_at = now
        return session

    def end(self, token: str) -> None:
        self._open.pop(token, None)


class _Failures:
    def __init__(self, free: int) -> None:
        self._free = free
        self._counts: dict[str, tuple[int, float]] = {}  # how many, and the time of the last. The oldest is first

    def wait(self, key: str, now: float) -> float:
        count, last_at = self._count(key, now)
        if count < self._free:
            return 0
        return max(0, last_at + min(FIRST_WAIT_SECONDS << (count - self._free), LONGEST_WAIT_SECONDS) - now)

    def add(self, key: str, now: float) -> None:
        count, _ = self._count(key, now)
        self.forget(key)
        self._counts[key] = count + 1, now
        if len(self._counts) > MOST_REMEMBERED:
            self.forget(next(iter(self._counts)))

    def take_back(self, key: str) -> None:
        count, last_at = self._counts.get(key, (0, 0))
        if count:
            self._counts[key] = count - 1, last_at

    def forget(self, key: str) -> None:
        self._counts.pop(key, None)

    def _count(self, key: str, now: float) -> tuple[int, float]:
        count, last_at = self._counts.get(key, (0, now))
        return (count, last_at) if now - last_at < FORGOTTEN_SECONDS else (0, now)


class Attempts:
    """An attempt counts as wrong until it is known to be right, so that sending many at once gains nothing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._names = _Failures(FREE_FOR_A_NAME)
        self._computers = _Failures(FREE_FOR_A_COMPUTER)

    def begin(self, name: str, computer: str) -> float:
        """Returns the seconds to wait, or 0 if the password may be tried now."""
        now = self._clock()
        wait = max(self._names.wait(name, now), self._computers.wait(computer, now))
        if not wait:
            self._names.add(name, now)
            self._computers.add(computer, now)
        return wait

    def was_right(self, name: str, computer: str) -> None:
        """The computer's other failures stand, or one good login would pay for guesses at other names."""
        self._names.forget(name)
        self._computers.take_back(computer)
