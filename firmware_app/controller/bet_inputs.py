"""The bet sensors that a table file names, wired to `BetSensors`."""

from collections.abc import Callable, Iterator
from functools import partial

from drivers.bets.hc165 import ShiftChain
from drivers.bets.mcp23017 import Expanders
from drivers.bets.reader_bus import ReaderBus, Tags
from drivers.device import Device, DeviceContext
from drivers.hal import SerialPort
from drivers.switches import Sensing, Switches
from firmware_app.config.table_file import TableFile
from firmware_app.controller.bet_sensors import BetSensors

PRESENCE = "presence"
I2C_BUS = 1


def make_bet_sensors(
    context: Callable[[str], DeviceContext], table_file: TableFile, sensors: BetSensors
) -> Iterator[Device]:
    if table_file.presence:
        yield _make_presence(context(PRESENCE), table_file, sensors)
    for name in table_file.readers:
        yield _make_readers(context(name), table_file, sensors)


def _make_presence(context: DeviceContext, table_file: TableFile, sensors: BetSensors) -> Device:
    presence, wired = table_file.setup.presence, table_file.presence

    def changed(index: int, covered: bool) -> None:
        if spot := wired[index]:
            sensors.presence(spot, covered)

    sensing = Sensing(presence.active_low, presence.debounce_seconds, changed)
    if presence.driver == "mcp23017":
        return Expanders(context, len(wired), sensing, I2C_BUS, presence.addresses)
    if presence.driver == "74hc165":
        return ShiftChain(context, len(wired), sensing, presence.chip_select, presence.load_pin)
    return Switches(context, presence.pins, sensing)


def _make_readers(context: DeviceContext, table_file: TableFile, sensors: BetSensors) -> Device:
    section = table_file.setup.readers[context.name]
    spots = {address: spot for address, spot in enumerate(table_file.readers[context.name], 1) if spot}

    def read(address: int, tags: Tags | None) -> None:
        sensors.tags(spots[address], tags)

    bus = ReaderBus(context, SerialPort(section.port, section.baud, "E"), list(spots), read)
    sensors.hurry |= {spot: partial(bus.hurry, address) for address, spot in spots.items()}
    return bus
