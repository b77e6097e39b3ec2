"""What any person can do at a rig, and how long the table needs to notice it.

An act is a generator of waits, so that `play` can run it on the virtual clock and `demo` in real time.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from firmware_app.cabinet.view import CabinetView
from firmware_app.controller.controller import Controller
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim.probe import Probe
from hal_sim.rig import Rig

KEY_DOWN_SECONDS = 0.05
KEY_UP_SECONDS = 0.05
SWITCH_SECONDS = 0.06
SCAN_MARGIN_SECONDS = 0.06
READING_SECONDS = 120.0  # the longest that anybody waits for the readers


class Until(NamedTuple):
    """A wait that ends when the condition holds, or after `at_most` seconds."""

    condition: Callable[[], object]
    at_most: float = 60.0


Act = Iterator[float | Until]


class Person:
    """Somebody at a table or cabinet, who moves chips, presses keys and pulls cables."""

    controller: Controller  # a new one after each power cut

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.disk_is_slow = False
        self.power_is_off = False

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def table_view(self) -> TableView:
        view = self.view
        assert isinstance(view, TableView), "a script that needs a table is refused before it starts"
        return view

    @property
    def cabinet_view(self) -> CabinetView:
        view = self.view
        assert isinstance(view, CabinetView), "a script that needs a cabinet is refused before it starts"
        return view

    @property
    def probe(self) -> Probe:
        return Probe(self.controller)

    def taken_in(self) -> Act:
        """Wait for the table to show what was done. On a slow disk, go on without waiting, so that events queue."""
        source = self.rig.shoe or self.rig.wheel
        yield Until(lambda: source is None or source.cable.idle, at_most=3600)
        yield from self.swept()
        if not self.disk_is_slow:
            yield from self.shown()

    def swept(self) -> Act:
        yield Until(lambda: not self.controller.diagnostics.sensors.is_sweeping, at_most=3600)

    def shown(self) -> Act:
        yield Until(lambda: not self.controller.is_saving() or self.view.halt)

    def chips_read(self) -> Act:
        if self.rig.presence:
            yield self.rig.table_file.setup.presence.debounce_seconds + SCAN_MARGIN_SECONDS
        give_up_at = self.rig.loop.now() + READING_SECONDS
        while self.rig.moved_at:
            is_read = partial(self._is_read, *self.rig.moved_at.popitem())
            if not is_read():
                yield Until(is_read, at_most=max(0.0, give_up_at - self.rig.loop.now()))
        yield from self.taken_in()

    def all_sensors_read(self) -> Act:
        """Wait until the table knows of each reader whether it works, as it must after a start."""
        for antennas in self.rig.table_file.antennas.values():
            self.rig.moved_at = dict.fromkeys(antennas, 0.0) | self.rig.moved_at
        yield SWITCH_SECONDS
        yield from self.chips_read()

    def power_back(self) -> Act:
        yield Until(lambda: not self.power_is_off)
        yield from self.all_sensors_read()

    def put_chips(self, spot: Spot, amount: Cents) -> None:
        self.rig.lay(spot, self.rig.stacks.get(spot, []) + self.rig.chips_for(spot, amount))

    def take_chips(self, spot: Spot) -> None:
        if spot in self.rig.stacks:
            self.rig.chips.put_back(self.rig.stacks[spot])
            self.rig.lay(spot, [])

    def press(self, keys: str) -> Act:
        assert self.rig.keypad, "a script that needs a keypad is refused before it starts"
        if self.power_is_off:
            yield from self.power_back()
        for key in keys:
            self.rig.keypad.hold(key, True)
            yield KEY_DOWN_SECONDS
            self.rig.keypad.hold(key, False)
            yield KEY_UP_SECONDS
        yield from self.taken_in()

    def turn_key(self, turned: bool) -> Act:
        if self.rig.key_switch:
            self.rig.key_switch.set(0, turned)
            yield SWITCH_SECONDS

    def move_door(self, is_open: bool) -> Act:
        if self.rig.door:
            self.rig.door.set(0, not is_open)
            yield SWITCH_SECONDS
            yield from self.taken_in()

    def plug_everything_in(self) -> Act:
        for name in [name for name, device in self.rig.devices.items() if not device.plugged]:
            yield from self.plug(name)

    def unplug(self, device: str) -> Act:
        self.rig.devices[device].unplug()
        yield Until(lambda: device in self.view.lost, at_most=2.0)  # the table cannot detect the loss of some devices
        yield from self.chips_read()

    def plug(self, device: str) -> Act:
        self.rig.devices[device].plug()
        yield 1.0  # for the next try at opening it, or the next refresh
        yield from self.all_sensors_read()

    def _is_read(self, site: Spot, since: float) -> bool:
        antenna, sensors = self.rig.antenna(site), self.controller.diagnostics.sensors
        assert antenna, "only a site with a reader is noted as moved"
        readers, number = antenna
        has_tags = sensors.sensed(site)[1] is not None
        if not readers.works(number):
            return not has_tags and (not readers.cable.plugged or sensors.has_read(site, 0.0))
        return sensors.has_read(site, since) and (has_tags or bool(readers.cable.troubled))
