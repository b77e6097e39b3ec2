"""The sections that say where the table stands: its money and its time."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from firmware_app.errors import KeyProblemError, nearest
from firmware_app.games.settings import Section, doc
from firmware_app.records.region import Region

LONGEST_NAME = 35


class MoneySection(Section, frozen=True):
    """How amounts are shown, and how the chip register's cells are read."""

    currency: Annotated[
        Annotated[str, Meta(max_length=LONGEST_NAME)] | None,
        doc("Its ISO 4217 code, such as VND. Unset, amounts have no sign."),
    ] = None
    locale: Annotated[
        Annotated[str, Meta(max_length=LONGEST_NAME)] | None,
        doc("Whose way of writing numbers to follow, such as vi_VN."),
    ] = None


class TimeSection(Section, frozen=True):
    """The casino's time, for reports and tickets."""

    zone: Annotated[str, Meta(max_length=64), doc("Such as Asia/Ho_Chi_Minh.")] = "UTC"
    gaming_day_starts: Annotated[int, Meta(ge=0, le=23), doc("The hour, in that zone.")] = 0


def region_of(money: MoneySection, time: TimeSection) -> Region:
    """With each name in its standard form."""
    currency, locale = money.currency and currency_code(money.currency), money.locale and _locale(money.locale)
    return Region(currency, locale, _zone(time.zone), time.gaming_day_starts)


def currency_code(given: str, key: str = "money.currency") -> str:
    from babel import Locale
    from babel.core import get_global
    from babel.numbers import get_territory_currencies, is_currency

    code = given.strip().upper()
    if is_currency(code):
        return code
    english, countries = Locale("en"), get_global("territory_currencies")
    in_use = sorted({each for country in countries for each in get_territory_currencies(country)})
    meant = [each for each in in_use if sorted(each) == sorted(code) or english.currency_symbols.get(each) == code]
    meant += [each for each in in_use if code in english.currencies.get(each, "").upper().split()]
    raise KeyProblemError(key, f"'{given}' is no ISO 4217 code. Did you mean '{_nearest(code, meant or in_use)}'?")


def _locale(given: str) -> str:
    from babel import Locale, UnknownLocaleError
    from babel.localedata import locale_identifiers

    name = given.strip().replace("-", "_")
    try:
        return str(Locale.parse(name))
    except (UnknownLocaleError, ValueError) as error:
        known = sorted(locale_identifiers())
        of_its_country = [each for each in known if each.endswith(f"_{name.rpartition('_')[2].upper()}")]
        nearest = _nearest(name, of_its_country or known)
        raise KeyProblemError("money.locale", f"'{given}' is not a known locale. Did you mean '{nearest}'?") from error


def _zone(given: str) -> str:
    """Only a name such as Europe/Berlin: PostgreSQL takes a short one, such as CET, to have no summer time."""
    name = given.strip().lower().replace(" ", "_")
    if name == "utc":
        return "UTC"
    from zoneinfo import available_timezones

    zones = {zone.lower(): zone for zone in sorted(available_timezones()) if "/" in zone}
    if name in zones:
        return zones[name]
    if any(map(str.isdigit, name)):  # the nearest would be Etc/GMT+7, which is seven hours behind
        remedy = "Name a place, such as Asia/Ho_Chi_Minh, and not an offset."
    else:
        of_that_city = [zone for zone in zones.values() if name.rpartition("/")[2] in zone.lower()]
        remedy = f"Did you mean '{_nearest(name, of_that_city or zones.values())}'?"
    raise KeyProblemError("time.zone", f"'{given}' is not a time zone written as Area/City. {remedy}")


def _nearest(given: str, known: Iterable[str]) -> str:
    spelt = {each.lower(): each for each in known}
    return spelt[nearest(given.lower(), spelt, likeness=0)]
