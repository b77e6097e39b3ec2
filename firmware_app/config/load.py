"""Finding a table file or a preset, and reading it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from firmware_app import presets
from firmware_app.config.key_checker import KeyChecker
from firmware_app.config.schema import MOST_SEATS, Setup
from firmware_app.config.shapes import fields_of
from firmware_app.config.table_file import TableFile
from firmware_app.config.text_file import read_text
from firmware_app.config.toml_text import DEEPEST, parse_toml
from firmware_app.errors import KeyProblemError, UnusableInputError, suggest
from firmware_app.games import game_class, game_names

LARGEST_FILE = 1 << 20

_PRESETS = Path(presets.__file__).parent

Document = dict[str, Any]


def preset_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _PRESETS.iterdir() if file.name.endswith(".toml"))


def load_table(table: str) -> TableFile:
    return _built(*read_document(table))


def read_document(table: str, folder: Path = Path()) -> tuple[str, Document]:
    source, text = read_table(table, folder)
    return source, document_of(source, text)


def read_table(table: str, folder: Path = Path()) -> tuple[str, str]:
    """`table` is a preset's name, or a path from `folder`. Returns its name for messages, and its text."""
    if table.lower() in preset_names():
        return table.lower(), (_PRESETS / f"{table.lower()}.toml").read_text()
    path = folder / table
    try:
        return str(path), read_text(path, LARGEST_FILE)
    except UnusableInputError as error:
        if not isinstance(error.__cause__, FileNotFoundError) or path.suffix or "/" in table:
            raise
        raise UnusableInputError(
            f"'{table}' is neither a preset nor a file. {suggest(table, preset_names())}"
        ) from error


def document_of(source: str, text: str) -> Document:
    try:
        return parse_toml(text)
    except ValueError as error:
        raise UnusableInputError(
            f"{source} is not valid TOML: {error}. `croupier init baccarat` prints a file to compare it with."
        ) from error


def table_of(source: str, text: str) -> TableFile:
    return _built(source, document_of(source, text))


def _built(source: str, document: Document) -> TableFile:
    try:
        return build(source, document)
    except KeyProblemError as problem:
        raise UnusableInputError(f"{source}: {problem}") from problem


def override(document: Document, key: str, text: str) -> None:
    put(document, key.split("."), typed_value(text))


def typed_value(text: str) -> Any:
    """A TOML value, or else the text as it is."""
    try:
        return parse_toml(f"value = {text}")["value"]
    except ValueError:
        return {"true": True, "false": False}.get(text.lower(), text)


def put(document: Document, key: Sequence[str], value: object) -> None:
    """With None, the key is removed, and so is a section that it leaves empty."""
    if len(key) > DEEPEST:
        raise KeyProblemError(".".join(key), "there is no such key. `croupier init baccarat --all` lists them.")
    tables = [document]
    for section in key[:-1]:
        tables.append(tables[-1].setdefault(section, {}))
        if not isinstance(tables[-1], dict):
            raise KeyProblemError(".".join(key), f"'{section}' has no keys inside it. Remove what follows it.")
    tables[-1][key[-1]] = value
    if value is None:
        for table, name in reversed(list(zip(tables, key, strict=True))):
            if not table[name]:
                del table[name]


def build(source: str, document: Document) -> TableFile:
    game = document.get("game")
    if game is None:
        raise KeyProblemError("game", f"it is missing. Begin the file with game = one of {', '.join(game_names())}.")
    if str(game).lower() not in game_names():
        raise KeyProblemError("game", f"'{game}' is not a game. {suggest(str(game), game_names())}")
    settings_type = game_class(game.lower()).Settings
    own = fields_of(settings_type)
    checker = KeyChecker(fields_of(Setup) | own, has_money=bool(document.get("money")))
    clean = checker.clean(document | {"game": game.lower()})
    table = clean.get("table", {})
    if 0 < len(table.get("seat_numbers", ())) <= MOST_SEATS:
        table.setdefault("seats", len(table["seat_numbers"]))
    setup = msgspec.convert({key: value for key, value in clean.items() if key not in own}, Setup)
    settings = msgspec.convert({key: value for key, value in clean.items() if key in own}, settings_type)
    return TableFile(source, setup, settings)
