"""What systemd's own tools and shellcheck make of the files, with no systemd running."""

import re
import subprocess
import sys

import pytest

from tests.system.debian_image import PROJECT, run

EACH_UNIT = pytest.mark.parametrize("unit", sorted(PROJECT.glob("systemd/*.service")), ids=lambda path: path.stem)
INSTALL = PROJECT / "systemd/install.sh"


@EACH_UNIT
def test_systemd_finds_nothing_wrong_with_the_unit(unit, tmp_path):
    copy = tmp_path / unit.name
    copy.write_text(unit.read_text().replace("/opt/croupier/current/bin/croupier", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", copy], capture_output=True, text=True, check=True)
    assert unit.name not in done.stderr  # a misspelt key is only a warning


@EACH_UNIT
def test_the_exposure_is_at_most_two(unit):
    report = run("systemd-analyze", "security", "--offline=true", unit)
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_the_log_is_kept_on_disk_whatever_raspberry_pi_os_sets(tmp_path):
    ours = re.search(r"LOG_SETTINGS=/(\S+)", INSTALL.read_text())[1]
    files = {
        ours: (PROJECT / "systemd/journald.conf").read_text(),
        "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    in_order = run("systemd-analyze", f"--root={tmp_path}", "cat-config", "systemd/journald.conf")
    assert re.findall(r"^Storage=(.*)", in_order, re.MULTILINE) == ["volatile", "persistent"]


def test_the_shell_scripts_pass_shellcheck():
    run("shellcheck", INSTALL, PROJECT / ".ci/run")
