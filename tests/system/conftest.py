import platform
import shlex

import pytest

from tests.system import debian_image
from tests.system.machine import booted
from tests.system.service import PASSWORD, TABLE, USER, Service


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if platform.machine() != "x86_64":
        pytest.skip("debootstrap can finish an x86 image only on x86")
    folder = tmp_path_factory.mktemp("machine")
    debian = debian_image.debian()
    supplies = debian_image.supplies(folder, python=(debian / "python").read_text())
    with booted(debian, supplies, folder) as machine:
        yield machine


@pytest.fixture(scope="session")
def first_install(machine):
    """What the installer printed. Only root can read the folder that it is run from."""
    machine.write("/root/ours.toml", TABLE)
    return machine.run(
        f"cd /root && umask 077 && echo {shlex.quote(PASSWORD)} | "
        f"/mnt/croupier/systemd/install.sh --table ours.toml --user {USER} --password-stdin",
        seconds=600,
    )


@pytest.fixture
def service(machine, first_install):
    return Service(machine)


@pytest.fixture
def shoe(machine, service):
    """The shoe's end of its cable, at a table that has just started on an empty journal."""
    with machine.adapter() as cable:
        service.start_afresh()
        yield cable
