"""Logging in. The journal counts failures, so a restart does not clear them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from drivers.hal import Callback, Loop, Worker
from firmware_app.console import users
from firmware_app.controller.api import Api
from firmware_app.errors import UnusableInputError
from firmware_app.records import events

STRANGER = "?"  # every name that is no user's, since it may be a password that was typed too soon
FAILURES_TO_LOCK = 5
LOCKOUT_SECONDS = 600.0

Answer = Callable[[users.Role | None, str], None]  # the role, or None and why not


class Logins:
    """Checks passwords. It keeps its own count of failures too, for when the disk cannot record them."""

    def __init__(self, api: Api, loop: Loop, state: Path, worker: Worker) -> None:
        self._api = api
        self._loop = loop
        self._state = state
        self._listed = api.view.staff.users
        self._failures = dict(api.view.staff.failed_logins)
        self._worker = worker
        self._started_at = loop.now()
        self._failed_at: dict[str, float] = {}

    def log_in(self, name: str, password: str, answer: Answer) -> None:
        self._worker.submit(partial(self._check, name.strip().lower(), password, answer))

    def _check(self, name: str, password: str, answer: Answer) -> Callback:
        try:
            known = users.load_users(self._state)
        except UnusableInputError as error:
            return partial(answer, None, str(error))
        if not known:
            return partial(answer, None, "There are no users yet. Add one with `croupier user add`.")
        right = known.get(name, users.nobody()).has_password(password)
        return partial(self._judge, known, name if name in known else STRANGER, right, answer)

    def _judge(self, known: dict[str, users.User], name: str, right: bool, answer: Answer) -> None:
        now = self._loop.now()
        # The salt is no secret, and shows in the journal that a password was changed.
        listed = {each: f"{user.role} {user.salt.hex()[:4]}" for each, user in known.items()}
        if listed != self._listed:
            self._listed = listed
            self._api.submit(events.UsersListed(listed))
        failures = self._failures.get(name, 0)
        pause = 2.0**failures if 0 < failures < FAILURES_TO_LOCK else LOCKOUT_SECONDS
        # A Pi's wall clock can be set or can jump, so after a restart the wait begins again in full.
        if failures and (left := self._failed_at.get(name, self._started_at) + pause - now) > 0:
            answer(None, f"Too many failed logins. Try again in {int(left) + 1} s.")
            return
        self._api.submit(events.Login(right, user=name))
        self._failures[name] = 0 if right else failures + 1
        if not right:
            self._failed_at[name] = now
        answer(known[name].role if right else None, "Wrong name or password.")
