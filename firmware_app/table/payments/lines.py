"""The list of payments, as the LEDs, the dealer's screen, the console and the simulated dealer get it."""

from typing import Literal

from msgspec import Struct

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import CheckedSpot

# To take is to move chips into the tray, and to pay is to move them out. To return is to hand a player's own back.
Act = Literal["take", "pay", "return"]
LineState = Literal["due", "done", "sign off", "pending"]

# The reasons that code looks for. A game may give others, such as "bust".
WON, LOST, PUSH, VOID = "won", "lost", "push", "void"
WON_NOTHING = "won less than a chip"
JACKPOT, AWARD = "jackpot", "jackpot award"  # the cage pays a meter's award, so it does not move the tray
OVER_THE_LIMIT, LATE, REFUSED = "over the limit", "late", "refused"
UNDO, UNDO_IF_DONE = "undo", "undo if done"


class Line(Struct, frozen=True, omit_defaults=True):
    """One movement of chips."""

    act: Act
    spot: Spot
    why: str
    stake: Cents | None  # that lies there, a double included. None if it was not valued
    amount: Cents | None
    multiple: str = ""  # of the first stake, as an exact fraction. It stands in for an amount that is not known
    hand: str = ""  # of a split
    odds: str = ""  # at which insurance was taken
    serial: int = 0  # it tells apart lines that are otherwise the same
    commission: Cents = 0
    state: LineState = "due"

    @property
    def key(self) -> tuple[object, ...]:
        """What makes it the same line, though its stake may be keyed after it was ordered."""
        return self.act, self.spot, self.why, self.multiple, self.hand, self.serial

    @property
    def is_undo(self) -> bool:
        return self.why in (UNDO, UNDO_IF_DONE)

    @property
    def collects_a_jackpot_stake(self) -> bool:
        return self.act == "take" and self.why == JACKPOT

    @property
    def takes_just_the_stake(self) -> bool:
        """So a red light says all that there is to say."""
        return self.act == "take" and self.multiple == "-1" and self.stake == self.amount and not self.hand


class PaymentList(Struct, frozen=True, omit_defaults=True):
    round: int
    lines: tuple[Line, ...] = ()
    checks: tuple[CheckedSpot, ...] = ()  # one for each bet's spot, once it is decided, if payments are checked

    @property
    def mistakes(self) -> list[CheckedSpot]:
        return [check for check in self.checks if check.is_wrong]
