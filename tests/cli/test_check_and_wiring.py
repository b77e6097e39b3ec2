"""What `check` and `wiring` tell somebody who is setting a table up."""

import re

import pytest

from firmware_app.cli.pins import pin_table
from firmware_app.config.inspection import inspect_table
from firmware_app.config.load import build, load_table, preset_names
from firmware_app.config.schema import device_name
from tests.support import croupier


@pytest.mark.slow
def test_check_sums_the_insurance_cells_up_unless_asked_for_all():
    summed, each = (
        re.findall("warning: (insurance.*)", croupier("check", "baccarat", *flag)[2]) for flag in ([], ["--all"])
    )
    assert (len(summed), len(each)) == (1, 17)
    assert re.match(
        r"insurance favours the player in 17 of \d+ positions, by up to 8\.44% \(banker 2-card 6 ", summed[0]
    )


def test_check_names_the_ports_that_are_still_stand_ins():
    def ports(**devices):
        facts = inspect_table(build("", {"game": "baccarat", **devices}), None, with_odds=False).facts
        return re.findall(r"\w+\.port", " ".join(facts))

    assert ports(shoe={"driver": "bee-tek"}, keypad={"driver": "usb"}) == ["shoe.port", "keypad.port"]
    assert ports(shoe={"driver": "bee-tek", "port": "/dev/serial/by-id/usb-FTDI"}, keypad={"driver": "matrix"}) == []


@pytest.mark.parametrize(
    ("port", "warnings"),
    [
        ("COM3", ["shoe.port: COM3 is not a device's path"]),
        ("/dev/ttyUSB0", ["shoe.port: /dev/ttyUSB0 may be another device after a replug"]),
        ("/dev/ttyAMA2", []),
    ],
)
def test_check_warns_of_a_port_that_may_not_reach_the_device(port, warnings):
    table_file = build("", {"game": "baccarat", "shoe": {"driver": "bee-tek", "port": port}})
    found = inspect_table(table_file, None, with_odds=False).warnings
    assert [warning.partition(". ")[0] for warning in found if warning.startswith("shoe")] == warnings


def test_wiring_tells_a_keyboard_from_a_serial_adapter():
    devices = {"shoe": {"driver": "barcode-keyboard"}, "keypad": {"driver": "usb"}, "card_reader": {"driver": "usb"}}
    lines = list(pin_table(build("", {"game": "baccarat", **devices})))
    assert lines[-2:] == ["On USB serial: nothing.", "On USB, as a keyboard: shoe, keypad, card_reader."]


@pytest.mark.parametrize("preset", preset_names())
def test_wiring_names_every_fitted_device(preset):
    table_file = load_table(preset)
    text = "\n".join(pin_table(table_file)).replace("the serial console", "")
    assert [key for key in table_file.setup.fitted_devices if not re.search(rf"\b{device_name(key)}\b", text)] == []
