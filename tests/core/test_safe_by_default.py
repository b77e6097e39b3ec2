"""What somebody adds to the core, and forgets to declare, fails here."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

import firmware_app
from firmware_app.games import game_class, game_names
from firmware_app.records.events import Event
from firmware_app.release import deciding_sources
from tests.core.no_wires import CoreBench

PACKAGE = Path(firmware_app.__file__).parent
LIST_IMPORTS = """
import sys, firmware_app.core
from firmware_app.games import game_class, game_names
for name in game_names():
    game_class(name)
for name, module in sys.modules.items():
    if name.split(".")[0] == "firmware_app":
        print(module.__file__)
"""


@pytest.mark.parametrize("table", ["baccarat", "slot"])
def test_each_type_of_event_has_exactly_one_route(table):
    routes = CoreBench(table=table).core.station.routes()
    assert Counter(kind for kinds, _ in routes for kind in get_args(kinds) or [kinds]) == Counter(get_args(Event))


def test_the_releases_digest_covers_all_that_the_core_imports():
    """A new process, since this one has imported much else."""
    listed = subprocess.check_output([sys.executable, "-c", LIST_IMPORTS], cwd=PACKAGE.parent, text=True)
    imported = set(map(Path, listed.splitlines()))
    assert PACKAGE / "core.py" in imported
    assert imported - set(deciding_sources()) <= {PACKAGE / "__init__.py", PACKAGE / "errors.py"}


@pytest.mark.parametrize("game", game_names())
def test_the_releases_digest_covers_a_games_whole_package(game):
    folder = Path(sys.modules[game_class(game).__module__].__file__).parent
    assert set() < set(folder.rglob("*.py")) <= set(deciding_sources())
