"""The bet sensors that a table file names, wired to `BetSensors`."""

from collections.abc import Callable, Iterator
from functools import partial

from drivers.bets.reader_bus import Tags
from drivers.device import Device, DeviceContext
from firmware_app.config.table_file import TableFile
from firmware_app.controller.bet_sensors import BetSensors

PRESENCE = "presence"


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

    return presence.make(context, len(wired), changed)


def _make_readers(context: DeviceContext, table_file: TableFile, sensors: BetSensors) -> Device:
    section = table_file.setup.readers[context.name]
    spots = {address: spot for address, spot in enumerate(table_file.readers[context.name], 1) if spot}

    def read(address: int, tags: Tags | None) -> None:
        sensors.tags(spots[address], tags)

    bus = section.make(context, list(spots), read)
    sensors.hurry |= {spot: partial(bus.hurry, address) for address, spot in spots.items()}
    return bus
