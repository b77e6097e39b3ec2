"""Whether a table's devices fit on a Raspberry Pi's pins and buses."""

from collections.abc import Iterator
from itertools import chain, islice

from drivers import ws2812
from firmware_app.config.devices.base import PinSection, PortSection
from firmware_app.config.schema import Setup, device_name
from firmware_app.config.shapes import fields_of
from firmware_app.config.table_file import TableFile
from firmware_app.config.uid_order import written_backwards
from firmware_app.errors import UnusableInputError

SPIDEV_DEFAULT_BUFSIZ = 4096
MOST_CONFLICTS = 20

_RESERVED = {0: "the Pi's ID EEPROM", 1: "the Pi's ID EEPROM", 14: "the serial console", 15: "the serial console"}
_SPI0_PINS = (7, 8, 9, 10, 11)
_SPI1_PINS = (19, 20, 21)
_SPI1_CHIP_SELECTS = (18, 17, 16)


def require_sound_wiring(table_file: TableFile) -> None:
    if found := conflicts(table_file):
        raise UnusableInputError("\n".join(f"{table_file.source}: {conflict}" for conflict in found))


def conflicts(table_file: TableFile) -> list[str]:
    return [*islice(_used_twice(table_file), MOST_CONFLICTS), *islice(_other_problems(table_file), MOST_CONFLICTS)]


def _used_twice(table_file: TableFile) -> Iterator[str]:
    pins = ((f"GPIO{pin}", user) for pin, user in pin_users(table_file.setup))
    first_users: dict[str, str] = {}
    for what, user in chain(pins, _claims(table_file)):
        if what in first_users:
            yield f"{what} is used by both {first_users[what]} and {user}. Move one of them."
        first_users.setdefault(what, user)


def pin_users(setup: Setup) -> Iterator[tuple[int, str]]:
    """Each GPIO in use, and what for: the SPI buses first, and the devices on a single pin last."""
    devices = setup.fitted_devices
    yield from _RESERVED.items()
    for key, device in devices.items():
        if device.takes_spi0:
            yield from ((pin, f"{key} (SPI0)") for pin in _SPI0_PINS)
    yield from _spi1_users(setup)
    for key in sorted(devices, key=lambda key: isinstance(devices[key], PinSection)):
        yield from devices[key].used_pins(key)


def serial_ports(setup: Setup) -> dict[str, str]:
    """The path of each device that plays a part in the game, by its name."""
    devices = setup.fitted_devices
    return {device_name(key): device.port for key, device in devices.items() if isinstance(device, PortSection)}


def connections(setup: Setup) -> dict[str, list[str]]:
    """The names of the devices that are plugged in, by the kind of port that they take."""
    names: dict[str, list[str]] = {"USB serial": []}
    for key, device in setup.fitted_devices.items():
        if device.connection:
            names.setdefault(device.connection.kind, []).append(device_name(key))
    return names


def warnings(table_file: TableFile) -> Iterator[str]:
    setup = table_file.setup
    frame = ws2812.frame_size(table_file.led_count)
    if frame > SPIDEV_DEFAULT_BUFSIZ:
        yield (
            f"lights: a frame takes {frame} bytes, and spidev allows {SPIDEV_DEFAULT_BUFSIZ} at first. "
            "Add spidev.bufsiz=65536 to /boot/firmware/cmdline.txt."
        )
    if setup.dice.fitted:
        for uid, right in written_backwards([face.upper() for face in setup.dice.faces]).items():
            yield f"dice.faces: {uid} is last byte first, as a phone reports it, and will not be seen. Write {right}."
    if setup.console.fitted or setup.screen.controls or table_file.is_cabinet:
        return
    if not setup.keypad.fitted:
        yield "keypad: without one, a hand that needs a card keyed or confirmed is void."
    elif not setup.key_switch.fitted:
        yield "key_switch: without one, nobody can void a round or release one that is held."


def _spi1_users(setup: Setup) -> Iterator[tuple[int, str]]:
    users = {}
    for key, device in sorted(setup.fitted_devices.items()):
        if device.spi1_chip_select is not None:
            users[key] = device.spi1_chip_select
    if users:
        # The overlay that gives a chip select takes the lower ones as well.
        spare = [_SPI1_CHIP_SELECTS[n] for n in range(max(users.values())) if n not in users.values()]
        yield from ((pin, f"{' and '.join(users)} (SPI1)") for pin in (*_SPI1_PINS, *spare))
        yield from ((_SPI1_CHIP_SELECTS[select], f"{name}.chip_select") for name, select in users.items())


def _claims(table_file: TableFile) -> Iterator[tuple[str, str]]:
    for key, device in table_file.setup.fitted_devices.items():
        yield from device.claims(key, table_file.wired_to(key))


def _other_problems(table_file: TableFile) -> Iterator[str]:
    setup = table_file.setup
    for key, device in setup.fitted_devices.items():
        yield from device.wiring_problems(key, table_file.wired_to(key))
    for name in table_file.readers:
        if name in fields_of(Setup):
            yield f"readers.{name}: another device has that name. Rename this bus."
    source, what = ("wheel", "number") if "wheel" in table_file.game.equipment else ("shoe", "card")
    if source not in setup.fitted_devices and not setup.takes_commands and not table_file.is_cabinet:
        yield (
            f"{source}.driver and keypad.driver are both none, so no {what} can reach the table. Fit one of them, "
            "or set screen.controls."
        )
