"""A USB reader of players' cards, which types each card like a keyboard and ends with Enter."""

import re
from collections.abc import Callable

from drivers.device import DeviceContext, LoopDevice
from drivers.hal import Timeout
from drivers.keyboard import LOST, KeyboardCodec

LONGEST_SWIPE = 300  # three full tracks of a stripe are 226 characters
QUIET_SECONDS = 1.0  # a reader types a card in one burst

# Track 2 holds digits and a separator, so neither `;E?` nor a piece of track 1 is taken for it.
_STRIPE = re.compile(r"(?:%[^?]*\?)?;([0-9=]+)\?(?:[;+][^?]*\?)?")
_PLAIN = re.compile(r"[0-9A-Z:-]+")


def card_in(typed: str) -> str | None:
    """The card's text, or None for a bad read. Of a stripe it is track 2 alone, since track 1 may hold a name."""
    if LOST in typed or len(typed) > LONGEST_SWIPE:
        return None
    if stripe := _STRIPE.fullmatch(typed):
        return stripe[1]
    # Only what a UID is written with, so that a piece of track 1 that has lost its `%` is never taken for one.
    return typed if _PLAIN.fullmatch(typed) else None


class CardReader(LoopDevice):
    """It gives each card's text, or None for a bad read. Nothing else of a swipe leaves it."""

    def __init__(self, context: DeviceContext, path: str, on_card: Callable[[str | None], None]) -> None:
        super().__init__(context)
        self._path = path
        self._on_card = on_card
        self._quiet = Timeout(self.loop)
        self._typed = ""

    def connect(self) -> None:
        self._codec, self._typed = KeyboardCodec(reads_shift=True), ""
        self.hold(self.hardware.open_keyboard(self._path, self))

    def received(self, data: bytes) -> None:
        *swipes, rest = (self._typed + self._codec.feed(data)).split("\n")
        self._typed = rest[: LONGEST_SWIPE + 1]
        self._quiet.start(QUIET_SECONDS, self._give_up)
        for typed in filter(None, swipes):
            self._on_card(card_in(typed))

    def _give_up(self) -> None:
        """Half a card must not become the start of the next."""
        if self._typed:
            self._typed = ""
            self._on_card(None)
