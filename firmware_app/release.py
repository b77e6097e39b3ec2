"""The name of the running release, as the journal records it."""

from functools import cache
from pathlib import Path

from firmware_app import VERSION
from firmware_app.sha256 import sha256


def deciding_sources() -> list[Path]:
    """Every source file of the pure core."""
    here = Path(__file__).parent
    folders = ("games", "records", "station", "table", "cabinet")
    return [here / "core.py", *sorted(source for folder in folders for source in (here / folder).rglob("*.py"))]


@cache
def release_name() -> str:
    """The version, and a digest of the code that decides rounds.

    A rules fix changes the name even if nobody raises the version, so the audit can tell it from tampering.
    """
    digest = sha256()
    for source in deciding_sources():
        digest.update(source.read_bytes())
    return f"{VERSION}+{digest.hexdigest()[:8]}"
