"""Money is whole cents. Odds are exact fractions. No float comes near either."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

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
        if -1 < multiple < 0:
            return min(stake, self._round(stake * (1 + multiple))) - stake
        return self._round(stake * multiple) if multiple > 0 else floor(stake * multiple)

    def _round(self, amount: Fraction) -> Cents:
        return (ceil if self.up else floor)(amount / self.unit) * self.unit
