"""What each release stored must open, whole. If one of these fails, mend the product: never write its files again."""

import json
import shutil

import pytest

from firmware_app import VERSION
from firmware_app.config.chip_register import Chip, load_register
from firmware_app.config.load import preset_names
from firmware_app.console.users import load_users
from firmware_app.journal.audit import verify
from tests.console.terminal import PASSWORD
from tests.released.write import CHIP, HERE, PIN, floor_steps
from tests.support import play

FOLDERS = sorted(path.parent for path in HERE.glob("*/*/journal.db"))


def keeps(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


def presets_stored_by(version):
    return {folder.name for folder in FOLDERS if folder.parent.name == version}


def test_each_release_has_a_folder_for_each_of_its_presets():
    assert presets_stored_by("0.1.0") == set(preset_names()) - {"smart-baccarat", "starter"}
    assert presets_stored_by(VERSION) == set(preset_names())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(HERE)))
def test_a_state_folder_passes_the_audit_and_its_round_goes_on(folder, tmp_path):
    state, expected = shutil.copytree(folder, tmp_path / "state"), json.loads((folder / "expected.json").read_text())
    found = verify(state)
    assert (found.rounds, found.records, found.head) == (expected["rounds"], expected["records"], expected["head"])
    assert not found.rule_changes
    assert load_users(state)["pit"].matches(PASSWORD)
    if folder.parent.name != "0.1.0":  # which had no PINs
        assert load_users(state)["pit"].pin.matches(PIN)
    played = play(expected["steps"], state, state / "table.toml")
    assert played
    assert keeps(played, expected["played"])


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*/chips.csv")), ids=lambda path: str(path.relative_to(HERE)))
def test_a_chip_register_keeps_its_chips(path):
    assert load_register(path) == ({CHIP: Chip(2500, "green")}, [])


@pytest.mark.parametrize("path", sorted(HERE.glob("*/floor-steps.json")), ids=lambda path: path.parent.name)
def test_a_floors_schema_changes_only_by_further_steps(path):
    released = list(json.loads(path.read_text()).items())
    assert list(floor_steps().items())[: len(released)] == released
