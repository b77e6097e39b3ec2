"""Changing one key of a table file's text, and leaving its comments as they are."""

import re
from collections.abc import Iterator
from typing import Any

from firmware_app.config.load import Document, put
from firmware_app.config.toml_text import parse_toml, toml_key, toml_value

Key = tuple[str, ...]


def leaves(document: Document, within: Key = ()) -> dict[Key, Any]:
    """Each value that is not a table of further keys."""
    found: dict[Key, Any] = {}
    for name, value in document.items():
        found |= leaves(value, (*within, name)) if isinstance(value, dict) else {(*within, name): value}
    return found


def differences(old: Document, new: Document) -> dict[Key, Any]:
    """Each key that differs, with its new value, or None if it has gone. Those that have gone come first."""
    before, after = leaves(old), leaves(new)
    gone = {key: None for key in before if key not in after}
    return gone | {key: value for key, value in after.items() if before.get(key) != value}


def as_text(document: Document) -> str:
    return "".join(f"{toml_key(name)} = {toml_value(value)}\n" for name, value in document.items())


def edited(text: str, key: Key, value: object) -> str:
    """With None, the key is removed. Raises KeyProblemError."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    wanted = parse_toml(text)
    put(wanted, key, value)
    try:
        document = tomlkit.parse(text)
        _edit(document, wanted, key)
        if parse_toml(result := tomlkit.dumps(document)) == wanted:
            orphans = [comment for comment in _comments(text) if comment.strip() not in result]  # of what was removed
            return "".join([result.rstrip("\n"), "\n", *orphans])
    except (TOMLKitError, ValueError):
        pass  # tomlkit cannot edit every layout, such as a section that is written in several places
    return "".join(_comments(text)) + as_text(wanted)


def _edit(table: Any, wanted: Document, key: Key) -> None:
    import tomlkit

    name, rest = key[0], key[1:]
    if name not in wanted:
        table.pop(name, None)
    elif rest and name in table:
        _edit(table[name], wanted[name], rest)
    else:
        table[name] = tomlkit.value(toml_value(wanted[name]))


def _comments(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        if comment := re.match(r"""(?:[^"'#]++|"(?:[^"\\]|\\.)*+"|'[^']*+')*+(#.*)""", line):
            yield f"{comment[1]}\n"
