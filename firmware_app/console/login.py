"""Logging in, and ending the login of a user who has been removed. A restart does not clear failures."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgspec

from drivers.hal import Callback, Timeout
from firmware_app.console import users
from firmware_app.console.host import Host
from firmware_app.errors import UnusableInputError
from firmware_app.files import replace_file
from firmware_app.records import events
from firmware_app.station.staff import Staff

log = logging.getLogger(__name__)

FAILURES_FILE = "failed-logins.json"
STRANGER = "?"  # every name that is no user's, since it may be a password that was typed too soon
CARDS = "?card"  # a wrong card names nobody, so failures are counted for all cards together
FAILURES_TO_LOCK = 5
LOCKOUT_SECONDS = 600.0
REVIEW_SECONDS = 1.0

Answer = Callable[[users.Role | None, str], None]  # the role, or None and why not
NamedAnswer = Callable[[str, users.Role | None, str], None]  # the same, after the user's name


class _Attempt(NamedTuple):
    name: str
    is_right: bool
    counts_for: str  # whose failures it adds to, and must wait for
    if_wrong: str


def _with_password(name: str, password: str, known: dict[str, users.User]) -> _Attempt:
    secret = known.get(name, users.nobody())
    name = name if name in known else STRANGER
    return _Attempt(name, secret.matches(password), name, "Wrong name or password.")


def _with_pin(name: str, pin: str, known: dict[str, users.User]) -> _Attempt:
    secret = known.get(name, users.nobody()).pin or users.nobody()
    name = name if name in known else STRANGER
    return _Attempt(name, secret.matches(pin), name, "Wrong PIN.")


def _with_card(card: str, known: dict[str, users.User]) -> _Attempt:
    owner = users.owner_of(card, known)
    return _Attempt(owner or STRANGER, owner is not None, CARDS, "That card is nobody's.")


class Logins:
    """Checks passwords, PINs and cards on a worker. It counts failures in a file too, as a rescue has no journal."""

    def __init__(self, host: Host) -> None:
        staff = host.controller.view.staff if host.controller else Staff()
        self._host = host
        self._loop = host.loop
        self._listed = staff.users
        self._failures = self._stored_failures(dict(staff.failed_logins))
        self._worker = host.loop.worker("logins")
        self._started_at = host.loop.now()
        self._failed_at: dict[str, float] = {}
        self._admitted: dict[str, users.User] = {}  # each user, as of their latest login
        self._open: dict[Callback, tuple[str, users.User]] = {}  # by what ends the login
        self._next_review = Timeout(host.loop)

    def log_in(self, name: str, password: str, answer: Answer) -> None:
        attempt = partial(_with_password, name.strip().lower(), password)
        self._worker.submit(partial(self._check, attempt, lambda _, role, why: answer(role, why)))

    def check_pin(self, name: str, pin: str, answer: NamedAnswer) -> None:
        self._worker.submit(partial(self._check, partial(_with_pin, name, pin), answer))

    def check_card(self, card: str, answer: NamedAnswer) -> None:
        self._worker.submit(partial(self._check, partial(_with_card, card), answer))

    def watch(self, name: str, end: Callback) -> None:
        """Calls `end` if the user who has just logged in is removed, or gets another password, PIN or card."""
        if name in self._admitted:
            self._open[end] = name, self._admitted[name]
            self._next_review.start(REVIEW_SECONDS, self.review)

    def forget(self, end: Callback) -> None:
        self._open.pop(end, None)

    def review(self, then: Callback = lambda: None) -> None:
        """End the logins that no longer stand, and then go on."""

        def read() -> Callback:
            try:
                return partial(judge, users.load_users(self._host.state))
            except UnusableInputError:
                return partial(judge, None)  # a damaged file removes nobody

        def judge(known: dict[str, users.User] | None) -> None:
            for end, (name, user) in list(self._open.items()):
                if known is not None and known.get(name) != user:
                    end()
            if self._open:
                self._next_review.start(REVIEW_SECONDS, self.review)
            then()

        if self._open:
            self._worker.submit(read)
        else:
            then()

    def _check(self, attempt: Callable[[dict[str, users.User]], _Attempt], answer: NamedAnswer) -> Callback:
        try:
            known = users.load_users(self._host.state)
        except UnusableInputError as error:
            return partial(answer, STRANGER, None, str(error))
        if not known:
            return partial(answer, STRANGER, None, "There are no users yet. Add one with `croupier user add`.")
        return partial(self._judge, known, attempt(known), answer)

    def _judge(self, known: dict[str, users.User], attempt: _Attempt, answer: NamedAnswer) -> None:
        now = self._loop.now()
        name, is_right, counts_for = attempt.name, attempt.is_right, attempt.counts_for
        listed = {each: _listed(user) for each, user in known.items()}
        if listed != self._listed:
            self._listed = listed
            self._host.submit(events.UsersListed(listed), None)
        failures = self._failures.get(counts_for, 0)
        pause = 2.0**failures if 0 < failures < FAILURES_TO_LOCK else LOCKOUT_SECONDS
        # A Pi's wall clock can be set or can jump, so after a restart the wait begins again in full.
        left = self._failed_at.get(counts_for, self._started_at) + pause - now
        if failures and left > 0:
            answer(name, None, f"Too many failed logins. Try again in {int(left) + 1} s.")
            return
        self._host.submit(events.Login(is_right, user=name), None)
        self._failures[counts_for] = 0 if is_right else failures + 1
        if self._failures[counts_for] != failures:
            self._worker.submit(partial(self._store_failures, msgspec.json.encode(self._failures)))
        if is_right:
            self._admitted[name] = known[name]
        else:
            self._failed_at[counts_for] = now
        answer(name, known[name].role if is_right else None, attempt.if_wrong)

    def _stored_failures(self, journaled: dict[str, int]) -> dict[str, int]:
        try:
            return journaled | msgspec.json.decode((self._host.state / FAILURES_FILE).read_bytes(), type=dict[str, int])
        except (OSError, ValueError, msgspec.DecodeError):
            return journaled

    def _store_failures(self, data: bytes) -> None:
        try:
            replace_file(self._host.state / FAILURES_FILE, data)
        except OSError as error:
            log.warning("%s cannot be written: %s", FAILURES_FILE, error)


def _listed(user: users.User) -> str:
    """A salt is no secret, and shows in the journal that a password or a PIN was changed."""
    pin = f" pin {user.pin.salt.hex()[:4]}" if user.pin else ""
    return f"{user.role} {user.salt.hex()[:4]}{pin}{' card' if user.card else ''}"
