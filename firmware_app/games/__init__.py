"""Cards, money and bets, and one package for each game."""

import importlib
import pkgutil

from firmware_app.games.game import Game


def game_names() -> list[str]:
    """Every package in this folder is a game, so a new one needs no registering."""
    return sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__) if found.ispkg)


def game_class(name: str) -> type[Game]:
    found: type[Game] = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return found
