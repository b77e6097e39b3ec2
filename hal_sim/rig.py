"""Every device of a table file, simulated. The rig is also the `Hardware` that drivers open."""

import random
import secrets
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from drivers.gpio import GpioPins
from drivers.hal import Closable, I2c, Line, Listener, Loop, SerialPort, Spi
from firmware_app.config.chip_register import Chip
from firmware_app.config.devices.results import ShoeSection
from firmware_app.config.schema import device_name
from firmware_app.config.table_file import TableFile
from firmware_app.games.bets import ANY_SEAT, Spot
from hal_sim.devices import expanders, header, keypads, leds, shoes
from hal_sim.devices.angel_eye import AngelEyeShoe
from hal_sim.devices.cable import Cable, MemoryCable
from hal_sim.devices.chips import UNTAGGED, ChipStock, Tray
from hal_sim.devices.dice import Dice
from hal_sim.devices.feig import FeigReaders
from hal_sim.devices.printer import EscPosPrinter
from hal_sim.devices.validator import JcmValidator
from hal_sim.devices.wheel import CammeghWheel
from hal_sim.devices.wire import Pluggable, insist

MakeCable = Callable[[str, SerialPort | None], Cable]  # from the device's name and its port's settings


def _barcode_twin(cable: Cable, section: ShoeSection) -> shoes.Shoe:
    return shoes.BarcodeShoe(cable, section.barcodes() if section.codes else None)


# The twin of each shoe, and the baud that it insists on. That is stated apart from the driver's, to check it.
_SHOE_TWINS: dict[str, tuple[Callable[[Cable, ShoeSection], shoes.Shoe], int]] = {
    "bee-tek": (lambda cable, section: shoes.BeeTekShoe(cable), 9600),
    "angel-eye": (lambda cable, section: AngelEyeShoe(cable, section.hides_values), 4800),
    "barcode": (_barcode_twin, 9600),
    "barcode-keyboard": (_barcode_twin, 9600),
}


def device_names(table_file: TableFile) -> list[str]:
    return [device_name(key) for key in table_file.setup.fitted_devices]


class _StockRegister(Mapping[str, Chip]):
    """The register of a stock that makes chips as it goes."""

    def __init__(self, chips: ChipStock) -> None:
        self._values = chips.values
        self._colours = chips.colours

    def __getitem__(self, uid: str) -> Chip:
        return Chip(self._values[uid], self._colours[uid])

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Rig:
    """The twin of each fitted device, wired as the table file says, and the chips that lie on the felt."""

    # Only a cabinet has these.
    buttons: header.PinContacts
    validator: JcmValidator
    printer: EscPosPrinter

    def __init__(self, table_file: TableFile, loop: Loop, make_cable: MakeCable | None = None) -> None:
        self.table_file = table_file
        self.loop = loop
        self._make_cable = make_cable or (lambda name, port: MemoryCable(loop, port))
        self._spi: dict[tuple[int, int], tuple[Spi, range]] = {}  # each device, and the clock that it takes
        self.devices: dict[str, Pluggable] = {}
        self.cables: dict[str, Cable] = {}  # by the path in the table file
        self.header = header.Header()
        self.chips = ChipStock()
        self.tray = Tray(self.chips)
        self.register = _StockRegister(self.chips)
        self.stacks: dict[Spot, list[str]] = {}
        self.moved_at: dict[Spot, float] = {}  # the sites that the table may not have read since they changed
        self.shoe = self._fit_shoe()
        self.dice = self._fit_dice()
        self.wheel = self._fit_wheel()
        self.console = self._fit_console()
        self.presence = self._fit_presence()
        self.readers = {name: self._fit_readers(name) for name in table_file.readers}
        self.keypad = self._fit_keypad()
        self.card_reader = self._fit_card_reader()
        self.key_switch = self._fit_switch("key_switch", closed=False)
        self.door = self._fit_switch("door", closed=True)
        self.buzzer = self._fit_buzzer()
        self.strip = self._fit_strip()
        self.display = self._fit_display()
        self.chance: random.Random = random.SystemRandom()  # only here can it be seeded
        self.next_stops: deque[int] = deque()
        if table_file.is_cabinet:
            self._fit_cabinet()

    def lay(self, spot: Spot, uids: list[str]) -> None:
        """These chips, and no others, now lie on the spot."""
        self.stacks[spot] = uids
        if not uids:
            del self.stacks[spot]
        if self.table_file.game.colours:
            uids = [uid for each, stack in self.stacks.items() if each.bet == spot.bet for uid in stack]
        spot = self.site(spot)
        if self.presence and spot in self.table_file.presence:
            self.presence.set(self.table_file.presence.index(spot), bool(uids))
        if antenna := self.antenna(spot):
            readers, number = antenna
            readers.tags[number] = [uid for uid in uids if uid != UNTAGGED]
            self.moved_at[spot] = self.loop.now()

    def antenna(self, site: Spot) -> tuple[FeigReaders, int] | None:
        """The readers that watch a site, and the number of its antenna among theirs."""
        buses = self.table_file.readers.items()
        return next(((self.readers[name], wired.index(site) + 1) for name, wired in buses if site in wired), None)

    def site(self, spot: Spot) -> Spot:
        """Where a seat's bet lies. On a shared layout, that is the same place for every seat."""
        return Spot(ANY_SEAT, spot.bet) if self.table_file.game.colours else spot

    def chips_for(self, spot: Spot, cents: int) -> list[str]:
        return self.chips.take(cents, self.colour_of(spot))

    def colour_of(self, spot: Spot) -> str:
        return self.table_file.game.colours.get(spot.seat, "")

    def led(self, spot: Spot) -> int | None:
        wired, spot = self.table_file.lights, self.site(spot)
        return wired.index(spot) * self.table_file.setup.lights.leds_per_spot if spot in wired else None

    def light(self, spot: Spot) -> str | None:
        led = self.led(spot)
        return self.strip.meaning(led) if self.strip and led is not None else None

    def road(self) -> list[list[tuple[int, int, int]]]:
        """The colours of the road's matrix, row by row."""
        lights = self.table_file.setup.lights
        if not self.strip or not lights.road_leds:
            return []
        first = self.table_file.led_count - lights.road_leds
        leds = [self.strip.colour(first + led) for led in range(lights.road_leds)]
        columns = [leds[top : top + lights.road_height] for top in range(0, len(leds), lights.road_height)]
        if lights.road_zigzag:
            for column in columns[1::2]:
                column.reverse()
        return [list(row) for row in zip(*columns, strict=True)]

    def panel(self, name: str) -> str:
        first = 0
        for panel, modules in self.table_file.setup.display.panels.items():
            if self.display and panel == name:
                return self.display.text(first, modules)
            first += modules
        return ""

    def list_ports(self) -> list[str]:
        return [path for path, cable in self.cables.items() if cable.plugged]

    # The `Hardware` protocol.

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        return self._memory_cable(port.path).open(port, listener)

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        return self._memory_cable(path).open(None, listener)

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        device, clocks = self._spi[bus, chip_select]
        insist(hertz in clocks, f"{hertz} Hz is the wrong clock for the device on SPI{bus}")
        return device

    def open_i2c(self, bus: int) -> I2c:
        if bus != 1 or not isinstance(self.presence, expanders.Mcp23017Bus):
            raise OSError(f"there is nothing on I2C bus {bus}")
        return self.presence

    def open_pins(self) -> GpioPins:
        return GpioPins(self.pin_factory())

    def secret_below(self, limit: int) -> int:
        return secrets.randbelow(limit)

    def pin_factory(self) -> Any:
        return self.header.factory

    def random_below(self, limit: int) -> int:
        return self.next_stops.popleft() % limit if self.next_stops else self.chance.randrange(limit)

    def _memory_cable(self, path: str) -> MemoryCable:
        cable = self.cables[path]
        assert isinstance(cable, MemoryCable), "a pty is opened through the real hardware"
        return cable

    def _cable(self, name: str, path: str, port: SerialPort | None) -> Cable:
        self.devices[name] = self.cables[path] = self._make_cable(name, port)
        return self.cables[path]

    def _fit_shoe(self) -> shoes.Shoe | None:
        shoe = self.table_file.setup.shoe
        if not shoe.fitted:
            return None
        make_twin, baud = _SHOE_TWINS[shoe.driver]
        port = None if shoe.is_keyboard else SerialPort(shoe.port, shoe.baud or baud)
        return make_twin(self._cable("shoe", shoe.port, port), shoe)

    def _fit_dice(self) -> Dice:
        section, shaker = self.table_file.setup.dice, self.table_file.setup.shaker
        reader = None
        if section.fitted:
            reader = FeigReaders(self._cable("dice", section.port, SerialPort(section.port, section.baud, "E")), [1])
        dice = Dice(self.loop, reader, section.faces if reader else ())
        if shaker.fitted:
            self.devices["shaker"] = dice
            dice.wire_motor(self.header, shaker.pin)
        return dice

    def _fit_wheel(self) -> CammeghWheel | None:
        section = self.table_file.setup.wheel
        if not section.fitted:
            return None
        return CammeghWheel(self._cable("wheel", section.port, SerialPort(section.port, 9600)), section.mode == "basic")

    def _fit_cabinet(self) -> None:
        setup = self.table_file.setup
        validator, printer = setup.validator, setup.printer
        self.devices["buttons"] = self.buttons = header.PinContacts(
            self.loop, self.header, [*setup.buttons.pins.values()]
        )
        cable = self._cable("validator", validator.port, SerialPort(validator.port, 9600, "E"))
        self.validator = JcmValidator(cable, validator.bills, validator.country)
        self.printer = EscPosPrinter(self._cable("printer", printer.port, SerialPort(printer.port, printer.baud)))

    def _fit_console(self) -> Cable | None:
        section = self.table_file.setup.console
        if not section.fitted:
            return None
        cable = self._cable("console", section.port, SerialPort(section.port, section.baud))
        cable.on_bytes = lambda data: None  # until a terminal is put on it
        return cable

    def _fit_presence(self) -> header.Contacts | None:
        section, count = self.table_file.setup.presence, len(self.table_file.presence)
        sensors: header.Contacts
        if not section.fitted:
            return None
        if section.driver == "mcp23017":
            sensors = expanders.Mcp23017Bus(self.loop, count, section.addresses, section.active_low)
        elif section.driver == "74hc165":
            sensors = expanders.ShiftRegisters(self.loop, count, self.header, section.load_pin, section.active_low)
            self._spi[1, section.chip_select] = sensors, range(100_000, 5_000_001)
        else:
            sensors = header.PinContacts(self.loop, self.header, section.pins, section.active_low)
        self.devices["presence"] = sensors
        return sensors

    def _fit_readers(self, name: str) -> FeigReaders:
        bus = self.table_file.setup.readers[name]
        antennas = [number for number, spot in enumerate(self.table_file.readers[name], 1) if spot]
        return FeigReaders(self._cable(name, bus.port, SerialPort(bus.port, bus.baud, "E")), antennas, bus.multiplexers)

    def _fit_keypad(self) -> keypads.MatrixKeypad | keypads.UsbKeypad | None:
        section = self.table_file.setup.keypad
        if section.driver == "usb":
            return keypads.UsbKeypad(self._cable("keypad", section.port, None))
        if not section.fitted:
            return None
        self.devices["keypad"] = keypad = keypads.MatrixKeypad(self.loop, self.header, section.rows, section.columns)
        return keypad

    def _fit_card_reader(self) -> keypads.CardReader | None:
        section = self.table_file.setup.card_reader
        return keypads.CardReader(self._cable("card_reader", section.port, None)) if section.fitted else None

    def _fit_switch(self, name: str, *, closed: bool) -> header.PinContacts | None:
        section = getattr(self.table_file.setup, name)
        if not section.fitted:
            return None
        self.devices[name] = switch = header.PinContacts(self.loop, self.header, [section.pin])
        switch.set(0, closed, bounce=False)
        return switch

    def _fit_buzzer(self) -> header.Buzzer | None:
        section = self.table_file.setup.buzzer
        if not section.fitted:
            return None
        self.devices["buzzer"] = buzzer = header.Buzzer(self.header, section.pin)
        return buzzer

    def _fit_strip(self) -> leds.Strip | None:
        if not self.table_file.led_count:
            return None
        self.devices["lights"] = strip = leds.Strip(self.table_file.led_count)
        if self.table_file.led_count > 160:
            strip.largest_transfer = 65536  # as `croupier check` advises
        self._spi[0, 0] = strip, range(6_000_000, 6_800_001)
        return strip

    def _fit_display(self) -> leds.MatrixChain | None:
        section = self.table_file.setup.display
        if not section.fitted:
            return None
        self.devices["display"] = chain = leds.MatrixChain(section.modules, section.digits)
        self._spi[1, section.chip_select] = chain, range(100_000, 2_000_001)
        return chain
