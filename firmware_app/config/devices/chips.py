"""The devices that see the chips."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, product
from math import ceil, prod
from typing import Annotated, Literal

from msgspec import Meta

from drivers.bets.mcp23017 import INPUTS_PER_CHIP, Expanders
from drivers.bets.reader_bus import INVENTORY_SECONDS, OnRead, ReaderBus
from drivers.bets.reading import Antenna, reading_seconds
from drivers.bets.scanner import SCAN_SECONDS
from drivers.device import Device, DeviceContext
from drivers.hal import SerialPort
from drivers.switches import Sensing, Switches
from firmware_app.config.devices.base import (
    Baud,
    ChipSelect,
    DeviceSection,
    FilePath,
    Pin,
    PortSection,
    Spots,
    Wired,
    for_drivers,
)
from firmware_app.games.bets import Spot
from firmware_app.games.settings import doc

I2C_BUS = 1
I2C_PINS = (2, 3)
HIGHEST_READER_ADDRESS = 254
MOST_MULTIPLEXER_LEVELS = 3


class PresenceSection(DeviceSection, frozen=True):
    """Sensors that see whether a spot holds chips."""

    equipment = "felt"

    driver: Annotated[Literal["mcp23017", "74hc165", "gpio", "none"], doc("What they are wired to.")] = "none"
    spots: Spots = None
    active_low: Annotated[bool, doc("A covered sensor pulls its input low.")] = True
    debounce_seconds: Annotated[float, Meta(ge=0.005, le=1), doc("How long a sensor must hold still.")] = 0.04
    addresses: Annotated[
        tuple[Annotated[int, Meta(ge=0x20, le=0x27)], ...],
        for_drivers("mcp23017"),
        doc("The chips on I2C bus 1, 14 spots to a chip (GPA0-6, then GPB0-6). 32 is 0x20."),
    ] = tuple(range(0x20, 0x28))
    chip_select: Annotated[ChipSelect, for_drivers("74hc165"), doc("The chip select of SPI1 that goes to CLK INH.")] = 1
    load_pin: Annotated[Pin, for_drivers("74hc165"), doc("The GPIO that goes to SH/LD.")] = 16
    pins: Annotated[tuple[Pin, ...], for_drivers("gpio"), doc("A GPIO for each spot.")] = ()

    @property
    def spi1_chip_select(self) -> int | None:
        return self.chip_select if self.driver == "74hc165" else None

    @property
    def settle_seconds(self) -> float:
        """The longest that a chip can lie on a sensor before it is reported."""
        return self.debounce_seconds + 3 * SCAN_SECONDS

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        if self.driver == "mcp23017":
            yield from ((pin, "presence (I2C)") for pin in I2C_PINS)
        elif self.driver == "74hc165":
            yield self.load_pin, "presence.load_pin"
        else:
            yield from ((pin, "presence.pins") for pin in self.pins)

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        if self.driver == "mcp23017":
            for number, address in enumerate(self.addresses, 1):
                yield f"I2C address {address:#04x}", f"expander {number} of presence.addresses"

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        inputs = len(wired)
        if self.driver == "gpio" and len(self.pins) != inputs:
            yield f"presence.pins has {len(self.pins)} pins for {inputs} spots. Give each spot one."
        if self.driver == "gpio" and not self.active_low and set(self.pins) & set(I2C_PINS):
            yield "presence.pins: GPIO2 and GPIO3 have fixed pull-ups, so they need presence.active_low = true."
        if self.driver == "mcp23017" and len(self.addresses) < (needed := ceil(inputs / INPUTS_PER_CHIP)):
            yield f"presence.addresses: {inputs} spots need {needed} expanders. Add some, or use a 74hc165 chain."

    def make(self, context: DeviceContext, inputs: int, on_change: Callable[[int, bool], None]) -> Device:
        sensing = Sensing(self.active_low, self.debounce_seconds, on_change)
        if self.driver == "mcp23017":
            return Expanders(context, inputs, sensing, I2C_BUS, self.addresses)
        if self.driver == "74hc165":
            from drivers.bets.hc165 import ShiftChain

            return ShiftChain(context, inputs, sensing, self.chip_select, self.load_pin)
        return Switches(context, self.pins, sensing)


class ReadersSection(PortSection, frozen=True):
    """A serial bus of RFID readers, which value the chips. Add a section like this for each bus."""

    equipment = "felt"

    driver: Annotated[Literal["feig", "none"], doc("The first reader has bus address 1, and so on.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-readers"
    baud: Annotated[Baud, doc("As set in the readers.")] = 38400
    spots: Spots = None
    spot_range: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(min_length=2, max_length=2)] | None,
        doc("The first and the last of those spots that are on this bus, counting from 1."),
    ] = None
    multiplexers: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=8)], ...],
        doc(
            "The channels in use at each level of multiplexers, from a reader outwards. With [2, 6] each reader has "
            "two multiplexers behind its first, and twelve spots. With [] each spot has a reader of its own."
        ),
    ] = ()
    timeout_seconds: Annotated[
        float,
        Meta(ge=0.2, le=60),
        doc("How long a reader may take over one stack. Keep it above the reader's own limit, which is 3 as shipped."),
    ] = INVENTORY_SECONDS

    def antennas(self, wired: Wired) -> dict[Spot, Antenna]:
        """The spots fill the first reader's channels in order, and then the next reader's."""
        channels = [range(1, last + 1) for last in self.multiplexers]
        places = (Antenna(reader, path) for reader in count(1) for path in product(*channels))
        return {spot: antenna for spot, antenna in zip(wired, places, strict=False) if spot}

    def reading_seconds(self, chips: int) -> float:
        return reading_seconds(chips, self.baud, multiplexed=bool(self.multiplexers))

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        yield from super().claims(key, wired)
        yield from ((f"Spot {spot}", key) for spot in wired if spot)

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        if len(self.multiplexers) > MOST_MULTIPLEXER_LEVELS:
            yield f"{key}.multiplexers: they cascade to {MOST_MULTIPLEXER_LEVELS} levels at most. Add a reader."
        elif len(wired) > HIGHEST_READER_ADDRESS * prod(self.multiplexers):
            yield f"{key}.spots: a bus has only {HIGHEST_READER_ADDRESS} addresses. Add a bus."

    def make(self, context: DeviceContext, antennas: Sequence[Antenna], on_read: OnRead) -> ReaderBus:
        return ReaderBus(context, SerialPort(self.port, self.baud, "E"), antennas, on_read, self.timeout_seconds)
