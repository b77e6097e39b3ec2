"""A table file written out in full, with each key's description and range."""

import textwrap
from collections.abc import Iterator

from msgspec import inspect

from firmware_app.config.schema import unused_sections
from firmware_app.config.shapes import Shape, fields_of
from firmware_app.config.table_file import TableFile
from firmware_app.config.toml_text import toml_key, toml_value
from firmware_app.games.settings import Section

WIDTH = 100
RANGE_COLUMN = 28

_HEADING = "# A croupier table file. Change what differs at your table, and run `croupier check` on it."
_RULE_SECTIONS = ("table", "limits", "payouts", "cabinet")


def commented(table_file: TableFile) -> str:
    """The rules first, then the game's own sections, and then the devices."""
    unused = unused_sections(table_file.game.equipment)
    setup = [each for each in _sections(table_file.setup, "") if each[0].partition(".")[0] not in unused]
    rules = [text for name, text in setup if name.partition(".")[0] in ("", *_RULE_SECTIONS)]
    game = [text for _, text in _sections(table_file.settings, "")]
    devices = [text for _, text in setup if text not in rules]
    return "\n\n".join([_HEADING, *rules, *game, *devices]) + "\n"


def _sections(section: Section, name: str) -> Iterator[tuple[str, str]]:
    lines: list[str] = []
    inner: dict[str, Section] = {}
    for key, shape in fields_of(type(section)).items():
        value = getattr(section, key)
        path = f"{name}.{key}" if name else key
        if isinstance(value, Section):
            inner[path] = value
        elif not name and isinstance(value, dict):
            inner |= {f"{path}.{label}": item for label, item in value.items()}
        else:
            lines += _key(key, value, shape)
    if lines:
        heading = [*_comment(type(section).__doc__ or ""), f"[{name}]"] if name else []
        yield name, "\n".join(heading + lines)
    for path, child in inner.items():
        yield from _sections(child, path)


def _key(key: str, value: object, shape: Shape) -> list[str]:
    line = f"# {key} = ..." if value is None else f"{key} = {toml_value(value)}"
    if len(line) > WIDTH and isinstance(value, tuple):
        line = "\n".join([f"{key} = [", *map(_item, value), "]"])
    elif len(line) > WIDTH and isinstance(value, dict):
        line = "\n".join(f"{key}.{toml_key(name)} = {toml_value(item)}" for name, item in value.items())
    obvious = isinstance(shape.type, inspect.BoolType | inspect.StrType | inspect.DictType)
    if not obvious and not shape.wanted.endswith(("each text", "each a table of keys", "characters")):
        line = f"{line:<{RANGE_COLUMN}}  # {shape.wanted}"
    return [*_comment(shape.description), line]


def _item(item: object) -> str:
    """One item of a long list. A list that is itself too long is folded between its own items."""
    if not isinstance(item, tuple):
        return f"    {toml_value(item)},"
    lines = ["    ["]
    for word in map(toml_value, item):
        if len(lines[-1]) + len(word) + 2 > WIDTH:
            lines[-1:] = [lines[-1].rstrip(), "     "]
        lines[-1] += f"{word}, "
    return "\n".join(lines).removesuffix(", ") + "],"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), WIDTH, initial_indent="# ", subsequent_indent="# ")
