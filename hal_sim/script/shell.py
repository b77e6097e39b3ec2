"""The console's commands, for a script that has no terminal to log in at."""

from collections.abc import Callable, Iterable
from typing import cast

from firmware_app.console import cabinet, status
from firmware_app.console.command import Shell
from firmware_app.records.events import Event
from hal_sim.script.simulation import Simulation

_COMMANDS = {command.name: command for command in (*status.COMMANDS, *cabinet.COMMANDS)}


class ScriptShell:
    """As much of a `Shell` as these commands need. It takes none of the table's time."""

    user = "script"

    def __init__(self, sim: Simulation) -> None:
        self.api = controller = sim.dealer.controller
        self.diagnostics, self.loop = controller.diagnostics, controller.loop
        self.table_file, self.state = controller.table_file, controller.state
        self._lines: list[str] = []

    def say(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def work(self, job: Callable[[], Iterable[str]]) -> None:
        self.say(job())

    def submit(self, event: Event, then: object) -> None:
        self.api.submit(event)

    def ask(self, name: str, *words: str) -> str:
        self._lines = []
        _COMMANDS[name].run(cast(Shell, self), *words)
        return "\n".join(self._lines)
