"""The state of the Pi itself."""

import hashlib
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

SYS = Path("/sys/class")


class Health(NamedTuple):
    celsius: float | None  # None where the machine does not say
    under_voltage: bool | None
    free_bytes: int


def read_health(state: Path) -> Health:
    zones = [int(path.read_text()) / 1000 for path in SYS.glob("thermal/thermal_zone0/temp")]
    monitors = [path.parent for path in SYS.glob("hwmon/*/name") if path.read_text().strip() == "rpi_volt"]
    flags = [(monitor / "in0_lcrit_alarm").read_text().strip() == "1" for monitor in monitors]
    return Health(zones[0] if zones else None, any(flags) if flags else None, shutil.disk_usage(state).free)


def software_hash() -> str:
    """SHA-256 over the name and text of every source file and preset of the daemon, as they are on disk."""
    digest = hashlib.sha256()
    for package in ("drivers", "firmware_app"):
        spec = find_spec(package)
        assert spec and spec.origin, "the daemon is running from these"  # noqa: PT018
        folder = Path(spec.origin).parent
        for path in sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".toml")):
            digest.update(f"{path.relative_to(folder.parent)}\0".encode() + path.read_bytes() + b"\0")
    return digest.hexdigest()
