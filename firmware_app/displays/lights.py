"""The colour of each spot."""

from collections.abc import Sequence

from drivers.ws2812 import Colour
from firmware_app.games.bets import Spot
from firmware_app.station.view import LightsView, SpotState

DARK = (0, 0, 0)
COLOURS: dict[SpotState, Colour] = {
    "bet": (160, 160, 160),
    "closed": (255, 130, 0),
    "due": (0, 255, 255),
    "disturbed": (255, 0, 255),
    "win": (0, 255, 0),
    "lose": (255, 0, 0),
    "push": (0, 0, 255),
}


def dimmed(colour: Colour, percent: int) -> Colour:
    red, green, blue = (level * percent // 100 for level in colour)
    return red, green, blue


class SpotLights:
    def __init__(self, wired: Sequence[Spot | None], leds_per_spot: int, brightness: int) -> None:
        self._leds = [spot for spot in wired for _ in range(leds_per_spot)]
        self._colours = {state: dimmed(colour, brightness) for state, colour in COLOURS.items()}

    def only(self, spot: Spot, colour: Colour) -> list[Colour]:
        return [colour if led == spot else DARK for led in self._leds]

    def colours(self, view: LightsView) -> list[Colour]:
        spots = {} if view.pause else view.spots
        return [self._colours[spots[spot]] if spot in spots else DARK for spot in self._leds]
