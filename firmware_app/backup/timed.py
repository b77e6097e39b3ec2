"""The backup that the timer makes."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from firmware_app.backup.folder import Backup, BackupFolder, open_backup_folder, size_of
from firmware_app.backup.status import Status, read_status, write_status
from firmware_app.config.schema import Setup
from firmware_app.errors import UnusableInputError, abridged
from firmware_app.journal.audit import back_up
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import ARCHIVES

OUTSIDE_REGISTER = "chip-register.copy"  # a register that is not a plain file of the state folder
EARLY_SECONDS = 1800  # half of the timer's step, or every backup would slip by an hour


def back_up_to_disk(setup: Setup, state: Path, folder: str, now: float, *, only_if_due: bool) -> Backup | None:
    """Returns the backup, if one was made. Whatever happens is written to the status file."""
    try:
        _require_a_second_disk(Path(folder), state)
        with open_backup_folder(Path(folder), setup.table.id) as backups:
            made, latest = None, backups.latest
            step = setup.backup.every_hours * 3600 - EARLY_SECONDS
            is_recent = latest is not None and 0 <= now - latest.made_at < step
            if latest is None or not (only_if_due and is_recent):
                made = latest = _make(setup, state, backups, now)
    except (UnusableInputError, DamageError, OSError) as error:
        trouble = abridged(f"No backup was made: {_cause(error)}")
        write_status(state, replace(read_status(state, folder), trouble=trouble))
        raise UnusableInputError(trouble) from error
    write_status(state, Status(folder, latest.made_at, "" if latest.sound else damage_in(latest)))
    return made


def damage_in(backup: Backup) -> str:
    return f"{backup.path} holds a damaged journal. If `croupier audit verify` passes the table's own, change the disk."


def _require_a_second_disk(folder: Path, state: Path) -> None:
    if not folder.is_dir():
        raise UnusableInputError(f"there is no folder {folder}. Mount the second disk, or mend backup.folder.")
    if folder.stat().st_dev in (state.stat().st_dev, Path("/").stat().st_dev):
        raise UnusableInputError(f"{folder} is on the table's own disk. Mount the second disk there.")


def _make(setup: Setup, state: Path, backups: BackupFolder, now: float) -> Backup:
    size_of_files = sum(file.stat().st_size for file in state.iterdir() if file.is_file())
    backups.make_room(size_of_files + size_of(state / ARCHIVES))
    copy = backups.scratch / "copy"
    findings = back_up(state, copy)
    register = state / setup.chip_register.file
    if register.parent != state and register.is_file():
        shutil.copyfile(register, copy / OUTSIDE_REGISTER)
    made = backups.add(copy, now, sound=not findings.damage)
    backups.prune(setup.backup.keep)
    return made


def _cause(error: Exception) -> str:
    if isinstance(error, UnusableInputError):
        return str(error)
    return f"{error}. Check both disks, and that the croupier account can write in backup.folder."
