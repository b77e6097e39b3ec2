"""Which keys matter at a table, by what each declares: `for_bets`, `for_drivers`, `needs` and `LONG`."""

from collections.abc import Iterator

from msgspec import inspect

from firmware_app.config.devices.base import DeviceSection
from firmware_app.config.shapes import Shape, fields_of
from firmware_app.config.table_file import TableFile
from firmware_app.games.game import TwoSidedGame
from firmware_app.games.settings import Section


class Relevance:
    def __init__(self, table_file: TableFile) -> None:
        game = table_file.game
        self._bets = set(table_file.bets)
        has = {
            "felt": not table_file.is_cabinet,
            "sides": isinstance(game, TwoSidedGame),
            "roads": game.roads is not None,
            "meters": any(meter.bet in self._bets for meter in game.meters.values()),
            "readers": bool(table_file.readers),
        }
        self._features = {*game.equipment, *(feature for feature, is_here in has.items() if is_here)}

    def keys(self, section: Section) -> list[str]:
        driver = section.driver if isinstance(section, DeviceSection) else None
        return list(self._keys(type(section), driver))

    def once_fitted(self, section: DeviceSection) -> dict[tuple[str, ...], list[str]]:
        """The further keys that would then matter, with the drivers for which they would."""
        already, drivers_by_keys = self.keys(section), dict[tuple[str, ...], list[str]]()
        for driver in choices(fields_of(type(section))["driver"]):
            if further := tuple(key for key in self._keys(type(section), driver) if key not in already):
                drivers_by_keys.setdefault(further, []).append(driver)
        return drivers_by_keys

    def _keys(self, declared: type[Section], driver: str | None) -> Iterator[str]:
        for key, shape in fields_of(declared).items():
            if self._suits_the_table(shape) and (driver is None or key == "driver" or _suits(shape, driver)):
                yield key

    def _suits_the_table(self, shape: Shape) -> bool:
        if shape.extra.get("is_long"):
            return False
        bets, feature = shape.extra.get("bets"), shape.extra.get("needs")
        return (not bets or not self._bets.isdisjoint(bets)) and (not feature or feature in self._features)


def choices(shape: Shape) -> list[str]:
    return list(map(str, shape.type.values)) if isinstance(shape.type, inspect.LiteralType) else []


def _suits(shape: Shape, driver: str) -> bool:
    drivers = shape.extra.get("drivers")
    return driver in drivers if drivers else driver != "none"
