"""What systemd's own tools and shellcheck make of the files, with no systemd running."""

import re
import subprocess
import sys

from tests.system.debian_image import PROJECT, run

UNIT = PROJECT / "systemd/croupier.service"
INSTALL = PROJECT / "systemd/install.sh"


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/croupier/current/bin/croupier", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=True)
    assert UNIT.name not in done.stderr  # a misspelt key is only a warning


def test_the_exposure_is_at_most_two():
    report = run("systemd-analyze", "security", "--offline=true", UNIT)
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_the_shell_scripts_pass_shellcheck():
    run("shellcheck", INSTALL, PROJECT / ".ci/run")
