"""A road on a matrix of LEDs, which follows the spots' lights on their strip."""

from functools import cache, lru_cache

from drivers.ws2812 import Colour
from firmware_app.displays.lights import DARK, dimmed
from firmware_app.games import roads
from firmware_app.station.view import LightsView

COLOURS = {roads.RED: (255, 0, 0), roads.BLUE: (0, 0, 255), roads.TIE: (0, 255, 0)}
TIE_TINT = 110  # of green, on a big road cell that counts ties


class RoadMatrix:
    """Its first LED is at the top left, and the strip runs down the first column."""

    def __init__(self, road: str, columns: int, height: int, zigzag: bool, brightness: int) -> None:
        self._big_road = road == "big-road"
        self._columns = columns
        self._brightness = brightness
        self._colour = cache(self._colour_of)
        self._picture = lru_cache(maxsize=1)(self._picture_of)  # it shares a frame with the result, so it must be quick
        self._cells = [
            (column, height - 1 - row if zigzag and column % 2 else row)
            for column in range(columns)
            for row in range(height)
        ]

    def colours(self, view: LightsView) -> list[Colour]:
        return self._picture(view.marks, view.road_settings)

    def _picture_of(self, marks: tuple[str, ...], settings: roads.RoadSettings | None) -> list[Colour]:
        grid = {}
        if settings:
            grid = roads.big_road(marks, settings) if self._big_road else roads.bead_plate(marks)
        scrolled = max(0, roads.width(grid) - self._columns)
        return [self._colour(grid.get((column + scrolled, row))) for column, row in self._cells]

    def _colour_of(self, cell: roads.Cell | None) -> Colour:
        if cell is None:
            return DARK
        red, green, blue = COLOURS[cell.colour]
        return dimmed((red, green or (TIE_TINT if cell.ties else 0), blue), self._brightness)
