"""Logging in. The journal counts failures, so a restart does not clear them."""

from collections.abc import Callable
from functools import partial

from drivers.hal import Callback, Worker
from firmware_app.console import users
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.table import events

STRANGER = "?"  # every name that is no user's, since it may be a password that was typed too soon
FAILURES_TO_LOCK = 5
LOCKOUT_SECONDS = 600.0

Answer = Callable[[users.Role | None, str], None]  # the role, or None and why not


class Gate:
    def __init__(self, controller: Controller, worker: Worker) -> None:
        self._controller = controller
        self._standing = controller.scribe.table.standing
        self._worker = worker
        self._started_at = controller.loop.now()
        self._failed_at: dict[str, float] = {}

    def log_in(self, name: str, password: str, answer: Answer) -> None:
        self._worker.submit(partial(self._check, name.strip().lower(), password, answer))

    def _check(self, name: str, password: str, answer: Answer) -> Callback:
        try:
            known = users.load_users(self._controller.state)
        except UnusableInputError as error:
            return partial(answer, None, str(error))
        if not known:
            return partial(answer, None, "There are no users yet. Add one with `croupier user add`.")
        right = known.get(name, users.nobody()).has_password(password)
        return partial(self._judge, known, name if name in known else STRANGER, right, answer)

    def _judge(self, known: dict[str, users.User], name: str, right: bool, answer: Answer) -> None:
        post, now = self._controller.scribe.post, self._controller.loop.now()
        # The salt is no secret, and shows in the journal that a password was changed.
        listed = {each: f"{user.role} {user.salt.hex()[:4]}" for each, user in known.items()}
        if listed != self._standing.users:
            post(events.UsersListed(listed))
        failures = self._standing.failed_logins.get(name, 0)
        pause = LOCKOUT_SECONDS if failures >= FAILURES_TO_LOCK else 2.0**failures * bool(failures)
        # A Pi's wall clock can be set or can jump, so after a restart the wait begins again in full.
        if (left := self._failed_at.get(name, self._started_at) + pause - now) > 0:
            answer(None, f"Too many failed logins. Try again in {int(left) + 1} s.")
            return
        post(events.Login(right, user=name))
        if not right:
            self._failed_at[name] = now
        answer(known[name].role if right else None, "Wrong name or password.")
