"""The daemon as a process, through the real gpiozero and each real pin library, over a stand-in gpiochip.

These wait for what the daemon does on its pins, and never for a time.
"""

import os
import subprocess
from contextlib import contextmanager

import pytest

from firmware_app.records.events import AmountKeyed, CardKeyed, Door, Key, Shaken
from tests.support import CROUPIER, entries
from tests.system.gpiochip import HEADER_CHIP, build_preload, stand_in
from tests.system.header import GROUND
from tests.system.terminal import Terminal

# As docs/wiring.md has them.
ROWS, COLUMNS, KEYS = (5, 6, 12, 13), (22, 23, 24, 25), "123A456B789C*0#D"
KEY_SWITCH, DOOR, BUZZER, SHAKER = 26, 27, 4, 16

TABLE = """\
game = "niu-niu"
gpio.library = "{library}"
shaker = {{ driver = "gpio", seconds = {shake_seconds} }}
keypad.driver = "matrix"
key_switch.driver = "gpio"
door.driver = "gpio"
buzzer.driver = "gpio"
shoe = {{ decks = 1, burn = "none" }}
"""
START_A_SHAKE = "D11" + "10#" + "A"  # a keyed stake, and no more bets


class Pi:
    def __init__(self, chip, folder, preload, library):
        self.chip, self.header, self.state = chip, chip.header, folder / "state"
        self._folder, self._preload, self._library = folder, preload, library
        self.header.contact(DOOR, GROUND, closed=True)

    @contextmanager
    def daemon(self, shake_seconds=20):
        table = self._folder / "table.toml"
        table.write_text(TABLE.format(library=self._library, shake_seconds=shake_seconds))
        environment = os.environ | {
            "LD_PRELOAD": str(self._preload),
            "STAND_IN_PI": str(self._folder),
            "RPI_LGPIO_CHIP": str(HEADER_CHIP),  # on a Pi, rpi-lgpio finds this in sysfs
        }
        command = [*CROUPIER, "run", table, "--state", self.state]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=self._folder, env=environment, **output) as process:
            self.log = Terminal(process.stdout.fileno())
            try:
                self.log.expect(r"\A(?=.*is ready)")  # it drops nothing, since an alarm may come first
                yield process
            finally:
                process.kill()
                said = self.log.transcript + process.stdout.read().decode()
                print(said)
        assert "Traceback" not in said

    def press(self, keys):
        for key in keys:
            with self.click():
                self.key(key, down=True)
                self.wait_for_scans(2)  # a beep alone could be an alarm's
            self.release(key)

    @contextmanager
    def click(self):
        self.wait_for(BUZZER, on=False)
        before = self.header.pulses[BUZZER]
        yield
        self.header.until(lambda: self.header.pulses[BUZZER] > before, "the key's click")

    def key(self, key, down):
        row, column = divmod(KEYS.index(key), len(COLUMNS))
        self.header.contact(ROWS[row], COLUMNS[column], closed=down)

    def wait_for_scans(self, scans):
        """A scan reads a column once for each row, and up to twice more to see whether any key is down."""
        counts, last = self.header.read_counts, COLUMNS[-1]
        enough = counts[last] + scans * (len(ROWS) + 2)
        self.header.until(lambda: counts[last] >= enough, "the keypad to be scanned")

    def release(self, key):
        """Between two scans, so that the next two are the ones that find the keypad idle."""
        header = self.header
        with header.changed:
            header.until(lambda: header.driven.keys() >= set(ROWS) and not header.reads, "a pause in the scanning")
            self.key(key, down=False)
            header.until(lambda: header.reads.count(COLUMNS[-1]) >= 2, "the keypad to be found idle")

    def switch(self, gpio, closed):
        with self.header.changed:
            self.header.contact(gpio, GROUND, closed)
            self.header.until(lambda: gpio in self.header.reads, f"GPIO{gpio} to be read")

    def is_on(self, gpio):
        """With no pull-down fitted, so a pin that is let go while it is high stays high."""
        return self.header.levels[gpio]

    def wait_for(self, gpio, on):
        self.header.until(lambda: self.is_on(gpio) == on, f"GPIO{gpio} to be {'on' if on else 'off'}")


@pytest.fixture(scope="module")
def preload(tmp_path_factory):
    return build_preload(tmp_path_factory.mktemp("preload"))


@pytest.fixture(params=["lgpio", "rpigpio"])
def pi(request, preload, tmp_path):
    with stand_in(tmp_path) as chip:
        yield Pi(chip, tmp_path, preload, request.param)


def stop(daemon):
    daemon.terminate()
    assert daemon.wait() == 0


def test_a_round_is_shaken_rolled_and_voided_by_the_pins(pi):
    with pi.daemon(shake_seconds=0.2) as daemon:
        assert (pi.is_on(BUZZER), pi.is_on(SHAKER), pi.header.pulses) == (False, False, {})
        pi.press(START_A_SHAKE)
        pi.header.until(lambda: pi.header.pulses[SHAKER] and not pi.is_on(SHAKER), "a whole shake")
        pi.press("01#")
        pi.switch(KEY_SWITCH, closed=True)
        pi.press("01#")
        pi.log.expect("void")
        pi.switch(DOOR, closed=False)
        pi.switch(DOOR, closed=True)
        stop(daemon)
    assert entries(pi.state, Key) == [Key("close"), Key("void"), Key("void", supervisor=True)]
    assert entries(pi.state, Door) == [Door(True), Door(False)]
    assert (len(entries(pi.state, Shaken)), pi.header.pulses[SHAKER]) == (1, 1)
    assert "device-lost" not in pi.log.transcript


def test_every_key_is_its_own(pi):
    with pi.daemon() as daemon:
        pi.press("D11" + "1234567D8#" + "D11" + "90#" + "C1*" + "C1B#" + "C1A#")
        stop(daemon)
    assert [keyed.cents for keyed in entries(pi.state, AmountKeyed)] == [123456780, 9000]
    assert [keyed.card for keyed in entries(pi.state, CardKeyed)] == ["AH", "AS"]


def test_a_key_is_not_lost_when_its_edges_are_taken_late(pi):
    with pi.daemon() as daemon:
        with pi.click():
            pi.key("#", down=True)
        with pi.click(), pi.chip.edges_delayed():
            pi.wait_for_scans(5)
            pi.release("#")
            pi.key("#", down=True)
        stop(daemon)
    assert entries(pi.state, Key) == [Key("confirm")] * 2


def test_a_stop_leaves_the_shaker_and_the_buzzer_off(pi):
    with pi.daemon() as daemon:
        pi.press(START_A_SHAKE)
        pi.wait_for(SHAKER, on=True)
        pi.wait_for(BUZZER, on=False)
        pi.header.when_high[BUZZER] = daemon.terminate
        pi.key("*", down=True)
        assert daemon.wait() == 0
    assert (pi.is_on(BUZZER), pi.is_on(SHAKER)) == (False, False)


def test_after_a_crash_the_next_start_stops_the_shaker_and_does_not_shake_again(pi):
    with pi.daemon():
        pi.press(START_A_SHAKE)
        pi.wait_for(SHAKER, on=True)
    assert pi.is_on(SHAKER)  # the Pi's kernel, without dtparam=strict_gpiod
    with pi.daemon() as daemon:
        assert not pi.is_on(SHAKER)
        pi.press("*")
        stop(daemon)
    assert pi.header.pulses[SHAKER] == 1


def test_with_the_installers_strict_gpiod_a_crash_leaves_both_pins_to_their_pull_downs(pi):
    pi.chip.strict = True
    with pi.daemon():
        pi.press(START_A_SHAKE)
        pi.wait_for(SHAKER, on=True)
    pi.header.until(lambda: not pi.header.driven, "every pin to be let go")
    assert "up" not in (pi.header.pulls[BUZZER], pi.header.pulls[SHAKER])


@pytest.mark.parametrize(("device", "gpio"), [("keypad", COLUMNS[2]), ("buzzer", BUZZER)])
def test_a_pin_that_something_else_holds_is_named_and_is_taken_once_it_is_free(pi, device, gpio):
    pi.chip.busy.add(gpio)
    pi.chip.slow_release = True
    with pi.daemon() as daemon:
        pi.log.expect(rf"device-lost \({device}\): GPIO{gpio}: .*busy")
        pi.chip.busy.clear()
        pi.log.expect(f"{device} is back")
        pi.wait_for(BUZZER, on=False)
        pi.press("7#")  # the keypad had opened and closed the first of these columns
        stop(daemon)
    assert entries(pi.state, Key) == [Key("discard"), Key("confirm")]
