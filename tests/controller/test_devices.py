"""Any device may be absent at the start, or unplugged."""

import pytest

from firmware_app.config.devices.results import SHOES
from hal_sim.script import player
from tests.support import BANKER_NATURAL, Bench, bench, bets

PAID = {(1, "banker"): ("100.00", "95.00")}
USB = "set keypad.driver usb"


@pytest.mark.parametrize("device", ["shoe", "chips", "presence", "keypad"])
def test_a_device_that_is_absent_at_the_start_is_named_and_joins_when_it_comes(device, state):
    table = Bench(USB, state, "baccarat")
    table.rig.devices[device].unplug()
    with player.opened(table):
        table.do(f"wait 5; expect prompt {device} LOST; plug {device}")
        assert table.view.lost == ()
        table.do(f"bet 1 banker 100; close; {BANKER_NATURAL}; confirm; next")
    assert (bets(table.rounds[0]), table.rounds[0]["alarms"]) == (PAID, ["device-lost"])


@pytest.mark.parametrize(
    ("opener", "devices"),
    [("open_spi", {"lights", "display"}), ("pin_factory", {"keypad", "key_switch", "door", "buzzer"})],
)
def test_a_bus_that_the_kernel_lacks_at_the_start_is_tried_until_it_comes(opener, devices, monkeypatch):
    def missing(*arguments):
        raise OSError("no such device")

    with bench() as table:
        with monkeypatch.context() as kernel:
            kernel.setattr(table.rig, opener, missing)
            table.do("power-cut; bet 1 banker 100")
            assert set(table.view.lost) == devices
        table.do(f"wait 2; {BANKER_NATURAL}; confirm; expect light 1 banker win; expect result BANKER 8")
        assert table.view.lost == ()


@pytest.mark.parametrize("driver", SHOES)
def test_every_declared_shoe_has_a_twin_and_deals_a_round(driver):
    with bench(f"set shoe.driver {driver}") as table:
        table.do(f"bet 1 banker 100; close; {BANKER_NATURAL}; confirm; expect net 1 banker 95")
