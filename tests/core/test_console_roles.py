"""The console checks its users' roles and the core does not, so their two tables of commands must agree."""

import pytest

from firmware_app.console.catalogue import COMMANDS
from firmware_app.console.session import Session
from firmware_app.games.bets import Spot
from firmware_app.records import events
from firmware_app.station.commands import command_name
from tests.console.terminal import console
from tests.core.no_wires import CoreBench
from tests.support import BANKER_NATURAL

LINES = {
    "supervisor": [
        "void a test", "accept", "card 9H", "confirm", "next", "sign-off", "correct 1 1 banker -10 a test",
        "adjust star 200000 a test", "limits main 5 500", "dealer Ann", "table open", "table close", "shift open",
        "shift close", "redeem 1234", "found stacked", "found returned", "found printed", "hold a test", "float 5",
        "count 5", "fill 5 A1", "credit 5 A2", "reverse 1 a test", "capture start",
    ],
    "dealer": ["buy-in 1 5", "player 1 A1"],
    "technician": ["enrol 1:banker 5", "test lamps", "test self", "walk"],
}  # fmt: skip
ROLES = {command.name: command.role for command in COMMANDS if not command.in_rescue}  # the core has no part in those


def core_roles():
    roles = {}
    for table in ("baccarat", "slot"):
        for row in CoreBench(table=table).core.station.commands():
            assert roles.setdefault(row.name, row.role) == row.role
    return roles


def test_every_command_that_has_a_role_is_tried():
    tried = {line.split()[0]: role for role, lines in LINES.items() for line in lines}
    assert tried == {name: role for name, role in ROLES.items() if role}


@pytest.mark.parametrize(("user", "role"), [("pit", "supervisor"), ("tech", "technician"), ("deal", "dealer")])
def test_a_console_command_has_the_role_of_what_it_submits(user, role, monkeypatch):
    submitted, roles, submit = [], core_roles(), Session.submit
    may_give = ("supervisor", "dealer") if role == "supervisor" else (role,)

    def note_and_answer(session, event, then):
        submitted.append(event)
        submit(session, events.Key("no such key", user=user), "")  # it is refused, so no test starts

    with console(user) as (terminal, table):
        table.do(f"bet 1 banker 10; {BANKER_NATURAL}; next")
        table.rig.lay(Spot(1, "banker"), ["E0040000000000FF"])  # a chip to enrol
        table.do("wait 3")
        monkeypatch.setattr(Session, "submit", note_and_answer)
        for line in LINES[role]:
            submitted.clear()
            answer = terminal.ask(line)
            assert len(submitted) == 1, (line, answer)
            assert roles[command_name(submitted[0])] in may_give, line
