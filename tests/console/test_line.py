import random

import pytest

from firmware_app.console.catalogue import COMMANDS
from tests.console.terminal import console
from tests.support import BANKER_NATURAL, bets


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n", "\r\0"])
def test_every_terminals_enter_is_one_enter(enter):
    with console() as (terminal, _):
        terminal.screen.reset()
        assert terminal.type(f"meters{enter}meters{enter}").count("pit>") == 2


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("statux\bs", "status"),
        ("statux\x7fs", "status"),
        ("sttus\x1b[D\x1b[D\x1b[Da", "status"),
        ("tatusx\x01s\x05\b", "status"),
        ("xstatus\x1b[1~\x1b[3~", "status"),
        ("junk\x15st\x11at\x13us\x1b[15~", "status"),
        ("\x1b[A", "devices"),
        ("\x1bOA\x1bOA", "meters"),
        ("\x1b[A\x1b[A\x1b[A\x1b[B", "devices"),
        ("stat\t", "status"),
        ("s\t", "s"),
        ("adj\ts\t", "adjust star"),
        ("table c\t", "table close"),
        ("te\t", "te"),  # a technician's command
    ],
)
def test_editing_history_and_completion(keys, line):
    with console() as (terminal, _):
        terminal.type("meters\rdevices\r")
        assert terminal.type(keys).splitlines()[-1] == f"pit> {line}"


def test_a_line_longer_than_the_screen_stays_on_one_row():
    with console() as (terminal, _):
        row = terminal.screen.cursor.y
        terminal.type("dealer " + "x" * 100 + "END")
        assert (terminal.screen.cursor.y, terminal.text.endswith("xEND")) == (row, True)


@pytest.mark.parametrize("table", ["squeeze", "roulette"])
def test_all_output_is_plain_ascii_within_80_columns(table):
    with console(table=table) as (terminal, _):
        for command in COMMANDS:
            assert command.usage in terminal.ask(f"help {command.name}")
        for line in ("help", "status", "devices", "faults", "log", "meters", "jackpots", "rules", "system"):
            assert "\n" in terminal.ask(line)
        lines = terminal.raw.decode("ascii").split("\r\n")
    assert all(line.isprintable() and len(line) < 80 for line in lines)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("stauts", "Did you mean 'status'?"),
        ("trace", "Write: trace DEVICE"),
        ("recall one", "not a number"),
        ("recall 1", "round 1 is not over"),
        ("table ajar", "'ajar' is not known here"),
        ("adjust star lots because", "not an amount"),
        ("walk", "Only a technician"),
        ("!sh", "is not known here"),
        ("trace console", "is not known here"),
    ],
)
def test_a_mistake_gets_a_remedy_and_a_prompt(line, answer):
    with console() as (terminal, _):
        reply = terminal.ask(line)
        assert (answer in reply, reply.endswith("pit>")) == (True, True)


@pytest.mark.parametrize("user", [None, "tech"])
@pytest.mark.parametrize("trouble", ["noise", "stall", "xoff"])
@pytest.mark.sample
def test_a_noisy_or_stalled_line_neither_delays_the_table_nor_kills_the_console(user, trouble):
    with console(user) as (terminal, table):
        table.rig.console.stalled = trouble == "stall"
        show, table.rig.console.on_bytes = table.rig.console.on_bytes, terminal.raw.extend
        noise = random.Random(1).randbytes(30_000) if trouble == "noise" else b"help\r" * 400 + b"\x13"
        table.rig.console.send(noise, chunk=64)
        table.do(f"bet 1 banker 100; {BANKER_NATURAL}; expect light 1 banker win; next; wait 5")
        assert (bets(table.rounds[0]), table.rounds[0]["alarms"]) == ({(1, "banker"): ("100.00", "95.00")}, [])
        table.rig.console.stalled = False
        terminal.type("\x03\x03\x03", 3)
        table.rig.console.on_bytes = show
        assert terminal.type("\r").endswith("tech>" if user else "login:")


def test_unplugging_the_line_ends_its_login():
    with console() as (terminal, table):
        table.do("unplug console; plug console")
        assert terminal.type("\r").endswith("login:")
