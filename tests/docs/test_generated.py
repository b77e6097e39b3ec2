"""The parts of the docs that are drawn from the code. To redraw them, run this file as a module."""

import importlib
import re
from functools import partial
from pathlib import Path

import pytest

from firmware_app.console.catalogue import COMMANDS
from firmware_app.displays.faults import FAULTS
from firmware_app.games import game_names
from firmware_app.games.machine import StateMachine
from firmware_app.table.phases import ROUND
from tests.docs import wiring_page

DOCS = Path(__file__).parents[2] / "docs"


def diagram(machine):
    yield from ("```mermaid", "stateDiagram-v2", f"    [*] --> {machine.start.name}")
    for row in machine.rows:
        condition = f" [{row.condition}]" if row.condition else ""
        yield f"    {row.source.name} --> {row.dest.name}: {row.trigger}{condition}"
    yield "```"


def dealing(game):
    module = importlib.import_module(f"firmware_app.games.{game.replace('-', '_')}.deal")
    (machine,) = (value for value in vars(module).values() if isinstance(value, StateMachine))
    return diagram(machine)


def commands():
    yield from ("| Command | Who | Does |", "|---|---|---|")
    for command in COMMANDS:
        usage = command.usage.replace("|", "\\|")
        yield f"| `{usage}` | {command.role or 'anyone'} | {command.help} |"


def faults():
    yield from ("| Code | Cause | Remedy |", "|---|---|---|")
    yield from (f"| `{code}` | {cause} | {remedy} |" for code, (cause, remedy) in FAULTS.items())


# What draws each of a page's generated blocks, in order.
PAGES = {"console.md": [commands], "faults.md": [faults], "architecture.md": [partial(diagram, ROUND)]}
PAGES |= {"wiring.md": [wiring_page.build_counts, wiring_page.preset_counts, wiring_page.pin_table]}
PAGES |= {f"games/{game}.md": [partial(dealing, game)] for game in game_names()}
PICTURES = {"header.svg": wiring_page.header_picture}


def redrawn(page):
    if page in PICTURES:
        return "\n".join([*PICTURES[page](), ""])
    text, *written_after = re.split(r"(?s)<!-- generated -->.*?<!-- end -->", (DOCS / page).read_text())
    for draw, written in zip(PAGES[page], written_after, strict=True):
        text += "\n".join(["<!-- generated -->", *draw(), "<!-- end -->"]) + written
    return text


@pytest.mark.parametrize("page", [*PAGES, *PICTURES])
def test_the_page_is_as_the_code_draws_it(page):
    assert (DOCS / page).read_text() == redrawn(page)


if __name__ == "__main__":
    for name in [*PAGES, *PICTURES]:
        (DOCS / name).write_text(redrawn(name))
