"""Watching the chip register, which may be missing, and is read again when it changes."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from drivers.device import BusDevice, DeviceContext
from drivers.hal import Callback
from firmware_app.config.chip_register import ChipRegister, RegisterError, load_register
from firmware_app.records.region import NO_REGION, Region

log = logging.getLogger(__name__)

WATCH_SECONDS = 5.0


class RegisterFile(BusDevice):
    """It reads the file on a worker, and reports one that is missing or refused as a lost device."""

    def __init__(
        self,
        context: DeviceContext,
        path: Path,
        on_register: Callable[[ChipRegister], None],
        region: Region = NO_REGION,
    ) -> None:
        super().__init__(context, WATCH_SECONDS)
        self._path = path
        self._region = region
        self._on_register = on_register
        self._refused: tuple[tuple[int, int, int] | None, str] = None, ""

    def connect(self) -> None:
        self._stamp: tuple[int, int, int] | None = None

    def service(self) -> Callback | None:
        status = self._path.stat() if self._path.exists() else None
        stamp = status and (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        if stamp and stamp == self._stamp:
            return None
        if stamp and stamp == self._refused[0]:  # a large one would otherwise be read for ever
            raise OSError(self._refused[1])
        self._stamp = stamp
        try:
            chips, warnings = load_register(self._path, self._region)
        except RegisterError as error:
            if not isinstance(error.__cause__, OSError):
                self._refused = stamp, str(error)
            raise OSError(str(error)) from error
        for warning in warnings:
            log.warning("warning: %s", warning)
        return partial(self._on_register, chips)
