"""What every device's section declares."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from drivers.device import DeviceContext
from drivers.switches import SWITCH_DEBOUNCE_SECONDS, Sensing, Switches
from firmware_app.games.bets import Spot
from firmware_app.games.game import Game
from firmware_app.games.settings import Section, doc

Wired = Sequence[Spot | None]  # the spot at each input, address or LED; None is unused

Pin = Annotated[int, Meta(ge=0, le=27)]
ChipSelect = Annotated[int, Meta(ge=0, le=2)]
Baud = Annotated[int, Meta(ge=1200, le=230400)]
FilePath = Annotated[str, Meta(min_length=1, max_length=1000)]
PinDriver = Annotated[Literal["gpio", "none"], doc("Whether it is fitted.")]
Spots = Annotated[
    tuple[str, ...] | None,
    doc('In wiring order, as ["1:player", "-", "1:tie"], where "-" is unused. Unset, every spot, seat by seat.'),
]


class Connection(NamedTuple):
    kind: Literal["USB serial", "USB, as a keyboard", "a serial line"]
    port: str


def for_drivers(*drivers: str) -> Meta:
    """The key matters only with one of these. A device's other keys matter with any driver but none."""
    return Meta(extra={"drivers": drivers})


def needs(feature: Literal["felt", "wheel", "cabinet", "roads", "meters", "readers", "sides"]) -> Meta:
    """The key, or section, matters only at a table that has this. Otherwise only `init --all` prints it."""
    return Meta(extra={"needs": feature})


class SetupSection(Section, frozen=True):
    """A section that is not a game's own."""

    equipment: ClassVar[str | None] = None  # what a game must have to use it; None if every game can


class DeviceSection(SetupSection, frozen=True):
    """A device, which is absent until its `driver` is set. Each has a `make`, which builds that driver.

    `make` imports a driver that many tables lack, so that the daemon loads only those of its table file.
    In these methods `key` is the section's place in the table file, such as "shoe" or "readers.chips".
    """

    cabinet_needs_it: ClassVar[bool] = False
    takes_spi0: ClassVar[bool] = False

    driver: str = "none"

    @property
    def fitted(self) -> bool:
        return self.driver != "none"

    @property
    def spi1_chip_select(self) -> int | None:
        return None

    @property
    def connection(self) -> Connection | None:
        """Where it is plugged in, if it has a `port` that is in use."""
        return None

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        """Each GPIO that it takes, apart from those of SPI, and what for."""
        yield from ()

    def claims(self, key: str, wired: Wired) -> Iterator[tuple[str, str]]:
        """Each other thing that it cannot share, such as a port, and what for."""
        if self.connection:
            yield self.connection.port, f"{key}.port"

    def wiring_problems(self, key: str, wired: Wired) -> Iterator[str]:
        yield from ()

    def require_to_suit(self, game: Game, game_name: str) -> None:
        """Raises KeyProblemError if a key does not suit the game. It is asked of an absent device too."""


class PortSection(DeviceSection, frozen=True):
    """A device on a port of its own that plays a part in the game. A technician may trace its bytes."""

    if TYPE_CHECKING:  # each section declares the key itself, in its own place among its keys
        port: str = ""

    @property
    def connection(self) -> Connection:
        return Connection("USB serial", self.port)


class PinSection(DeviceSection, frozen=True):
    """A device on one GPIO."""

    pin: int = 0

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        yield self.pin, f"{key}.pin"


class SwitchSection(PinSection, frozen=True):
    """A switch that closes to ground."""

    def make(self, context: DeviceContext, on_change: Callable[[int, bool], None]) -> Switches:
        return Switches(context, [self.pin], Sensing(True, SWITCH_DEBOUNCE_SECONDS, on_change))
