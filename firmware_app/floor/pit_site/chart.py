"""A day's win against its theoretical win, each added up through the day, as SVG.

Places are in hundredths of the picture, so it fits any width while its letters keep their size.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.markup import Html, figures, join, note, tag
from firmware_app.floor.pit_site.reader import Reader

QUARTER_HOUR = timedelta(minutes=15)
MOST_STEPS = 5  # between the marks of an axis

_TOP, _BOTTOM = 9.0, 88.0  # above is room for the highest amount, and below for the times
_TIME_STEPS = [timedelta(minutes=minutes) for minutes in (15, 30, 60, 120, 180, 240, 360, 720)]


class Scale(NamedTuple):
    start: datetime
    end: datetime
    amounts: range  # the marks, in cents

    def x(self, moment: datetime) -> float:
        return round(100 * ((moment - self.start) / (self.end - self.start)), 2)

    def y(self, cents: Decimal | int) -> float:
        lowest, highest = self.amounts[0], self.amounts[-1]
        return round(_BOTTOM - (_BOTTOM - _TOP) * float(cents - lowest) / (highest - lowest), 2)


def amount_marks(lowest: Decimal, highest: Decimal) -> range:
    """Round amounts of cents that span these two, and zero."""
    lowest, highest = min(lowest, Decimal(0)), max(highest, Decimal(0))
    if lowest == highest:
        highest = Decimal(100)
    power = 100
    while True:
        for step in (power, 2 * power, 5 * power):
            first, last = floor(lowest / step), ceil(highest / step)
            if last - first <= MOST_STEPS:
                return range(first * step, last * step + 1, step)
        power *= 10


def day_chart(reader: Reader, quarters: Sequence[Row]) -> Html:
    """Its figures too. The quarter hours are in order, and each comes once."""
    if not quarters:
        return note("No round has been settled on this gaming day.")
    total = {key: sum((each[key] for each in quarters), Decimal(0)) for key in quarters[0] if key != "starts_at"}
    sums = {
        "Win": reader.money(total["win"]),
        "Theoretical": reader.money(total["theoretical"]),
        "Difference": reader.money(total["win"] - total["theoretical"]),
        "Handle": reader.money(total["handle"]),
        "Rounds": int(total["rounds"]),
    }
    key = tag("p", tag("span", "Win", class_="win"), tag("span", "Theoretical", class_="theoretical"), class_="key")
    lack = None
    if left_out := total["handle_without_edge"]:
        lack = note("The theoretical leaves out ", reader.money(left_out), " of handle, which came without its edge.")
    return join(figures(sums), _picture(reader, quarters), key, lack)


def _picture(reader: Reader, quarters: Sequence[Row]) -> Html:
    starts = [each["starts_at"].astimezone(UTC) for each in quarters]  # a zone's times do not subtract rightly
    lines = {name: list(accumulate(each[name] * 100 for each in quarters)) for name in ("theoretical", "win")}
    every = [cents for line in lines.values() for cents in line]
    scale = Scale(starts[0], starts[-1] + QUARTER_HOUR, amount_marks(min(every), max(every)))
    drawn = [tag("polyline", class_=name, points=_points(scale, starts, line)) for name, line in lines.items()]
    heights = {cents: f"{scale.y(cents)}%" for cents in scale.amounts}
    return tag(
        "svg",
        *(tag("line", x2="100%", y1=y, y2=y, class_=None if cents else "zero") for cents, y in heights.items()),
        tag("svg", *drawn, viewBox="0 0 100 100", preserveAspectRatio="none"),
        *(tag("text", reader.notation.brief(cents), y=y, dy=-5) for cents, y in heights.items()),
        *_time_marks(reader, scale),
        class_="chart",
        role="img",
        aria_label="The win and the theoretical win, added up through the day",
    )


def _points(scale: Scale, starts: Sequence[datetime], sums: Sequence[Decimal]) -> str:
    """The line is level through a quarter hour with no play."""
    points, before = [], Decimal(0)
    for start, after in zip(starts, sums, strict=True):
        points += [(scale.x(start), scale.y(before)), (scale.x(start + QUARTER_HOUR), scale.y(after))]
        before = after
    return " ".join(f"{x},{y}" for x, y in dict.fromkeys(points))


def _time_marks(reader: Reader, scale: Scale) -> Iterator[Html]:
    span = scale.end - scale.start
    step = next((each for each in _TIME_STEPS if span / each < MOST_STEPS), _TIME_STEPS[-1])
    for count in range(span // QUARTER_HOUR + 1):
        moment = scale.start + count * QUARTER_HOUR
        local = moment.astimezone(reader.zone)
        if not timedelta(hours=local.hour, minutes=local.minute) % step:
            x = scale.x(moment)
            anchor = "start" if x < 2 else "end" if x > 98 else "middle"
            yield tag("line", x1=f"{x}%", x2=f"{x}%", y1=f"{_BOTTOM}%", y2=f"{_BOTTOM + 2}%", class_="zero")
            yield tag("text", f"{local:%H:%M}", x=f"{x}%", y="98%", text_anchor=anchor)
