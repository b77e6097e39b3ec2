"""The one declaration of each device: its keys in the table file, what it takes up, and how its driver is made.

A new shoe is one entry in `SHOES`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product
from math import ceil, prod
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from drivers import cammegh
from drivers.bets.hc165 import ShiftChain
from drivers.bets.mcp23017 import INPUTS_PER_CHIP, Expanders
from drivers.bets.reader_bus import INVENTORY_SECONDS, OnRead, ReaderBus
from drivers.bets.reading import Antenna, reading_seconds
from drivers.bets.scanner import SCAN_SECONDS
from drivers.cabinet import id003, validator
from drivers.cabinet.printer import TicketPrinter
from drivers.card_reader import CardReader
from drivers.device import Device, DeviceContext
from drivers.dice import DiceReader, Shaker
from drivers.hal import SerialPort
from drivers.keypad import MatrixKeypad, UsbKeypad
from drivers.max7219 import MatrixChain
from drivers.shoes import angel_eye, barcode, bee_tek, reports
from drivers.shoes.shoe import Shoe
from drivers.switches import SWITCH_DEBOUNCE_SECONDS, Buzzer, Sensing, Switches
from drivers.terminal import TerminalLine
from drivers.ws2812 import Strip
from firmware_app.errors import KeyProblemError
from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK, parse_card
from firmware_app.games.game import Game
from firmware_app.games.settings import Section, doc
from firmware_app.records.rules import Burn

I2C_BUS = 1
I2C_PINS = (2, 3)
HIGHEST_READER_ADDRESS = 254
MOST_MULTIPLEXER_LEVELS = 3
FEWEST_MODULES = 3
USUAL_BAUD = 9600

Wired = Sequence[Spot | None]  # the spot at each input, address or LED; None is unused

Pin = Annotated[int, Meta(ge=0, le=27)]
ChipSelect = Annotated[int, Meta(ge=0, le=2)]
Baud = Annotated[int, Meta(ge=1200, le=230400)]
FilePath = Annotated[str, Meta(min_length=1, max_length=1000)]
Modules = Annotated[int, Meta(ge=0, le=32)]
PinDriver = Annotated[Literal["gpio", "none"], doc("Whether it is fitted.")]
Spots = Annotated[
    tuple[str, ...] | None,
    doc(
        'The spots in the order of their wiring, as ["1:player", "1:banker", "-"], where "-" is unused. '
        "Unset, it is every spot, seat by seat."
    ),
]


class SetupSection(Section, frozen=True):
    """A section that is not a game's own."""

    equipment: ClassVar[str | None] = None  # what a game must have to use it; None if every game can


class DeviceSection(SetupSection, frozen=True):
    """A device, which is absent until its `driver` is set. Each has a `make`, which builds that driver.

    In these methods `key` is the section's place in the table file, such as "shoe" or "readers.chips".
    """

    cabinet_needs_it: ClassVar[bool] = False
    takes_spi0: ClassVar[bool] = False

    driver: str = "none"

    @property
    def fitted(self) -> bool:
        return self.driver != "none"

    @property
    def spi1_chip_select(self) -> int | None:
        return None

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        """Each GPIO that it takes, apart from those of SPI, and what for."""
        yield from ()

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        """Each other thing that it cannot share, such as a port, and what for."""
        yield from ()

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        yield from ()

    def require_to_suit(self, game: Game, game_name: str) -> None:
        """Raises KeyProblemError if a key does not suit the game. It is asked of an absent device too."""


class PortSection(DeviceSection, frozen=True):
    """A device on a port of its own that plays a part in the game. A technician may trace its bytes."""

    if TYPE_CHECKING:  # each section declares the key itself, in its own place among its keys
        port: str = ""

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        yield self.port, f"{key}.port"


class PinSection(DeviceSection, frozen=True):
    """A device on one GPIO."""

    pin: int = 0

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        yield self.pin, f"{key}.pin"


class SwitchSection(PinSection, frozen=True):
    """A switch that closes to ground."""

    def make(self, context: DeviceContext, on_change: Callable[[int, bool], None]) -> Switches:
        return Switches(context, [self.pin], Sensing(True, SWITCH_DEBOUNCE_SECONDS, on_change))


class ShoeModel(NamedTuple):
    """One make of shoe."""

    make_codec: Callable[["ShoeSection", str], reports.Codec]  # from its section, and its last frame before a restart
    baud: int = USUAL_BAUD
    deals_the_hand: bool = False  # it gives each card's place, and calls the result
    is_keyboard: bool = False


SHOES = {
    "bee-tek": ShoeModel(lambda shoe, last_frame: bee_tek.BeeTekCodec(), bee_tek.BAUD),
    "angel-eye": ShoeModel(
        lambda shoe, last_frame: angel_eye.AngelEyeCodec(last_frame), angel_eye.BAUD, deals_the_hand=True
    ),
    "barcode": ShoeModel(
        lambda shoe, last_frame: barcode.BarcodeCodec(shoe.barcodes(), shoe.repeat_seconds), barcode.BAUD
    ),
    "barcode-keyboard": ShoeModel(
        lambda shoe, last_frame: barcode.KeyboardBarcodeCodec(shoe.barcodes(), shoe.repeat_seconds), is_keyboard=True
    ),
}

if TYPE_CHECKING:  # mypy cannot read a Literal that is computed
    ShoeDriver = str
else:
    ShoeDriver = Literal[*SHOES, "none"]

_OTHER_BAUDS = ", ".join(f"{model.baud} for {name}" for name, model in SHOES.items() if model.baud != USUAL_BAUD)


class ShoeSection(PortSection, frozen=True):
    """The card shoe."""

    equipment = "shoe"

    driver: Annotated[ShoeDriver, doc("With none, every card is keyed in.")] = "none"
    port: Annotated[
        FilePath, doc("Use its name in /dev/serial/by-id (or /dev/input/by-id), which a replugged device keeps.")
    ] = "/dev/serial/by-id/the-shoe"
    baud: Annotated[Baud | None, doc(f"Unset, it is {_OTHER_BAUDS} and {USUAL_BAUD} for the others.")] = None
    decks: Annotated[int, Meta(ge=1, le=16), doc("The decks in a shoe.")] = 8
    shuffled_every_round: Annotated[bool, doc("No shuffle is keyed, and no card can be kept.")] = False
    burn: Annotated[
        Burn, doc("After a shuffle. by-first-card shows one, and burns that many: ten for a ten or a face.")
    ] = "by-first-card"
    burn_cards: Annotated[int, Meta(ge=1, le=20), doc("The cards of a fixed burn.")] = 1
    hands_after_cut: Annotated[
        int, Meta(ge=0, le=5), doc("The hands that are played after the one in which the cut card comes.")
    ] = 1
    hides_values: Annotated[
        bool, doc("Angel Eye: it gives values only at the end of the hand. The driver takes either kind.")
    ] = False
    repeat_seconds: Annotated[
        float, Meta(ge=0, le=0.5), doc("Barcode: the same code again within this time is a double scan.")
    ] = 0.5
    codes: Annotated[
        dict[str, str] | None,
        doc('Barcode: each code\'s card, as { 1010 = "AS" }. Unset, a code is suit (S H C D), rank and 0.'),
    ] = None

    @property
    def deals_the_hand(self) -> bool:
        return self.fitted and SHOES[self.driver].deals_the_hand

    @property
    def is_keyboard(self) -> bool:
        return self.fitted and SHOES[self.driver].is_keyboard

    def barcodes(self) -> Mapping[str, str]:
        """Each code's card. Raises KeyProblemError if `codes` is not a whole deck."""
        if self.codes is None:
            return barcode.STANDARD_CODES
        codes: dict[str, str] = {}
        for code, card in self.codes.items():
            try:
                codes[code.upper()] = parse_card(card)
            except ValueError as error:
                raise KeyProblemError(f"shoe.codes.{code}", str(error)) from error
            if not (code.isascii() and code.isalnum() and len(code) <= 32):
                raise KeyProblemError(f"shoe.codes.{code}", "a code is 1 to 32 letters and digits.")
        if missing := [card for card in DECK if card not in codes.values()]:
            raise KeyProblemError("shoe.codes", f"{missing[0]} has no code. Give all 52 cards one.")
        return codes

    def require_to_suit(self, game: Game, game_name: str) -> None:
        self.barcodes()
        if game.most_decks and self.decks > game.most_decks:
            raise KeyProblemError(
                "shoe.decks", f"{self.decks} is too many for {game_name}. It must be {game.most_decks}."
            )
        if self.deals_the_hand and not game.places:
            raise KeyProblemError("shoe.driver", f"{self.driver} cannot deal {game_name}. Choose another shoe.")
        if self.deals_the_hand and self.hides_values and game.face_down:
            raise KeyProblemError(
                "shoe.hides_values",
                "such a shoe gives its values when the hand is over, which tells on face-down cards. "
                "Set the shoe to give each value as it is drawn.",
            )

    def make(self, context: DeviceContext, last_frame: str, on_report: Callable[[reports.Report, str], None]) -> Shoe:
        model = SHOES[self.driver]
        port = self.port if model.is_keyboard else SerialPort(self.port, self.baud or model.baud)
        return Shoe(context, port, model.make_codec(self, last_frame), on_report)


class PresenceSection(DeviceSection, frozen=True):
    """Sensors that see whether a spot holds chips."""

    equipment = "felt"

    driver: Annotated[Literal["mcp23017", "74hc165", "gpio", "none"], doc("What they are wired to.")] = "none"
    spots: Spots = None
    active_low: Annotated[bool, doc("A covered sensor pulls its input low.")] = True
    debounce_seconds: Annotated[float, Meta(ge=0.005, le=1), doc("How long a sensor must hold still.")] = 0.04
    addresses: Annotated[
        tuple[Annotated[int, Meta(ge=0x20, le=0x27)], ...],
        doc("mcp23017: the chips on I2C bus 1, 14 spots to a chip (GPA0-6, then GPB0-6). 32 is 0x20."),
    ] = tuple(range(0x20, 0x28))
    chip_select: Annotated[ChipSelect, doc("74hc165: the chip select of SPI1 that goes to CLK INH.")] = 1
    load_pin: Annotated[Pin, doc("74hc165: the GPIO that goes to SH/LD.")] = 16
    pins: Annotated[tuple[Pin, ...], doc("gpio: a GPIO for each spot.")] = ()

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


class ShakerSection(PinSection, frozen=True):
    """The relay of the dice shaker's motor, which runs while its pin is high."""

    equipment = "dice"

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 16
    seconds: Annotated[float, Meta(ge=0.2, le=20), doc("The length of a shake.")] = 2.0

    def make(self, context: DeviceContext) -> Shaker:
        return Shaker(context, self.pin)


class DiceSection(PortSection, frozen=True):
    """RFID dice, over a reader with bus address 1. Without them the dealer keys the roll."""

    equipment = "dice"

    driver: Annotated[Literal["feig", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-dice"
    baud: Annotated[Baud, doc("As set in the reader.")] = 38400
    faces: Annotated[
        tuple[Annotated[str, Meta(max_length=16)], ...],
        doc("Replace these with the UIDs in the first die's faces from 1 to 6, then the second's, and so on."),
    ] = tuple(f"E00400000000D{die}0{face}" for die in (1, 2) for face in range(1, 7))

    def require_to_suit(self, game: Game, game_name: str) -> None:
        faces = self.faces
        if self.fitted and len(faces) != 6 * game.dice:
            raise KeyProblemError("dice.faces", f"it has {len(faces)} UIDs. List {6 * game.dice}: six for each die.")
        if len({uid.upper() for uid in faces if re.fullmatch(r"[0-9A-Fa-f]{16}", uid)}) < len(faces):
            raise KeyProblemError("dice.faces", "each must be 16 hex digits, and no two alike.")

    def make(
        self, context: DeviceContext, on_roll: Callable[[Sequence[int]], None], on_doubt: Callable[[str], None]
    ) -> DiceReader:
        faces = [uid.upper() for uid in self.faces]
        return DiceReader(context, SerialPort(self.port, self.baud, "E"), faces, on_roll, on_doubt)


class WheelSection(PortSection, frozen=True):
    """The roulette wheel's reader. Without one the dealer keys the number."""

    equipment = "wheel"

    driver: Annotated[Literal["cammegh", "none"], doc("Whether it is fitted.")] = "none"
    model: Annotated[Literal["mercury-360", "slingshot-2"], doc("Their flags differ.")] = "mercury-360"
    mode: Annotated[Literal["status", "basic"], doc("In basic mode a Mercury sends no status, and no faults.")] = (
        "status"
    )
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-wheel"

    def make(self, context: DeviceContext, last_frame: str, on_report: Callable[[cammegh.Report], None]) -> Device:
        codec = cammegh.CammeghCodec(self.model, last_frame)
        return cammegh.Wheel(context, SerialPort(self.port, cammegh.BAUD), codec, self.mode == "status", on_report)


class KeypadSection(DeviceSection, frozen=True):
    """The dealer's keypad."""

    equipment = "felt"

    driver: Annotated[Literal["matrix", "usb", "none"], doc("A 4 by 4 matrix, or a USB numeric pad.")] = "none"
    rows: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=4), doc("matrix: GPIOs, top row first.")] = (
        5,
        6,
        12,
        13,
    )
    columns: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=4), doc("matrix: GPIOs, left column first.")] = (
        22,
        23,
        24,
        25,
    )
    port: Annotated[FilePath, doc("usb: its name in /dev/input/by-id.")] = "/dev/input/by-id/the-keypad"

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        if self.driver == "matrix":
            yield from ((pin, "keypad.rows") for pin in self.rows)
            yield from ((pin, "keypad.columns") for pin in self.columns)

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        if self.driver == "usb":
            yield self.port, "keypad.port"

    def require_to_suit(self, game: Game, game_name: str) -> None:
        if not self.fitted and (game.needs_keypad or "dice" in game.equipment):
            raise KeyProblemError("keypad.driver", f"this table's {game_name} needs the dealer's keys. Fit a keypad.")

    def make(self, context: DeviceContext, on_key: Callable[[str], None]) -> Device:
        if self.driver == "matrix":
            return MatrixKeypad(context, self.rows, self.columns, on_key)
        return UsbKeypad(context, self.port, on_key)


class CardReaderSection(DeviceSection, frozen=True):
    """The reader of rated players' cards."""

    equipment = "felt"

    driver: Annotated[Literal["usb", "none"], doc("A USB reader that types each card like a keyboard.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/input/by-id.")] = "/dev/input/by-id/the-card-reader"

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        yield self.port, "card_reader.port"

    def make(self, context: DeviceContext, on_card: Callable[[str | None], None]) -> Device:
        return CardReader(context, self.port, on_card)


class KeySwitchSection(SwitchSection, frozen=True):
    """The supervisor's key switch, which closes to ground when it is turned."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 26


class DoorSection(SwitchSection, frozen=True):
    """The cabinet's door switch, which is closed to ground while the door is shut."""

    cabinet_needs_it = True

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 27


class BuzzerSection(PinSection, frozen=True):
    """An active buzzer, which sounds while its pin is high."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 4

    def make(self, context: DeviceContext) -> Buzzer:
        return Buzzer(context, self.pin)


class LightsSection(DeviceSection, frozen=True):
    """The spots' lights: one strip, on SPI0."""

    takes_spi0 = True  # the strip has no chip select, so it takes the whole bus

    driver: Annotated[Literal["ws2812", "none"], doc("Whether it is fitted.")] = "none"
    spots: Spots = None
    leds_per_spot: Annotated[int, Meta(ge=1, le=24), doc("1, or the LEDs in a ring.")] = 1
    brightness: Annotated[int, Meta(ge=5, le=100), doc("In percent.")] = 50
    road: Annotated[
        Literal["bead-plate", "big-road", "none"], doc("What a matrix shows that follows the last spot on the strip.")
    ] = "none"
    road_columns: Annotated[int, Meta(ge=1, le=64), doc("Its width. A longer road scrolls.")] = 16
    road_height: Annotated[int, Meta(ge=6, le=16), doc("Its LEDs in a column. The top six are used.")] = 6
    road_zigzag: Annotated[bool, doc("The strip runs down its first column, up its second, and so on.")] = True

    @property
    def road_leds(self) -> int:
        return self.road_columns * self.road_height if self.fitted and self.road != "none" else 0

    def require_to_suit(self, game: Game, game_name: str) -> None:
        if self.road != "none" and game.roads is None:
            raise KeyProblemError("lights.road", f'{game_name} keeps no roads. Set it to "none".')

    def make(self, context: DeviceContext, leds: int) -> Strip:
        return Strip(context, leds)


class DisplaySection(DeviceSection, frozen=True):
    """One chain of 8 by 8 LED modules on SPI1, cut into panels in this order. 3 modules hold 4 characters."""

    driver: Annotated[Literal["max7219", "none"], doc("Whether it is fitted.")] = "none"
    prompt: Annotated[Modules, doc("The modules of the dealer's prompt.")] = 16
    totals: Annotated[Modules, doc("The modules that show the totals.")] = 8
    result: Annotated[Modules, doc("The modules that show the result.")] = 8
    meters: Annotated[Modules, doc("The modules that show the jackpot meters in turn.")] = 0
    history: Annotated[Modules, doc("The modules that show a wheel's last numbers.")] = 0
    credit: Annotated[Modules, doc("The modules that show a cabinet's credit.")] = 0
    bet: Annotated[Modules, doc("The modules that show a cabinet's bet.")] = 0
    win: Annotated[Modules, doc("The modules that show a cabinet's win.")] = 0
    chip_select: Annotated[ChipSelect, doc("The chip select of SPI1 that goes to LOAD.")] = 0
    digits: Annotated[
        Literal["rows-upward", "rows-downward", "columns"],
        doc("What each chip's digit pins drive. Change it if letters are not upright."),
    ] = "rows-upward"
    intensity: Annotated[int, Meta(ge=0, le=15), doc("The brightness.")] = 6

    @property
    def panels(self) -> dict[str, int]:
        names = ("prompt", "totals", "result", "meters", "history", "credit", "bet", "win")
        return {name: getattr(self, name) for name in names if getattr(self, name)}

    @property
    def modules(self) -> int:
        return sum(self.panels.values()) if self.fitted else 0

    @property
    def spi1_chip_select(self) -> int | None:
        return self.chip_select

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        if min(self.panels.values(), default=0) < FEWEST_MODULES:
            yield f"display: give one panel or more {FEWEST_MODULES} modules at least, and any other 0."

    def require_to_suit(self, game: Game, game_name: str) -> None:
        for panel in ("credit", "bet", "win"):
            if panel in self.panels and "cabinet" not in game.equipment:
                raise KeyProblemError(f"display.{panel}", f"{game_name} has no cabinet. Set it to 0.")
        if self.history and "wheel" not in game.equipment:
            raise KeyProblemError("display.history", f"{game_name} has no numbers to show. Set it to 0.")

    def make(self, context: DeviceContext) -> MatrixChain:
        return MatrixChain(context, self.chip_select, self.modules, self.digits, self.intensity)


class ConsoleSection(DeviceSection, frozen=True):
    """The service console on a serial line, 8N1. `croupier console` works with or without it."""

    driver: Annotated[Literal["serial", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("The installer puts serial0 on GPIO 14 and 15.")] = "/dev/serial0"
    baud: Annotated[Baud, doc("As set in the terminal.")] = 115200
    idle_seconds: Annotated[float, Meta(ge=30, le=3600), doc("A login ends after this long with no key.")] = 300.0

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        yield self.port, "console.port"

    def make(self, context: DeviceContext) -> TerminalLine:
        return TerminalLine(context, SerialPort(self.port, self.baud))


class ButtonsSection(DeviceSection, frozen=True):
    """The GPIO of each button, which closes to ground. Their lamps are on the strip of lights."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: PinDriver = "none"
    spin: Pin = 5
    max_bet: Pin = 6
    auto_play: Pin = 12
    lines: Pin = 13
    line_bet: Pin = 22
    cash_out: Pin = 23
    game: Annotated[Pin, doc("It steps through the games.")] = 24
    handle: Annotated[Pin, doc("A pull is a press of SPIN. Without a handle, leave its pin free.")] = 25

    @property
    def pins(self) -> dict[str, int]:
        return {name.replace("_", "-"): getattr(self, name) for name in self.__struct_fields__[1:]}

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        for name, pin in self.pins.items():
            yield pin, f"buttons.{name.replace('-', '_')}"

    def make(self, context: DeviceContext, on_change: Callable[[int, bool], None]) -> Switches:
        return Switches(context, list(self.pins.values()), Sensing(True, SWITCH_DEBOUNCE_SECONDS, on_change))


class ValidatorSection(PortSection, frozen=True):
    """The validator of bills and tickets."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: Annotated[Literal["id003", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-validator"
    bills: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1_000_000)], ...],
        Meta(min_length=8, max_length=8),
        doc("The worth of the bill in each of its eight slots, as its firmware has them. 0 is not taken."),
    ] = (1, 2, 5, 10, 20, 50, 100, 0)

    def make(self, context: DeviceContext, on_report: Callable[[validator.Report], None]) -> validator.Validator:
        slots = [slot for slot, worth in enumerate(self.bills, 1) if worth]
        return validator.Validator(context, SerialPort(self.port, id003.BAUD, "E"), slots, on_report)


class PrinterSection(PortSection, frozen=True):
    """The ticket printer."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: Annotated[Literal["escpos", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-printer"
    baud: Annotated[int, Meta(ge=9600, le=115200), doc("As set in the printer.")] = 38400

    def make(self, context: DeviceContext, on_condition: Callable[[str], None]) -> TicketPrinter:
        return TicketPrinter(context, SerialPort(self.port, self.baud), on_condition)


# The order in which devices are listed. A seeded soak picks from that list, so a new one goes at the end.
LISTING_ORDER = (
    ShoeSection,
    PresenceSection,
    KeypadSection,
    CardReaderSection,
    KeySwitchSection,
    DoorSection,
    BuzzerSection,
    LightsSection,
    DisplaySection,
    ShakerSection,
    DiceSection,
    WheelSection,
    ConsoleSection,
    ButtonsSection,
    ValidatorSection,
    PrinterSection,
    ReadersSection,
)
