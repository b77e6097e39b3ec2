"""Reading an amount that was typed, or that a spreadsheet exported. What could mean two things is refused."""

import re
import unicodedata
from functools import lru_cache

from firmware_app.games.money import LARGEST_AMOUNT, Cents, parse_amount, parse_amount_or_nothing
from firmware_app.records.region import Region
from firmware_app.region.notation import Notation, locale_of

LONGEST_TEXT = 60

# A dot before the digits is a sign's own, as in Rs.50, unless it comes first or follows $.
_PARTS = re.compile(r"(?P<before>[^0-9]*?) ?(?P<number>((?<![^$])[.,])?[0-9]([0-9.,' ]*[0-9])?) ?(?P<after>[^0-9]*)")
_ONE_MARK = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")
_APOSTROPHES = "\u2019\u02bc"
_ARABIC_DECIMAL, _OTHER_GROUP_MARKS = "\u066b", "\u066c\u060c\u2e41"


def read_amount(text: str, notation: Notation, *, may_be_nothing: bool = False) -> Cents:
    """In the locale's form, or else in the plain one where the locale could not read that otherwise."""
    parse = parse_amount_or_nothing if may_be_nothing else parse_amount
    if not notation.region.has_money:
        return parse(text)
    parts = _PARTS.fullmatch(_simplified(text, notation.decimal)) if len(text) <= LONGEST_TEXT else None
    if parts and not (parts["before"] and parts["after"]):
        number, sign = parts["number"], parts["before"] or parts["after"]
        plain = _as_plain(number, notation)
        if sign and not is_own_sign(sign, notation.region):
            _refuse_if_a_sign(text, sign, notation.region)
        elif plain is None and _ONE_MARK.fullmatch(number):
            raise ValueError(
                f"'{text}' could mean thousands or decimals in {notation.region.locale or 'English'}. "
                f"For thousands, write {int(re.sub('[.,]', '', number))}. For decimals, write at most two."
            )
        else:
            try:
                return parse(plain or number)
            except ValueError as error:
                raise _not_an_amount(text, notation) from error
    raise _not_an_amount(text, notation)


def read_net(text: str, notation: Notation) -> Cents:
    """A gain, a loss with a minus, or 0."""
    if text.startswith("-"):
        return -read_amount(text[1:], notation)
    return read_amount(text.removeprefix("+"), notation, may_be_nothing=True)


def is_own_sign(word: str, region: Region) -> bool:
    return region.has_money and _folded(word) in _signs(region)


def is_foreign_code(word: str, region: Region) -> bool:
    """Whether it is the ISO 4217 code of another currency than the table's."""
    if not region.has_money or is_own_sign(word, region):
        return False
    from babel.numbers import is_currency

    return is_currency(word)


def groups_with_spaces(region: Region) -> bool:
    return region.has_money and locale_of(region).number_symbols["latn"]["group"].isspace()


def _simplified(text: str, decimal: str) -> str:
    """With the digits 0 to 9, one kind each of space and apostrophe, and no marks of direction."""

    def simple(character: str) -> str:
        if character.isdecimal():
            return str(int(character))
        if character.isspace():
            return " "
        if character in _APOSTROPHES + _OTHER_GROUP_MARKS:
            return "'"
        if character == _ARABIC_DECIMAL:
            return decimal
        return "" if unicodedata.category(character) == "Cf" else character

    return " ".join((text if text.isascii() else "".join(map(simple, text))).split())


def _as_plain(number: str, notation: Notation) -> str | None:
    """None unless it is in the locale's form. A space or an apostrophe marks groups in any locale."""
    whole, point, part = number.partition(notation.decimal)
    if point and not re.fullmatch("[0-9]{1,2}", part):
        return None
    if marks := set(re.findall("[^0-9]", whole)):
        if len(marks) > 1 or not marks <= {" ", "'", notation.group, _money_group(notation.region)}:
            return None
        first, *middle, last = re.split("[^0-9]", whole)
        sizes = ((3, 3), notation.group_sizes)
        if first[:1] in ("", "0") or not any(
            len(last) == size and len(first) <= others and all(len(group) == others for group in middle)
            for size, others in sizes
        ):
            return None
    return re.sub("[^0-9]", "", whole) + (f".{part}" if point else "")


@lru_cache(maxsize=16)
def _money_group(region: Region) -> str:
    """Austria groups money with a dot, and other numbers with a space."""
    return str(locale_of(region).number_symbols["latn"].get("currencyGroup", ""))


@lru_cache(maxsize=16)
def _currency(region: Region) -> str | None:
    """With none set, that of the locale's country."""
    from babel import Locale
    from babel.core import get_global, parse_locale
    from babel.numbers import get_territory_currencies

    if region.currency:
        return region.currency
    locale: Locale = locale_of(region)
    country = locale.territory or parse_locale(get_global("likely_subtags").get(locale.language, "und"))[1]
    return next(iter(get_territory_currencies(country or "")), None)


@lru_cache(maxsize=16)
def _signs(region: Region) -> frozenset[str]:
    """The currency's code, and its sign in the locale, in English and in its own country."""
    from babel import Locale
    from babel.core import get_global
    from babel.localedata import exists

    if not (currency := _currency(region)):
        return frozenset()
    country = currency[:2]  # ISO 4217 begins a code with its country's
    language = get_global("likely_subtags").get(f"und_{country}", "en").partition("_")[0]
    names = filter(exists, ("en", f"en_{country}", language, f"{language}_{country}"))
    locales = [locale_of(region), *map(Locale.parse, names)]
    signs = {currency, *(locale.currency_symbols.get(currency, currency) for locale in locales)}
    if any("$" in sign for sign in signs):
        signs |= {"$", f"{country[0]}$"}
    signs |= {country + sign for sign in signs if len(sign) == 1}  # as in US$, and VN before the dong's sign
    folded = {_folded(_simplified(sign, ".")) for sign in signs}
    return frozenset(filter(None, folded | {sign.removesuffix(".") for sign in folded}))


def _folded(sign: str) -> str:
    """Dong are often typed with the letter that their sign is made from."""
    return unicodedata.normalize("NFKC", sign).casefold().replace("đ", "₫")


def _refuse_if_a_sign(text: str, sign: str, region: Region) -> None:
    if sign.removesuffix(".").isalpha() or any(unicodedata.category(character) == "Sc" for character in sign):
        ours = _currency(region) or "this table's money"
        raise ValueError(
            f"'{text}' has the sign {sign}, which is not known as that of {ours}. "
            f"Write the amount in {ours} with no sign, or set money.currency."
        )


def _not_an_amount(text: str, notation: Notation) -> ValueError:
    least, most, *examples = map(notation.unsigned.brief, (1, LARGEST_AMOUNT * 100, 2500, 750, 100_000))
    return ValueError(
        f"'{text[:LONGEST_TEXT]}' is not an amount. Write one from {least} to {most}, such as {' or '.join(examples)}."
    )
