"""Every script here passes its own `expect` steps, and gives NAME.expected.jsonl if there is one."""

import json
from pathlib import Path

import pytest

from tests.support import EVERY_SHOE, play

FOLDER = Path(__file__).parent


def comparable(round_):
    return round_ | {"bets": sorted(round_["bets"], key=lambda bet: json.dumps(bet, sort_keys=True))}


def run(path, settings=""):
    lines = [line.partition("#")[0] for line in path.read_text().splitlines()]
    naming, *steps = filter(None, lines)
    return play("\n".join([settings, *steps]), table=naming.split()[1])


def expected(path):
    return [comparable(json.loads(line)) for line in path.with_suffix(".expected.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.play")), ids=lambda path: path.stem)
def test_script(path):
    rounds = run(path)
    if path.with_suffix(".expected.jsonl").exists():
        assert list(map(comparable, rounds)) == expected(path)
    else:
        assert "\nexpect " in path.read_text()


@pytest.mark.parametrize(
    "wiring",
    [
        *EVERY_SHOE,
        "set shoe.driver none",
        "set presence.driver 74hc165",
        "set presence.driver 74hc165; set presence.active_low false",
        "set presence.active_low false",
        "set presence.driver none",
        'set presence.driver gpio; set presence.spots ["1:banker", "2:player"]; set presence.pins [16, 17]',
        "set keypad.driver usb",
        "set display.digits columns; set lights.leds_per_spot 12",
        "set readers.chips.baud 9600",
    ],
)
@pytest.mark.slow
def test_the_devices_make_no_difference_to_the_results(wiring):
    path = FOLDER / "baccarat.play"
    assert list(map(comparable, run(path, wiring))) == expected(path)
