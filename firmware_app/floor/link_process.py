"""The link as a process, which outlasts any outage of the daemon or the database."""

import logging
import select
import socket
import time
from contextlib import closing
from pathlib import Path
from typing import NoReturn

import msgspec

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import FloorDownError
from firmware_app.floor.link import Link
from firmware_app.floor.messages import (
    HEARTBEAT_SECONDS,
    SILENCE_SECONDS,
    Batch,
    Cursor,
    FromDesk,
    FromLink,
    Greeting,
    Lost,
    Nudge,
    Refusal,
    line,
)
from firmware_app.floor.schema import open_floor

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
# Between looks at the meters. NOTIFY would wake every table at every round, and grow as the square of the floor.
LOOK_SECONDS = 0.5
LONGEST_LINE = 1 << 23

_DECODER: msgspec.json.Decoder[FromDesk] = msgspec.json.Decoder(FromDesk)


class RemoteDesk:
    """Raises OSError once the daemon has gone."""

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
        self.tell(cursor)
        message = self._reply()
        assert not isinstance(message, Greeting)
        return message

    def tell(self, message: FromLink) -> None:
        self._connection.sendall(line(message))

    @property
    def has_news(self) -> bool:
        """All that the desk says unasked is a nudge, so anything unread, here or in the socket, is news."""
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


class _News:
    """Logs a state of affairs once, however long it lasts."""

    def __init__(self) -> None:
        self._last = ""

    def say(self, words: str) -> None:
        if words != self._last:
            log.info("%s", words)
        self._last = words


def keep_linked(path: Path, url: str | None) -> NoReturn:
    """Without a `url`, it uses the table file's. Only a refusal ends it."""
    news = _News()
    while True:
        try:
            with closing(socket.socket(socket.AF_UNIX)) as connection:
                connection.settimeout(SILENCE_SECONDS)
                connection.connect(str(path))
                _serve(RemoteDesk(connection), url, news)
        except OSError as error:
            news.say(f"no word from the table at {path}: {error}. Is it running, with floor.url set?")
        time.sleep(RETRY_SECONDS)


def _serve(desk: RemoteDesk, url: str | None, news: _News) -> NoReturn:
    greeting = desk.greeting()
    while True:
        try:
            with open_floor(url or greeting.url) as database:
                link = Link(database, greeting.hello, desk)
                link.catch_up()
                news.say(f"table {greeting.hello.table} is linked to {database.name}")
                follow(link, desk)
        except FloorDownError as error:
            news.say(f"{error} The table plays on.")
            desk.tell(Lost())
        time.sleep(RETRY_SECONDS)


def follow(link: Link, desk: RemoteDesk) -> NoReturn:
    """Sleep until the table has news, or a look at the meters or a heartbeat is due."""
    beat_at = time.monotonic() + HEARTBEAT_SECONDS
    while True:
        seconds = min(LOOK_SECONDS if link.has_meters else HEARTBEAT_SECONDS, max(0, beat_at - time.monotonic()))
        has_news = desk.has_news or bool(select.select([desk], [], [], seconds)[0])
        is_beat = time.monotonic() >= beat_at
        if (has_news or is_beat) and link.catch_up(even_without_news=is_beat):
            beat_at = time.monotonic() + HEARTBEAT_SECONDS
        elif link.has_meters:
            link.bring_answer()
