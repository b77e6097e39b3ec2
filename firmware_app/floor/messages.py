"""What the endpoint, the link and the database say to one another: lines of JSON."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from firmware_app.errors import LONGEST_MESSAGE
from firmware_app.games.money import Cents
from firmware_app.records.region import NO_REGION, Region

SOCKET_NAME = "floor.sock"
HEARTBEAT_SECONDS = 4.0
SILENCE_SECONDS = 12.0  # after this, either end takes the other for dead

Count = Annotated[int, Meta(ge=0, le=10**17)]
Words = Annotated[str, Meta(max_length=200)]


class Message(Struct, frozen=True, tag_field="is"):
    pass


class Seed(Struct, frozen=True):
    name: str  # at the table: star
    meter: str  # on the floor: baccarat/star
    cents: Cents


class Meters(Message, frozen=True, tag="meters"):
    """The rules have changed, and these are their meters."""

    seeds: tuple[Seed, ...]


class Share(Struct, frozen=True):
    seat: int
    meter: str
    numerator: int
    denominator: int


class Moves(Message, frozen=True, tag="moves"):
    """One result's contributions to the meters, and its hits."""

    serial: int  # it rises with each `Moves` of a journal
    round: int
    contributions: dict[str, Cents]
    hits: tuple[Share, ...] = ()
    replaces: int = 0  # the serial of earlier moves, which are reversed first


class Round(Message, frozen=True, tag="round"):
    age: int  # in milliseconds. The floor dates things by its own clock, as a Pi's may be far out
    round: int
    game: str
    result: dict[str, Any] | None
    void_reason: str
    bets: tuple[tuple[int, str, Cents | None, Cents | None], ...]  # seat, bet, stake and net
    awards: Cents = 0  # from meters
    hands: tuple[str, ...] = ()  # as they were last on show, with ?? for a card that was face down
    rulings: tuple[tuple[str, str, bool], ...] = ()  # for each bet: its verdict, its multiple, and if it is pending
    theoretical: Decimal | None = None  # in cents


class Amendment(Message, frozen=True, tag="amendment"):
    """To be added to the net of a bet in a finished round."""

    age: int
    round: int
    seat: int
    bet: str
    kind: str
    cents: Cents
    reason: str = ""
    user: str = ""
    by_cage: Cents = 0  # the part that is a meter's award


class Alarm(Message, frozen=True, tag="alarm"):
    age: int
    round: int
    code: str
    detail: str
    of_play: bool  # it is about cards or bets, and not a device or a note


class Ticket(Message, frozen=True, tag="ticket"):
    number: str
    cents: Cents
    fate: str
    claim: int = 0
    days: int = 0


class Shift(Message, frozen=True, tag="shift"):
    age: int
    open: bool
    dealer: str = ""  # who takes over with it, if anyone does


class Dealer(Message, frozen=True, tag="dealer"):
    dealer: str


class BookEntry(Message, frozen=True, tag="entry"):
    """Of the open shift. One that reverses another has minus its amount."""

    age: int
    number: int
    kind: str
    cents: Cents
    slip: str
    user: str
    reverses: int


class Mistakes(Message, frozen=True, tag="mistakes"):
    age: int
    round: int
    dealer: str
    spots: tuple[tuple[int, str, str, Cents], ...]  # seat, bet, how it stood, and what it cost the house


class Rated(Message, frozen=True, tag="rated"):
    round: int
    seats: tuple[tuple[int, str, Decimal], ...]  # seat, player, and the theoretical win in cents


Item = Meters | Moves | Round | Amendment | Alarm | Ticket | Shift | Dealer | BookEntry | Mistakes | Rated


class Call(Struct, frozen=True):
    """Something that calls for staff now."""

    code: str
    detail: str
    remedy: str
    device: str = ""


class Status(Struct, frozen=True):
    """The table as it is now. It goes with every batch."""

    game: str
    state: str
    round: int
    alarms: tuple[str, ...] = ()
    seeds: tuple[Seed, ...] = ()
    pending: tuple[int, ...] = ()  # the serials of hits that have no price yet
    claim: int = 0  # on a ticket that waits in the cabinet
    calls: tuple[Call, ...] = ()


class Hello(Message, frozen=True, tag="hello"):
    table: str
    kind: str  # live or simulated
    journal: str  # its identity, under the cursor key
    origin: str  # the hash of its first record
    region: Region = NO_REGION


class Greeting(Message, frozen=True, tag="greeting"):
    """The endpoint's first message. The address is for the link alone."""

    hello: Hello
    url: str


class Cursor(Message, frozen=True, tag="cursor"):
    """A place in a journal, with a keyed hash of its head. Sent to the endpoint, it asks for what follows."""

    round: Count
    head: Words


START = Cursor(0, "")


class Batch(Message, frozen=True, tag="batch"):
    after: Cursor
    cursor: Cursor
    more: bool  # further items wait
    items: tuple[Item, ...]
    status: Status


class Refusal(Message, frozen=True, tag="refusal"):
    why: str


class Nudge(Message, frozen=True, tag="nudge"):
    """The table has changed, so the link should ask for a batch."""


class Verdict(Struct, frozen=True):
    claim: Count
    cents: Count  # 0 is a refusal of the ticket
    why: Words


class Answer(Message, frozen=True, tag="answer"):
    serial: Count  # the last of this table's moves that the levels include
    levels: dict[Words, Count]
    prices: dict[Count, tuple[Count, ...]]  # by the serial of their moves, an award for each hit
    ticket: Verdict | None


class Lost(Message, frozen=True, tag="lost"):
    """The link cannot reach the database, or has been refused."""

    refusal: Annotated[str, Meta(max_length=LONGEST_MESSAGE)] = ""


FromEndpoint = Greeting | Batch | Refusal | Nudge
FromLink = Cursor | Answer | Lost


def line(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"
