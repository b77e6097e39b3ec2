"""A capture's records, and reading them back. Each line is a checksum of the file so far, a space, and a JSON array."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from firmware_app.errors import UnusableInputError
from firmware_app.records.events import Event

FORMAT = 1
PINS = "gpio"  # the name of their wire. A port's is its path
LARGEST_CAPTURE = 100 << 20
LONGEST_LINE = 16 << 20  # the first holds the table file, and the round in play
LONGEST_SECONDS = 31 * 24 * 3600

Seconds = Annotated[float, Meta(ge=0, le=LONGEST_SECONDS)]  # since the capture began
Hex = Annotated[str, Meta(pattern="^([0-9a-f]{2})*$")]


class Header(Struct, tag="croupier capture", tag_field="is"):
    """All that the table knew as the capture began."""

    format: int
    release: str
    wall_time: Annotated[float, Meta(ge=0, le=1e10)]
    was_running: bool  # so it was not blind, as a table is after a start
    setup: dict[str, Any]  # the table file, without the floor's address
    settings: dict[str, Any]
    snapshot: bytes  # empty before the first round has ended
    records: list[tuple[int, str]]  # each one's round and body, since the snapshot


class Note(Struct, array_like=True, omit_defaults=True):
    at: Seconds


class Opened(Note, tag="open"):
    wire: str
    error: str = ""


class Broke(Note, tag="broke"):
    wire: str
    error: str


class Passed(Note, tag="bytes"):
    wire: str
    way: Literal["<", ">"]  # from the device, and to it
    data: Hex


class Read(Note, tag="read"):
    """What a bus or a pin gave. It is noted only when that changes."""

    wire: str
    where: str  # an address and a register, or a pin and the keypad's rows that were pulled low
    data: Hex
    error: str = ""


class Swiped(Note, tag="swipe"):
    """It stands in for the card reader's bytes, which may hold a player's name."""

    card: Annotated[str, Meta(pattern="^[0-9A-Z:=-]*$")]  # empty for a bad read


class Drew(Note, tag="random"):
    number: Annotated[int, Meta(ge=0)]


class ChipValued(Note, tag="chip"):
    uid: str
    cents: Annotated[int, Meta(ge=1)]
    colour: str


class Posted(Note, tag="event"):
    event: Event


class Ended(Note, tag="end"):
    why: str


AnyNote = Opened | Broke | Passed | Read | Swiped | Drew | ChipValued | Posted | Ended

_NOTES: msgspec.json.Decoder[AnyNote] = msgspec.json.Decoder(AnyNote)


def spi_wire(bus: int, chip_select: int) -> str:
    return f"spi{bus}.{chip_select}"


def i2c_wire(bus: int) -> str:
    return f"i2c{bus}"


def i2c_place(address: int, register: int) -> str:
    return f"{address:02x}:{register:02x}"


def pin_place(number: int, pulled_low: Iterable[int]) -> str:
    return " ".join(map(str, [number, *sorted(pulled_low)]))


def line(record: Header | Note, checksum: int) -> tuple[bytes, int]:
    """The record's line, and the checksum to go on from."""
    body = msgspec.json.encode(record)
    checksum = zlib.crc32(body, checksum)
    return b"%08x %s\n" % (checksum, body), checksum


class CaptureReader:
    """It gives the notes as far as they are whole, and then `trouble` says why it stopped short, if it did."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = 0
        self.trouble = ""
        self._bodies = self._checked_bodies()
        try:
            body = next(self._bodies, b"")
            if (found := msgspec.json.decode(body, type=_Stamp).format) > FORMAT:
                raise UnusableInputError(f"{path} has format {found}, which is later than this release. Upgrade.")
            self.header = msgspec.json.decode(body, type=Header)
        except OSError as error:
            raise UnusableInputError(f"{path}: {error.strerror}. Name a file that `--capture` wrote.") from error
        except (ValueError, RecursionError) as error:
            raise UnusableInputError(
                f"{path} is not a capture, or its first line is damaged. Name a file that `--capture` wrote."
            ) from error

    def notes(self) -> Iterator[AnyNote]:
        for body in self._bodies:
            try:
                note = _NOTES.decode(body)
            except (ValueError, RecursionError):
                self.trouble = f"damaged at line {self._lines}"
                return
            yield note
            if isinstance(note, Ended):
                return
        self.trouble = self.trouble or f"cut off after line {self._lines}"

    def _checked_bodies(self) -> Iterator[bytes]:
        checksum = size = 0
        with self._path.open("rb") as file:
            while (text := file.readline(LONGEST_LINE)).endswith(b"\n") and size <= LARGEST_CAPTURE:
                size += len(text)
                self._lines += 1
                stated, _, body = text.rstrip(b"\r\n").partition(b" ")
                checksum = zlib.crc32(body, checksum)
                if stated != b"%08x" % checksum:
                    self.trouble = f"damaged at line {self._lines}"
                    return
                yield body


class _Stamp(Struct):
    format: int
