"""The daemon and the demo as processes, through real ptys. These wait for output, never for a time."""

import asyncio
import json
import os
import pty
import signal
import socket
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from typing import get_args

import pyte
import pytest

from firmware_app.config.load import load_table, preset_names
from firmware_app.records.outcomes import CabinetMeter, Metered, Settlement
from hal_sim import cabinet_acts
from hal_sim.demo.real_time import RealTimeSimulation
from tests.console.terminal import PASSWORD, add_users
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.support import CROUPIER, croupier, entries, script
from tests.sweeps import sample


@contextmanager
def started(*arguments, program=CROUPIER, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options
    with subprocess.Popen([*program, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    lines = []
    while not lines or words not in lines[-1]:
        lines.append(process.stdout.readline())
        assert lines[-1], f"it ended without saying {words!r}: {lines}"
    return "".join(lines)


@contextmanager
def shoe_at(link):
    master, slave = os.openpty()
    link.symlink_to(os.ttyname(slave))
    try:
        yield lambda frames: os.write(master, b"".join(frame * 3 for frame in frames))
    finally:
        link.unlink()
        os.close(master)
        os.close(slave)


@pytest.fixture
def shoe_table(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(f"game = 'baccarat'\nshoe = {{ driver = 'angel-eye', port = '{tmp_path / 'shoe'}' }}")
    return path


def test_the_daemon_waits_for_its_shoe_and_outlives_an_unplug_and_a_kill(shoe_table, state):
    link = shoe_table.with_name("shoe")
    with started("run", shoe_table, "--state", state) as daemon:
        alarm = "device-lost (shoe): cannot open"
        if alarm not in read_until(daemon, "is ready"):  # the devices start before the sockets, so either may be first
            read_until(daemon, alarm)
        assert croupier("run", shoe_table, "--state", state)[0] == 2
        with shoe_at(link) as send:
            read_until(daemon, "shoe is back")
            send(ANGEL_EYE_HAND)
            read_until(daemon, "round 1: winner banker")
        read_until(daemon, "device-lost (shoe): unplugged")
    with shoe_at(link) as send, started("run", shoe_table, "--state", state) as daemon:
        read_until(daemon, "is ready")
        send(ANGEL_EYE_HAND)
        read_until(daemon, "round 2: winner banker")
        daemon.terminate()
        assert daemon.wait() == 0
    assert [settlement.round for settlement in entries(state, Settlement)] == [1, 2]
    assert "The live journal is sound" in croupier("audit", "verify", "--state", state)[1]


def test_what_a_real_port_said_replays_to_the_same_round(shoe_table, state, tmp_path):
    capture = tmp_path / "capture"
    with started("run", shoe_table, "--state", state, "--capture", capture) as daemon:
        read_until(daemon, "device-lost (shoe): cannot open")
        with shoe_at(shoe_table.with_name("shoe")) as send:
            read_until(daemon, "shoe is back")
            send(ANGEL_EYE_HAND)
            read_until(daemon, "round 1: winner banker")
            daemon.terminate()
            assert daemon.wait() == 0
    status, out, err = croupier("replay", capture, "--json")
    assert (status, err, json.loads(out)["result"]) == (0, "", entries(state, Settlement)[-1].result)


def test_the_daemon_loads_neither_the_simulator_nor_rich(shoe_table, state):
    program = [sys.executable, "-X", "importtime", *CROUPIER[1:]]
    with started("run", shoe_table, "--state", state, program=program) as daemon:
        imported = {line.split("|")[-1].strip() for line in read_until(daemon, "is ready").splitlines()}
    assert {"serial", "hal_sim", "rich", "gpiozero"} & imported == {"serial"}


def test_a_bug_in_a_worker_stops_the_daemon(tmp_path, state):
    (tmp_path / "t.toml").write_text("game = 'baccarat'\nlights.driver = 'ws2812'\n")
    with (tmp_path / "t.toml").open("a") as table:
        table.write(f"shoe = {{ driver = 'bee-tek', port = '{tmp_path / 'shoe'}' }}")
    sabotage = "import drivers.ws2812 as w; w.Strip.connect = lambda self: 1 / 0; import firmware_app.__main__"
    with started("run", tmp_path / "t.toml", "--state", state, program=[sys.executable, "-c", sabotage]) as daemon:
        read_until(daemon, "ZeroDivisionError")
        assert daemon.wait() == 1


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {'driver = "bee-tek"': 'driver = "angel-eye"', "hides_values = false": "hides_values = true"},
        {'driver = "bee-tek"': 'driver = "barcode-keyboard"', 'driver = "matrix"': 'driver = "usb"'},
    ],
    ids=["preset", "angel-eye", "keyboards"],
)
@pytest.mark.slow
def test_the_demo_deals_lights_and_settles_in_plain_lines(changes, tmp_path, state):
    text = croupier("init", "baccarat", "--all")[1]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "t.toml").write_text(text)
    status, out, err = croupier("demo", tmp_path / "t.toml", "--rounds", 2, "--fast", "--seed", 1, "--state", state)
    assert (status, err, "\x1b" in out) == (0, "", False)
    assert [settlement.status for settlement in entries(state, Settlement)] == ["settled"] * 2
    assert "round 2: winner" in out
    assert croupier("audit", "verify", "--state", state)[0] == 0


OTHER_PRESETS = sorted(set(preset_names()) - {"baccarat"})


@pytest.mark.parametrize("preset", sample(OTHER_PRESETS, 1, kind=lambda name: load_table(name).rules.game))
@pytest.mark.slow
def test_the_demo_plays_every_other_preset_with_no_alarm(preset):
    status, out, err = croupier("demo", preset, "--rounds", 1, "--fast", "--seed", 2)
    assert (status, err, "round 1: " in out, "alarm" in out) == (0, "", True, False)


@pytest.mark.slow
def test_the_demos_slot_player_is_paid_by_hand_and_by_ticket_and_leaves_no_credit(tmp_path, state):
    text = croupier("init", "slot")[1].replace("hand_pay_over = 10000", "hand_pay_over = 15")
    (tmp_path / "t.toml").write_text(text)
    status, out, err = croupier("demo", tmp_path / "t.toml", "--rounds", 10, "--fast", "--seed", 2, "--state", state)
    assert (status, err, "alarm" in out, len(entries(state, Settlement))) == (0, "", False, 10)
    moves = entries(state, Metered)
    assert {move.meter for move in moves} == set(get_args(CabinetMeter))
    assert moves[-1].credit == 0
    assert croupier("audit", "verify", "--state", state)[0] == 0


def test_no_press_is_lost_to_a_machine_that_stalls(state):
    async def press_lines():
        sim = RealTimeSimulation(script("", "slot").table_file, state, lambda view, outcomes: None)
        await sim.switch_on()
        try:
            await sim.perform(sim.dealer.all_sensors_read())
            for _ in range(3):
                asyncio.get_running_loop().call_soon(time.sleep, 0.1)  # longer than the press
                await sim.perform(cabinet_acts.press(sim.dealer, "lines"))
            return sim.view.choice.lines
        finally:
            await sim.close()

    assert asyncio.run(press_lines()) == 4


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_signal_ends_the_demo_cleanly(ending, tmp_path):
    with started("demo", env=os.environ | {"TMPDIR": str(tmp_path)}) as demo:
        read_until(demo, "PLACE BETS")
        demo.send_signal(ending)
        assert "Traceback" not in demo.stdout.read()
        assert demo.wait() == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("preset", "paying", "fitting"), [("baccarat", "PAY ", "seat 6"), ("slot", "coin", "Crown")])
@pytest.mark.slow
def test_on_a_terminal_the_demo_draws_the_table_and_gives_the_cursor_back(preset, paying, fitting):
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}
    terminal = {"stdin": slave, "stdout": slave, "stderr": slave, "env": environment}
    with started("demo", preset, "--fast", "--seed", 1, **terminal) as demo:
        while not (paying in (picture := "\n".join(screen.display)) and picture.count("▲") > 1):
            stream.feed(os.read(master, 4096))
        assert fitting in picture
        demo.send_signal(signal.SIGINT)
        while screen.cursor.hidden:
            stream.feed(os.read(master, 4096))
        assert demo.wait() == 0
    os.close(master)
    os.close(slave)


def test_the_console_through_a_real_pty_and_through_the_socket(tmp_path, state):
    master, slave = pty.openpty()
    table = tmp_path / "t.toml"
    table.write_text(
        f"game = 'baccarat'\nshoe = {{ driver = 'bee-tek', port = '{tmp_path / 'shoe'}' }}\n"
        f"console = {{ driver = 'serial', port = '{os.ttyname(slave)}' }}"
    )
    add_users(state)
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    with started("run", table, "--state", state) as daemon:
        read_until(daemon, "is ready")
        os.write(master, f"tech\r{PASSWORD}\rfau\t\r".encode())
        while "remedy" not in "".join(screen.display):
            stream.feed(os.read(master, 4096))
        assert "device-lost: shoe: cannot open" in "".join(screen.display)
        status, out, _ = croupier("console", "--state", state, stdin=f"pit\n{PASSWORD}\nstatus\n".encode())
        assert (status, "round 1, bets" in out, PASSWORD in out) == (0, True, False)
        daemon.terminate()
        assert (daemon.wait(), "Traceback" in daemon.stdout.read()) == (0, False)
    assert croupier("console", "--state", state)[0] == 2
    os.close(master)
    os.close(slave)


def test_systemd_is_told_of_readiness_life_and_the_stop(shoe_table, state):
    name = f"croupier-test-{os.getpid()}"
    environment = os.environ | {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "200000"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        with started("run", shoe_table, "--state", state, env=environment) as daemon:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            daemon.terminate()
            while systemd.recv(99) != b"STOPPING=1":
                pass
