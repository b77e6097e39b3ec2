"""Who may change each key of a table file, and whether a change may be kept."""

from pathlib import Path
from typing import Literal

from firmware_app.config.editing import Key
from firmware_app.config.inspection import inspect_table
from firmware_app.config.key_checker import KeyChecker
from firmware_app.config.load import Document, build, put
from firmware_app.config.schema import Setup
from firmware_app.config.shapes import Shape, fields_of
from firmware_app.errors import KeyProblemError
from firmware_app.games import game_class, game_names

_DEVICES = {*Setup("").device_sections, "readers", "chip_register", "gpio"}
_RULES_OF_THE_SHOE = ("decks", "burn", "burn_cards", "hands_after_cut", "shuffled_every_round")
# The keys, beside a game's own, for which the check needs the odds or the chip register.
_OF_THE_ODDS = {("game",), ("payouts",), ("payments",), ("chip_register",), ("money",), ("shoe", "decks")}
_OF_THE_ODDS |= {("table", "bets"), ("table", "favours_player")}
_SECTIONS_WITH_SUCH_KEYS = {("shoe",), ("table",)}


def role_for(key: Key) -> Literal["technician", "supervisor"]:
    is_rule = key[0] not in _DEVICES or (key[0] == "shoe" and any(name in _RULES_OF_THE_SHOE for name in key[1:2]))
    return "supervisor" if is_rule else "technician"


def declared_keys(document: Document) -> dict[str, Shape]:
    """With no valid game named, those of every game."""
    game, fields = str(document.get("game")).lower(), dict(fields_of(Setup))
    for name in [game] if game in game_names() else game_names():
        fields |= fields_of(game_class(name).Settings)
    return fields


def is_declared(document: Document, key: Key) -> bool:
    fields = declared_keys(document)
    for name in key:
        if name not in fields:
            return False
        if not (fields := fields[name].fields):
            break
    return True


def check_change(old: Document, new: Document, key: Key, value: object, state: Path) -> list[str]:
    """Raises KeyProblemError if it makes the file worse. Returns the new warnings, and the faults that remain."""
    if value is not None:
        _check_alone(new, key, value)
    if key == ("floor", "url") and " " in str(value):
        raise KeyProblemError("floor.url", "it holds a space. Write that as %20.")
    if key == ("floor", "url") and value is not None and not any(sign in str(value) for sign in ("://", "=")):
        raise KeyProblemError("floor.url", "it is not an address. Write postgresql://ROLE@HOST/NAME.")
    is_the_games = key[0] not in fields_of(Setup)
    thorough = is_the_games or key[:1] in _OF_THE_ODDS or key[:2] in _OF_THE_ODDS or key in _SECTIONS_WITH_SUCH_KEYS
    try:
        failures, warnings = _findings(new, state, thorough)
    except KeyProblemError as problem:
        is_its_own = all(a == b for a, b in zip(problem.key.split("."), key, strict=False))
        if is_its_own or _builds(old):
            raise
        return [f"Still wrong: {problem}"]
    if not _builds(old):
        old_failures = [failure for failure in failures if ".".join(key) not in failure]
        old_warnings: list[str] = []
    else:
        old_failures, old_warnings = _findings(old, state, thorough) if failures or warnings else ([], [])
    if added := [failure for failure in failures if failure not in old_failures]:
        raise KeyProblemError(".".join(key), " ".join(added))
    return [
        *(f"Still wrong: {failure}" for failure in failures),
        *(f"warning: {warning}" for warning in warnings if warning not in old_warnings),
    ]


def _check_alone(document: Document, key: Key, value: object) -> None:
    """A fault elsewhere in the file would hide one in this value."""
    alone: Document = {"game": "any"}
    put(alone, key, value)
    try:
        KeyChecker(declared_keys(document)).clean(alone)
    except KeyProblemError as problem:
        if "it is missing" not in str(problem):
            raise


def _builds(document: Document) -> bool:
    try:
        build("", document)
    except KeyProblemError:
        return False
    return True


def _findings(document: Document, state: Path, thorough: bool) -> tuple[list[str], list[str]]:
    """Only a thorough check works out the odds, which takes seconds."""
    table_file = build("", document)
    inspection = inspect_table(table_file, state if thorough else None, with_odds=thorough)
    return inspection.failures, inspection.warnings
