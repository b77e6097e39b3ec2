"""Restarting the table, salvaging its journal, and finding a device's port."""

from functools import partial

from drivers.hal import Callback
from firmware_app.config.editing import Key, leaves
from firmware_app.config.schema import device_name
from firmware_app.config.source import TableSource
from firmware_app.config.toml_text import parse_toml
from firmware_app.console import settings
from firmware_app.console.client import RESTARTING
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Activity, Command, Shell, choose
from firmware_app.console.host import Repair, Upkeep
from firmware_app.errors import UnusableInputError, without_passwords
from firmware_app.journal.salvage import describe_salvage, salvage
from firmware_app.records.events import Serviced


def _restart(shell: Shell) -> None:
    upkeep = shell.upkeep

    def journal() -> None:
        shell.submit(Serviced("restart", user=shell.user), lambda _: _stop(shell, upkeep, None))

    def go_on() -> None:
        if shell.host.controller and shell.api.view.is_mid_round:
            shell.confirm("A round is in play, and what is dealt meanwhile will be missed. Restart?", journal)
        else:
            journal()

    def check() -> Callback | list[str]:
        try:
            upkeep.source.read().playable()
        except UnusableInputError as error:
            return [without_passwords(f"Refused, as the table would not start: {error}")]
        return go_on

    shell.work(check)


def _stop(shell: Shell, upkeep: Upkeep, repair: Repair | None) -> None:
    shell.say([RESTARTING])
    shell.stop_taking_keys()
    upkeep.restart(repair)


def _salvage(shell: Shell) -> None:
    upkeep, repair = shell.upkeep, partial(salvage, shell.state, shell.user)

    def begin() -> None:
        shell.say(["Salvaging. The console is silent until that is done."])
        _stop(shell, upkeep, repair)

    def ask(lines: list[str]) -> None:
        shell.say(lines)
        shell.confirm("Stop the table and salvage its journal?", begin)

    shell.work(lambda: partial(ask, describe_salvage(shell.state)))


def _ports_in_use(source: TableSource) -> dict[Key, str]:
    """Each fitted device's port, by its key. From a file with a fault, those that it names."""
    reading = source.read_or_empty()
    try:
        devices = reading.table_file().setup.fitted_devices
    except UnusableInputError:
        try:
            return {key: str(port) for key, port in leaves(parse_toml(reading.text)).items() if key[-1] == "port"}
        except ValueError:
            return {}
    # A matrix keypad has the key too, and no use for it.
    wired = {key: device for key, device in devices.items() if device.driver != "matrix"}
    return {(*key.split(".", 1), "port"): device.port for key, device in wired.items() if hasattr(device, "port")}


def _device(key: Key) -> str:
    return device_name(".".join(key[:-1]))


def port_lines(shell: Shell) -> list[str]:
    devices = {port: _device(key) for key, port in _ports_in_use(shell.upkeep.source).items()}
    present = shell.upkeep.list_ports()
    lines = [f"{devices.get(port, '(free)'):12} {port}" for port in present]
    return lines + [f"{name:12} {port} (not found)" for port, name in devices.items() if port not in present]


def _ports(shell: Shell) -> None:
    shell.work(lambda: port_lines(shell) or ["No port was found."])


class _Pick(Activity):
    """Waits for one port to appear, and makes it the device's."""

    def __init__(self, shell: Shell, key: Key) -> None:
        self._shell = shell
        self._key = key
        self._present = set(shell.upkeep.list_ports())
        self._found = ""
        shell.say([f"Plug the {_device(key)}'s adapter in now, or unplug it and plug it back. Any key stops."])

    def tick(self) -> bool:
        before, self._present = self._present, set(self._shell.upkeep.list_ports())
        self._shell.say(f"unplugged: {port}" for port in sorted(before - self._present))
        new = sorted(self._present - before)
        if len(new) > 1:
            self._shell.say(["Several ports appeared. Give the right one to `config set`:", *new])
        elif new:
            self._found = new[0]
        return not new

    def stop(self) -> None:
        if self._found:
            settings.change(self._shell, self._key, self._found)


def _pick(shell: Shell, device: str) -> None:
    def begin(keys: dict[str, Key]) -> None:
        if not keys:
            raise ValueError("The table file names no device with a port. Mend it, or set the device's driver first.")
        shell.begin(_Pick(shell, keys[choose(device, keys)]))

    shell.work(lambda: partial(begin, {_device(key).lower(): key for key in _ports_in_use(shell.upkeep.source)}))


COMMANDS = (
    Command(
        "restart",
        TECHNICIAN_OR_SUPERVISOR,
        "Start the table again, on the table file as it now is.",
        _restart,
        in_rescue=True,
    ),
    Command(
        "salvage",
        TECHNICIAN_OR_SUPERVISOR,
        "Make a damaged journal playable. It first says what is lost.",
        _salvage,
        in_rescue=True,
    ),
    Command("ports", None, "The serial ports and keyboards, and the device on each.", _ports, in_rescue=True),
    Command("pick DEVICE", "technician", "Give a device the port that is plugged in next.", _pick, in_rescue=True),
)
