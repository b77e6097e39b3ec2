"""One console, from its login prompt on. It never blocks, and it sees only the public view."""

import textwrap
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from drivers.hal import Callback, Timeout, Worker
from firmware_app.console.catalogue import commands_for, completions
from firmware_app.console.command import Activity, choose
from firmware_app.console.editor import COLUMNS, KeyDecoder, LineEditor
from firmware_app.console.login import Logins
from firmware_app.console.users import Role
from firmware_app.controller.api import Api
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError
from firmware_app.records import events
from firmware_app.records.outcomes import Outcome, Refused

TICK_SECONDS = 0.2
MOST_TYPED_AHEAD = 2000
QUESTION_PROMPT = "yes or no? "
KEYS_AT_A_TIME = 64  # then the table gets the loop back


class Session:
    """It takes keys, logs a user in, and runs one command at a time. It is the `Shell` of that command."""

    def __init__(self, controller: Controller, logins: Logins, worker: Worker, send: Callable[[bytes], None]) -> None:
        self.api: Api = controller
        self.diagnostics, self.loop = controller.diagnostics, controller.loop
        self.table_file, self.state = controller.table_file, controller.state
        self.user = ""
        self._logins = logins
        self._worker = worker
        self._send = send
        self._role: Role | None = None
        self._name: str | None = None  # given, and awaiting its password
        self._decoder = KeyDecoder()
        self._editor = LineEditor(self._write, self._complete)
        self._keys: deque[str] = deque()
        self._dropping = False
        self._waits = 0  # what the command in hand is still waiting for
        self._logouts = 0  # raised at logout, so a slow reply is not shown to the next user
        self._activity: Activity | None = None
        self._if_yes: Callback | None = None  # while a question awaits its answer
        self._ticker, self._idle, self._catch_up = (Timeout(controller.loop) for _ in range(3))
        self._editor.ask("login: ")

    @property
    def is_quiet(self) -> bool:
        return not self._keys and not self._waits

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
            self._catch_up.start(0, self._take_keys)

    def log_out(self) -> None:
        if self._activity:
            self._end_activity()
        if self.user:
            self.api.submit(events.Logout(user=self.user))
        self.user, self._role, self._name, self._waits = "", None, None, 0
        self._if_yes = None
        self._logouts += 1
        self._editor.history.clear()

    def hang_up(self) -> None:
        self._keys.clear()
        self._dropping = False
        self._idle.cancel()
        self.log_out()
        self._prompt()  # half a line, left behind, would be taken for the next person's name

    # The `Shell` protocol.

    def say(self, lines: Iterable[str]) -> None:
        for line in lines:
            plain = "".join(c if " " <= c <= "~" else "?" for c in line)
            parts = [plain] if len(plain) < COLUMNS else textwrap.wrap(plain, COLUMNS - 1, subsequent_indent="    ")
            self._write("".join(f"{part}\r\n" for part in parts))

    def reset_idle_timer(self) -> None:
        self._idle.start(self.table_file.setup.console.idle_seconds, self._time_out)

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
        if halt := self.api.view.halt:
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

        self.api.submit(event, journaled)

    def confirm(self, question: str, then: Callback) -> None:
        self.say([question])
        self._if_yes = then

    def begin(self, activity: Activity) -> None:
        self._activity = activity
        self._tick()

    def _wait(self) -> Callable[[Callback], None]:
        self._waits += 1
        logouts = self._logouts

        def resume(go_on: Callback) -> None:
            if logouts == self._logouts:
                self._waits -= 1
                go_on()
                self._prompt()
                self._catch_up.start(0, self._take_keys)

        return resume

    def _take_keys(self) -> None:
        for _ in range(KEYS_AT_A_TIME):
            if not self._keys or self._waits:
                return
            key = self._keys.popleft()
            if self._activity:
                if not self._activity.press(key):
                    self._end_activity()
                    self._prompt()
            elif (line := self._editor.press(key)) is not None:
                self._take_line(line)
                self._prompt()
        self._catch_up.start(0.001, self._take_keys)

    def _take_line(self, line: str) -> None:
        if_yes, self._if_yes = self._if_yes, None
        if not self.user:
            self._log_in(line)
        elif if_yes is None:
            self._obey(line)
        elif line.strip().lower() in ("y", "yes"):
            if_yes()
        else:
            self.say(["Nothing was changed."])

    def _log_in(self, line: str) -> None:
        name, self._name = self._name, None
        if name is None:
            self._name = line.strip().lower() or None
        elif line:
            resume = self._wait()
            self._logins.log_in(name, line, lambda role, why: resume(partial(self._admit, name, role, why)))

    def _admit(self, name: str, role: Role | None, why_not: str) -> None:
        self.user, self._role = name if role else "", role
        self.say([f"{self.table_file.setup.table.id}: {role} {name}. Type help." if role else why_not])

    def _obey(self, line: str) -> None:
        if not (words := line.split()):
            return
        commands = commands_for(None)
        try:
            command = commands[choose(words[0], commands)]
            self._editor.history.append(line)
            if not command.is_for(self._role):
                who = "dealer or a supervisor" if command.role == "dealer" else command.role
                raise ValueError(f"Only a {who} may do that.")
            if command.name == "logout":
                self.log_out()
            else:
                command.run(self, *command.arguments(words[1:]))
        except (ValueError, UnusableInputError) as error:
            self.say([str(error)])

    def _prompt(self) -> None:
        if not self._waits and not self._activity:
            prompt = f"{self.user}> " if self.user else "password: " if self._name else "login: "
            self._editor.ask(QUESTION_PROMPT if self._if_yes else prompt, secret=prompt == "password: ")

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
        return completions(self, self._role, words) if self.user else ()

    def _write(self, text: str) -> None:
        self._send(text.encode("ascii"))
