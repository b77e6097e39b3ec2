"""The real daemon as a process of its own, with its devices and its dealer in the bench's."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import resources
from pathlib import Path
from unittest.mock import patch

from drivers.bets.mcp23017 import INPUTS_PER_CHIP
from drivers.hal import SerialPort
from drivers.ws2812 import encode
from firmware_app.config.load import load_table
from firmware_app.console import users
from firmware_app.console.ports import SOCKET_NAME
from firmware_app.displays.lights import COLOURS, dimmed
from hal_sim.devices import feig
from hal_sim.devices.chips import ChipStock
from hal_sim.devices.feig import FeigReaders
from hal_sim.devices.keypads import key_records
from tests.benchmarks.coups import BETS
from tests.benchmarks.process import QUIET_SECONDS, SUBJECTS, process
from tests.system.gpiochip import build_preload, stand_in

BANKER_BET = next(spot for spot in BETS if spot.bet == "banker")
BANKER_BET_FATES = {"banker": "win", "player": "lose", "tie": "push"}
WINNINGS = dict(zip(BETS, (9500, 5000, 11000, 4000), strict=True))
SWEEP_SECONDS = 0.03  # more than a keyed table's sweep takes
READER_TIMES = ("SILENCE_SECONDS", "INVENTORY_SECONDS", "RESET_SECONDS", "SWITCH_SECONDS")
PASSWORD = "for the bench"
NUMERIC_PAD = {"9": 73, "#": 96, "A": 98, "B": 55}  # the kernel's key codes


def message(card):
    return f"[Game]<Card:{card}>".encode()


class LiveTable:
    def __init__(self, daemon, state, preset):
        self.daemon = daemon
        self.state = state
        self.table_file = table_file = load_table(preset)
        self.readers = [self._fit_readers(name) for name in table_file.readers]
        self._keypad = daemon.cable("the-keypad")
        daemon.cable("the-card-reader")
        daemon.cable("serial0").on_bytes = lambda prompt: None
        stock, inputs = ChipStock(), bytearray(b"\x7f" * 256)
        # A loser's chips are taken, and the player bets again with a second stack.
        self._stakes = {spot: [stock.take(cents), stock.take(cents)] for spot, cents in BETS.items()}
        self._winnings = {spot: stock.take(cents) for spot, cents in WINNINGS.items()}
        self._lay_stakes()
        for spot in BETS:
            port, bit = divmod(table_file.spots.index(spot), INPUTS_PER_CHIP // 2)
            inputs[2 * table_file.setup.presence.addresses[0] + port] &= ~(1 << bit)
        (daemon.folder / "expanders").write_bytes(inputs)
        state.mkdir(exist_ok=True)
        (state / "chips.csv").write_text("".join(f"{uid},{cents // 100}\n" for uid, cents in stock.values.items()))

    async def await_chips(self):
        await self.daemon.frame(self._shows("bet", BETS))
        while not all(count for bus in self.readers for count in bus.inventories.values()):
            await asyncio.sleep(0.1)

    async def play(self, coup, *, timed):
        """If it is timed, returns the milliseconds from the deciding card to the frame that has the right result."""
        if coup.burn:
            self._press("9#")
            await asyncio.sleep(0.05)  # nothing on the lights shows a shuffle
        self.daemon.shoe.deliver(b"".join(map(message, coup.burn)))
        if coup.burn:
            await asyncio.sleep(0.05)
        *early, deciding = map(message, coup.cards)
        result, milliseconds = self._shows(BANKER_BET_FATES[coup.winner]), None
        checks_payments = self.table_file.rules.payment_check != "off"
        if timed or checks_payments:
            await self._close()
        if timed:
            self.daemon.shoe.deliver(b"".join(early))
            await asyncio.sleep(QUIET_SECONDS)
            milliseconds = await self.daemon.response_time(deciding, result)
            await asyncio.sleep(QUIET_SECONDS)
        else:
            self.daemon.shoe.deliver(b"".join([*early, deciding]))
            await self.daemon.frame(result)
        if checks_payments:
            self._take_and_pay(coup)
        self._press("B")
        await self.daemon.frame(self._shows("bet"))
        self._lay_stakes()
        return milliseconds

    def readings_of_bets(self):
        """How often the least read of the stacks has been read."""
        return min(self._readings())

    async def use_console(self):
        with users.editing_users(self.state) as known:
            users.add("tech", "technician", PASSWORD, known)
        reader, writer = await asyncio.open_unix_connection(self.state / SOCKET_NAME)
        writer.write(f"tech\r{PASSWORD}\rstatus\r".encode())
        for _ in range(2):
            await reader.readuntil(b"tech> ")
        writer.close()

    def _fit_readers(self, name):
        section = self.table_file.setup.readers[name]
        bus = self.daemon.cable(Path(section.port).name, SerialPort("", section.baud, "E"))
        return FeigReaders(bus, range(1, len(self.table_file.readers[name]) + 1), section.multiplexers)

    def _antenna(self, spot):
        buses = zip(self.readers, self.table_file.readers.values(), strict=True)
        return next((bus, spots.index(spot) + 1) for bus, spots in buses if spot in spots)

    def _lay(self, spot, chips):
        bus, number = self._antenna(spot)
        bus.tags[number] = chips

    def _readings(self):
        return [bus.inventories[number] for bus, number in map(self._antenna, BETS)]

    def _lay_stakes(self):
        for spot, stacks in self._stakes.items():
            self._lay(spot, stacks[0])

    def _take_and_pay(self, coup):
        for spot, stacks in self._stakes.items():
            if coup.payouts[spot] < 0:
                stacks.reverse()
            self._lay(spot, stacks[0] + (self._winnings[spot] if coup.payouts[spot] > 0 else []))

    def _shows(self, state, spots=(BANKER_BET,)):
        """A test of whether a frame has these spots' LEDs in a state's colour."""
        led = encode([dimmed(COLOURS[state], self.table_file.setup.lights.brightness)]).strip(b"\0")
        starts = [len(led) * self.table_file.lights.index(spot) for spot in spots]
        return lambda frame: all(frame.lstrip(b"\0").startswith(led, start) for start in starts)

    async def _close(self):
        """So that the closing sweep is over before any card is timed."""
        before = self._readings()
        self._press("A")
        await self.daemon.frame(self._shows("closed"))
        while any(now == then for now, then in zip(self._readings(), before, strict=True)):
            await asyncio.sleep(QUIET_SECONDS)
        await asyncio.sleep(SWEEP_SECONDS)

    def _press(self, keys):
        for key in keys:
            self._keypad.deliver(key_records(NUMERIC_PAD[key], True) + key_records(NUMERIC_PAD[key], False))


@asynccontextmanager
async def live_table(preset, state=None, *, keyed=False, as_a_file=False, lgpio=False):
    """To be `keyed` it has a USB pad in place of the preset's matrix, which takes 60 ms over each key.

    Its bet sensors then take no time either, or ten thousand closing sweeps would take over an hour.
    With `lgpio` its pins are that library's, over a stand-in for the kernel.
    """
    async with process() as daemon, AsyncExitStack() as held:
        table, table_file = LiveTable(daemon, state or daemon.folder / "state", preset), preset
        environment = {"RUNTIME_DIRECTORY": str(daemon.folder)}
        if keyed or as_a_file:
            text = (resources.files("firmware_app.presets") / f"{preset}.toml").read_text()
            table_file = daemon.folder / "table.toml"
            table_file.write_text(text.replace('"matrix"', '"usb"') if keyed else text)
        if keyed:
            environment["INSTANT_SENSORS"] = "1"
            held.enter_context(patch.multiple(feig, **dict.fromkeys(READER_TIMES, 0)))
            for bus in table.readers:
                bus.tag_seconds = 0
                bus.cable.port = bus.cable.port._replace(baud=10**9)
        if lgpio:
            held.enter_context(stand_in(daemon.folder))
            held.callback(daemon.stop)  # first, since the stand-in serves it until it has gone
            environment |= {
                "LD_PRELOAD": str(build_preload(daemon.folder)),
                "STAND_IN_PI": str(daemon.folder),
                "LG_WD": str(daemon.folder),  # where lgpio makes its FIFO
            }
        await daemon.start(
            sys.executable, SUBJECTS / "croupier.py", "run", table_file, "--state", table.state, **environment
        )
        yield table
