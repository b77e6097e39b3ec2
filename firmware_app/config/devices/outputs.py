"""The buzzer, the lights and the display."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from drivers.device import DeviceContext
from drivers.max7219 import MatrixChain
from drivers.switches import Buzzer
from drivers.ws2812 import Strip
from firmware_app.config.devices.base import ChipSelect, DeviceSection, Pin, PinDriver, PinSection, Spots, Wired, needs
from firmware_app.errors import KeyProblemError
from firmware_app.games.game import Game
from firmware_app.games.settings import doc

FEWEST_MODULES = 3

Modules = Annotated[int, Meta(ge=0, le=32)]


class BuzzerSection(PinSection, frozen=True):
    """An active buzzer, which sounds while its pin is high."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO number, not its place on the header.")] = 4

    def make(self, context: DeviceContext) -> Buzzer:
        return Buzzer(context, self.pin)


class LightsSection(DeviceSection, frozen=True):
    """The spots' lights: one strip, on SPI0."""

    takes_spi0 = True  # the strip has no chip select, so it takes the whole bus

    driver: Annotated[Literal["ws2812", "none"], doc("Whether it is fitted.")] = "none"
    spots: Spots = None
    leds_per_spot: Annotated[int, Meta(ge=1, le=24), doc("1, or the LEDs in a ring.")] = 1
    brightness: Annotated[int, Meta(ge=5, le=100), doc("In percent.")] = 50
    road: Annotated[
        Literal["bead-plate", "big-road", "none"],
        needs("roads"),
        doc("What a matrix shows that follows the last spot on the strip."),
    ] = "none"
    road_columns: Annotated[int, Meta(ge=1, le=64), needs("roads"), doc("Its width. A longer road scrolls.")] = 16
    road_height: Annotated[
        int, Meta(ge=6, le=16), needs("roads"), doc("Its LEDs in a column. The top six are used.")
    ] = 6
    road_zigzag: Annotated[
        bool, needs("roads"), doc("The strip runs down its first column, up its second, and so on.")
    ] = True

    @property
    def road_leds(self) -> int:
        return self.road_columns * self.road_height if self.fitted and self.road != "none" else 0

    def require_to_suit(self, game: Game, game_name: str) -> None:
        if self.road != "none" and game.roads is None:
            raise KeyProblemError("lights.road", f'{game_name} keeps no roads. Set it to "none".')

    def make(self, context: DeviceContext, leds: int) -> Strip:
        return Strip(context, leds)


class DisplaySection(DeviceSection, frozen=True):
    """One chain of 8 by 8 LED modules on SPI1, cut into panels in this order. 3 modules hold 4 characters."""

    driver: Annotated[Literal["max7219", "none"], doc("Whether it is fitted.")] = "none"
    prompt: Annotated[Modules, doc("The modules of the dealer's prompt.")] = 16
    totals: Annotated[Modules, needs("felt"), doc("The modules that show the totals.")] = 8
    result: Annotated[Modules, needs("felt"), doc("The modules that show the result.")] = 8
    meters: Annotated[Modules, needs("meters"), doc("The modules that show the jackpot meters in turn.")] = 0
    history: Annotated[Modules, needs("wheel"), doc("The modules that show a wheel's last numbers.")] = 0
    credit: Annotated[Modules, needs("cabinet"), doc("The modules that show a cabinet's credit.")] = 0
    bet: Annotated[Modules, needs("cabinet"), doc("The modules that show a cabinet's bet.")] = 0
    win: Annotated[Modules, needs("cabinet"), doc("The modules that show a cabinet's win.")] = 0
    chip_select: Annotated[ChipSelect, doc("The chip select of SPI1 that goes to LOAD.")] = 0
    clock_khz: Annotated[int, Meta(ge=100, le=2000), doc("Its speed. Lower it if the far modules garble.")] = 1000
    digits: Annotated[
        Literal["rows-upward", "rows-downward", "columns"],
        doc("What each chip's digit pins drive. Change it if letters are not upright."),
    ] = "rows-upward"
    intensity: Annotated[int, Meta(ge=0, le=15), doc("The brightness.")] = 6

    @property
    def panels(self) -> dict[str, int]:
        names = ("prompt", "totals", "result", "meters", "history", "credit", "bet", "win")
        return {name: getattr(self, name) for name in names if getattr(self, name)}

    @property
    def modules(self) -> int:
        return sum(self.panels.values()) if self.fitted else 0

    @property
    def spi1_chip_select(self) -> int | None:
        return self.chip_select

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        if not self.panels:
            yield f'display: every panel is 0. Give one {FEWEST_MODULES} modules at least, or set driver = "none".'
        for panel, modules in self.panels.items():
            if modules < FEWEST_MODULES:
                yield f"display.{panel}: {modules} is too few. Give it {FEWEST_MODULES} modules at least, or 0."

    def require_to_suit(self, game: Game, game_name: str) -> None:
        for panel in ("credit", "bet", "win"):
            if panel in self.panels and "cabinet" not in game.equipment:
                raise KeyProblemError(f"display.{panel}", f"{game_name} has no cabinet. Set it to 0.")
        if self.history and "wheel" not in game.equipment:
            raise KeyProblemError("display.history", f"{game_name} has no numbers to show. Set it to 0.")

    def make(self, context: DeviceContext) -> MatrixChain:
        return MatrixChain(context, self.chip_select, self.clock_khz * 1000, self.modules, self.digits, self.intensity)
