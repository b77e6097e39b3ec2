"""Money is whole cents. Odds are exact fractions. No float comes near either."""

import re
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

Cents = int

LARGEST_AMOUNT = 1_000_000_000_000

_AMOUNT = re.compile(r"\$?([1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,15})?(?:\.(\d{1,2}))?", re.ASCII)


def cents(amount: Decimal) -> Cents:
    return int(amount * 100)


def parse_amount(text: str) -> Cents:
    """Read an amount as people write it: `25`, `7.50`, `$1,000`."""
    match = _AMOUNT.fullmatch(text)
    if match:
        whole, part = match.groups("0")
        amount = int(whole.replace(",", "")) * 100 + int(part.ljust(2, "0"))
        if 0 < amount <= LARGEST_AMOUNT * 100:
            return amount
    raise ValueError(
        f"'{text}' is not an amount. Write one from 0.01 to {LARGEST_AMOUNT:,}, such as 25, 7.50 or $1,000."
    )


def parse_amount_or_nothing(text: str) -> Cents:
    return 0 if re.fullmatch(r"0(\.00?)?", text) else parse_amount(text)


def parse_net(text: str) -> Cents:
    """A gain, a loss with a minus, or 0."""
    return -parse_amount(text[1:]) if text.startswith("-") else parse_amount_or_nothing(text.removeprefix("+"))


def with_cents(amount: Cents) -> str:
    """`95.00`, for records."""
    whole, part = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{whole}.{part:02}"


def briefly(amount: Cents) -> str:
    """`95` or `6.65`, for displays."""
    return with_cents(amount).removesuffix(".00")


class Rounding(Struct, frozen=True):
    """What becomes of a payout or a refund that falls between two units."""

    unit: Cents = 1
    up: bool = False

    def net(self, stake: Cents, multiple: Fraction) -> Cents:
        """The player's gain or loss on a stake that wins or loses this multiple of itself."""
        # In integers, which are several times quicker than fractions. It is on the way from a card to the lights.
        gain, denominator = stake * multiple.numerator, multiple.denominator
        if multiple.numerator > 0:
            return self._round(gain, denominator)
        if -denominator < multiple.numerator < 0:  # a part of the stake is refunded
            return min(stake, self._round(stake * denominator + gain, denominator)) - stake
        return gain // denominator

    def _round(self, numerator: int, denominator: int) -> Cents:
        units, remainder = divmod(numerator, denominator * self.unit)
        if self.up and remainder:
            units += 1
        return units * self.unit
