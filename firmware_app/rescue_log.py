"""What was done in a rescue, kept in the state folder until a journal can take it."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from drivers.hal import Callback, Loop
from firmware_app.controller.api import Api, Receipt
from firmware_app.files import replace_file
from firmware_app.records.events import Event, Login, Logout, Serviced, UsersListed
from firmware_app.records.outcomes import Outcome
from firmware_app.records.region import NO_REGION
from firmware_app.region.local_time import clock_time

log = logging.getLogger(__name__)

FILE_NAME = "rescue.json"
MOST_KEPT = 5000  # beyond this the oldest logins go first

Kept = Login | Logout | Serviced | UsersListed


class RescueLog:
    """It stands in for the journal. A disk that takes nothing does not stop the rescue."""

    def __init__(self, state: Path, loop: Loop) -> None:
        self._path = state / FILE_NAME
        self._loop = loop
        self._worker = loop.worker("rescue log")
        self._kept = _load(self._path)

    def begin(self, fault: str) -> None:
        """A table that is switched on again and again with one fault records it once."""
        begun = [each.act for each in self._kept if isinstance(each, Serviced) and not each.user]
        if not (begun and begun[-1].endswith(fault)):
            self.submit(Serviced(f"the table could not start: {fault}"))

    def submit(self, event: Event, receipt: Receipt | None = None) -> None:
        assert isinstance(event, Kept), "no command that needs a table runs in a rescue"
        if isinstance(event, Serviced):
            when = clock_time(int(self._loop.wall_time() * 1000), NO_REGION)
            event = Serviced(f"in rescue at {when}: {event.act}", user=event.user)
        self._kept.append(event)
        if len(self._kept) > MOST_KEPT:
            del self._kept[next((at for at, each in enumerate(self._kept) if not isinstance(each, Serviced)), 0)]
        self._worker.submit(partial(self._write, msgspec.json.encode(self._kept), receipt))

    def _write(self, data: bytes, receipt: Receipt | None) -> Callback | None:
        try:
            replace_file(self._path, data)
        except OSError as error:
            log.error("%s cannot be written: %s", self._path, error)
        return partial(receipt, []) if receipt else None


def journal_rescue(state: Path, api: Api, off_the_loop: Callable[[Callback], None]) -> None:
    """The file goes only once the journal has all of it."""

    def journaled(outcomes: list[Outcome] | None) -> None:
        if outcomes is not None:
            off_the_loop(partial(forget_rescue, state))

    kept = _load(state / FILE_NAME)
    for count, event in enumerate(kept, 1):
        api.submit(event, journaled if count == len(kept) else None)


def forget_rescue(state: Path) -> None:
    path = state / FILE_NAME
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        log.error("%s cannot be removed, and will be journaled again: %s", path, error)


def _load(path: Path) -> list[Kept]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Kept])
    except FileNotFoundError:
        return []
    except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
        return [Serviced(f"the record of a rescue is lost, as {path.name} cannot be read: {error}")]
