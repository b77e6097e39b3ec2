"""One console, from its login prompt on. It never blocks, and it sees only the public view."""

import textwrap
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from drivers.hal import Callback, Timeout, Worker
from firmware_app.config.table_file import TableFile
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Activity, choose
from firmware_app.console.editor import COLUMNS, KeyDecoder, LineEditor
from firmware_app.console.host import Host, Upkeep
from firmware_app.console.login import Logins
from firmware_app.console.users import Role
from firmware_app.controller.api import Api
from firmware_app.controller.controller import Controller
from firmware_app.controller.diagnostics import Diagnostics
from firmware_app.errors import UnusableInputError, without_passwords
from firmware_app.journal.chain import DamageError
from firmware_app.records import events
from firmware_app.records.outcomes import Outcome, Refused
from firmware_app.region.notation import notation_of

TICK_SECONDS = 0.2
MOST_TYPED_AHEAD = 2000
QUESTION_PROMPT = "yes or no? "
KEYS_AT_A_TIME = 64  # so that a long paste does not hold up the table

_WHO = {"dealer": "dealer or a supervisor", TECHNICIAN_OR_SUPERVISOR: "technician or a supervisor"}


class Session:
    """It takes keys, logs a user in, and runs one command at a time. It is the `Shell` of that command."""

    def __init__(self, host: Host, logins: Logins, worker: Worker, send: Callable[[bytes], None]) -> None:
        self.host, self.loop, self.state = host, host.loop, host.state
        self.money = notation_of(host.region, "ascii")
        self.user = ""
        self._logins = logins
        self._worker = worker
        self._send = send
        self.role: Role | None = None
        self._name: str | None = None  # given, and awaiting its password
        self._decoder = KeyDecoder()
        self._editor = LineEditor(self._write, self._complete)
        self._keys: deque[str] = deque()
        self._dropping = False
        self._waits = 0  # what the command in hand is still waiting for
        self._logouts = 0  # raised at logout, so a slow reply is not shown to the next user
        self._activity: Activity | None = None
        self._if_yes: Callback | None = None  # while a question awaits its answer
        self._secret: tuple[str, Callable[[str], None]] | None = None  # its prompt, and what takes it
        self._is_stopping = False
        self._ticker = Timeout(host.loop)
        self._idle = Timeout(host.loop)
        self._next_keys = Timeout(host.loop)
        self.say(["", "RESCUE: the table cannot start. Log in to see why."] if host.fault else [])
        self._editor.ask("login: ")

    @property
    def is_quiet(self) -> bool:
        return self._is_stopping or (not self._keys and not self._waits)

    def feed(self, data: bytes) -> None:
        if keys := self._decoder.feed(data):
            for key in keys:
                # Drop the whole line: with keys missing, it could be another command or another amount.
                if len(self._keys) >= MOST_TYPED_AHEAD or self._dropping:
                    if not self._dropping and self._keys[-1] != "cancel":
                        self._keys.append("cancel")
                    self._dropping = key not in ("enter", "cancel")
                else:
                    self._keys.append(key)
            self.reset_idle_timer()
            self._next_keys.start(0, self._take_keys)

    def log_out(self) -> None:
        if self._activity:
            self._end_activity()
        if self.user:
            self.host.submit(events.Logout(user=self.user), None)
        self._logins.forget(self._revoke)
        self.user, self.role, self._name, self._waits = "", None, None, 0
        self._if_yes = self._secret = None
        self._logouts += 1
        self._editor.history.clear()

    def hang_up(self) -> None:
        self._keys.clear()
        self._dropping = False
        self._idle.cancel()
        self.log_out()
        self._prompt()  # half a line, left behind, would be taken for the next person's name

    # The `Shell` protocol.

    @property
    def api(self) -> Api:
        return self._controller

    @property
    def diagnostics(self) -> Diagnostics:
        return self._controller.diagnostics

    @property
    def table_file(self) -> TableFile:
        return self._controller.table_file

    @property
    def upkeep(self) -> Upkeep:
        if not self.host.upkeep:
            raise UnusableInputError("The demo cannot do that. Use `croupier run` or `croupier play`.")
        return self.host.upkeep

    def say(self, lines: Iterable[str]) -> None:
        for line in lines:
            plain = "".join(c if " " <= c <= "~" else "?" for c in line)
            parts = [plain] if len(plain) < COLUMNS else textwrap.wrap(plain, COLUMNS - 1, subsequent_indent="    ")
            self._write("".join(f"{part}\r\n" for part in parts))

    def reset_idle_timer(self) -> None:
        self._idle.start(self.host.section.idle_seconds, self._time_out)

    def work(self, job: Callable[[], Callback | Iterable[str]]) -> None:
        resume = self._wait()

        def do() -> Callback:
            try:
                found = job()
                return partial(resume, found if callable(found) else partial(self.say, list(found)))
            except (UnusableInputError, DamageError, OSError) as error:
                return partial(resume, partial(self.say, [f"Failed: {error}"]))

        self._worker.submit(do)

    def submit(self, event: events.Event, then: str | Callable[[list[Outcome]], None]) -> None:
        if halt := self.host.controller and self.api.view.halt:
            self.say([f"Refused: {halt}. Nothing can be changed until the journal can be written."])
            return
        resume, logouts = self._wait(), self._logouts

        def journaled(outcomes: list[Outcome] | None) -> None:
            refusals = [f"Refused: {outcome.why}." for outcome in outcomes or () if isinstance(outcome, Refused)]
            if outcomes is None:
                refusals = ["The disk has failed. This will be done when it is mended, unless the table restarts."]
            if isinstance(event, events.Service) and (outcomes is None or (logouts != self._logouts and not refusals)):
                self.api.submit(events.Service("", user=event.user))  # nobody will run the test
                refusals = ["The disk has failed, so the test is not run."]
            if refusals:
                resume(partial(self.say, refusals))
            else:
                resume(partial(self.say, [then]) if isinstance(then, str) else partial(then, outcomes or []))

        self.host.submit(event, journaled)

    def confirm(self, question: str, then: Callback) -> None:
        self.say([question])
        self._if_yes = then

    def ask_secret(self, prompt: str, then: Callable[[str], None]) -> None:
        self._secret = prompt, then

    def stop_taking_keys(self) -> None:
        self._is_stopping = True

    def begin(self, activity: Activity) -> None:
        self._activity = activity
        self._tick()

    @property
    def _controller(self) -> Controller:
        assert self.host.controller, "no command that needs a table runs in a rescue"
        return self.host.controller

    def _attempt(self, act: Callback) -> None:
        try:
            act()
        except (ValueError, UnusableInputError) as error:
            self.say([without_passwords(str(error))])

    def _wait(self) -> Callable[[Callback], None]:
        """No key is taken until the returned function is called. That runs its argument, unless the user has left."""
        self._waits += 1
        logouts = self._logouts

        def resume(go_on: Callback) -> None:
            if logouts == self._logouts:
                self._waits -= 1
                self._attempt(go_on)
                self._prompt()
                self._next_keys.start(0, self._take_keys)

        return resume

    def _take_keys(self) -> None:
        for _ in range(KEYS_AT_A_TIME):
            if not self._keys or self._waits or self._is_stopping:
                return
            key = self._keys.popleft()
            if self._activity:
                if not self._activity.press(key):
                    self._end_activity()
                    self._prompt()
            elif (line := self._editor.press(key)) is not None:
                self._take_line(line)
        self._next_keys.start(0.001, self._take_keys)

    def _take_line(self, line: str) -> None:
        if self.user:
            self._logins.review(partial(self._wait(), partial(self._take_users_line, line)))
        else:
            self._log_in(line)
            self._prompt()

    def _take_users_line(self, line: str) -> None:
        if_yes, secret = self._if_yes, self._secret
        self._if_yes = self._secret = None
        if secret and line:
            secret[1](line)
        elif if_yes and line.strip().lower() in ("y", "yes"):
            if_yes()
        elif secret or if_yes:
            self.say(["Nothing was changed."])
        else:
            self._run_command(line)

    def _log_in(self, line: str) -> None:
        name, self._name = self._name, None
        if name is None:
            self._name = line.strip().lower() or None
        elif line:
            resume = self._wait()
            self._logins.log_in(name, line, lambda role, why: resume(partial(self._admit, name, role, why)))

    def _admit(self, name: str, role: Role | None, why_not: str) -> None:
        if role is None:
            self.say([why_not])
            return
        self.user, self.role = name, role
        self.say([f"{self.host.name}: {role} {name}. Type help."])
        self._logins.watch(name, self._revoke)
        self.say(self.host.upkeep.notices if self.host.upkeep else ())
        self._say_fault()

    def _say_fault(self) -> None:
        if self.host.fault:
            advice = "`config` mends the table file, and `salvage` the journal. `restart` then tries again."
            self.say([*f"RESCUE: {self.host.fault}".splitlines(), advice])

    def _revoke(self) -> None:
        self._keys.clear()  # what was typed ahead would be taken for a name
        self.log_out()
        self.say(["", "Logged out: this user was removed, or has a new password."])
        self._prompt()

    def _run_command(self, line: str) -> None:
        from firmware_app.console.catalogue import commands_for  # so a table where nobody logs in loads no command

        if not (words := line.split()):
            return
        commands = commands_for(None)
        command = commands[choose(words[0], commands)]
        # A password may be given by mistake where none is wanted.
        if without_passwords(line) == line and command.name not in ("user", "password"):
            self._editor.history.append(line)
        if not command.is_for(self.role):
            raise ValueError(f"Only a {_WHO.get(str(command.role), command.role)} may do that.")
        if command.name == "logout":
            self.log_out()
        elif command.in_rescue or self.host.controller:
            command.run(self, *command.arguments(words[1:], self.host.region))
        else:
            self._say_fault()

    def _prompt(self) -> None:
        if self._waits or self._activity or self._is_stopping:
            return
        if self._secret:
            self._editor.ask(self._secret[0], secret=True)
        elif self._if_yes:
            self._editor.ask(QUESTION_PROMPT)
        elif self.user:
            self._editor.ask(f"{self.user}> ")
        elif self._name:
            self._editor.ask("password: ", secret=True)
        else:
            self._editor.ask("login: ")

    def _tick(self) -> None:
        if self._activity and not self._activity.tick():
            self._ticker.start(0, self._finish_activity)
        else:
            self._ticker.start(TICK_SECONDS, self._tick)

    def _finish_activity(self) -> None:
        self._end_activity()
        self._prompt()

    def _end_activity(self) -> None:
        self._ticker.cancel()
        activity, self._activity = self._activity, None
        if activity:
            activity.stop()

    def _time_out(self) -> None:
        if self.user:  # a password prompt is left as it is, or a password typed late would be echoed
            self.log_out()
            self.say(["", "Logged out: idle."])
            self._prompt()

    def _complete(self, words: list[str]) -> Iterable[str]:
        if not self.user:
            return ()
        from firmware_app.console.catalogue import completions

        return completions(self, self.role, words)

    def _write(self, text: str) -> None:
        self._send(text.encode("ascii"))
