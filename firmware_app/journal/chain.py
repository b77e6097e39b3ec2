"""A journal's records, and the hashes that chain each to all before it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

from firmware_app.records.events import Event
from firmware_app.records.outcomes import Outcome

Kind = Literal["live", "simulated"]

_ENCODER = msgspec.json.Encoder()
_DECODER: msgspec.json.Decoder[Event | Outcome] = msgspec.json.Decoder(Event | Outcome)


class DamageError(Exception):
    """The journal is not as it was written."""


class Link(NamedTuple):
    """A place in the chain."""

    seq: int
    hash: bytes


class Record(NamedTuple):
    seq: int
    at: int  # milliseconds since 1970, for people only: a Pi's clock can jump
    round: int
    body: str
    hash: bytes

    @property
    def link(self) -> Link:
        return Link(self.seq, self.hash)

    def entry(self) -> Event | Outcome:
        try:
            return _DECODER.decode(self.body)
        except msgspec.DecodeError as error:
            raise DamageError(f"record {self.seq} cannot be read by this release: {error}") from error


class Snapshot(NamedTuple):
    seq: int  # the last record that it includes
    body: bytes
    hash: bytes


def genesis(kind: str) -> Link:
    """The chain starts from the folder's stamp, so that restamping it breaks every link."""
    return Link(0, hashlib.sha256(f"croupier journal {kind}".encode()).digest())


def append(previous: Link, at: int, round_number: int, entry: Event | Outcome) -> Record:
    seq, body = previous.seq + 1, _ENCODER.encode(entry).decode()
    return Record(seq, at, round_number, body, _digest(previous.hash, seq, at, round_number, body))


def make_snapshot(kind: str, link: Link, body: bytes) -> Snapshot:
    return Snapshot(link.seq, body, _digest(genesis(kind).hash, link, body))


def checked(records: Iterable[Record], start: Link, head: Link) -> Iterator[Record]:
    """Pass on the records after `start`, and raise where they do not lead to `head`."""
    previous = start
    for record in records:
        if record.seq != previous.seq + 1:
            raise DamageError(f"record {previous.seq + 1} is missing: the next is record {record.seq}")
        if record.hash != _digest(previous.hash, *record[:4]):
            raise DamageError(f"record {record.seq} was changed or moved: its hash does not match")
        yield record
        previous = record.link
    if previous != head:
        raise DamageError(f"the records end at {previous.seq}, which is not the recorded head ({head.seq})")


def _digest(previous: bytes, *fields: object) -> bytes:
    """JSON keeps the fields apart, and tells a number from the same digits as text."""
    return hashlib.sha256(previous + _ENCODER.encode(fields)).digest()
