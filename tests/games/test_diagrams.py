"""Each game's page holds the diagram of its machine. To redraw them, run this file."""

import importlib
import re
from pathlib import Path

import pytest

from firmware_app.games import game_names
from firmware_app.games.machine import DealingMachine

PAGES = Path(__file__).parents[2] / "docs" / "games"


def redrawn(game):
    module = importlib.import_module(f"firmware_app.games.{game.replace('-', '_')}.deal")
    (machine,) = (value for value in vars(module).values() if isinstance(value, DealingMachine))
    lines = ["stateDiagram-v2", f"[*] --> {machine.start.name}"]
    for row in machine.rows:
        lines.append(
            f"{row.source.name} --> {row.dest.name}: {row.trigger}" + f" [{row.condition}]" * bool(row.condition)
        )
    diagram = "\n    ".join(lines)
    page, found = re.subn(r"(?s)```mermaid\n.*?```", f"```mermaid\n{diagram}\n```", (PAGES / f"{game}.md").read_text())
    assert found == 1
    return page


@pytest.mark.parametrize("game", game_names())
def test_the_diagram_is_the_machine(game):
    assert (PAGES / f"{game}.md").read_text() == redrawn(game)


if __name__ == "__main__":
    for name in game_names():
        (PAGES / f"{name}.md").write_text(redrawn(name))
