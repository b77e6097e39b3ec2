"""The support bundle: plain text, built only from what is known to hold no secret."""

from collections.abc import Iterator
from functools import partial

from firmware_app.config.changes import is_declared
from firmware_app.config.editing import leaves
from firmware_app.config.toml_text import parse_toml
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Command, Shell, journal_and_do
from firmware_app.console.repair import port_lines
from firmware_app.console.settings import setting
from firmware_app.console.status import system_lines
from firmware_app.errors import UnusableInputError, printable
from firmware_app.files import replace_file
from firmware_app.journal import history
from firmware_app.journal.chain import DamageError
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm
from firmware_app.region.local_time import clock_time
from firmware_app.reports.describe import timeline

FILE_NAME = "support.txt"
RECORDS_SEARCHED = 2000
MOST_ENTRIES = 100
LARGEST_SECTION = 16_000  # characters, so that the whole fits in what a slow line may have waiting

_OF_EQUIPMENT = (
    events.Started | events.DeviceLost | events.DeviceBack | events.DeviceFault | events.FaultCured | events.Serviced
)


def _support(shell: Shell) -> None:
    now = [clock_time(int(shell.loop.wall_time() * 1000), shell.host.region), *_condition(shell)]
    journal_and_do(shell, "support bundle", partial(_bundle, shell, now))


def _condition(shell: Shell) -> Iterator[str]:
    if not shell.host.controller:
        yield f"RESCUE: {shell.host.fault}"
        return
    view, lost = shell.api.view, shell.diagnostics.lost
    yield f"{shell.host.name}: round {view.round}, {view.halt or view.pause or view.task}"
    yield from (f"{name}: {lost.get(name, 'ok')}" for name in shell.diagnostics.device_names())


def _bundle(shell: Shell, now: list[str]) -> list[str]:
    lines = ["SUPPORT BUNDLE", *now]
    sections = {
        "system": lambda shell: system_lines(shell.state),
        "ports": port_lines,
        "table file": _settings,
        "journal": _entries,
    }
    for heading, read in sections.items():
        try:
            text = "\n".join(read(shell))
        except (UnusableInputError, DamageError, OSError, ValueError) as error:
            text = f"cannot be read: {error}"
        cut = "\n(cut short)" if len(text) > LARGEST_SECTION else ""
        lines += [f"== {heading}", *printable(text[:LARGEST_SECTION] + cut).splitlines()]
    lines.append("END OF BUNDLE")
    try:
        replace_file(shell.state / FILE_NAME, "\n".join([*lines, ""]).encode())
    except OSError as error:
        return [*lines, f"It could not be saved as well: {error}"]
    return [*lines, f"It is saved as {shell.state / FILE_NAME} too."]


def _settings(shell: Shell) -> Iterator[str]:
    """Comments, the floor's address and the values of unknown keys are left out."""
    document = parse_toml(shell.upkeep.source.read().text)
    for key, value in leaves(document).items():
        is_shown = key[0] != "floor" and is_declared(document, key)
        yield setting(key, value) if is_shown else f"{'.'.join(key)} = (not shown)"


def _entries(shell: Shell) -> list[str]:
    lines: list[str] = []
    for record in history.latest(shell.state, RECORDS_SEARCHED):
        if isinstance(record.entry, Alarm):  # its detail may name a card or a ticket
            when = clock_time(record.at, shell.host.region)
            lines.append(f"{when} #{record.round} alarm {record.entry.code} {record.entry.device or ''}")
        elif isinstance(record.entry, _OF_EQUIPMENT):
            lines += timeline([record], shell.money, dated=True)
    return lines[-MOST_ENTRIES:]


COMMANDS = (
    Command(
        "support",
        TECHNICIAN_OR_SUPERVISOR,
        "Print a bundle for support, with no secret in it.",
        _support,
        in_rescue=True,
    ),
)
