"""The link as a process. It stores nothing, and outlasts any outage of the daemon or the database."""

import logging
import select
import socket
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn

import msgspec

from firmware_app.errors import UnusableInputError, abridged, without_passwords
from firmware_app.floor.database import FloorDownError, open_floor
from firmware_app.floor.link import Link
from firmware_app.floor.messages import (
    HEARTBEAT_SECONDS,
    SILENCE_SECONDS,
    Batch,
    Cursor,
    FromEndpoint,
    FromLink,
    Greeting,
    Lost,
    Nudge,
    Refusal,
    line,
)

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
LONGEST_LINE = 1 << 23

_DECODER: msgspec.json.Decoder[FromEndpoint] = msgspec.json.Decoder(FromEndpoint)


class RemoteEndpoint:
    """The daemon's endpoint, over its socket. Raises OSError once the daemon has gone."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._unread = b""

    def fileno(self) -> int:
        return self._connection.fileno()

    def greeting(self) -> Greeting:
        message = self._reply()
        if isinstance(message, Refusal):
            raise UnusableInputError(message.why)
        assert isinstance(message, Greeting)
        return message

    def ask(self, cursor: Cursor) -> Batch | Refusal:
        self.deliver(cursor)
        message = self._reply()
        assert not isinstance(message, Greeting)
        return message

    def deliver(self, message: FromLink) -> None:
        self._connection.sendall(line(message))

    @property
    def has_changed(self) -> bool:
        """The endpoint sends only a `Nudge` unasked, so any unread bytes mean that the table has changed."""
        return bool(self._unread)

    def _reply(self) -> Greeting | Batch | Refusal:
        while True:
            while b"\n" not in self._unread:
                if len(self._unread) > LONGEST_LINE or not (data := self._connection.recv(1 << 16)):
                    raise ConnectionError("it hung up")
                self._unread += data
            first, _, self._unread = self._unread.partition(b"\n")
            try:
                message = _DECODER.decode(first)
            except msgspec.DecodeError as error:
                raise UnusableInputError(f"the table cannot be understood: {error}. Run one release in both.") from None
            if not isinstance(message, Nudge):
                return message


class _StatusLog:
    """Logs a message only if it differs from the last one."""

    def __init__(self) -> None:
        self._last = ""

    def say(self, words: str) -> None:
        if words != self._last:
            log.info("%s", words)
        self._last = words


def keep_linked(path: Path, url: str | None) -> NoReturn:
    """Without a `url`, it uses the table file's. Only a refusal ends it."""
    status_log = _StatusLog()
    while True:
        try:
            with closing(socket.socket(socket.AF_UNIX)) as connection:
                connection.settimeout(SILENCE_SECONDS)
                connection.connect(str(path))
                _serve(RemoteEndpoint(connection), url, status_log)
        except OSError as error:
            status_log.say(f"no word from the table at {path}: {error}. Is it running, with floor.url set?")
        time.sleep(RETRY_SECONDS)


def _serve(endpoint: RemoteEndpoint, url: str | None, status_log: _StatusLog) -> NoReturn:
    greeting = endpoint.greeting()
    while True:
        try:
            with open_floor(url or greeting.url) as database:
                link = Link(database, greeting.hello, endpoint)
                link.catch_up()
                status_log.say(f"table {greeting.hello.table} is linked to {database.name}")
                follow(link, endpoint)
        except FloorDownError as error:
            status_log.say(f"{error} The table plays on.")
            endpoint.deliver(Lost())
        except UnusableInputError as error:
            with suppress(OSError):  # the refusal must reach the log even if the table has gone
                endpoint.deliver(Lost(abridged(without_passwords(str(error)))))
            raise
        time.sleep(RETRY_SECONDS)


def follow(link: Link, endpoint: RemoteEndpoint) -> NoReturn:
    """Sleep until the table changes, the floor announces its meters, or a heartbeat is due.

    Each heartbeat also reads the meters, so a move that nobody announced is late and never lost.
    """
    from_table, from_floor = endpoint.fileno(), link.fileno()
    beat_at = time.monotonic() + HEARTBEAT_SECONDS
    while True:
        link.hear_announcements()  # first, since those that came during a statement have left the socket
        seconds = max(0, min(beat_at, link.announce_at) - time.monotonic())
        has_changed = endpoint.has_changed or from_table in select.select([from_table, from_floor], [], [], seconds)[0]
        is_beat = time.monotonic() >= beat_at
        if (has_changed or is_beat) and link.catch_up(even_if_unchanged=is_beat):
            beat_at = time.monotonic() + HEARTBEAT_SECONDS
        elif time.monotonic() >= link.announce_at:
            link.announce()
