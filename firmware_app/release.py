"""The name of the running release, as the journal records it."""

import hashlib
from functools import cache
from pathlib import Path

from firmware_app import VERSION


@cache
def release_name() -> str:
    """The version, and a digest of the code that decides rounds.

    A rules fix changes the name even if nobody raises the version, so the audit can tell it from tampering.
    """
    digest = hashlib.sha256()
    for folder in ("games", "table"):
        for source in sorted((Path(__file__).parent / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return f"{VERSION}+{digest.hexdigest()[:8]}"
