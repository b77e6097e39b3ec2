"""Starting and stopping a capture of the table's wires."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from drivers.hal import Loop, Worker
from firmware_app.capture.format import Posted, Swiped
from firmware_app.capture.recorder import Recorder, header_of
from firmware_app.config.table_file import TableFile
from firmware_app.controller.wire_trace import TracedHardware
from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.events import PRINTER, VALIDATOR, Event

FOLDER_NAME = "captures"


class Capturing:
    def __init__(self, table_file: TableFile, state: Path, loop: Loop, wires: TracedHardware) -> None:
        self._table_file = table_file
        self._state = state
        self._loop = loop
        self._wires = wires
        self._worker: Worker | None = None
        self.latest: Recorder | None = None

    def running(self) -> Recorder | None:
        return self.latest if self.latest and not self.latest.ended else None

    def begin(self, path: Path, journal: Journal, *, was_running: bool = False) -> Recorder:
        header = header_of(self._table_file, journal, self._loop.wall_time(), was_running=was_running)
        self._worker = self._worker or self._loop.worker("capture")
        self.latest = Recorder(path, header, self._loop, self._worker)
        self._wires.record(self.latest)
        return self.latest

    def begin_in_play(self) -> Recorder:
        """A cabinet's devices are connected afresh, since a replay needs to hear how they start."""
        folder, now = self._state / FOLDER_NAME, datetime.fromtimestamp(self._loop.wall_time(), UTC)
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise UnusableInputError(f"{folder}: {error.strerror}. Make room in the state folder.") from error
        # Not by the journal's length, which would tell whether a shoe has called a face-down hand.
        paths = (folder / f"{now:%Y%m%d-%H%M%S}-{number}.capture" for number in count(1))
        with read_journal(self._state) as journal:
            recorder = self.begin(next(path for path in paths if not path.exists()), journal, was_running=True)
        for device in (VALIDATOR, PRINTER):
            if line := self._wires.lines.get(self._wires.ports.get(device, "")):
                line.broke(OSError("it is being connected afresh for a capture"))
        return recorder

    def note_event(self, event: Event) -> None:
        if recorder := self.running():
            recorder.add(Posted(recorder.now, event))

    def note_card(self, card: str | None) -> None:
        if recorder := self.running():
            recorder.add(Swiped(recorder.now, card or ""))

    def close(self) -> None:
        if self.latest:
            self.latest.close()
