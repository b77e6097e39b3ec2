"""A table file's devices, joined to the commit pipeline."""

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from drivers.device import Device, DeviceContext
from drivers.hal import Hardware, Loop
from drivers.shoes import reports
from firmware_app.capture.recorded_inputs import RecordedRegister
from firmware_app.config.chip_register import ChipRegister
from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import serial_ports
from firmware_app.controller.api import Receipt, Watcher
from firmware_app.controller.backup_watch import BackupWatch
from firmware_app.controller.bet_sensors import PRESENCE, BetSensors
from firmware_app.controller.capturing import Capturing
from firmware_app.controller.commit_pipeline import CommitPipeline
from firmware_app.controller.dealer_input import DealerInput
from firmware_app.controller.diagnostics import Diagnostics
from firmware_app.controller.floor_contact import FloorContact
from firmware_app.controller.outputs import Outputs
from firmware_app.controller.register_file import RegisterFile
from firmware_app.controller.result_inputs import DiceInput, post_wheel_report, shoe_event
from firmware_app.controller.waits import Waits
from firmware_app.controller.wire_trace import TracedHardware
from firmware_app.journal.store import WritableJournal
from firmware_app.records import events
from firmware_app.records.outcomes import Outcome
from firmware_app.station.station import Timer
from firmware_app.station.view import View
from firmware_app.table.view import TableView


class Controller:
    """The running table or cabinet. It starts the devices, and is the `Api` of its clients."""

    def __init__(
        self,
        table_file: TableFile,
        journal: WritableJournal,
        loop: Loop,
        hardware: Hardware,
        register: ChipRegister | None = None,
        capture: Path | None = None,
    ) -> None:
        """Without a `register`, the chips' values come from the file that the table file names."""
        self.loop = loop
        self.table_file = table_file
        self.state = journal.path.parent
        self._watchers: list[Watcher] = []
        setup = table_file.setup
        private = setup.console.port, setup.card_reader.port  # one carries passwords, and the other may carry a name
        wires = TracedHardware(hardware, loop, serial_ports(setup), private)
        self._capturing = capturing = Capturing(table_file, self.state, loop, wires)
        if capture:
            capturing.begin(capture, journal)
        self._pipeline = pipeline = CommitPipeline(journal, table_file.rules, loop, self._show, self._resume)
        pipeline.on_post = capturing.note_event
        if capture:
            pipeline.post(events.Capture(on=True))
        self.floor = FloorContact(self, lambda: pipeline.view, lambda: self._show(pipeline.view, []))
        # Each input keeps what it sees, and what the core has accepted of that: a full queue drops events.
        self._lost: dict[str, str] = {}
        self._posted_lost: set[str] = set()
        self._door_open, self._posted_door_open = False, self.view.door_open

        self.context = context = partial(
            DeviceContext,
            loop=loop,
            hardware=wires,
            on_status=self._status,
            on_fault=self._fault,
            on_lasting_fault=self._lasting_fault,
        )
        self._outputs = Outputs(context, table_file, loop, self.view)
        pipeline.prepare_lights = self._outputs.prepare_lights
        self._waits = Waits(loop, pipeline, self._outputs.prompt, self._elapsed)
        self._sensors = BetSensors(context, table_file, loop, self.view, pipeline.post)
        self._dice = DiceInput(context, table_file, self.submit)
        self._cabinet = None
        if table_file.is_cabinet:
            from firmware_app.controller.cabinet_io import CabinetIo

            self._cabinet = CabinetIo(context, table_file, pipeline)
        controls = self._cabinet or DealerInput(context, table_file, loop, self._outputs, self, capturing.note_card)
        self._devices: list[Device] = [
            *self._dice.devices,
            *self._outputs.devices,
            *self._sensors.devices,
            *controls.devices,
        ]
        if setup.shoe.fitted:
            self._devices.append(setup.shoe.make(context(events.SHOE), pipeline.last_frame, self._shoe_report))
        if setup.wheel.fitted:
            self._devices.append(
                setup.wheel.make(context(events.WHEEL), pipeline.last_frame, partial(post_wheel_report, self.submit))
            )
        if setup.door.fitted:
            self._devices.append(setup.door.make(context("door"), self._door))
        if register is not None:
            self._use_register(register)
        elif table_file.readers:
            path = self.state / setup.chip_register.file
            self._devices.append(RegisterFile(context("chip_register"), path, self._use_register, table_file.region))
        pipeline.on_sweep = self._sensors.follow
        if pipeline.sweep:
            self._sensors.follow(pipeline.sweep)
        self.diagnostics = Diagnostics(
            self._device_names, self._lost, wires, self._sensors, self._outputs, self._cabinet, capturing, self.floor
        )

    # The `Api` protocol.

    @property
    def view(self) -> View:
        return self.floor.over(self._pipeline.view)

    def submit(self, event: events.Event, receipt: Receipt | None = None) -> None:
        self._pipeline.post(event, receipt)

    def subscribe(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def is_saving(self, kind: Any = events.Entry) -> bool:
        return self._pipeline.is_saving(kind)

    # The life of the process.

    def fit(self, device: Device) -> None:
        """Add a device, before the start."""
        self._devices.append(device)

    def start(self) -> None:
        for device in self._devices:
            device.start()
        BackupWatch(self.table_file.setup.backup, self.state, self.loop, partial(self._lasting_fault, "backup")).start()

    def go_dark(self) -> None:
        """The LEDs keep what they were last sent, which must not be a stale result."""
        self._outputs.show(replace(self.view, halt="TABLE OFF"), quietly=True)

    def close(self) -> None:
        """Release the wires. The loop and its workers must have stopped."""
        for device in self._devices:
            device.close()
        self._capturing.close()

    def commit_the_rest(self) -> None:
        self._pipeline.finish()

    def _use_register(self, register: ChipRegister) -> None:
        self._sensors.use_register(RecordedRegister(register, self._capturing.running))

    def _device_names(self) -> list[str]:
        return sorted(device.name for device in self._devices)

    def _shoe_report(self, report: reports.Report, frame: str) -> None:
        event = shoe_event(report, frame)
        tester = self.diagnostics.shoe_tester
        in_service = self.view.staff.service and not self.is_saving(events.Service)
        if tester and in_service and isinstance(event, events.FromSource):
            tester(event)
        self.submit(event)

    def _status(self, device: str, trouble: str | None) -> None:
        if trouble is None:
            del self._lost[device]
        else:
            self._lost[device] = trouble
        self._publish_losses()
        if trouble and device == PRESENCE:
            self._sensors.presence_lost()

    def _fault(self, device: str, meaning: str) -> None:
        self._pipeline.post(events.DeviceFault(device, meaning))

    def _lasting_fault(self, device: str, meaning: str, stands: bool) -> None:
        self.submit(events.DeviceFault(device, meaning, lasts=True) if stands else events.FaultCured(device, meaning))

    def _door(self, index: int, shut: bool) -> None:
        self._door_open = not shut
        if self._door_open != self._posted_door_open and self._pipeline.post(events.Door(self._door_open)):
            self._posted_door_open = self._door_open

    def _publish_losses(self) -> None:
        for device in sorted(self._lost.keys() ^ self._posted_lost):
            trouble = self._lost.get(device)
            if self._pipeline.post(
                events.DeviceBack(device) if trouble is None else events.DeviceLost(device, trouble)
            ):
                self._posted_lost ^= {device}
                if self._cabinet and trouble is not None:
                    self._cabinet.device_lost(device)

    def _resume(self) -> None:
        """If the queue overflowed, the core has missed changes that no sensor will report again."""
        self._publish_losses()
        self._door(0, not self._door_open)
        (self._cabinet or self._sensors).publish_all()

    def _show(self, view: View, outcomes: list[Outcome]) -> None:
        view = self.floor.over(view)
        self._outputs.show(view)
        if self._cabinet:
            self.floor.refuse_what_cannot_be_checked()
            self._cabinet.act()
        if isinstance(view, TableView) and not view.halt:
            self._dice.show(view)
            self._sensors.show(view)
        for watcher in self._watchers:
            watcher(view, outcomes)
        self._waits.follow()

    def _elapsed(self, timer: Timer) -> None:
        stops = self._cabinet.draw_stops() if self._cabinet and timer.wait == "reels" else None
        self.submit(stops or events.Elapsed(timer.wait, timer.spot))
