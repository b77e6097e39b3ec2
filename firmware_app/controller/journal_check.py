"""Checking the journal's old records in the background. It only reads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from drivers.hal import Callback, Loop, Worker
from firmware_app.errors import UnusableInputError
from firmware_app.journal.damage import Checked, check_some

RECORDS_AT_A_TIME = 500
RECORDS_WITHOUT_A_PAUSE = 10_000  # so that a young journal is checked as soon as the table starts
PAUSE_SECONDS = 2.0
REST_SECONDS = 6 * 3600.0  # between the end of one pass and the next


class JournalCheck:
    def __init__(self, state: Path, loop: Loop, worker: Worker, on_damage: Callable[[str], None]) -> None:
        self._state = state
        self._loop = loop
        self._worker = worker
        self._on_damage = on_damage

    def start(self, after: int = 0) -> None:
        self._worker.submit(partial(self._read, after))

    def _read(self, after: int) -> Callback:
        try:
            return partial(self._go_on, check_some(self._state, after, RECORDS_AT_A_TIME))
        except (UnusableInputError, OSError) as error:
            return partial(self._go_on, Checked(f"it cannot be read: {error}"))

    def _go_on(self, checked: Checked) -> None:
        if checked.damage:
            self._on_damage(checked.damage)
        pause = PAUSE_SECONDS if checked.up_to > RECORDS_WITHOUT_A_PAUSE else 0
        self._loop.later(pause if checked.up_to else REST_SECONDS, partial(self.start, checked.up_to))
