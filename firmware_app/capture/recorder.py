"""Writing a capture. A disk that is slow or full may cost the capture, and never the table."""

import logging
import os
import threading
from collections import deque
from pathlib import Path

import msgspec

from drivers.hal import Loop, Worker
from firmware_app.capture import format as capture
from firmware_app.capture.format import Ended, Header, Note, Read
from firmware_app.config.schema import Floor
from firmware_app.config.table_file import TableFile
from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import Journal
from firmware_app.release import release_name

log = logging.getLogger(__name__)

WRITE_SECONDS = 0.2
MOST_WAITING = 100_000  # notes held in memory for a disk that has stalled
ROOM_FOR_THE_END = 200


def header_of(table_file: TableFile, journal: Journal, wall_time: float, *, was_running: bool) -> Header:
    setup, snapshots = table_file.setup, journal.snapshots()
    if setup.floor.url:  # it may hold a password
        setup = msgspec.structs.replace(setup, floor=Floor("postgresql:///floor"))
    records = [(each.round, each.body) for each in journal.records(after=snapshots[0].seq if snapshots else 0)]
    table = msgspec.to_builtins(setup), msgspec.to_builtins(table_file.settings)
    snapshot = snapshots[0].body if snapshots else b""
    return Header(capture.FORMAT, release_name(), wall_time, was_running, *table, snapshot, records)


class Recorder:
    """Any thread may add a note. They are written by a worker."""

    def __init__(self, path: Path, header: Header, loop: Loop, worker: Worker) -> None:
        import shutil  # every daemon loads this module, and few record

        try:
            # It never takes more than half of what is free, since that may be the journal's disk.
            self._room = min(capture.LARGEST_CAPTURE, shutil.disk_usage(path.parent).free // 2) - ROOM_FOR_THE_END
            self._file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb", buffering=0)
        except OSError as error:
            raise UnusableInputError(
                f"{path}: {error.strerror}. Name a new file for the capture, in a folder that this user can write."
            ) from error
        self.path = path
        self.ended = ""  # why, once it has
        self.chips: set[str] = set()  # whose worths it has
        self._loop = loop
        self._worker = worker
        self._began_at = loop.now()
        self._waiting: deque[Header | Note] = deque([header])
        self._last_reads: dict[tuple[str, str], tuple[str, str]] = {}
        self._checksum = 0
        self._writing = threading.Lock()
        self._write_soon()

    @property
    def now(self) -> float:
        return round(min(self._loop.now() - self._began_at, capture.LONGEST_SECONDS), 4)

    def add(self, note: Note) -> None:
        if len(self._waiting) >= MOST_WAITING:
            self.end("the disk could not keep up")
        elif note.at >= capture.LONGEST_SECONDS:
            self.end("it reached its time limit")
        if not self.ended:
            self._waiting.append(note)

    def add_read(self, wire: str, where: str, data: bytes, error: str = "") -> None:
        found = data.hex(), error
        if self._last_reads.get((wire, where)) != found:
            self._last_reads[wire, where] = found
            self.add(Read(self.now, wire, where, *found))

    def end(self, why: str) -> None:
        if not self.ended:
            self.ended = why
            self._waiting.append(Ended(self.now, why))

    def close(self) -> None:
        """The workers have stopped."""
        self.end("the table stopped")
        self._write()

    def _write_soon(self) -> None:
        self._worker.submit(self._write)
        if not self._file.closed:
            self._loop.later(WRITE_SECONDS, self._write_soon)

    def _write(self) -> None:
        with self._writing:
            if self._file.closed:
                return
            lines, is_over = self._take_lines()
            try:
                while lines:
                    lines = lines[self._file.write(lines) :]
            except OSError as error:
                self.ended, is_over = f"it could not be written: {error.strerror}", True
            if is_over:
                self._file.close()
                self._waiting.clear()
                log.info("The capture in %s has ended: %s.", self.path, self.ended)

    def _take_lines(self) -> tuple[bytes, bool]:
        """Also returns whether they are the last."""
        lines = bytearray()
        while self._waiting:
            record = self._waiting.popleft()
            text, checksum = capture.line(record, self._checksum)
            if len(text) > self._room and not isinstance(record, Ended):
                self.ended = "it reached its size limit"
                record = Ended(getattr(record, "at", 0.0), self.ended)
                text, checksum = capture.line(record, self._checksum)
            lines += text
            self._checksum, self._room = checksum, self._room - len(text)
            if isinstance(record, Ended):
                return bytes(lines), True
        return bytes(lines), False
