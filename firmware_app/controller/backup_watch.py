"""Raising an alarm when the timed backups fail or stop."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from drivers.hal import Callback, Loop
from firmware_app.backup.status import Status, read_status
from firmware_app.config.schema import BackupSection

HOUR = 3600
WATCH_SECONDS = 30.0
GRACE_SECONDS = 2 * HOUR  # for the timer's next step, and the backup itself
REPEAT_SECONDS = 6 * HOUR


class BackupWatch:
    """It reads the backup's status file on a worker, and never touches the second disk."""

    def __init__(self, settings: BackupSection, state: Path, loop: Loop, alarm: Callable[[str, bool], None]) -> None:
        """`alarm` is given a trouble, and whether it stands or is over."""
        self._settings = settings
        self._state = state
        self._loop = loop
        self._alarm = alarm
        self._trouble = ""
        self._seen: Status | None = None
        self._overdue_at = math.inf
        self._quiet_until = -math.inf

    def start(self) -> None:
        if self._settings.folder:
            self._loop.worker("backup").repeat(WATCH_SECONDS, partial(self._read, self._settings.folder))

    def _read(self, folder: str) -> Callback:
        return partial(self._judge, read_status(self._state, folder))

    def _judge(self, status: Status) -> None:
        now, step = self._loop.now(), self._settings.every_hours * HOUR
        if self._seen is None:
            # Only the wall clock spans a restart, and a table that is switched off each night must be watched too.
            age = step if status.made_at is None else self._loop.wall_time() - status.made_at
            self._overdue_at = now + min(max(step - age, 0), step) + GRACE_SECONDS
        elif status.made_at not in (None, self._seen.made_at):
            self._overdue_at = now + step + GRACE_SECONDS
        self._seen = status
        trouble = status.trouble
        if not trouble and now >= self._overdue_at:
            trouble = "The backup is overdue. See `systemctl status croupier-backup.timer croupier-backup`."
        if trouble and now < self._quiet_until:
            return
        if self._trouble not in ("", trouble):
            self._alarm(self._trouble, False)
        self._trouble, self._quiet_until = trouble, now + REPEAT_SECONDS if trouble else -math.inf
        if trouble:
            self._alarm(trouble, True)
