"""The console's commands, for a script that has no terminal to log in at."""

from collections.abc import Callable, Iterable
from typing import cast

from firmware_app.console import cabinet, look
from firmware_app.console.command import Desk
from firmware_app.table.events import Event
from hal_sim.script.stage import Stage

_COMMANDS = {command.name: command for command in (*look.COMMANDS, *cabinet.COMMANDS)}


class ScriptDesk:
    """As much of a `Desk` as these commands need. It takes none of the table's time."""

    user = "script"

    def __init__(self, stage: Stage) -> None:
        self.controller = stage.dealer.controller
        self._lines: list[str] = []

    def say(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def work(self, job: Callable[[], Iterable[str]]) -> None:
        self.say(job())

    def submit(self, event: Event, then: object) -> None:
        self.controller.post_for_user(event, lambda outcomes: None)

    def ask(self, name: str, *words: str) -> str:
        self._lines = []
        _COMMANDS[name].run(cast(Desk, self), *words)
        return "\n".join(self._lines)
