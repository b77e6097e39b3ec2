"""Where damaged files are kept, for whoever has to find out what happened."""

import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from firmware_app.files import give_to_owner_of, sync

FOLDER = "damaged"


def keep_evidence(state: Path, files: Iterable[Path]) -> Path:
    """Copies them to a new folder, and returns it."""
    parent, name = state / FOLDER, f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
    parent.mkdir(mode=0o700, exist_ok=True)
    numbered = (parent / f"{name}-{number}" for number in count(1))
    folder = next(path for path in numbered if not path.exists())
    folder.mkdir(mode=0o700)
    copies = [Path(shutil.copy2(file, folder)) for file in files]
    give_to_owner_of(state, parent, folder, *copies)
    sync(*copies, folder, parent, state)
    return folder
