"""A table file's devices, joined to the table and its journal."""

from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from drivers.bets.chip_register import ChipRegister
from drivers.bets.register_file import RegisterFile
from drivers.device import Device, Socket
from drivers.hal import Hardware, Loop, Timeout
from drivers.switches import SWITCH_DEBOUNCE_SECONDS, Sensing, Switches
from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import serial_ports
from firmware_app.controller.bet_inputs import PRESENCE, make_bet_sensors
from firmware_app.controller.cabinet_io import CabinetIo
from firmware_app.controller.dealer_input import DealerInput
from firmware_app.controller.dice_input import DiceInput
from firmware_app.controller.felt import Felt
from firmware_app.controller.floor_contact import FloorContact
from firmware_app.controller.outputs import Outputs
from firmware_app.controller.scribe import Receipt, Scribe
from firmware_app.controller.shoe_input import make_shoe
from firmware_app.controller.taps import TappedHardware
from firmware_app.controller.wheel_input import make_wheel
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.journal.store import WritableJournal
from firmware_app.table import events
from firmware_app.table.outcomes import Alarm, Outcome, RoundEnded
from firmware_app.table.table import Timer
from firmware_app.table.view import View

Watcher = Callable[[View, list[Outcome]], None]  # given each view, with the outcomes that became durable


class Controller:
    def __init__(
        self,
        table_file: TableFile,
        journal: WritableJournal,
        loop: Loop,
        hardware: Hardware,
        watcher: Watcher,
        register: ChipRegister | None = None,
    ) -> None:
        """Without a `register`, the chips' values come from the file that the table file names."""
        self.loop = loop
        self.table_file = table_file
        self.state = journal.path.parent
        self.taps = TappedHardware(hardware, loop, serial_ports(table_file.setup))
        self.shoe_tester: Callable[[events.Event], None] | None = None
        self.watchers = [watcher]
        self._timeout = Timeout(loop)
        self._timer: Timer | None = None
        self.lost: dict[str, str] = {}
        self._door_open = False
        self.scribe = Scribe(journal, table_file.rules, loop, self._show, self._resume)
        self.floor = FloorContact(self.scribe, lambda: self._show(self.scribe.view, []))
        self.recent_alarms = deque(self.scribe.recovered_alarms, maxlen=20)  # of the round in play
        self._standing = self.scribe.table.standing
        self.felt = Felt(self._standing.felt, table_file.game.colours, self.scribe.post)

        setup = table_file.setup
        self.socket = socket = partial(
            Socket, loop=loop, hardware=self.taps, on_status=self._status, on_fault=self._fault
        )
        self.outputs = Outputs(socket, table_file, loop, self.view)
        self._dice = DiceInput(socket, table_file, self._post)
        self.cabinet = CabinetIo(socket, table_file, self.scribe) if table_file.is_cabinet else None
        self._devices: list[Device] = [
            *self._dice.devices,
            *self.outputs.devices,
            *make_bet_sensors(socket, table_file, self.felt),
            *(self.cabinet or DealerInput(socket, table_file, loop, self.outputs, self._command)).devices,
        ]
        if setup.shoe.driver != "none":
            self._devices.append(make_shoe(socket(events.SHOE), table_file, self._standing.last_frame, self._post))
        if setup.wheel.driver != "none":
            self._devices.append(make_wheel(socket(events.WHEEL), table_file, self._standing.last_frame, self._post))
        if setup.door.driver != "none":
            sensing = Sensing(True, SWITCH_DEBOUNCE_SECONDS, self._door)
            self._devices.append(Switches(socket("door"), [setup.door.pin], sensing))
        if register is not None:
            self.felt.use_register(register)
        elif table_file.readers:
            path = self.state / setup.chip_register.file
            self._devices.append(RegisterFile(socket("chip_register"), path, self.felt.use_register))
        self._forget_unwatched_chips(table_file)

    @property
    def view(self) -> View:
        return self.floor.over(self.scribe.view)

    @property
    def device_names(self) -> list[str]:
        return sorted(device.name for device in self._devices)

    def fit(self, device: Device) -> None:
        """Add a device, before the start."""
        self._devices.append(device)

    def post_for_user(self, event: events.Event, receipt: Receipt) -> None:
        self.felt.publish_awaited()
        self.scribe.post(event, receipt)

    def start(self) -> None:
        for device in self._devices:
            device.start()

    def go_dark(self) -> None:
        """The LEDs keep what they were last sent, which must not be a stale result."""
        self.outputs.show(replace(self.view, halt="TABLE OFF", hands=()), quietly=True)

    def close(self) -> None:
        """Release the wires. The loop and its workers must have stopped."""
        for device in self._devices:
            device.close()

    def _forget_unwatched_chips(self, table_file: TableFile) -> None:
        """A new table file may have no sensor where chips last lay, and they would lie there for ever."""
        watched = set(table_file.spots) - set(table_file.rules.unsensed)
        for spot in sorted(self._standing.felt.keys() - watched):
            if Spot(ANY_SEAT, spot.bet) not in watched or spot.seat > len(table_file.game.colours):
                self.scribe.post(events.Chips(spot, 0))

    def _post(self, event: events.Event) -> None:
        if self.shoe_tester and self._standing.service and isinstance(event, events.FromShoe):
            self.shoe_tester(event)
        self.felt.publish_awaited()
        self.scribe.post(event)

    def _command(self, event: events.DealerEvent) -> bool:
        """While play is stopped the dealer cannot see the table's answer, so a key would be pressed blind."""
        if not self.view.halt:
            self._post(event)
        return not self.view.halt

    def _status(self, device: str, trouble: str | None) -> None:
        if trouble is None:
            del self.lost[device]
        else:
            self.lost[device] = trouble
        self._publish_levels()
        if trouble and device == PRESENCE:
            self.felt.presence_lost()

    def _fault(self, device: str, meaning: str) -> None:
        self.scribe.post(events.DeviceFault(device, meaning))

    def _door(self, index: int, shut: bool) -> None:
        self._door_open = not shut
        if self._door_open != self._standing.door_open:
            self.scribe.post(events.Door(self._door_open))

    def _publish_levels(self) -> None:
        for device in sorted(self.lost.keys() ^ self._standing.lost.keys()):
            trouble = self.lost.get(device)
            self.scribe.post(events.DeviceBack(device) if trouble is None else events.DeviceLost(device, trouble))

    def _resume(self) -> None:
        """If the queue overflowed, the table has missed changes that no sensor will report again."""
        self._publish_levels()
        self._door(0, not self._door_open)
        (self.cabinet or self.felt).publish_all()

    def _show(self, view: View, outcomes: list[Outcome]) -> None:
        view = self.floor.over(view)
        self.outputs.show(view)
        if self.cabinet:
            self.floor.refuse_what_cannot_be_checked(view)
            self.cabinet.act()
        if not view.halt:
            self._dice.show(view)
        for outcome in outcomes:
            if isinstance(outcome, Alarm):
                self.recent_alarms.append(outcome)
            elif isinstance(outcome, RoundEnded):
                self.recent_alarms.clear()
        for watcher in self.watchers:
            watcher(view, outcomes)
        # A wait starts when its cause is on show, so a slow disk takes nothing from the pay interval.
        timer = self.scribe.table.timer if self.scribe.caught_up else None
        if timer != self._timer and (self.scribe.caught_up or view.halt):
            self._timer = timer
            self._timeout.cancel()
            if timer:
                self._timeout.start(timer.seconds, partial(self._elapsed, timer))

    def _elapsed(self, timer: Timer) -> None:
        self._timer = None
        if timer == self.scribe.table.timer:
            stops = self.cabinet.draw_stops() if self.cabinet and timer.wait == "reels" else None
            self._post(stops or events.Elapsed(timer.wait))
