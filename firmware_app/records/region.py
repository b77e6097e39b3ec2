"""Where the table stands. The core never reads this: it is stored so that a report needs no table file."""

from msgspec import Struct


class Region(Struct, frozen=True):
    currency: str | None = None
    locale: str | None = None
    time_zone: str = "UTC"
    gaming_day_starts: int = 0  # the hour
