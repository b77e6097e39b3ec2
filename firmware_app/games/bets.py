"""What can be bet on, where, and what it can win."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from firmware_app.games.money import Cents

LOSE = Fraction(-1)
PUSH = Fraction(0)

Seats = tuple[int, ...]  # their printed numbers, clockwise from the dealer's left

DEALER = 0  # the dealer's position among the seats
ANY_SEAT = 0  # on a layout that all seats share: the position itself, or chips on it of unknown colour


class Bet(Struct, frozen=True):
    """Insurance has no spot: the dealer keys it while an offer stands.

    A credit bet is staked from a cabinet's credit, and takes no table limits.
    """

    kind: Literal["main", "side", "jackpot", "insurance", "credit"]
    label: str  # short enough for an LED display
    usual: bool = True  # a bet that a game gains later is not, or it would shift existing tables' wiring
    stakes: tuple[Cents, ...] = ()  # a jackpot bet takes one of these, and no other
    beside_main: bool = False  # it is refused at a seat with no main bet
    most_lost: Fraction = Fraction(1)  # in stakes; above 1, the player needs a reserve
    commission: bool = False  # what it pays is a whole multiple, less commission
    family: str = ""  # bets that differ only in their numbers are one line of the odds sheet
    is_declared: bool = False  # by the table file, under side_bets
    limit_group: str = ""  # one limit can be set for all the bets of such a group
    paid_apart: bool = False  # its winnings go straight to the player, and not onto its spot


class Spot(NamedTuple):
    """One seat's place for one bet."""

    seat: int
    bet: str

    def __str__(self) -> str:
        return f"{self.seat}:{self.bet}" if self.seat else self.bet


DEALERS_LIGHT = Spot(DEALER, "dealer")


def seats_in_words(seats: Seats) -> str:
    counts_from_one = seats == tuple(range(1, len(seats) + 1))
    return f"1 to {len(seats)}" if counts_from_one else ", ".join(map(str, seats))


def seat_keys(seat: int, seats: Seats) -> str:
    """As the dealer keys it. Every seat takes as many digits as the highest, so that the keypad knows where it ends."""
    return str(seat).zfill(len(str(max(seats))))


class Meter(Struct, frozen=True):
    """A progressive prize. It never stands below its seed."""

    bet: str
    seed: Cents
    contribution: Fraction  # of every stake on the bet


class Prize(Struct, frozen=True):
    """What a jackpot bet wins: a flat sum, or a share of a meter. Its stake is collected either way.

    A game gives the prize for the highest stake, and a lower stake wins its share of that.
    """

    flat: Cents = 0
    meter: str = ""
    share: Fraction = Fraction(1)


Payout = Fraction | Prize  # a fraction is the multiple of its stake that a bet wins, or loses if negative


class Part(NamedTuple):
    """A bet, or one hand of a bet that was split."""

    payout: Fraction | None  # in first stakes. None until it is decided
    stakes: int = 1  # how many first stakes lie on it
    name: str = ""  # of a split hand
    why: str = ""  # where "won", "lost" or "push" would say too little

    @property
    def is_lost(self) -> bool:
        return self.payout == -self.stakes

    @property
    def loses_more_than_lies(self) -> bool:
        return self.payout is not None and self.payout.numerator < -self.stakes * self.payout.denominator


class Offer(Struct, frozen=True):
    """Insurance that can be taken now."""

    bet: str
    insures: str  # the bet that a seat must hold
    pays: Fraction
    cap: Fraction  # all of a seat's insurance on that bet may win this multiple of it at most
    on_tie: bool = False  # it wins on a tie, and not when the insured bet loses
