"""What a shoe can say. A card is its rank and suit, as in `TH`, or None if the shoe hides it."""

from dataclasses import dataclass
from typing import Literal, Protocol

PAUSE_SECONDS = 0.2  # far longer than a message, and shorter than a dealer needs for a card
GIVE_UP_SECONDS = 3.0  # on the rest of a message


@dataclass(frozen=True)
class Drawn:
    card: str | None
    place: str | None = None  # such as "banker-2", from a shoe that deals the hand itself


@dataclass(frozen=True)
class Revealed:
    card: str
    place: str


@dataclass(frozen=True)
class Unread:
    """A card left the shoe, and could not be read."""

    reason: str


@dataclass(frozen=True)
class Garbled:
    """Something came that was no clear report. A card may or may not have left the shoe."""


@dataclass(frozen=True)
class FrameLost:
    pass


@dataclass(frozen=True)
class Called:
    """The winner and any pairs, or nothing if the hand was aborted."""

    call: tuple[str, ...]


@dataclass(frozen=True)
class Restarted:
    pass


@dataclass(frozen=True)
class Overdrawn:
    fate: Literal["drawn", "discarded", "kept"]
    card: str | None


@dataclass(frozen=True)
class Burnt:
    card: str | None
    starts_shoe: bool


@dataclass(frozen=True)
class CutCard:
    pass


@dataclass(frozen=True)
class Fault:
    meaning: str


@dataclass(frozen=True)
class Notice:
    """Worth a line in the log, and no more. It never names a card."""

    text: str


Report = (Drawn | Revealed | Unread | Garbled | FrameLost | Called | Restarted | Overdrawn | Burnt | CutCard) | (
    Fault | Notice
)

# The second part is the frame that the report came in, if the shoe repeats its frames; else it is empty.
Heard = tuple[Report, str]


class Codec(Protocol):
    def feed(self, data: bytes, now: float) -> list[Heard]:
        """It is also fed no bytes, once the line has been quiet for each of the two times above."""
        ...

    def reconnected(self) -> None:
        """Bytes were missed, so what is half read must go."""
