"""The daemon imports only what its table file uses."""

import subprocess
import sys

import pytest

# It runs the real command until the table is ready, and lists what is then loaded.
PROBE = """
import os, signal, sys
from firmware_app.cli import main

def list_modules(frame, event, argument):
    if event == "call" and frame.f_code.co_name == "feed_watchdog":
        print(*(name for name, module in sys.modules.items() if module))
        os.kill(os.getpid(), signal.SIGTERM)

sys.setprofile(list_modules)
main.main()
"""
NEVER = [
    "ssl",
    "_hashlib",
    "ftfy",
    "zipfile",
    "soupsieve",
    "babel",
    "tomlkit",
    "rich",
    "aiohttp",
    "hal_sim",
    "firmware_app.floor",
]
NEVER += ["firmware_app.rescue", "firmware_app.console.catalogue", "firmware_app.cli.audit", "firmware_app.touch"]
OWN = {
    "baccarat": ["firmware_app.games.baccarat", "drivers.shoes.bee_tek"],
    "roulette": ["firmware_app.games.roulette", "firmware_app.table.sources.wheel", "drivers.wheel"],
    "niu-niu": ["firmware_app.games.niu_niu", "firmware_app.table.sources.dice", "drivers.dice"],
    "slot": ["firmware_app.games.slot", "firmware_app.cabinet.cabinet", "drivers.cabinet.validator"],
}


@pytest.mark.parametrize("preset", ["baccarat", "roulette"])
def test_a_table_loads_its_own_game_and_drivers_and_no_others(preset, tmp_path):
    command = [sys.executable, "-c", PROBE, "run", preset, "--state", tmp_path]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    others = [name for other, names in OWN.items() if other != preset for name in names]
    assert (loaded.issuperset(OWN[preset]), loaded.intersection([*NEVER, *others])) == (True, set())
