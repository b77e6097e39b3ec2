"""Whether a table's devices fit on a Raspberry Pi's pins and buses."""

from collections.abc import Iterator
from itertools import chain, islice
from math import ceil

from drivers import ws2812
from drivers.bets.mcp23017 import INPUTS_PER_CHIP
from firmware_app.config.schema import Setup
from firmware_app.config.shapes import fields_of
from firmware_app.config.table_file import TableFile
from firmware_app.errors import UnusableInputError

SPIDEV_DEFAULT_BUFSIZ = 4096
HIGHEST_READER_ADDRESS = 254
FEWEST_MODULES = 3
MOST_CONFLICTS = 20

_RESERVED = {0: "the Pi's ID EEPROM", 1: "the Pi's ID EEPROM", 14: "the serial console", 15: "the serial console"}
_SPI0_PINS = (7, 8, 9, 10, 11)
_SPI1_PINS = (19, 20, 21)
_SPI1_CHIP_SELECTS = (18, 17, 16)
_I2C_PINS = (2, 3)


def require_sound_wiring(table_file: TableFile) -> None:
    if found := conflicts(table_file):
        raise UnusableInputError("\n".join(f"{table_file.source}: {conflict}" for conflict in found))


def conflicts(table_file: TableFile) -> list[str]:
    return [*islice(_shared(table_file), MOST_CONFLICTS), *islice(_misfits(table_file), MOST_CONFLICTS)]


def _shared(table_file: TableFile) -> Iterator[str]:
    pins = ((f"GPIO{pin}", user) for pin, user in pin_users(table_file.setup))
    first_users: dict[str, str] = {}
    for what, user in chain(pins, _claims(table_file)):
        if what in first_users:
            yield f"{what} is used by both {first_users[what]} and {user}. Move one of them."
        first_users.setdefault(what, user)


def pin_users(setup: Setup) -> Iterator[tuple[int, str]]:
    yield from _RESERVED.items()
    if setup.lights.driver != "none":  # the strip has no chip select, so it takes the whole bus
        yield from ((pin, "lights (SPI0)") for pin in _SPI0_PINS)
    yield from _spi1_users(setup)
    presence = setup.presence
    if presence.driver == "mcp23017":
        yield from ((pin, "presence (I2C)") for pin in _I2C_PINS)
    elif presence.driver == "74hc165":
        yield presence.load_pin, "presence.load_pin"
    elif presence.driver == "gpio":
        yield from ((pin, "presence.pins") for pin in presence.pins)
    if setup.keypad.driver == "matrix":
        yield from ((pin, "keypad.rows") for pin in setup.keypad.rows)
        yield from ((pin, "keypad.columns") for pin in setup.keypad.columns)
    if setup.buttons.driver != "none":
        yield from ((pin, f"buttons.{name.replace('-', '_')}") for name, pin in setup.buttons.pins.items())
    for name in ("key_switch", "door", "buzzer", "shaker"):
        if (section := getattr(setup, name)).driver != "none":
            yield section.pin, f"{name}.pin"


def serial_ports(setup: Setup) -> dict[str, str]:
    """The path of each device that plays a part in the game, by its name."""
    names = ("shoe", "dice", "wheel", "validator", "printer")
    sections = {name: getattr(setup, name) for name in names} | setup.reader_buses
    return {name: section.port for name, section in sections.items() if section.driver != "none"}


def warnings(table_file: TableFile) -> Iterator[str]:
    setup = table_file.setup
    frame = ws2812.frame_size(table_file.led_count)
    if frame > SPIDEV_DEFAULT_BUFSIZ:
        yield (
            f"lights: a frame takes {frame} bytes, and spidev allows {SPIDEV_DEFAULT_BUFSIZ} at first. "
            "Add spidev.bufsiz=65536 to /boot/firmware/cmdline.txt."
        )
    if setup.console.driver != "none" or table_file.is_cabinet:
        return
    if setup.keypad.driver == "none":
        yield "keypad: without one, a hand that needs a card keyed or confirmed is void."
    elif setup.key_switch.driver == "none":
        yield "key_switch: without one, nobody can void a round or release one that is held."


def _spi1_users(setup: Setup) -> Iterator[tuple[int, str]]:
    users = {}
    if setup.display.driver != "none":
        users["display"] = setup.display.chip_select
    if setup.presence.driver == "74hc165":
        users["presence"] = setup.presence.chip_select
    if users:
        # The overlay that gives a chip select takes the lower ones as well.
        spare = [_SPI1_CHIP_SELECTS[n] for n in range(max(users.values())) if n not in users.values()]
        yield from ((pin, f"{' and '.join(users)} (SPI1)") for pin in (*_SPI1_PINS, *spare))
        yield from ((_SPI1_CHIP_SELECTS[select], f"{name}.chip_select") for name, select in users.items())


def _claims(table_file: TableFile) -> Iterator[tuple[str, str]]:
    setup = table_file.setup
    yield from (
        (path, f"{'readers.' * (name in setup.readers)}{name}.port") for name, path in serial_ports(setup).items()
    )
    if setup.console.driver != "none":
        yield setup.console.port, "console.port"
    if setup.keypad.driver == "usb":
        yield setup.keypad.port, "keypad.port"
    if setup.presence.driver == "mcp23017":
        for number, address in enumerate(setup.presence.addresses, 1):
            yield f"I2C address {address:#04x}", f"expander {number} of presence.addresses"
    for name in setup.reader_buses:
        yield from ((f"Spot {spot}", f"readers.{name}") for spot in table_file.readers[name] if spot)


def _misfits(table_file: TableFile) -> Iterator[str]:
    setup, inputs = table_file.setup, len(table_file.presence)
    presence = setup.presence
    if presence.driver == "gpio" and len(presence.pins) != inputs:
        yield f"presence.pins has {len(presence.pins)} pins for {inputs} spots. Give each spot one."
    if presence.driver == "gpio" and not presence.active_low and set(presence.pins) & set(_I2C_PINS):
        yield "presence.pins: GPIO2 and GPIO3 have fixed pull-ups, so they need presence.active_low = true."
    if presence.driver == "mcp23017" and len(presence.addresses) < (needed := ceil(inputs / INPUTS_PER_CHIP)):
        yield f"presence.addresses: {inputs} spots need {needed} expanders. Add some, or use a 74hc165 chain."
    for name, spots in table_file.readers.items():
        if name in fields_of(Setup):
            yield f"readers.{name}: another device has that name. Rename this bus."
        if len(spots) > HIGHEST_READER_ADDRESS:
            yield f"readers.{name}.spots: a bus has only {HIGHEST_READER_ADDRESS} addresses. Add a bus."
    if setup.display.driver != "none" and min(setup.display.panels.values(), default=0) < FEWEST_MODULES:
        yield f"display: give one panel or more {FEWEST_MODULES} modules at least, and any other 0."
    source, what = ("wheel", "number") if "wheel" in table_file.game.equipment else ("shoe", "card")
    if getattr(setup, source).driver == "none" and setup.keypad.driver == "none" and not table_file.is_cabinet:
        yield f"{source}.driver and keypad.driver are both none, so no {what} can reach the table. Fit one of them."
