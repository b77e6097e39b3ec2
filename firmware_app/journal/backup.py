"""A copy of a state folder, taken while its table runs."""

import os
import shutil
import tempfile
from pathlib import Path

from firmware_app.errors import UnusableInputError
from firmware_app.journal.audit import Findings, verify
from firmware_app.journal.store import FILE_NAME, read_journal


def back_up(state: Path, target: Path) -> Findings:
    """The target appears only once it is whole, synced and verified."""
    if target.exists():
        raise UnusableInputError(f"{target} exists already. Name a new folder, so that no backup is overwritten.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with read_journal(state) as journal, tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, "state")
        copy.mkdir(mode=0o700)
        for file in state.iterdir():
            if file.is_file() and not file.name.startswith((FILE_NAME, "lock")):
                shutil.copy2(file, copy)
        (copy / FILE_NAME).touch(mode=0o600)
        journal.copy_to(copy / FILE_NAME)
        findings = verify(copy)
        os.sync()
        copy.rename(target)
    return findings
