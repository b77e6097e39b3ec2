"""A table file written out with each key's description: in full, or only the keys that matter at that table."""

import textwrap
from collections.abc import Collection, Iterator
from itertools import takewhile

from msgspec import NODEFAULT, inspect, structs

from firmware_app.config.devices.base import DeviceSection
from firmware_app.config.relevance import Relevance, choices
from firmware_app.config.schema import unused_sections
from firmware_app.config.shapes import Shape, fields_of, shape_of
from firmware_app.config.table_file import TableFile
from firmware_app.config.toml_text import toml_key, toml_value
from firmware_app.games.settings import Section

WIDTH = 110
NOTE_COLUMN = 28

_HEADING = """\
# A croupier table file. Change what differs at your table, and run `croupier check` on it.
# A key with dots for its value is unset. To set it, remove the # before it too."""
_WHERE_THE_REST_IS = "# `croupier init {} --all` adds the keys of other drivers and other bets, and every range."


def commented(table_file: TableFile, *, short: bool = False) -> str:
    """The rules first, then the game's own sections, and then the devices."""
    setup, settings = table_file.setup, table_file.settings
    writer = _Writer(table_file, short)
    keys = setup.__struct_fields__
    rules = list(takewhile(lambda key: not isinstance(getattr(setup, key), DeviceSection), keys))
    blocks = [
        [_HEADING, *([_WHERE_THE_REST_IS.format(table_file.source)] if short else [])],
        [*writer.plain_keys(setup), *writer.plain_keys(settings)],
        *writer.sections(setup, rules),
        *writer.sections(settings, settings.__struct_fields__),
        *writer.sections(setup, keys[len(rules) :]),
    ]
    return "\n\n".join(map("\n".join, blocks)) + "\n"


class _Writer:
    """Whatever differs from its default is written, even where it does not matter, so the file means the same."""

    def __init__(self, table_file: TableFile, short: bool) -> None:
        self._short = short
        self._relevance = Relevance(table_file)
        self._tops = (table_file.setup, table_file.settings)
        self._unused = unused_sections(table_file.game.equipment)

    def plain_keys(self, section: Section, *, matters: bool = True) -> Iterator[str]:
        for key, shape, _ in self._written(section, matters):
            value = getattr(section, key)
            if not isinstance(value, Section) and not self._holds_named_sections(section, shape):
                yield from (_short_key if self._short else _full_key)(key, value, shape)

    def sections(
        self, parent: Section, keys: Collection[str], prefix: str = "", *, matters: bool = True
    ) -> Iterator[list[str]]:
        for key, shape, it_matters in self._written(parent, matters):
            value = getattr(parent, key)
            if key in keys and isinstance(value, Section):
                yield from self._section(value, prefix + key, it_matters)
            elif key in keys and self._holds_named_sections(parent, shape):
                if not value:
                    yield self._invitation(key, shape)
                for name, section in (value or {}).items():
                    yield from self._section(section, f"{key}.{toml_key(name)}", it_matters)

    def _section(self, section: Section, path: str, matters: bool) -> Iterator[list[str]]:
        lines = list(self.plain_keys(section, matters=matters))
        inner = list(self.sections(section, section.__struct_fields__, f"{path}.", matters=matters))
        if self._short and matters and isinstance(section, DeviceSection) and not section.fitted:
            lines += self._how_to_fit(section)
        if lines or not inner:
            yield [*_comment(type(section).__doc__ or ""), f"[{path}]", *lines]
        yield from inner

    def _written(self, section: Section, matters: bool) -> Iterator[tuple[str, Shape, bool]]:
        """Each key that is to be written, its shape, and whether it matters."""
        shapes = fields_of(type(section))
        mattering = set(self._relevance.keys(section) if self._short else shapes) if matters else set()
        if section is self._tops[0]:
            mattering -= self._unused.keys()
        for field in structs.fields(section):
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            if field.name in mattering or getattr(section, field.name) != default:
                yield field.name, shapes[field.name], field.name in mattering

    def _holds_named_sections(self, section: Section, shape: Shape) -> bool:
        return section in self._tops and _named_section(shape) is not None

    def _invitation(self, key: str, shape: Shape) -> list[str]:
        """What stands for named sections when there is none, so that people learn of them."""
        declared = _named_section(shape)
        assert declared
        lines = [*_comment(shape.description or declared.__doc__ or ""), f"# [{key}.NAME]"]
        if issubclass(declared, DeviceSection):
            commented_out = [*self.plain_keys(declared()), *(self._how_to_fit(declared()) if self._short else ())]
            lines += [line if line.startswith("#") else f"# {line}" for line in commented_out]
        return lines

    def _how_to_fit(self, section: DeviceSection) -> Iterator[str]:
        for keys, drivers in self._relevance.once_fitted(section).items():
            yield from _comment(f"With {' or '.join(drivers)}, it also takes: {', '.join(keys)}.")


def _named_section(shape: Shape) -> type[Section] | None:
    item = shape_of(shape.type.value_type).type if isinstance(shape.type, inspect.DictType) else None
    return item.cls if isinstance(item, inspect.StructType) and issubclass(item.cls, Section) else None


def _full_key(key: str, value: object, shape: Shape) -> list[str]:
    drivers = shape.extra.get("drivers", ["none"])
    description = shape.description if "none" in drivers else f"{', '.join(drivers)}: {shape.description}"
    obvious = isinstance(shape.type, inspect.BoolType | inspect.StrType | inspect.DictType)
    obvious = obvious or shape.wanted.endswith(("each text", "each a table of keys", "characters"))
    return [*_comment(description), _noted(_assignment(key, value), "" if obvious else shape.wanted)]


def _short_key(key: str, value: object, shape: Shape) -> list[str]:
    """One line, if the description fits beside the value."""
    values = " | ".join(choices(shape))
    if isinstance(shape.type, inspect.IntType | inspect.FloatType):
        values = f"{shape.type.ge} to {shape.type.le}"
    line, values = _assignment(key, value), values and f"({values})"
    beside = _noted(line, f"{shape.description} {values}".strip())
    if len(beside) <= WIDTH and "\n" not in beside:
        return [beside]
    return [*_comment(shape.description), _noted(line, values)]


def _noted(line: str, note: str) -> str:
    return f"{line:<{NOTE_COLUMN}}  # {note}" if note else line


def _assignment(key: str, value: object) -> str:
    line = f"# {key} = ..." if value is None else f"{key} = {toml_value(value)}"
    if len(line) > WIDTH and isinstance(value, tuple):
        if any(isinstance(item, tuple | Section) for item in value):
            return "\n".join([f"{key} = [", *map(_item, value), "]"])
        return _folded(f"{key} = [", value, "    ")
    if len(line) > WIDTH and isinstance(value, dict):
        return "\n".join(f"{key}.{toml_key(name)} = {toml_value(item)}" for name, item in value.items())
    return line


def _item(item: object) -> str:
    return _folded("    [", item, "     ") + "," if isinstance(item, tuple) else f"    {toml_value(item)},"


def _folded(opening: str, items: tuple[object, ...], indent: str) -> str:
    """A list, broken between its items."""
    lines = [opening]
    for word in map(toml_value, items):
        if len(lines[-1]) + len(word) + 2 > WIDTH:
            lines[-1:] = [lines[-1].rstrip(), indent]
        lines[-1] += f"{word}, "
    return "\n".join(lines).removesuffix(", ") + "]"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), WIDTH, initial_indent="# ", subsequent_indent="# ")
