"""Reports from a shoe or a wheel that has begun the next round before the table has ended this one."""

from msgspec import Struct, field

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.records.events import ShoeEvent, WheelReport

MOST_QUEUED = 200  # a dozen hands


class Queued(Struct, frozen=True):
    event: ShoeEvent | WheelReport
    felt: dict[Spot, Cents | None]  # the chips as they lay when it came


class ReportQueue(Struct):
    queued: list[Queued] = field(default_factory=list)
    last_frame: str = ""  # for the driver to know a repeat of it after a restart

    def lower_stakes(self, spot: Spot, most: Cents) -> None:
        for felt in (each.felt for each in self.queued if (each.felt.get(spot) or 0) > most):
            felt[spot] = most
            if not most:
                del felt[spot]
