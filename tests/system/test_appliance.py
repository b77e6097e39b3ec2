"""The installer and the service, on a Debian that boots under qemu with real systemd."""

import json
import os
import re
import shlex
import subprocess
import time
from contextlib import contextmanager

import pytest

from firmware_app import VERSION
from tests.system.machine import SECOND_DISK, SPARE_ADAPTER, UART
from tests.system.service import (
    INSTALL,
    INSTALL_SECONDS,
    PASSWORD,
    STATE,
    TABLE,
    TABLE_FILE,
    USER,
    Service,
    install_for_the_first_time,
)
from tests.system.supplies import FIRST_RELEASE, has_first_release
from tests.system.terminal import PATIENCE_SECONDS, Terminal

# Whichever test runs first also builds the machine, boots it and installs.
pytestmark = pytest.mark.timeout(3600)

AS_THE_SERVICE = "runuser -u croupier --"
AUDIT = f"{AS_THE_SERVICE} croupier audit verify --state {STATE}"
NEWER = "/root/newer/systemd/install.sh"
TECHNICIAN = "tess"
PROMPT = f"(?:{USER}|{TECHNICIAN})> "


def try_to_install(machine, command):
    """Returns the status and the output. The board is stopped, as its start would hold up the one emulated core."""
    outcome = machine.attempt(command, INSTALL_SECONDS)
    machine.run("systemctl stop croupier-board")
    return outcome


def install(machine, command=INSTALL):
    status, said = try_to_install(machine, command)
    assert status == 0, said
    return said


def draw(shoe, cards):
    shoe.send("".join(f"[Game]<Card:{card}>\r\n" for card in cards.split()))


@contextmanager
def picocom(pty):
    keyboard, tty = os.openpty()
    command = ["picocom", "--baud", "115200", "--nolock", pty]
    with subprocess.Popen(command, stdin=tty, stdout=tty, stderr=tty) as program:
        os.close(tty)
        try:
            terminal = Terminal(keyboard)
            terminal.expect("Terminal ready")
            yield terminal
        finally:
            program.kill()
            os.close(keyboard)


def log_in(terminal, user=USER):
    terminal.send("\r")
    return answer_the_login(terminal, user)


def answer_the_login(terminal, user):
    """Returns the greeting."""
    for question, answer in [("login: ", user), ("password: ", PASSWORD)]:
        terminal.expect(question)
        terminal.send(f"{answer}\r")
    return terminal.expect(f"(.*?){PROMPT}")[1]


def ask(terminal, command):
    terminal.send(f"{command}\r")
    return terminal.expect(f"{command}(.*?){PROMPT}")[1]


def await_status(terminal, text):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while text not in (status := ask(terminal, "status")):
        assert time.monotonic() < deadline, status


def test_a_first_install_leaves_the_table_ready_and_unprivileged(machine, first_install, service):
    assert "croupier is running" in first_install
    assert (service["ActiveState"], service["UnitFileState"]) == ("active", "enabled")
    assert machine.run(f"stat -c %U /proc/{service['MainPID']}") == "croupier"
    assert "table pit-7, round 1" in service.logs("is ready")
    assert machine.run(f"find {STATE} ! -user croupier -o -perm /o=rwx") == ""
    assert "supervisor" in machine.run(f"{AS_THE_SERVICE} croupier user list --state {STATE} | grep {USER}")
    assert PASSWORD not in first_install + machine.run("journalctl")
    assert not machine.run("find /mnt/croupier -newer /root/ours.toml")


def test_the_installer_takes_from_apt_what_it_has(machine, first_install):
    assert "dist-packages" in machine.run("/opt/croupier/current/bin/python -c 'import spidev; print(spidev)'")
    assert "apt has no python3-lgpio" in first_install


def test_a_first_install_that_cannot_ask_for_a_user_stops_at_once(machine):
    status, said = machine.attempt(f"unshare --mount sh -c 'mount -t tmpfs none /var/lib && {INSTALL}'")
    assert status == 1
    assert said.startswith("install.sh: The console needs a first user.")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--force", "--force is not an option"),
        ("--user --password-stdin", "--user needs a value"),
        ("--password-stdin", "--password-stdin needs --user"),
        ("--role dealer", "supervisor or technician"),
    ],
)
def test_the_installer_names_a_wrong_option(machine, options, complaint):
    status, said = machine.attempt(f"{INSTALL} {options}")
    assert status == 2
    assert complaint in said


@pytest.mark.usefixtures("idle_table")
class TestAnIdleTable:
    def test_the_console_answers_picocom(self, machine):
        with picocom(machine.uart) as terminal:
            log_in(terminal)
            assert "round 1" in ask(terminal, "status")
            terminal.send("logout\r\r")
            terminal.expect("login: ")
        assert PASSWORD not in terminal.transcript

    def test_the_console_answers_on_its_socket(self, machine):
        typed = shlex.quote(f"\n{USER}\n{PASSWORD}\nstatus\nlogout\n")
        assert "round 1" in machine.run(f"printf %s {typed} | croupier console")

    def test_the_board_is_fed_and_runs_as_a_user_who_cannot_open_the_journal(self, machine, service):
        # Polling with Python would take the one emulated core from the board, which is niced, while it starts.
        Service(machine, "croupier-board").logs("127.0.0.1:8080")
        health = "import urllib.request as web; web.urlopen('http://127.0.0.1:8080/healthz')"
        machine.until(f"python3 -c {shlex.quote(health)}")
        user = machine.run("stat -c %u /proc/$(systemctl show croupier-board --value --property MainPID)")
        assert machine.attempt(f"setpriv --reuid {user} --regid {user} --clear-groups ls {STATE}")[0] != 0

    def test_a_healthy_table_feeds_the_watchdog(self, machine, service):
        fed, process = service["WatchdogTimestampMonotonic"], service["MainPID"]
        machine.until(f"[ $(systemctl show croupier --value --property WatchdogTimestampMonotonic) != {fed} ]")
        assert service["MainPID"] == process


def test_a_hang_trips_the_watchdog_and_the_same_round_goes_on(machine, service, shoe):
    draw(shoe, "QC 4S AC 4H")
    service.logs("round 1: winner banker")
    with picocom(machine.uart) as terminal:
        log_in(terminal)
        await_status(terminal, "round 2")
        draw(shoe, "9D 2S")
        await_status(terminal, "2S")
        service.forget_log()
        machine.run(f"kill -STOP {service['MainPID']}")
        service.logs("Watchdog timeout")
        assert "round 2" in service.logs("is ready")
        assert "Fatal Python error: Aborted" in service.log()
        assert service["NRestarts"] == "1"

        log_in(terminal)
        draw(shoe, "KH 3C")
        await_status(terminal, "3C")
        assert "round 2: winner" not in service.log()
        ask(terminal, "confirm")
    assert "player 9D KH, banker 2S 3C" in service.logs("round 2: winner player")


def test_a_stop_is_clean(machine, service, shoe):
    machine.run("systemctl stop croupier")
    assert "\nstopped\n" in service.log()
    assert (service["Result"], service["ExecMainStatus"]) == ("success", "0")


def test_over_the_uart_alone_a_technician_mends_a_table_file_a_shoe_and_a_journal(machine, service):
    def restart(command="restart"):
        terminal.send(f"{command}\r")
        terminal.expect("Restarting")
        return answer_the_login(terminal, TECHNICIAN)

    def deal_a_round(shoe):
        # After a start the shoe must be quiet for a while, or a supervisor would have to check the cards.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "quiet-shoe" not in (log := ask(terminal, "log 20")).rpartition(" started")[2]:
            assert time.monotonic() < deadline, log
        number = int(re.search(r"round (\d+)", ask(terminal, "status"))[1])
        draw(shoe, "QC 4S AC 4H")
        await_status(terminal, f"round {number + 1},")
        assert "winner banker" in ask(terminal, f"recall {number}")
        return number

    table = TABLE.replace("pay_interval = 1", "pay_interval = 1, abandon_after = 1")
    add = f"croupier user add {TECHNICIAN} --role technician --state {STATE} --password-stdin"
    machine.run(f"echo {shlex.quote(PASSWORD)} | {add}")
    with picocom(machine.uart) as terminal:
        with machine.adapter() as shoe:
            service.start_afresh(table)
            machine.write(TABLE_FILE, table.replace('"bee-tek"', '"bee-tec"'))
            machine.run("systemctl restart croupier")
            assert (service["ActiveState"], service["NRestarts"]) == ("active", "0")
            assert service["StatusText"].startswith("rescue: ")
            assert "bee-tek" in service.logs("bee-tec")
            assert "shoe.driver" in log_in(terminal, TECHNICIAN)
            assert "Kept" in ask(terminal, "config set shoe.driver bee-tek")
            assert "RESCUE" not in restart()
            assert deal_a_round(shoe) == 1

        await_status(terminal, "lost: shoe")
        terminal.send("pick shoe\r")
        terminal.expect("Plug the shoe's adapter in")
        with machine.adapter(SPARE_ADAPTER) as shoe:
            assert SPARE_ADAPTER in "".join(terminal.expect(f"Kept(.*?){PROMPT}")[1].split())
            restart()
            assert deal_a_round(shoe) == 2

            wipe_the_header = f"dd if=/dev/zero of={STATE}/journal.db bs=100 count=1 conv=notrunc"
            machine.run(f"systemctl stop croupier && {wipe_the_header} && systemctl start croupier")
            assert "journal.db" in log_in(terminal, TECHNICIAN)
            terminal.send("salvage\r")
            terminal.expect("yes or no\\? ")
            assert "The damaged journal is kept" in restart("yes")
            assert deal_a_round(shoe) > 2
            assert "winner banker" in ask(terminal, "recall 1")

        assert "The clock is set: 2031-01-31 18:05" in ask(terminal, "clock set 2031-01-31 18:05")
    machine.run(f"date --set @{int(time.time())}")
    assert service["StatusText"] == "running"
    assert "Salvage 1" in machine.run(AUDIT)


def test_the_timer_backs_up_to_the_second_disk_and_the_installer_restores_from_it(machine, service, shoe):
    table = TABLE + 'backup.folder = "/media/backup"\n'
    machine.run("install -d -o croupier /media/backup")
    service.start_afresh(table)
    draw(shoe, "QC 4S AC 4H")
    service.logs("round 1: winner banker")
    assert machine.attempt("systemctl start croupier-backup")[0] != 0
    assert machine.run("ls /media/backup") == ""
    assert "device-fault" in service.logs("on the table's own disk")

    machine.run(f"mount {SECOND_DISK} /media/backup && chown croupier: /media/backup")
    sooner = "/run/systemd/system/croupier-backup.timer.d/sooner.conf"
    assert machine.run("systemctl is-enabled croupier-backup.timer") == "enabled"
    machine.write(sooner, "[Timer]\nOnActiveSec=1\nAccuracySec=1\n")
    machine.run("systemctl daemon-reload && systemctl restart croupier-backup.timer")
    backup = Service(machine, "croupier-backup").logs("passes the audit").split()[0]
    machine.run(f"rm {sooner}; systemctl stop croupier croupier-backup.timer; mount -o remount,ro /media/backup")

    machine.run(f"rm -r {STATE} {TABLE_FILE}")
    service.forget_log()
    assert "The backup ends in round 2" in install(machine, f"{INSTALL} --restore {backup}")
    assert machine.run(f"cat {TABLE_FILE}") == table.strip()
    assert machine.run(f"find {STATE} ! -user croupier -o -perm /o=rwx") == ""
    assert "table pit-7, round 2" in service.logs("is ready")
    assert f"{USER} supervisor" in machine.run(f"croupier user list --state {STATE}")
    assert "has a journal" in machine.attempt(f"{INSTALL} --restore {backup}")[1]


def test_a_second_install_builds_nothing_and_keeps_everything(machine, service, shoe):
    draw(shoe, "QC 4S AC 4H")
    service.logs("round 1: winner banker")
    said = install(machine, f"{INSTALL} --table dragon-tiger")
    assert "already built" in said
    assert "Keeping the console's users" in said
    assert machine.run(f"cat {TABLE_FILE}") == TABLE.strip()
    assert service["ActiveState"] == "active"
    assert "Finished rounds: 1" in machine.run(AUDIT)


def test_the_link_runs_only_for_a_table_with_a_floor_and_cannot_open_the_journal(machine, service, shoe):
    link = Service(machine, "croupier-link")

    def may(unit, what):
        process = machine.run(f"systemctl show {unit} --value --property MainPID")
        user, groups = machine.run(f"stat -c %u /proc/{process}"), machine.run(f"grep Groups /proc/{process}/status")
        as_it = f"setpriv --reuid {user} --regid {user} --groups {','.join([user, *groups.split()[1:]])}"
        return machine.attempt(f"{as_it} test {what}")[0] == 0

    assert (link["ActiveState"], link["UnitFileState"]) == ("inactive", "disabled")
    # This machine has no server, so the link gets as far as finding that out.
    linked = TABLE + 'floor.url = "postgresql://pit7:hush-hush@127.0.0.1/casino"\n'
    machine.write(TABLE_FILE, linked)
    try:
        assert "database driver" in machine.run(INSTALL, INSTALL_SECONDS)
        link.logs("floor casino cannot be reached")
        assert (link["ActiveState"], link["UnitFileState"]) == ("active", "enabled")
        service.start_afresh(linked)  # or the installer's restart would have the cards checked
        draw(shoe, "QC 4S AC 4H")
        service.logs("round 1: winner banker")
        assert "hush-hush" not in machine.run("journalctl")
        doors = ["-w /run/croupier/floor.sock", f"-r {TABLE_FILE}", f"-x {STATE}"]
        assert [may("croupier-link", door) for door in doors] == [True, True, False]
        assert [may("croupier-board", door) for door in doors] == [False, False, False]
    finally:
        machine.write(TABLE_FILE, TABLE)
        install(machine)
    assert (link["ActiveState"], link["UnitFileState"]) == ("inactive", "disabled")


def test_at_a_terminal_the_installer_asks_for_the_first_user_and_starts_a_preset(machine, service):
    machine.run(f"systemctl stop croupier && rm {TABLE_FILE} && mv {STATE} /root/state")
    service.forget_log()
    try:
        with picocom(machine.uart) as terminal:
            on_the_uart = f"-p TTYPath={UART} -p StandardInput=tty -p StandardOutput=tty"
            command = f"stty sane; {INSTALL} --table dragon-tiger --role technician"
            machine.run(f"systemd-run {on_the_uart} sh -c '{command}'")
            for question, answer in [("technician: ", "sam"), ("assword: ", PASSWORD), (": ", PASSWORD)]:
                terminal.expect(question, INSTALL_SECONDS)
                terminal.send(f"{answer}\r")
            terminal.expect("croupier is running")
        assert PASSWORD not in terminal.transcript
        assert machine.run(f"croupier user list --state {STATE}") == "sam technician"
        assert "dragon-tiger" in service.logs("is ready")
    finally:
        machine.run(f"systemctl stop croupier && rm -rf {STATE} && mv /root/state {STATE}")


def test_an_upgrade_waits_for_a_sound_table_file_and_a_release_that_starts_and_keeps_the_round(machine, service, shoe):
    draw(shoe, "QC 4S AC 4H")
    service.logs("round 1: winner banker")
    process, old = service["MainPID"], machine.run("readlink /opt/croupier/current")
    machine.run("cp -r /mnt/croupier /root/newer")
    machine.run("""sed -i 's/^VERSION = .*/VERSION = "99.0"/' /root/newer/firmware_app/__init__.py""")

    machine.write(TABLE_FILE, TABLE + "lihgts = {}\n")
    status, said = try_to_install(machine, NEWER)
    assert status == 1
    assert "lihgts" in said
    assert (service["MainPID"], machine.run("readlink /opt/croupier/current")) == (process, old)

    # The check passes, and the daemon dies. A unit differs too.
    machine.write(TABLE_FILE, TABLE)
    built = machine.run(f"ls -d /opt/croupier/releases/*/lib/*/*/firmware_app/daemon.py | grep -v {old}")
    machine.run(f"cp {built} /root/daemon.py && echo 'raise SystemExit(1)' >> {built}")
    machine.run("echo '# newer' >> /root/newer/systemd/croupier.service")
    status, said = try_to_install(machine, NEWER)
    assert status == 1
    assert said.endswith(f"Rolled back to {old}. The table is running on it.")
    assert (machine.run("readlink /opt/croupier/current"), service["StatusText"]) == (old, "running")
    machine.run("cmp /etc/systemd/system/croupier.service /mnt/croupier/systemd/croupier.service")
    machine.run(f"cp /root/daemon.py {built}")

    # It says that it is ready, but only its console runs.
    machine.run("sed -i 's|/table.toml|/absent.toml|' /root/newer/systemd/croupier.service")
    said = try_to_install(machine, NEWER)[1]
    assert "only its console runs" in said
    assert said.endswith(f"Rolled back to {old}. The table is running on it.")
    machine.run("cp /mnt/croupier/systemd/croupier.service /root/newer/systemd")

    # The boot files make it a Pi to the installer.
    machine.write("/boot/firmware/config.txt", "arm_64bit=1\n")
    machine.write("/boot/firmware/cmdline.txt", "console=serial0,115200 console=tty1 rootwait\n")
    service.forget_log()
    assert "Reboot now" in install(machine, NEWER)
    assert "croupier 99.0+" in service.logs("is ready")
    assert machine.run("readlink /opt/croupier/previous") == old
    assert "Finished rounds: 1" in machine.run(AUDIT)
    assert "serial0" not in machine.run("cat /boot/firmware/cmdline.txt")
    assert machine.attempt("systemctl is-enabled serial-getty@ttyAMA0")[1] == "masked"
    assert "Storage=persistent" in machine.run("cat /etc/systemd/journald.conf.d/70-croupier.conf")


def test_the_table_starts_at_boot_and_takes_a_shoe_that_is_plugged_in_later(machine, service):
    machine.write(TABLE_FILE, TABLE)
    service.forget_log()
    machine.reboot()
    service.logs("is ready")
    service.logs("device-lost (shoe)")
    with machine.adapter():
        service.logs("shoe is back")


def test_the_sandbox_allows_the_tables_devices_and_no_network(machine, service):
    assert_the_sandbox_holds(machine)


def assert_the_sandbox_holds(machine):
    wanted = {
        f"write:{UART}": True,
        "write:/dev/i2c-0": True,
        "read:/dev/input/event0": True,
        "read:/proc/cpuinfo": True,
        "read:/sys/class/thermal": True,
        "fifo:in-the-working-directory": True,
        f"fifo:{STATE}/probe": True,
        "socket:AF_UNIX": True,
        "socket:AF_INET": False,
        "socket:AF_INET6": False,
        # The user alone could do these, so it is the unit that refuses them.
        "write:/dev/input/event0": False,
        "write:/dev/fuse": False,
        "fifo:/run/lock/probe": False,
        "fifo:/dev/shm/probe": False,
    }
    probe = f"/usr/bin/python3 /mnt/croupier/tests/system/sandbox_probe.py {' '.join(wanted)}"
    machine.run("modprobe i2c-stub chip_addr=0x20 && modprobe fuse && udevadm settle")
    machine.run("cp /etc/systemd/system/croupier.service /run/systemd/system/probe.service")
    machine.write(
        "/run/systemd/system/probe.service.d/probe.conf",
        f"[Service]\nType=oneshot\nRestart=no\nExecStart=\nExecStart={probe}\nStandardOutput=truncate:/run/probed\n",
    )
    machine.run("systemctl stop croupier && systemctl daemon-reload && systemctl start probe")
    assert json.loads(machine.run(f"rm {STATE}/probe; cat /run/probed")) == wanted


@pytest.fixture
def nothing_built(machine):
    machine.run("rm -rf /opt/croupier")


@pytest.fixture
def first_release(machine):
    """The service of 0.1.0 and its shoe. Its own installer finds no unit, table file or state folder."""
    assert has_first_release(), f"This clone lacks commit {FIRST_RELEASE}. Run `git fetch --unshallow`."
    machine.run(
        "for unit in /etc/systemd/system/croupier*; do [ ! -f $unit ] || systemctl disable --now ${unit##*/}; done; "
        f"rm -rf /etc/systemd/system/croupier* /etc/croupier {STATE} /boot/firmware"
    )
    service = Service(machine)
    service.forget_log()
    with machine.adapter() as shoe:
        install_for_the_first_time(machine, "/mnt/first-release/systemd/install.sh")
        yield service, shoe


def fail_to_upgrade(machine):
    """Today's release starts and writes to the journal, and only then fails. Returns what the installer printed."""
    machine.run("cp -rT /mnt/croupier /root/failing")
    machine.run("sed -i '/^ExecStart=/a ExecStartPost=/bin/false' /root/failing/systemd/croupier.service")
    status, said = machine.attempt("/root/failing/systemd/install.sh", INSTALL_SECONDS)
    assert status == 1, said
    return said


def assert_the_units_are_those_of(machine, source):
    """On disk, and as systemd has loaded them."""
    wanted = machine.run(f"cd {source}/systemd && sha256sum croupier*")
    assert machine.run("cd /etc/systemd/system && sha256sum croupier*") == wanted
    assert machine.run("find /etc/systemd/system -xtype l -name 'croupier*'") == ""
    assert "yes" not in machine.run("systemctl show 'croupier*' --value --property NeedDaemonReload")


@pytest.mark.long
def test_the_first_release_is_put_back_after_a_failed_upgrade_and_then_upgraded_in_mid_round(
    machine, nothing_built, first_release
):
    service, shoe = first_release
    old = machine.run("readlink /opt/croupier/current")
    old_name = re.search(r"croupier 0\.1\.0\+\w+", service.logs("is ready"))[0]
    machine.write("/root/chips.csv", "E004010000000001,5\nE004010000000002,25\n")
    machine.run(f"install -o croupier -m 600 /root/chips.csv {STATE}")
    list_what_is_kept = f"sha256sum {TABLE_FILE} {STATE}/{{chips.csv,users.json}} && stat -c %U:%G:%a {TABLE_FILE}"
    kept = machine.run(list_what_is_kept)
    with picocom(machine.uart) as terminal:
        log_in(terminal)
        draw(shoe, "QC 4S AC 4H")
        await_status(terminal, "round 2")
        draw(shoe, "9D 2S")
        await_status(terminal, "2S")
        head = re.search(r"after round 1: \w+", machine.run(AUDIT))[0]

        service.forget_log()
        said = fail_to_upgrade(machine)
        assert said.endswith(f"Rolled back to {old}. The table is running on it."), said
        assert "round 2" in service.logs(f"{old_name} is ready")
        assert_the_units_are_those_of(machine, "/mnt/first-release")
        assert (Service(machine, "croupier-board")["ActiveState"], machine.run(list_what_is_kept)) == ("active", kept)
        log_in(terminal)
        assert "cards: player 9D; banker 2S" in ask(terminal, "status")
        starts = re.findall(r"release (\S+) started", ask(terminal, "log 50"))
        assert starts[0] == starts[-1] != starts[1]
        assert head in machine.run(AUDIT)

        service.forget_log()
        assert "Keeping the console's users" in machine.run(INSTALL, INSTALL_SECONDS)
        ready = service.logs("is ready")
        assert (f"croupier {VERSION}+" in ready, old_name in ready, "round 2" in ready) == (True, False, True)
        log_in(terminal)
        draw(shoe, "KH 3C")
        await_status(terminal, "3C")
        ask(terminal, "confirm")
        await_status(terminal, "round 3")
        assert "winner banker" in ask(terminal, "recall 1")
    assert "player 9D KH, banker 2S 3C" in service.logs("round 2: winner player")
    assert "Finished rounds: 2" in machine.run(AUDIT)
    assert (machine.run(list_what_is_kept), machine.run("readlink /opt/croupier/previous")) == (kept, old)
    assert "chip_register: 2 chips" in machine.run(f"{AS_THE_SERVICE} croupier check baccarat --state {STATE}")
    assert_the_units_are_those_of(machine, "/mnt/croupier")
    assert service["StatusText"] == "running"
    for unit in ("croupier-board.service", "croupier-backup.timer", "croupier-clock.path"):
        assert machine.run(f"systemctl is-enabled {unit} && systemctl is-active {unit}") == "enabled\nactive"
    assert_the_sandbox_holds(machine)


@pytest.mark.long
def test_a_failed_upgrade_stays_if_the_first_release_cannot_read_the_rules_that_it_journaled(machine, first_release):
    """Between rounds, new rules take effect at once."""
    service, shoe = first_release
    old = machine.run("readlink /opt/croupier/current")
    draw(shoe, "QC 4S AC 4H")
    with picocom(machine.uart) as terminal:
        log_in(terminal)
        await_status(terminal, "round 2")
    assert "The earlier release did not start either, so the new one stays" in fail_to_upgrade(machine)
    assert machine.run("readlink /opt/croupier/previous") == old
    assert_the_units_are_those_of(machine, "/root/failing")

    service.forget_log()
    install(machine)
    assert "round 2" in service.logs("is ready")
    assert "Finished rounds: 1" in machine.run(AUDIT)
