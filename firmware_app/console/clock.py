"""Showing the clock, and asking for it to be set."""

from datetime import datetime
from functools import partial
from pathlib import Path

from drivers.hal import Callback
from firmware_app.clock_request import EARLIEST, LATEST
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Activity, Command, Shell, journal_and_do
from firmware_app.files import replace_file
from firmware_app.records.region import Region
from firmware_app.region.local_time import clock_time, gaming_day, zone_of

PATIENCE_SECONDS = 20.0
NO_SETTER = "The clock was not set: croupier-clock.path, which sets it, is not running here. Set it from Linux."

_FORMS = [f"%Y-%m-%d %H:%M{seconds}{offset}" for seconds in ("", ":%S") for offset in ("", "%z")]


def _in_words(seconds: float, shell: Shell) -> str:
    return clock_time(int(seconds * 1000), shell.host.region)


class _WaitForTheClock(Activity):
    """The unit that sets the clock removes the request when it has done so."""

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
            self._shell.say([f"The clock is set: {_in_words(loop.wall_time(), self._shell)}"])
        else:
            self._shell.say(["The clock was not set. `journalctl -u croupier-clock` says why."])
        return False

    def stop(self) -> None:
        self._request.unlink(missing_ok=True)


def _clock(shell: Shell, action: str = "", text: str = "") -> None:
    if not action:
        now, region = shell.loop.wall_time(), shell.host.region
        day = f", on the gaming day of {gaming_day(int(now * 1000), region)}" if region.has_time else ""
        shell.say([f"{_in_words(now, shell)} ({region.time_zone}){day}"])
        return
    wanted, request = _seconds(action, text, shell.host.region), shell.upkeep.clock_request
    if request is None:
        raise ValueError(NO_SETTER)

    def ask() -> Callback:
        replace_file(request, b"%d\n" % wanted)
        return partial(shell.begin, _WaitForTheClock(shell, request, wanted))

    journal_and_do(shell, f"asked for the clock to be set to {_in_words(wanted, shell)}", ask)


def _seconds(action: str, text: str, region: Region) -> int:
    """The time is the table's own, unless it ends in Z or an offset."""
    forms = _FORMS if action.lower() == "set" else []
    for form in forms:
        try:
            typed = datetime.strptime(text.upper(), form)
        except ValueError:
            continue
        moment = typed if typed.tzinfo else typed.replace(tzinfo=zone_of(region))
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError(
                f"The clocks change then in {region.time_zone}, so that time comes twice or never. "
                f"Add its offset, as: clock set {moment.isoformat(' ', 'minutes')}"
            )
        if EARLIEST <= moment.timestamp() < LATEST:
            return int(moment.timestamp())
    raise ValueError(f"Write the time in {region.time_zone}, from 2025 to 2099, as: clock set 2027-01-31 18:05")


COMMANDS = (
    Command(
        "clock [set] [TIME...]",
        TECHNICIAN_OR_SUPERVISOR,
        "Show the clock, or set it, in the table's time zone.",
        _clock,
        in_rescue=True,
    ),
)
