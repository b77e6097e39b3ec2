"""The requests that make up one reading of one antenna. It does no I/O: the bus sends each, and brings its reply."""

from collections.abc import Generator
from math import ceil
from typing import NamedTuple

from drivers.bets import feig
from drivers.bets.feig import Reply, Request

Tags = frozenset[str]

MOST_TAGS = 2000
LOOKS_FOR_A_TAG = 5  # further inventories before a tag that was there counts as gone
LOOKS_FOR_A_WEAK_TAG = 12  # the same for a tag that has been missed before, at the edge of the field

_STATUSES = {
    feig.RF_ERROR: "an RF error",
    feig.RF_WARNING: "an RF warning",
    feig.OVERFLOW: "more tags than it can hold",
}


class Antenna(NamedTuple):
    reader: int  # its bus address
    channels: tuple[int, ...] = ()  # of each multiplexer, from the reader outwards

    def __str__(self) -> str:
        channels = ".".join(map(str, self.channels))
        return f"reader {self.reader}, antenna {channels}" if channels else f"reader {self.reader}"


class Found(NamedTuple):
    tags: Tags
    weak: Tags  # those that the first inventory missed


class ReadError(Exception):
    """The reader answered, and could not read the antenna."""

    def __init__(self, meaning: str, *, is_broken: bool) -> None:
        """`is_broken` tells a dead antenna or multiplexer from a reading that was disturbed."""
        super().__init__(meaning)
        self.is_broken = is_broken


def reading_seconds(tags: int, baud: int, *, multiplexed: bool) -> float:
    """How long one reading takes, from the bit rates of the air and the line. No real reader has been timed."""
    waking, waking_bytes = (0.020, 18 + 12) if multiplexed else (0.015, 7 + 8)
    replies = max(1, ceil(tags / 16))
    line_bytes = waking_bytes + replies * (9 + 9) + 10 * tags
    return waking + 0.015 + 0.016 * tags + (1 + replies) * feig.GAP_SECONDS + line_bytes * 11 / baud


def wake_tags(antenna: Antenna, selected: tuple[int, ...] | None) -> Generator[Request, Reply, None]:
    """As shipped, a reader reports a tag only once. A change of antenna wakes the tags, and so does an RF reset.

    `selected` is what the reader's multiplexers are known to be set to.
    """
    # The reset comes first. A multiplexer's reply does not name its channel, so a late one would pass for the next.
    if selected is None or selected == antenna.channels:
        _require((yield feig.rf_reset(antenna.reader)), feig.FINE)
    kept = 0
    while selected and kept < len(selected) and selected[kept] == antenna.channels[kept]:
        kept += 1
    for level, channel in enumerate(antenna.channels[kept:], kept + 1):
        reply = yield feig.select(antenna.reader, level, channel)
        if reply.status != feig.FINE:
            raise ReadError(f"is cut off: multiplexer {level} does not answer", is_broken=True)
        if reply.multiplexer_status != feig.FINE:
            raise ReadError(f"is cut off: multiplexer {level} refuses channel {channel}", is_broken=True)


def take_inventory(reader: int, expected: Tags, weak: Tags) -> Generator[Request, Reply, Found]:
    """An `expected` tag that is missing is looked for again. That is quick, since the others now stay quiet."""
    first = tags = yield from _inventory(reader)
    looks = 0
    while (missing := expected - tags) and looks < (LOOKS_FOR_A_WEAK_TAG if missing & weak else LOOKS_FOR_A_TAG):
        tags |= yield from _inventory(reader)
        looks += 1
    return Found(tags, (weak | (tags - first)) & tags)


def _inventory(reader: int) -> Generator[Request, Reply, Tags]:
    tags = Tags()
    while True:
        reply = yield feig.inventory(reader, more=bool(tags))
        # A list that only repeats itself, or has no end, is a fault like any other partial list.
        goes_on = reply.status == feig.MORE_TAGS and not tags.issuperset(reply.uids) and len(tags) < MOST_TAGS
        tags |= set(reply.uids)
        if not goes_on:
            _require(reply, feig.FINE, feig.NO_TAG)
            return tags


def _require(reply: Reply, *statuses: int) -> None:
    if reply.status not in statuses:
        meaning = _STATUSES.get(reply.status, f"status {reply.status:02X}")
        raise ReadError(f"reports {meaning}", is_broken=reply.status == feig.RF_WARNING)
