"""The installer's changes to a Pi's boot files, made on copies."""

import sys

import pytest

from tests.support import croupier
from tests.system.debian_image import PROJECT, run

CONFIG = b"# caf\xe9\ndtparam=audio=on\n\n[cm4]\notg_mode=1"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=4e639091-02 rootwait\n"
BARE = 'game = "baccarat"\nshoe = { driver = "bee-tek" }\n'


@pytest.fixture
def boot(tmp_path):
    (tmp_path / "config.txt").write_bytes(CONFIG)
    (tmp_path / "cmdline.txt").write_text(CMDLINE)
    return tmp_path


def fit(boot, table="baccarat"):
    if "\n" in table:
        (boot / "table.toml").write_text(table)
        table = boot / "table.toml"
    return run(sys.executable, PROJECT / "systemd/pi_boot.py", table, boot)


def settings_for(model, boot):
    """The lines of config.txt that this model's firmware obeys."""
    obeyed, section = set(), "[all]"
    for line in (boot / "config.txt").read_text("latin-1").splitlines():
        if line.startswith("["):
            section = line
        elif line and not line.startswith("#") and section in ("[all]", f"[{model}]"):
            obeyed.add(line)
    return obeyed


def test_each_model_gets_the_presets_buses_and_a_uart_on_the_header(boot):
    fit(boot)
    both = {"dtparam=audio=on", "enable_uart=1", "dtparam=spi=on", "dtparam=i2c_arm=on", "dtoverlay=spi1-1cs"}
    both |= {"gpio=4=op,dl", "dtparam=strict_gpiod"}
    assert settings_for("pi4", boot) == both | {"core_freq=500", "core_freq_min=500"}
    assert settings_for("pi5", boot) == both | {"dtparam=uart0=on", "dtparam=uart0_console=on"}
    assert (boot / "config.txt").read_bytes().startswith(CONFIG + b"\n")


def test_the_buzzer_and_the_shaker_are_held_low_on_the_pins_that_the_table_file_gives(boot):
    fit(boot, croupier("init", "niu-niu")[1].replace("pin = 4 ", "pin = 17 "))
    for model in ("pi4", "pi5"):
        pins = {line for line in settings_for(model, boot) if "gpio" in line}
        assert pins == {"gpio=16=op,dl", "gpio=17=op,dl", "dtparam=strict_gpiod"}


def test_a_second_run_changes_nothing(boot):
    assert "config.txt" in fit(boot)
    assert fit(boot) == ""


def test_the_settings_follow_the_table_file_and_the_originals_are_kept(boot):
    fit(boot)
    with (boot / "config.txt").open("a") as config:
        config.write("gpu_mem=16\n")
    fit(boot, BARE + 'presence = { driver = "74hc165" }\n')
    assert settings_for("pi4", boot) == {
        "dtparam=audio=on",
        "enable_uart=1",
        "dtoverlay=spi1-2cs",
        "gpu_mem=16",
    }
    assert (boot / "config.txt.before-croupier").read_bytes() == CONFIG
    assert (boot / "cmdline.txt.before-croupier").read_text() == CMDLINE


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (CMDLINE, "console=tty1 root=PARTUUID=4e639091-02 rootwait spidev.bufsiz=65536"),
        ("rootwait console=ttyAMA0 kgdboc=ttyAMA0,115200", "console=tty1 rootwait spidev.bufsiz=65536"),
        ("console=ttyAMA10,115200 spidev.bufsiz=99999\r\n", "console=ttyAMA10,115200 spidev.bufsiz=99999"),
        ("console=tty1 cgroup_disable=memory", "console=tty1 spidev.bufsiz=65536"),
    ],
)
def test_the_login_console_leaves_the_uart_and_memory_limits_are_turned_on(boot, before, after):
    (boot / "cmdline.txt").write_text(before)
    fit(boot)
    assert (boot / "cmdline.txt").read_text() == f"{after} cgroup_enable=memory\n"
