"""The lights, the display and the buzzer, all drawn from the view."""

from collections.abc import Callable

from drivers.device import Device, DeviceContext
from drivers.hal import Callback, Loop
from drivers.ws2812 import Colour
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.table_file import TableFile
from firmware_app.displays.lights import DARK, SpotLights
from firmware_app.displays.panels import Panel, Panels
from firmware_app.displays.payments import award_pages
from firmware_app.displays.road_matrix import RoadMatrix
from firmware_app.displays.text import alarm_text
from firmware_app.games.bets import Spot
from firmware_app.station.view import LightsView, View

KEY_CLICK = (0.02,)
KEY_REFUSED = (0.05, 0.05, 0.05)
ALARM = (0.2, 0.1, 0.2, 0.1, 0.2)
JACKPOT = (1.5,)
ALL_DARK = LightsView({})  # a stop that nobody can miss


class Outputs:
    """It draws each view, and sounds the buzzer for what is new in it. A technician's test can take its place."""

    def __init__(self, context: Callable[[str], DeviceContext], table_file: TableFile, loop: Loop, view: View) -> None:
        setup = table_file.setup
        self.shown = view
        self._led_count = table_file.led_count
        self._testing_lights = False
        self._lights = SpotLights(table_file.lights, setup.lights.leds_per_spot, setup.lights.brightness)
        lights = setup.lights
        shape = lights.road_columns, lights.road_height, lights.road_zigzag
        self._road = RoadMatrix(lights.road, *shape, lights.brightness) if lights.road_leds else None
        self._strip = lights.make(context("lights"), table_file.led_count) if table_file.led_count else None
        self._buzzer = setup.buzzer.make(context("buzzer")) if setup.buzzer.fitted else None
        self._panels: Panels | None = None
        self.prompt: Panel | None = None
        self.devices: list[Device] = [device for device in (self._strip, self._buzzer) if device]
        if setup.display.fitted:
            chain = setup.display.make(context("display"))
            self._panels = Panels(setup.display.panels, loop, chain.show)
            self.prompt = self._panels.prompt
            self.devices.append(chain)
        self.show(view)

    def prepare_lights(self, view: LightsView) -> Callback:
        """Draw the lights for a view that may not be shown yet. Returns what shows them, from any thread."""
        if not self._strip or self._testing_lights:
            return lambda: None
        road = self._road.colours(view) if self._road else []
        return self._strip.prepare(self._lights.colours(view) + road)

    def show(self, view: View, *, quietly: bool = False) -> None:
        self.prepare_lights(ALL_DARK if view.halt else view.lights)()
        alarm = view.latest_alarm if view.alarm_count != self.shown.alarm_count else None
        if alarm or (view.halt and not self.shown.halt and not quietly):
            self.sound(ALARM)
        elif _awaiting_supervisor(view) > _awaiting_supervisor(self.shown):
            self.sound(JACKPOT)
        if self.prompt and (signed_off := award_pages(view)[len(award_pages(self.shown)) :]):
            self.prompt.interrupt(signed_off[-1])  # play may move on before its page comes round
        if alarm and self.prompt:
            self.prompt.interrupt(alarm_text(alarm, view))
        if self._panels:
            self._panels.show(view)
        self.shown = view

    def test_lights(self, colour: Colour, only: Spot | None = None) -> None:
        self._testing_lights = True
        colours = self._lights.only(only, colour) if only else [colour] * self._led_count
        if self._strip:
            self._strip.show(colours + [DARK] * (self._led_count - len(colours)))

    def test_display(self, dots: int | None) -> None:
        if self._panels:
            self._panels.test(dots)

    def end_test(self) -> None:
        self._testing_lights = False
        if self._panels:
            self._panels.end_test()
        self.show(self.shown)

    def sound(self, pattern: tuple[float, ...]) -> None:
        if self._buzzer:
            self._buzzer.sound(pattern)


def _awaiting_supervisor(view: View) -> int:
    return len(view.hand_pays if isinstance(view, CabinetView) else view.unsigned)
