"""Every console command, with `help` and completion."""

from collections.abc import Iterable

from firmware_app.console import accounts, books, cabinet, clock, repair, service, settings, status, supervise, support
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Command, Shell, choose
from firmware_app.console.users import Role

_HEADINGS = {
    None: "Anyone",
    "dealer": "Dealers and supervisors",
    "technician": "Technicians",
    TECHNICIAN_OR_SUPERVISOR: "Technicians and supervisors",
    "supervisor": "Supervisors",
}


def _help(shell: Shell, name: str = "") -> None:
    commands = commands_for(None)
    if name:
        command = commands[choose(name, commands)]
        shell.say([command.usage, f"  {command.help}"])
        return
    usable = [command for command in COMMANDS if command.in_rescue or shell.host.controller]
    for role, heading in _HEADINGS.items():
        if names := [command.name for command in usable if command.role == role]:
            shell.say([f"{heading}:", "  " + " ".join(names)])
    shell.say(["`help COMMAND` says more. Tab completes, and the arrows edit and recall."])


COMMANDS = (
    Command("help [COMMAND]", None, "List the commands, or explain one.", _help, in_rescue=True),
    *status.COMMANDS,
    Command("logout", None, "End this login.", lambda shell: None, in_rescue=True),
    *service.COMMANDS,
    *settings.COMMANDS,
    *repair.COMMANDS,
    *clock.COMMANDS,
    *support.COMMANDS,
    *accounts.COMMANDS,
    *supervise.COMMANDS,
    *books.COMMANDS,
    *cabinet.COMMANDS,
)


def commands_for(role: Role | None) -> dict[str, Command]:
    """With no role, all of them."""
    return {command.name: command for command in COMMANDS if role is None or command.is_for(role)}


def completions(shell: Shell, role: Role | None, words: list[str]) -> Iterable[str]:
    commands = commands_for(role)
    if not words:
        return commands
    usage = commands[words[0]].usage.split() if words[0] in commands else []
    wanted = usage[len(words)].strip("[]") if len(words) < len(usage) else ""
    if "|" in wanted:
        return wanted.split("|")
    if not shell.host.controller:
        return commands if wanted == "COMMAND" else ()
    table_file = shell.table_file
    named: dict[str, Iterable[str]] = {
        "COMMAND": commands,
        "DEVICE": shell.diagnostics.wires.ports,
        "METER": shell.api.view.meters,
        "BET": table_file.bets,
        "BETS": ["main", "side", *table_file.limits],
        "SPOT": map(str, table_file.spots),
    }
    return named.get(wanted, ())
