"""A script's user at the real console. Only the check of a password is left out."""

from firmware_app.config.changes import role_for
from firmware_app.console.catalogue import commands_for
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR
from firmware_app.console.host import Host
from firmware_app.console.login import Answer, Logins
from firmware_app.console.session import QUESTION_PROMPT, Session
from firmware_app.console.settings import key_named
from firmware_app.console.users import Role
from firmware_app.records.events import Login
from hal_sim.person import Act, Until

BYTES_AT_A_TIME = 256
CANCEL = "\x03"
_USERS: dict[str, Role] = {
    "script-dealer": "dealer",
    "script-technician": "technician",
    "script-supervisor": "supervisor",
}


class _ScriptLogins(Logins):
    """So that a script writes no user into a state folder, and needs none of those that are there."""

    def log_in(self, name: str, password: str, answer: Answer) -> None:
        self._host.submit(Login(True, user=name), None)
        answer(_USERS[name], "")


def _role_to_give(words: list[str]) -> str:
    if words[0] == "config" and len(words) > 2 and words[1] in ("set", "unset"):
        return role_for(key_named(words[2]))
    command = commands_for(None).get(words[0])
    return command.role if command and command.role and command.role != TECHNICIAN_OR_SUPERVISOR else "supervisor"


class Typist:
    """One terminal on one run of the controller."""

    def __init__(self, host: Host) -> None:
        self._screen = ""
        self._session = Session(host, _ScriptLogins(host), host.loop.worker("script console"), self._show)

    @property
    def reply(self) -> str:
        """All that followed the last command, without its echo or the prompt."""
        return self._screen.partition("\r\n")[2].rpartition("\r\n")[0]

    def enter(self, line: str) -> Act:
        user = f"script-{_role_to_give(line.lower().split())}"
        yield from self._type(CANCEL)  # it stops a command that is still running
        if self._session.user != user:
            if self._session.user:
                yield from self._type("logout\r")
            yield from self._type(f"{user}\rno password\r")
        self._screen = ""
        yield from self._type(f"{line}\r")
        if self._screen.endswith(QUESTION_PROMPT):
            yield from self._type("yes\r")

    def _type(self, keys: str) -> Act:
        data = keys.encode(errors="replace")
        for start in range(0, len(data), BYTES_AT_A_TIME):
            self._session.feed(data[start : start + BYTES_AT_A_TIME])
            yield Until(lambda: self._session.is_quiet)

    def _show(self, data: bytes) -> None:
        self._screen += data.decode()
