"""What the timed backup tells the table, through a small file in the state folder."""

from pathlib import Path

import msgspec

from firmware_app.files import replace_file

FILE_NAME = "backup.json"
LARGEST_FILE = 1 << 16


class Status(msgspec.Struct, frozen=True):
    """How the backups in one folder stand."""

    folder: str
    made_at: int | None = None  # the latest's time, in seconds since 1970
    trouble: str = ""


def read_status(state: Path, folder: str) -> Status:
    """A file that is missing, damaged or about another folder tells of no backup."""
    try:
        with (state / FILE_NAME).open("rb") as file:
            status = msgspec.json.decode(file.read(LARGEST_FILE), type=Status)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Status(folder)
    return status if status.folder == folder else Status(folder)


def write_status(state: Path, status: Status) -> None:
    if status != read_status(state, status.folder):
        replace_file(state / FILE_NAME, msgspec.json.encode(status))
