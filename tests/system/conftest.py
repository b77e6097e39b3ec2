import platform

import pytest

from tests.system import debian_image
from tests.system.machine import booted
from tests.system.service import Service, install_for_the_first_time
from tests.system.supplies import supplies_disk


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if platform.machine() != "x86_64":
        pytest.skip("debootstrap can finish an x86 image only on x86")
    folder = tmp_path_factory.mktemp("machine")
    debian = debian_image.debian()
    supplies = supplies_disk(folder, python=(debian / "python").read_text())
    with booted(debian, supplies, folder) as machine:
        yield machine


@pytest.fixture(scope="session")
def first_install(machine):
    return install_for_the_first_time(machine)


@pytest.fixture
def service(machine, first_install):
    return Service(machine)


@pytest.fixture(scope="class")
def idle_table(machine, first_install):
    """As `shoe`, but one start serves a class of tests that deal no card."""
    with machine.adapter():
        Service(machine).start_afresh()
        yield


@pytest.fixture
def shoe(machine, service):
    """The shoe's end of its cable, at a table that has just started on an empty journal."""
    with machine.adapter() as cable:
        service.start_afresh()
        yield cable
