"""The table file's sections for devices. Each is absent until its `driver` is set."""

from typing import Annotated, Literal

from msgspec import Meta

from firmware_app.games.settings import Section, doc
from firmware_app.records.rules import Burn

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


class Shoe(Section, frozen=True):
    """The card shoe."""

    driver: Annotated[
        Literal["bee-tek", "angel-eye", "barcode", "barcode-keyboard", "none"],
        doc("With none, every card is keyed in."),
    ] = "none"
    port: Annotated[
        FilePath, doc("Use its name in /dev/serial/by-id (or /dev/input/by-id), which a replugged device keeps.")
    ] = "/dev/serial/by-id/the-shoe"
    baud: Annotated[Baud | None, doc("Unset, it is 4800 for angel-eye and 9600 for the others.")] = None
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


class Presence(Section, frozen=True):
    """Sensors that see whether a spot holds chips."""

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


class Readers(Section, frozen=True):
    """A serial bus of RFID readers, which value the chips. Add a section like this for each bus."""

    driver: Annotated[Literal["feig", "none"], doc("The first spot's reader has bus address 1, and so on.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-readers"
    baud: Annotated[Baud, doc("As set in the readers.")] = 38400
    spots: Spots = None
    spot_range: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(min_length=2, max_length=2)] | None,
        doc("The first and the last of those spots that are on this bus, counting from 1."),
    ] = None


class Shaker(Section, frozen=True):
    """The relay of the dice shaker's motor, which runs while its pin is high."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 16
    seconds: Annotated[float, Meta(ge=0.2, le=20), doc("The length of a shake.")] = 2.0


class Dice(Section, frozen=True):
    """RFID dice, over a reader with bus address 1. Without them the dealer keys the roll."""

    driver: Annotated[Literal["feig", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-dice"
    baud: Annotated[Baud, doc("As set in the reader.")] = 38400
    faces: Annotated[
        tuple[Annotated[str, Meta(max_length=16)], ...],
        doc("Replace these with the UIDs in the first die's faces from 1 to 6, then the second's, and so on."),
    ] = tuple(f"E00400000000D{die}0{face}" for die in (1, 2) for face in range(1, 7))


class Wheel(Section, frozen=True):
    """The roulette wheel's reader. Without one the dealer keys the number."""

    driver: Annotated[Literal["cammegh", "none"], doc("Whether it is fitted.")] = "none"
    model: Annotated[Literal["mercury-360", "slingshot-2"], doc("Their flags differ.")] = "mercury-360"
    mode: Annotated[Literal["status", "basic"], doc("In basic mode a Mercury sends no status, and no faults.")] = (
        "status"
    )
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-wheel"


class ChipRegister(Section, frozen=True):
    """The list of RFID chips and their values."""

    file: Annotated[FilePath, doc("Rows of UID,value. A relative path is in the state folder.")] = "chips.csv"


class Keypad(Section, frozen=True):
    """The dealer's keypad."""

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


class KeySwitch(Section, frozen=True):
    """The supervisor's key switch, which closes to ground when it is turned."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 26


class Door(Section, frozen=True):
    """The cabinet's door switch, which is closed to ground while the door is shut."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 27


class Buzzer(Section, frozen=True):
    """An active buzzer, which sounds while its pin is high."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO.")] = 4


class Lights(Section, frozen=True):
    """The spots' lights: one strip, on SPI0."""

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
        return 0 if "none" in (self.driver, self.road) else self.road_columns * self.road_height


class Display(Section, frozen=True):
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


class Console(Section, frozen=True):
    """The service console on a serial line, 8N1. `croupier console` works with or without it."""

    driver: Annotated[Literal["serial", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("The installer puts serial0 on GPIO 14 and 15.")] = "/dev/serial0"
    baud: Annotated[Baud, doc("As set in the terminal.")] = 115200
    idle_seconds: Annotated[float, Meta(ge=30, le=3600), doc("A login ends after this long with no key.")] = 300.0


class Gpio(Section, frozen=True):
    """How the Pi's pins are reached."""

    library: Annotated[
        Literal["lgpio", "rpigpio"], doc("rpigpio is RPi.GPIO or rpi-lgpio. RPi.GPIO fails on a Pi 5.")
    ] = "lgpio"
