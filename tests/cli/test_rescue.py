"""`run --rescue` as a real process, mended over a pty as over the cable."""

import os
import select
import socket
import subprocess
import time
import tty
from contextlib import contextmanager
from functools import partial

import msgspec
import pytest

from drivers.device import DeviceContext
from firmware_app.config.load import load_table
from firmware_app.console.login import FAILURES_FILE
from firmware_app.records.events import Login, Serviced
from firmware_app.rescue import _show_out_of_service
from hal_sim.clock import VirtualClock, VirtualLoop
from hal_sim.rig import Rig
from tests.console.terminal import PASSWORD, add_users
from tests.support import CROUPIER, croupier, entries


class Line:
    def __init__(self, reads, writes):
        self._reads, self._writes, self._unread = reads, writes, ""

    def until(self, text):
        give_up_at = time.monotonic() + 30
        while text not in self._unread:
            assert select.select([self._reads], [], [], max(0, give_up_at - time.monotonic()))[0], self._unread
            data = os.read(self._reads, 4096)
            assert data, self._unread
            self._unread = (self._unread + data.decode()).replace("\r\n    ", " ")
        before, _, self._unread = self._unread.partition(text)
        return before

    def ask(self, line, until="tech> "):
        os.write(self._writes, f"{line}\r".encode())
        return self.until(until)

    def log_in(self):
        self.until("login: ")
        return self.ask(f"tech\r{PASSWORD}")

    def restart(self):
        self.ask("restart", "Restarting.")
        return self.log_in()


class Site:
    def __init__(self, folder, master, port, systemd):
        self.file, self.state = folder / "t.toml", folder / "s"
        self.cable, self.systemd = Line(master, master), systemd
        self.text = (
            f'game = "baccarat"  # ours\nconsole = {{ driver = "serial", port = "{port}" }}\n'
            f'[shoe]\ndriver = "bee-tek"\nport = "{folder}/shoe"\n'
        )
        self.file.write_text(self.text)
        add_users(self.state)

    @contextmanager
    def running(self):
        command = [*CROUPIER, "run", self.file, "--state", self.state, "--rescue"]
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": self.systemd.getsockname()}) as daemon:
            try:
                yield self.status()
            finally:
                daemon.terminate()
        assert daemon.returncode == 0

    def status(self):
        while not (message := self.systemd.recv(999).decode()).startswith("READY=1"):
            pass
        return message.partition("STATUS=")[2]


@pytest.fixture
def site(tmp_path):
    master, slave = os.openpty()
    tty.setraw(slave)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(30)
        yield Site(tmp_path, master, os.ttyname(slave), systemd)
    os.close(master)
    os.close(slave)


def test_a_file_with_three_faults_is_mended_and_all_of_it_is_journaled(site):
    broken = site.text.replace('"bee-tek"', "bee-tek") + "baud = 1\nprot = 2\n"
    site.file.write_text(broken)
    assert croupier("run", site.file, "--state", site.state)[0] == 2
    with site.running() as status:
        assert status.startswith("rescue: ")
        assert "at line 4" in site.cable.log_in()
        assert "RESCUE" in site.cable.ask("status")
        assert "would not start" in site.cable.ask("restart")
        assert "4 driver = bee-tek" in site.cable.ask("config show")
        assert "Only a supervisor" in site.cable.ask("config line 4 decks = 1")
        assert "Only a supervisor" in site.cable.ask("config line 3 shoe = { decks = 1 }")
        assert "Still wrong" in site.cable.ask('config line 4 driver = "bee-tek"')
        assert "Refused: shoe.baud" in site.cable.ask("config set shoe.baud 2")
        assert "Still wrong: shoe.prot" in site.cable.ask("config unset shoe.baud")
        assert "Still wrong" not in site.cable.ask("config unset shoe.prot")
        assert "END OF BUNDLE" in site.cable.ask("support")
        assert "Set at the console" in site.cable.restart()
        assert site.status() == "running"
        assert "round 1" in site.cable.ask("status")
    assert (site.file.read_text(), (site.state / "table.last-good.toml").read_text()) == (broken, site.text)
    acts = entries(site.state, Serviced)
    assert [each.user for each in acts] == ["", *["tech"] * 5]
    assert all(each.act.startswith("in rescue at") for each in acts)
    assert not (site.state / "rescue.json").exists()


@pytest.mark.slow
def test_a_rescue_is_journaled_once_though_the_table_is_stopped_as_it_starts(site):
    acts = [Serviced(f"in rescue: act {number}") for number in range(2000)]  # so many that the stop comes first
    (site.state / "rescue.json").write_bytes(msgspec.json.encode(acts))
    for _ in range(2):
        with site.running():
            pass
    assert entries(site.state, Serviced) == acts


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b"\0\1\2"), lambda file: file.unlink()])
@pytest.mark.slow
def test_the_last_file_that_worked_gives_the_port_and_a_way_back(site, spoil):
    with site.running():
        site.cable.log_in()
        assert "in use by another" in croupier("run", site.file, "--state", site.state, "--rescue")[2]
    spoil(site.file)
    with site.running():
        assert "RESCUE" in site.cable.log_in()
        assert "Kept" in site.cable.ask("config revert\ryes")
        site.cable.restart()
        assert site.status() == "running"


@pytest.mark.slow
def test_a_damaged_journal_is_salvaged(site):
    with site.running():
        site.cable.log_in()
        assert "yes or no" not in site.cable.ask("salvage")
    with (site.state / "journal.db").open("r+b") as journal:
        journal.truncate(5000)
    with site.running() as status:
        assert "journal" in status
        site.cable.log_in()
        site.cable.ask("salvage", "yes or no? ")
        site.cable.ask("yes", "Restarting.")
        assert "Failed" not in site.cable.log_in()
        assert site.status() == "running"


@pytest.mark.slow
def test_a_lock_out_holds_in_a_rescue_and_across_its_restarts(site):
    site.file.write_text(site.text + "oops")
    (site.state / FAILURES_FILE).write_text('{"pit": 5}')
    with site.running():
        site.cable.ask(f"pit\r{PASSWORD}", "Too many failed logins")
        site.cable.ask("deal\rwrong", "Wrong name or password")
    assert (site.state / FAILURES_FILE).read_text() == '{"pit":5,"deal":1}'
    site.file.write_text(site.text)
    with site.running():
        site.cable.ask(f"pit\r{PASSWORD}", "Too many failed logins")
    assert entries(site.state, Login) == [Login(False, user="deal")]


def test_the_leds_say_that_the_table_is_out_of_service():
    table_file, loop = load_table("baccarat"), VirtualLoop(VirtualClock())
    rig = Rig(table_file, loop)
    context = partial(
        DeviceContext,
        loop=loop,
        hardware=rig,
        on_status=pytest.fail,
        on_fault=pytest.fail,
        on_lasting_fault=pytest.fail,
    )
    for device in _show_out_of_service(table_file, context, loop):
        device.start()
    loop.clock.run(0.5)
    assert (rig.panel("prompt"), rig.strip.colour(0)) == ("OUT OF SERVICE", (63, 0, 63))
    loop.clock.run(3)
    assert (rig.panel("prompt"), rig.strip.colour(0)) == ("SEE CONSOLE", (0, 0, 0))


@pytest.mark.slow
def test_croupier_console_comes_back_after_a_restart(site):
    command, pipes = [*CROUPIER, "console", "--state", site.state], dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with site.running(), subprocess.Popen(command, **pipes) as client:
        line = Line(client.stdout.fileno(), client.stdin.fileno())
        line.log_in()
        assert "Kept" in line.ask("config set shoe.baud 4800")
        assert "shoe.baud" in line.restart()
    assert client.returncode == 0
