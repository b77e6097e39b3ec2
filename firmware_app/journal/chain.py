"""A journal's records, and the hashes that chain each to all before it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

from firmware_app.records.events import Event
from firmware_app.records.outcomes import Outcome, RoundEnded
from firmware_app.sha256 import sha256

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

    def is_a(self, *tags: str) -> bool:
        """Whether its entry has one of these tags. This is quicker than decoding it."""
        return self.body.startswith(tuple(f'{{"is":"{tag}"' for tag in tags))

    def follows(self, previous: Link) -> bool:
        if self.seq != previous.seq + 1:
            return False
        return self.hash == _digest(previous.hash, self.seq, self.at, self.round, self.body)

    def entry(self) -> Event | Outcome:
        try:
            return _DECODER.decode(self.body)
        except msgspec.DecodeError as error:
            raise DamageError(f"record {self.seq} cannot be read by this release: {error}") from error


class Snapshot(NamedTuple):
    seq: int  # the last record that it includes
    body: bytes
    hash: bytes


class Gap(NamedTuple):
    """Records that are missing or were changed, and the rounds that they may belong to."""

    first: int
    last: int
    first_round: int
    last_round: int
    why: str
    last_hash: bytes  # as stored. The next record's hash depends on it

    @property
    def span(self) -> tuple[int, int]:
        return self.first, self.last


def genesis(kind: str) -> Link:
    """The chain starts from the folder's stamp, so that restamping it breaks every link."""
    return Link(0, sha256(f"croupier journal {kind}".encode()).digest())


def append(previous: Link, at: int, round_number: int, entry: Event | Outcome) -> Record:
    seq, body = previous.seq + 1, _ENCODER.encode(entry).decode()
    return Record(seq, at, round_number, body, _digest(previous.hash, seq, at, round_number, body))


def make_snapshot(kind: str, link: Link, body: bytes) -> Snapshot:
    return Snapshot(link.seq, body, _digest(genesis(kind).hash, link, body))


def append_turn(previous: Link, at: int, round_number: int, entries: Iterable[Event | Outcome]) -> Iterator[Record]:
    """The records of an event and its outcomes."""
    for entry in entries:
        record = append(previous, at, round_number, entry)
        yield record
        previous = record.link
        if isinstance(entry, RoundEnded):
            round_number = entry.next_round or round_number + 1


def with_gaps(records: Iterable[Record], start: Link, head: Link, start_round: int = 1) -> Iterator[Record | Gap]:
    """The sound records after `start`, with a `Gap` wherever others should be on the way to `head`."""
    previous = Record(start.seq, 0, start_round, "", start.hash)
    sound = previous
    why = ""
    for record in records:
        if record.seq > sound.seq and record.follows(previous.link):
            if record.seq > sound.seq + 1:
                yield _gap(sound, previous, record.round, why)
            yield record
            sound, why = record, ""
        elif not why and record.seq == sound.seq + 1:
            why = f"record {record.seq} was changed or moved: its hash does not match"
        elif not why:
            why = f"record {sound.seq + 1} is missing: the next is record {record.seq}"
        previous = record
    if why or sound.link != head:
        why = why or f"the records end at {sound.seq}, which is not the recorded head ({head.seq})"
        lost = Record(max(head.seq, sound.seq + 1), 0, 0, "", b"")
        yield _gap(sound, lost, _round_after(sound), why)


def _gap(before: Record, last: Record, next_round: int, why: str) -> Gap:
    first_round = _round_after(before)
    ended_a_round = last.round == next_round - 1 and last.round >= first_round
    last_round = last.round if ended_a_round else next_round
    return Gap(before.seq + 1, last.seq, first_round, last_round, why, last.hash)


def _round_after(record: Record) -> int:
    """The round of the next record."""
    return record.round + 1 if record.is_a("round-ended") else record.round


def checked(records: Iterable[Record], start: Link, head: Link) -> Iterator[Record]:
    """Pass on the records after `start`, and raise where they do not lead to `head`."""
    for each in with_gaps(records, start, head):
        if isinstance(each, Gap):
            raise DamageError(each.why)
        yield each


def _digest(previous: bytes, *fields: object) -> bytes:
    """JSON keeps the fields apart, and tells a number from the same digits as text."""
    return sha256(previous + _ENCODER.encode(fields)).digest()
