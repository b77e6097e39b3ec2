from unittest.mock import patch

import pytest
from luma.core.render import canvas
from luma.led_matrix.device import max7219 as luma_chain

from drivers import font, max7219, ws2812
from firmware_app.config.inspection import inspect_table
from hal_sim.devices.leds import MatrixChain, Strip
from hal_sim.devices.wire import WireAbuseError
from hal_sim.rig import Rig
from tests.support import BANKER_NATURAL, bench, script


def test_a_ws2812_frame_is_green_red_blue_between_zeros():
    bits = "00000010" + "00000001" + "10000000"
    assert ws2812.encode([(1, 2, 128)]) == bytes(4) + bytes(0xF8 if bit == "1" else 0xC0 for bit in bits) + bytes(240)


@pytest.mark.parametrize(
    "spoil", [lambda frame: frame[4:], lambda frame: frame[:-1], lambda frame: frame.replace(b"\xf8", b"\xfc")]
)
def test_the_simulated_strip_refuses_a_bad_frame(spoil):
    with pytest.raises(WireAbuseError):
        Strip(1).write(spoil(ws2812.encode([(1, 2, 3)])))


def test_a_strip_too_long_for_spidev_says_how_to_raise_the_limit():
    with bench("set lights.leds_per_spot 12") as table:
        table.rig.strip.largest_transfer = 4096
        table.do("power-cut")
        assert "spidev.bufsiz" in table.reporter.alarms[0].detail


class Recorder:
    def __init__(self):
        self.transfers = []

    def data(self, data):
        self.transfers.append(bytes(data))

    def cleanup(self):
        pass


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")  # luma's own use of Pillow
@pytest.mark.parametrize(("digits", "orientation"), [("columns", 0), ("rows-upward", -90), ("rows-downward", 90)])
def test_luma_sends_the_same_bytes_for_the_same_dots(digits, orientation):
    columns, wire = font.render("PAY 3", 4), Recorder()
    with canvas(luma_chain(wire, cascaded=4, block_orientation=orientation)) as picture:
        picture.point([(x, y) for x, column in enumerate(columns) for y in range(8) if column >> y & 1], "white")
    assert max7219.encode(columns, digits) == wire.transfers[-8:]

    simulated = MatrixChain(4, digits)
    for transfer in wire.transfers:
        simulated.write(transfer)
    assert simulated.text(0, 4) == "PAY 3"


def test_no_two_characters_look_alike():
    assert len(set(font.GLYPHS.values())) == len(font.GLYPHS) == 51


@pytest.mark.parametrize("device", ["lights", "display"])
def test_replugged_leds_redraw_themselves(device):
    with bench() as table:
        table.do(f"bet 1 banker 100; unplug {device}; {BANKER_NATURAL}; plug {device}")
        table.do("expect light 1 banker win; expect result BANKER 8")


def test_a_garbled_module_is_put_right_within_a_second():
    with bench() as table:
        table.rig.display.garble(2)
        assert "~" in table.rig.panel("prompt")
        table.do("wait 1")
        assert table.rig.panel("prompt") == "PLACE BETS"


def test_a_prompt_too_long_for_its_panel_is_shown_in_pages():
    with bench("set display.prompt 8") as table:
        table.do(f"bet 3 banker 4321; {BANKER_NATURAL}")
        pages = []
        for _ in range(4):
            pages.append(table.rig.panel("prompt"))
            table.do("press 5")
        assert pages == ["PAY 3", "BANKER", "4104.95", "PAY 3"]


@pytest.mark.parametrize(("setting", "hertz"), [("", 1_000_000), ("set display.clock_khz 100", 100_000)])
def test_the_display_is_clocked_as_the_table_file_says(setting, hertz):
    with patch.object(Rig, "open_spi", autospec=True, side_effect=Rig.open_spi) as opened, bench(setting) as table:
        assert table.rig.panel("prompt") == "PLACE BETS"
    opened.assert_any_call(table.rig, 1, 0, hertz)


@pytest.mark.parametrize(("meters", "warned"), [(8, False), (9, True)])
def test_check_warns_of_a_chain_of_over_forty_modules(meters, warned):
    warnings = inspect_table(script(f"set display.meters {meters}", "dragon-tiger").table_file, None).warnings
    assert any(f"its chain has {32 + meters} modules" in warning for warning in warnings) == warned
