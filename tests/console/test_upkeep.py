"""Ports, users, the support bundle and the clock."""

import time

import pytest

from drivers.linux import list_ports
from firmware_app import clock_request
from firmware_app.console import users
from firmware_app.console.ports import Consoles
from firmware_app.errors import UnusableInputError
from firmware_app.records.events import Serviced
from hal_sim.devices.cable import MemoryCable
from tests.console.terminal import PASSWORD, console
from tests.support import BANKER_NATURAL, entries


def test_the_shoe_is_given_the_adapter_that_is_plugged_in_next():
    with console("tech") as (terminal, table):
        table.do("unplug shoe")
        assert "(not found)" in terminal.ask("ports")
        assert "Did you mean 'shoe'" in terminal.ask("pick shoo")
        assert "Plug the shoe's adapter in" in terminal.ask("pick shoe")
        table.rig.cables["/dev/spare"] = MemoryCable(table.rig.loop, None)
        assert 'Kept: shoe.port = "/dev/spare"' in terminal.type("", 1)
        assert terminal.text.count("tech>") == 1
        assert "shoe         /dev/spare" in terminal.ask("ports")


def test_each_port_is_listed_once_by_its_best_name(tmp_path):
    links = {"serial/by-id/ch340": "ttyUSB0", "serial/by-path/1": "ttyUSB0", "serial/by-path/2": "ttyUSB1"}
    for link, device in links.items():
        (tmp_path / link).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / link).symlink_to(tmp_path / device)
    assert list_ports(tmp_path) == [f"{tmp_path}/serial/by-id/ch340", f"{tmp_path}/serial/by-path/2"]


def test_a_supervisor_adds_a_user_whose_password_is_never_seen(tmp_path):
    with console(state=tmp_path) as (terminal, _):
        assert "The two differ" in terminal.ask("user add ann dealer\rswordfish1\rswordfish2")
        assert "8 to 200" in terminal.ask("user add ann dealer\rsword\rsword")
        assert "Done" in terminal.ask("user add ann dealer\rswordfish1\rswordfish1")
        terminal.ask("\x1b[A\x1b[A\x15logout")
        assert terminal.log_in("ann", "swordfish1").endswith("ann>")
        assert "Only a supervisor" in terminal.ask("user list")
        assert "not your password" in terminal.ask("password\rswordfish9")
        assert "Logged out" in terminal.ask("password\rswordfish1\rswordfish3\rswordfish3", 2)
        assert terminal.log_in("ann", "swordfish3").endswith("ann>")
        assert b"sword" not in terminal.raw.replace(b"password", b"")
    acts = [each.act for each in entries(tmp_path, Serviced)]
    assert acts == ["user ann is added as a dealer", "user ann has a new password"]


def test_the_last_supervisor_stays():
    with console() as (terminal, _):
        assert "the last supervisor" in terminal.ask("user remove pit\ryes")
        assert "Done" in terminal.ask("user remove tech\ryes")
        assert terminal.ask("user list").splitlines()[:-1] == ["pit supervisor", "deal dealer"]


@pytest.mark.parametrize("typed", ["", "table close\r"])
def test_a_removed_user_is_logged_out_and_gives_no_further_command(typed, tmp_path):
    with console(state=tmp_path) as (terminal, table):
        with users.editing_users(tmp_path) as known:
            del known["pit"]
        assert terminal.type(typed, 1.1).endswith("has a new password.\nlogin:")
        assert table.view.staff.is_open


def test_a_slow_command_delays_no_login():
    with console(None) as (terminal, table):
        table.clock.stalls["console"] = 600
        assert terminal.log_in("pit").endswith("pit>")


def test_the_bundle_tells_of_faults_and_of_no_card_or_player(tmp_path):
    with console(state=tmp_path) as (terminal, table):
        terminal.ask("player 1 VIP4711")
        table.do(f"bet 1 banker 10; {BANKER_NATURAL}; next; unplug shoe; wait 3")
        terminal.ask("support", 3)
        assert b"END OF BUNDLE" in terminal.raw
    bundle = (tmp_path / "support.txt").read_text()
    assert "alarm device-lost shoe" in bundle
    assert 'shoe.driver = "bee-tek"' in bundle
    played = "".join(line for line in bundle.splitlines() if not line.startswith("power9.printed = "))  # a setting
    assert not [secret for secret in ("VIP4711", "QC", "4S", "digest") if secret in played]


def test_the_clock_is_set_through_its_request_file(tmp_path, monkeypatch):
    request, screen = tmp_path / "request", bytearray()
    with console() as (terminal, table):
        assert terminal.ask("clock").startswith("2027-01-15 08:00")
        assert "Write the time in UTC" in terminal.ask("clock set 1999-01-01 00:00")
        assert "is not running here" in terminal.ask("clock set 2030-01-01 00:00")
        host = table.host._replace(upkeep=table.host.upkeep._replace(clock_request=request))
        session = Consoles(host._replace(controller=None)).session(screen.extend)
        session.feed(f"pit\r{PASSWORD}\rclock set 2030-01-01 00:00\r".encode())
        table.clock.run(25)
        assert (b"is not running here" in screen, request.exists()) == (True, False)
        session.feed(b"clock set 2030-01-01 00:00\r")
        table.clock.run(1)
        monkeypatch.setattr(time, "clock_settime", lambda _, to: setattr(table.clock, "epoch", to - table.clock.now))
        clock_request.obey(request)
        table.clock.run(1)
        assert b"The clock is set: 2030-01-01 00:00:00Z" in screen


@pytest.mark.parametrize("text", ["", "0000000001\n", "9999999999\n", "1900000000\nmore", "tomorrow\n"])
def test_a_bad_request_sets_nothing_and_is_removed(text, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "clock_settime", lambda *_: pytest.fail("the clock was set"))
    (tmp_path / "request").write_text(text)
    with pytest.raises(UnusableInputError, match="does not hold a time"):
        clock_request.obey(tmp_path / "request")
    assert not (tmp_path / "request").exists()
