"""Writing files so that they outlast a power cut, and so that the table can open what root wrote."""

import os
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """The new file is its owner's alone, and belongs to its folder's owner even if root writes it."""
    draft, owner = path.with_name(path.name + ".new"), path.parent.stat()
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        if os.geteuid() == 0:
            os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync(path.parent)


def sync(*paths: Path) -> None:
    """Make files, or the names in folders, durable."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def give_to_owner_of(folder: Path, *paths: Path) -> None:
    if os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
