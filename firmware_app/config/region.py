"""The sections that say where the table stands: its money and its time."""

from typing import Annotated

from msgspec import Meta

from firmware_app.games.settings import Section, doc
from firmware_app.records.region import Region


class MoneySection(Section, frozen=True):
    """How amounts are shown, and how the chip register's cells are read."""

    currency: Annotated[
        Annotated[str, Meta(max_length=3)] | None, doc("Its ISO 4217 code, such as VND. Unset, amounts have no sign.")
    ] = None
    locale: Annotated[
        Annotated[str, Meta(max_length=35)] | None, doc("Whose way of writing numbers to follow, such as vi_VN.")
    ] = None


class TimeSection(Section, frozen=True):
    """The casino's time, for reports and tickets."""

    zone: Annotated[str, Meta(max_length=64), doc("Such as Asia/Ho_Chi_Minh.")] = "UTC"
    gaming_day_starts: Annotated[int, Meta(ge=0, le=23), doc("The hour, in that zone.")] = 0


def region_of(money: MoneySection, time: TimeSection) -> Region:
    return Region(money.currency, money.locale, time.zone, time.gaming_day_starts)
