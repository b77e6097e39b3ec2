"""Where the table stands. The core never reads this: it is stored so that a report needs no table file."""

from msgspec import Struct


class Region(Struct, frozen=True):
    currency: str | None = None
    locale: str | None = None
    time_zone: str = "UTC"
    gaming_day_starts: int = 0  # the hour

    @property
    def has_money(self) -> bool:
        return bool(self.currency or self.locale)

    @property
    def has_time(self) -> bool:
        return (self.time_zone, self.gaming_day_starts) != ("UTC", 0)


NO_REGION = Region()  # plain amounts, and UTC
