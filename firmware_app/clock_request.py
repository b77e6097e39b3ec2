"""The file by which the daemon, which may not set the clock, asks the unit that may."""

import os
import re
import time
from pathlib import Path

from firmware_app.errors import UnusableInputError

FILE_NAME = "clock-request"
EARLIEST, LATEST = 1_735_689_600, 4_102_444_800  # the starts of 2025 and 2100


def obey(path: Path) -> None:
    """The request is removed whatever it holds, or systemd would start this again at once."""
    try:
        try:
            with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                request = file.read(20) or b""
            if not re.fullmatch(rb"\d{10}\n", request) or not EARLIEST <= int(request) < LATEST:
                raise UnusableInputError(f"{path} does not hold a time from 2025 to 2099. Use the console's `clock`.")
            time.clock_settime(time.CLOCK_REALTIME, int(request))
        finally:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise UnusableInputError(f"{path}: the clock was not set: {error.strerror}.") from error
