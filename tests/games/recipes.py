"""The side bets that the manual gives."""

import re
from pathlib import Path

from firmware_app.config.load import table_of

PAGE = (Path(__file__).parents[2] / "docs" / "side-bets.md").read_text()


def recipes(game):
    return re.search(rf"### For {game}\n\n```toml\n(.*?)```", PAGE, re.DOTALL)[1]


def stated_edges(game):
    return {name: edge for edge, name in re.findall(r"House edge ([\d.]+)%\.\n\[side_bets\.(.+)\]", recipes(game))}


def file_of_recipes(game):
    return f'game = "{game}"\nshoe.driver = "bee-tek"\nkeypad.driver = "matrix"\n{recipes(game)}'


def table_of_recipes(game):
    return table_of("recipes", file_of_recipes(game))
