"""The mark: a small file beside the journal, which says how long the journal has been.

SQLite drops all of its write-ahead log after a damaged frame, and what is left looks sound. Only a file of our own
can show that. It is written after each commit, so it is never ahead of a sound journal.
"""

import logging
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_app.games.money import Cents
from firmware_app.journal.chain import Kind, Link, Record
from firmware_app.records.outcomes import Metered

log = logging.getLogger(__name__)

FILE_NAME = "journal.mark"
SIZE = 256  # always the same, so that it is written over in place and needs no room on a full disk


class Mark(msgspec.Struct, frozen=True):
    kind: Kind
    seq: int
    hash: bytes
    round: int
    at: int
    credit: Cents | None = None  # a cabinet's
    restored: bool = False  # from a backup, so an unknown number of records came after it

    @property
    def link(self) -> Link:
        return Link(self.seq, self.hash)


def mark_after(records: Sequence[Record], kind: Kind, earlier: Mark | None) -> Mark:
    credit = earlier.credit if earlier else None
    for record in records:
        if record.is_a("metered") and isinstance(entry := record.entry(), Metered):
            credit = entry.credit
    last = records[-1]
    return Mark(kind, last.seq, last.hash, last.round, last.at, credit)


def encode(mark: Mark) -> bytes:
    body = msgspec.json.encode(mark).ljust(SIZE - 9)
    return b"%08x %s" % (zlib.crc32(body), body)


def read_mark(state: Path) -> Mark | None:
    """Read it before the journal, which a running table may lengthen meanwhile. The first release kept none."""
    path = state / FILE_NAME
    try:
        with path.open("rb") as file:
            stored = file.read(SIZE)
    except (FileNotFoundError, NotADirectoryError):
        return None
    checksum, _, body = stored.partition(b" ")
    if checksum == b"%08x" % zlib.crc32(body):
        with suppress(msgspec.DecodeError):  # eight zeros are the sound checksum of nothing
            return msgspec.json.decode(body, type=Mark)
    if stored:
        log.warning("%s is damaged, so it cannot show whether the journal has lost its end.", path)
    return None
