"""The real daemon as a process of its own, with its devices and its dealer in the bench's."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import resources
from unittest.mock import patch

from drivers.bets.mcp23017 import INPUTS_PER_CHIP
from drivers.hal import SerialPort
from drivers.ws2812 import encode
from firmware_app.displays.lights import COLOURS, dimmed
from hal_sim.devices import feig
from hal_sim.devices.chips import ChipStock
from hal_sim.devices.feig import FeigReaders
from hal_sim.devices.keypads import key_records
from tests.benchmarks.coups import BETS, TABLE
from tests.benchmarks.process import QUIET_SECONDS, SUBJECTS, process

BANKER_BET = next(spot for spot in BETS if spot.bet == "banker")
BANKER_BET_FATES = {"banker": "win", "player": "lose", "tie": "push"}
SWEEP_SECONDS = 0.03  # more than a keyed table's sweep takes
READER_TIMES = ("SILENCE_SECONDS", "INVENTORY_SECONDS", "RESET_SECONDS")
NUMERIC_PAD = {"9": 73, "#": 96, "A": 98, "B": 55}  # the kernel's key codes


def message(card):
    return f"[Game]<Card:{card}>".encode()


def shows(state, spots=(BANKER_BET,)):
    """A test of whether a frame has these spots' LEDs in a state's colour."""
    led = encode([dimmed(COLOURS[state], TABLE.setup.lights.brightness)]).strip(b"\0")
    starts = [len(led) * TABLE.lights.index(spot) for spot in spots]
    return lambda frame: all(frame.lstrip(b"\0").startswith(led, start) for start in starts)


class LiveTable:
    def __init__(self, daemon, state):
        self.daemon = daemon
        self.state = state
        self._keypad = daemon.cable("the-keypad")
        daemon.cable("serial0").on_bytes = lambda prompt: None
        bus = daemon.cable("the-readers", SerialPort("", TABLE.setup.readers["chips"].baud, "E"))
        self.readers = FeigReaders(bus, range(1, len(TABLE.spots) + 1))
        self.inventories, self._answer, bus.on_bytes = 0, bus.on_bytes, self._count_inventory
        tray, inputs = ChipStock(), bytearray(b"\x7f" * 256)
        for spot, cents in BETS.items():
            index = TABLE.spots.index(spot)
            self.readers.tags[index + 1] = tray.take(cents)
            port, bit = divmod(index, INPUTS_PER_CHIP // 2)
            inputs[2 * TABLE.setup.presence.addresses[0] + port] &= ~(1 << bit)
        (daemon.folder / "expanders").write_bytes(inputs)
        state.mkdir(exist_ok=True)
        (state / "chips.csv").write_text("".join(f"{uid},{cents // 100}\n" for uid, cents in tray.values.items()))

    async def await_chips(self):
        await self.daemon.frame(shows("bet", BETS))
        while not all(self.readers.inventories.values()):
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
        result, milliseconds = shows(BANKER_BET_FATES[coup.winner]), None
        if timed:
            await self._close()
            self.daemon.shoe.deliver(b"".join(early))
            await asyncio.sleep(QUIET_SECONDS)
            milliseconds = await self.daemon.response_time(deciding, result)
            await asyncio.sleep(QUIET_SECONDS)
        else:
            self.daemon.shoe.deliver(b"".join([*early, deciding]))
            await self.daemon.frame(result)
        self._press("B")
        await self.daemon.frame(shows("bet"))
        return milliseconds

    async def _close(self):
        """So that the closing sweep is over before any card is timed."""
        self._press("A")
        await self.daemon.frame(shows("closed"))
        await asyncio.sleep(SWEEP_SECONDS)

    def _count_inventory(self, request):
        self.inventories += 1
        self._answer(request)

    def _press(self, keys):
        for key in keys:
            self._keypad.deliver(key_records(NUMERIC_PAD[key], True) + key_records(NUMERIC_PAD[key], False))


@asynccontextmanager
async def live_table(state=None, *, keyed=False):
    """To be `keyed` it has a USB pad in place of the preset's matrix, which takes 60 ms over each key.

    Its bet sensors then take no time either, or ten thousand closing sweeps would take over an hour.
    """
    async with process() as daemon, AsyncExitStack() as patches:
        table, table_file = LiveTable(daemon, state or daemon.folder / "state"), "baccarat"
        if keyed:
            preset = (resources.files("firmware_app.presets") / "baccarat.toml").read_text()
            table_file = daemon.folder / "table.toml"
            table_file.write_text(preset.replace('"matrix"', '"usb"'))
            patches.enter_context(patch.multiple(feig, **dict.fromkeys(READER_TIMES, 0)))
            table.readers.tag_seconds = 0
            table.readers.cable.port = table.readers.cable.port._replace(baud=10**9)
        command = sys.executable, SUBJECTS / "croupier.py", "run", table_file, "--state", table.state
        await daemon.start(*command, RUNTIME_DIRECTORY=str(daemon.folder), INSTANT_SENSORS="1" if keyed else "")
        yield table
