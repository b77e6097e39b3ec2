"""What a shoe can say. A card is its rank and suit, as in `TH`, or None if the shoe hides it."""

from typing import Literal, Protocol

from msgspec import Struct

PAUSE_SECONDS = 0.2  # far longer than a message, and shorter than a dealer needs for a card
GIVE_UP_SECONDS = 3.0  # on the rest of a message


class Drawn(Struct, frozen=True):
    card: str | None
    place: str | None = None  # such as "banker-2", from a shoe that deals the hand itself


class Revealed(Struct, frozen=True):
    card: str
    place: str


class Unread(Struct, frozen=True):
    """A card left the shoe, and could not be read."""

    reason: str


class Garbled(Struct, frozen=True):
    """Something came that was no clear report. A card may or may not have left the shoe."""


class FrameLost(Struct, frozen=True):
    pass


class Called(Struct, frozen=True):
    """The winner and any pairs, or nothing if the hand was aborted."""

    call: tuple[str, ...]


class Restarted(Struct, frozen=True):
    pass


class Overdrawn(Struct, frozen=True):
    fate: Literal["drawn", "discarded", "kept"]
    card: str | None


class Burnt(Struct, frozen=True):
    card: str | None
    starts_shoe: bool


class CutCard(Struct, frozen=True):
    pass


class Fault(Struct, frozen=True):
    meaning: str


class Notice(Struct, frozen=True):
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
