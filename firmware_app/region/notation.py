"""Writing amounts. Babel gives a locale's marks and a currency's sign, and the digits are always 0 to 9."""

import re
import sys
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from firmware_app.errors import UnusableInputError
from firmware_app.games.money import Cents
from firmware_app.records.region import NO_REGION, Region

if TYPE_CHECKING:
    from babel import Locale

# A screen shows any character. The serial console and the ticket printer have ASCII, and the LEDs less than that.
Medium = Literal["screen", "ascii", "leds"]


class Notation(NamedTuple):
    """How amounts are written in one region, on one medium."""

    region: Region = NO_REGION
    decimal: str = "."
    group: str = ""
    group_sizes: tuple[int, int] = (3, 3)  # of the last group, and of each before it
    has_cents: bool = True
    before: str = ""  # the currency's sign is in one of these two
    after: str = ""

    def full(self, amount: Cents) -> str:
        """`95,00 €`, for records. A currency with no minor unit shows a fraction only if there is one."""
        return self._written(amount, with_zero_cents=self.has_cents)

    def brief(self, amount: Cents) -> str:
        """`95 €` or `6,65 €`, for displays."""
        return self._written(amount, with_zero_cents=False)

    @property
    def sign(self) -> str:
        return (self.before + self.after).strip()

    @property
    def unsigned(self) -> "Notation":
        """For columns of figures."""
        return self._replace(before="", after="")

    def _written(self, amount: Cents, *, with_zero_cents: bool) -> str:
        whole, part = divmod(abs(amount), 100)
        last, others = self.group_sizes
        digits = re.sub(rf"\B(?=(\d{{{others}}})*\d{{{last}}}$)", self.group, str(whole)) if self.group else whole
        fraction = f"{self.decimal}{part:02}" if part or with_zero_cents else ""
        return f"{'-' if amount < 0 else ''}{self.before}{digits}{fraction}{self.after}"


PLAIN = Notation()


@lru_cache(maxsize=16)
def notation_of(region: Region, medium: Medium = "screen") -> Notation:
    if not region.has_money:
        return Notation(region)
    from babel.numbers import get_currency_precision

    locale = locale_of(region)
    pattern, marks = locale.currency_formats["standard"], locale.number_symbols["latn"]
    decimal = "," if marks["decimal"] == "," else "."
    sizes = pattern.grouping if pattern.grouping[0] == 3 else (3, 3)  # a last group of two would read as cents
    notation = Notation(region, decimal, _group(marks["group"], decimal, medium), sizes)
    if not region.currency:
        return notation
    notation = notation._replace(has_cents=get_currency_precision(region.currency) > 0)
    if medium == "leds":  # the font has no signs, and a panel no room for a code
        return notation
    sign = _sign(region.currency, locale, medium)
    prefix, suffix = pattern.prefix[0], pattern.suffix[0]
    is_spaced = any(map(str.isspace, prefix + suffix))
    if "¤" in prefix:
        return notation._replace(before=f"{sign} " if is_spaced or sign[-1].isalpha() or sign[-1] == "." else sign)
    return notation._replace(after=f" {sign}" if is_spaced or sign[0].isalpha() else sign)


def terminal_notation(region: Region) -> Notation:
    """For standard output, whose encoding may lack a currency's sign."""
    return notation_of(region, "screen" if (sys.stdout.encoding or "").lower().startswith("utf") else "ascii")


def locale_of(region: Region) -> "Locale":
    """A currency alone is written as in English."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(region.locale or "en")
    except (UnknownLocaleError, ValueError) as error:
        raise UnusableInputError(f"the locale {region.locale} is not known here. Upgrade Babel.") from error


def _group(mark: str, decimal: str, medium: Medium) -> str:
    """Only a screen gets a space: a line may be wrapped at one, and the console splits what is typed at them."""
    if mark.isspace() and medium == "screen":
        return " "
    if mark in ("'", "\u2019"):
        return "'"
    return "." if decimal == "," else ","


def _sign(currency: str, locale: "Locale", medium: Medium) -> str:
    """Its code, where the sign cannot be shown. One in a right-to-left script would reorder the figures beside it."""
    sign: str = locale.currency_symbols.get(currency, currency)
    runs_leftward = any(unicodedata.bidirectional(character) in ("R", "AL") for character in sign)
    is_one_word = sign.isprintable() and " " not in sign
    return sign if is_one_word and not runs_leftward and (sign.isascii() or medium == "screen") else currency
