"""One table's backups on the second disk: their names, their order, and which may be removed."""

import fcntl
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from firmware_app.errors import UnusableInputError

# The number gives the order, as a Pi's clock can jump back.
_NAME = re.compile(r"(\d{6,})-(\d{8}T\d{6}Z)(-damaged)?", re.ASCII)
_TIME = "%Y%m%dT%H%M%SZ"
SPARE_BYTES = 16 << 20


class Backup(NamedTuple):
    number: int
    made_at: int
    sound: bool
    path: Path


def backups_in(folder: Path) -> list[Backup]:
    """The oldest first. Anything with another name is not ours, and is never touched."""
    found = []
    for path in folder.iterdir():
        if (name := _NAME.fullmatch(path.name)) and path.is_dir():
            try:
                made_at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
            except ValueError:
                continue
            found.append(Backup(int(name[1]), int(made_at.timestamp()), not name[3], path))
    return sorted(found)


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


class BackupFolder:
    """A table's folder of backups, locked. What is half made or half removed lies in `scratch`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.scratch = folder / "unfinished"

    @property
    def latest(self) -> Backup | None:
        return max(backups_in(self._folder), default=None)

    def add(self, copy: Path, now: float, *, sound: bool) -> Backup:
        latest = self.latest
        number = latest.number + 1 if latest else 1
        name = f"{number:06}-{datetime.fromtimestamp(now, UTC):{_TIME}}"
        path = self._folder / (name if sound else f"{name}-damaged")
        copy.rename(path)
        os.sync()
        return Backup(number, int(now), sound, path)

    def make_room(self, size: int) -> None:
        """Nothing is removed unless that makes enough room."""
        short = size + size // 10 + SPARE_BYTES - shutil.disk_usage(self._folder).free
        to_go = []
        for backup in self._removable():
            if short > 0:
                to_go.append(backup)
                short -= size_of(backup.path)
        if short > 0:
            raise UnusableInputError(
                f"{self._folder} lacks {(short >> 20) + 1} MB for a backup. Free some space, or fit a larger disk."
            )
        for backup in to_go:
            self._remove(backup)

    def prune(self, keep: int) -> None:
        newest = backups_in(self._folder)[-keep:]
        for backup in self._removable():
            if backup not in newest:
                self._remove(backup)

    def _removable(self) -> list[Backup]:
        backups = backups_in(self._folder)
        last_sound = max((backup for backup in backups if backup.sound), default=None)
        return [backup for backup in backups[:-1] if backup != last_sound]

    def _remove(self, backup: Backup) -> None:
        self.scratch.mkdir(exist_ok=True)
        shutil.rmtree(backup.path.rename(self.scratch / backup.path.name))


@contextmanager
def open_backup_folder(disk: Path, table_id: str) -> Iterator[BackupFolder]:
    folder = disk / re.sub(r"[^A-Za-z0-9-]", "_", table_id)
    folder.mkdir(mode=0o700, exist_ok=True)
    backups, lock = BackupFolder(folder), os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(backups.scratch, ignore_errors=True)  # left by a power cut
        try:
            yield backups
        finally:
            shutil.rmtree(backups.scratch, ignore_errors=True)
    finally:
        os.close(lock)
