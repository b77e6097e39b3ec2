"""Showing the clock, and asking for it to be set."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from drivers.hal import Callback
from firmware_app.clock_request import EARLIEST, LATEST
from firmware_app.console.command import MENDERS, Activity, Command, Shell, journal_and_do
from firmware_app.files import replace_file
from firmware_app.reports.describe import clock_time

PATIENCE_SECONDS = 20.0
NO_SETTER = "The clock was not set: croupier-clock.path, which sets it, is not running here. Set it from Linux."


def _in_words(seconds: float) -> str:
    return clock_time(int(seconds * 1000))


class _Setting(Activity):
    def __init__(self, shell: Shell, request: Path, wanted: int) -> None:
        self._shell = shell
        self._request = request
        self._wanted = wanted
        self._give_up_at = shell.loop.now() + PATIENCE_SECONDS

    def press(self, key: str) -> bool:
        return True

    def tick(self) -> bool:
        loop = self._shell.loop
        if self._request.exists():
            if loop.now() < self._give_up_at:
                return True
            self._shell.say([NO_SETTER])
        elif 0 <= loop.wall_time() - self._wanted < PATIENCE_SECONDS:
            self._shell.say([f"The clock is set: {_in_words(loop.wall_time())}"])
        else:
            self._shell.say(["The clock was not set. `journalctl -u croupier-clock` says why."])
        return False

    def stop(self) -> None:
        self._request.unlink(missing_ok=True)


def _clock(shell: Shell, action: str = "", text: str = "") -> None:
    if not action:
        shell.say([f"{_in_words(shell.loop.wall_time())} (UTC)"])
        return
    wanted, request = _seconds(action, text), shell.upkeep.clock_request
    if request is None:
        raise ValueError(NO_SETTER)

    def ask() -> Callback:
        replace_file(request, b"%d\n" % wanted)
        return partial(shell.begin, _Setting(shell, request, wanted))

    journal_and_do(shell, f"asked for the clock to be set to {_in_words(wanted)}", ask)


def _seconds(action: str, text: str) -> int:
    for form in ("%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S") if action.lower() == "set" else ():
        try:
            seconds = int(datetime.strptime(text.upper().removesuffix("Z"), form).replace(tzinfo=UTC).timestamp())
        except ValueError:
            continue
        if EARLIEST <= seconds < LATEST:
            return seconds
    raise ValueError("Write the time in UTC, from 2025 to 2099, as: clock set 2027-01-31 18:05")


COMMANDS = (Command("clock [set] [TIME...]", MENDERS, "Show the clock, or set it. It is UTC.", _clock, in_rescue=True),)
