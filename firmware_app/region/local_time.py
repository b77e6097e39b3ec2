"""The casino's clock, and its gaming day."""

from datetime import UTC, date, datetime, timedelta, tzinfo

from firmware_app.errors import UnusableInputError
from firmware_app.records.region import Region


def zone_of(region: Region) -> tzinfo:
    if region.time_zone == "UTC":
        return UTC
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(region.time_zone)
    except (ZoneInfoNotFoundError, ValueError) as error:
        raise UnusableInputError(f"the time zone {region.time_zone} is not known here. Upgrade tzdata.") from error


def local(milliseconds: int, region: Region) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, zone_of(region))


def clock_time(milliseconds: int, region: Region) -> str:
    """With its offset, which tells apart the two passes of an hour when the clocks go back."""
    text = local(milliseconds, region).isoformat(" ", "seconds")
    return text.replace("+00:00", "Z") if region.time_zone == "UTC" else text


def gaming_day(milliseconds: int, region: Region) -> date:
    """The date on which it began. It goes by the wall clock, so it has 23 or 25 hours when the clocks change."""
    return (local(milliseconds, region) - timedelta(hours=region.gaming_day_starts)).date()
