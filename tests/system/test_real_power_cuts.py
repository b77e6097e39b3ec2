"""A short run of tests/proof/cuts.py, and the control that shows that it can fail."""

import pytest

from firmware_app.config.load import load_table, preset_names
from tests.proof.cuts import KINDS, NAMES, blank_disk, lost, script_of, try_cut
from tests.system.power import Cut, cut_power, mounted

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.mark.parametrize("name", NAMES)
def test_nothing_that_was_shown_is_lost_and_the_table_plays_on(name):
    assert sum(try_cut(name, seed)[1] for seed in range(len(KINDS))), "nothing was shown before any cut"


def test_the_scripts_have_every_preset():
    ids = {script_of(name).table_file.setup.table.id for name in NAMES}
    assert ids == {load_table(preset).setup.table.id for preset in preset_names()}


def test_the_same_cut_loses_what_was_shown_if_commits_are_not_synced():
    """The negative control. A journal like this one would pass every test that only kills the process."""
    losses = {"FULL": 0, "NORMAL": 0}  # the cuts that lose something
    with blank_disk() as blank:
        survivor = blank.with_name("survivor.img")
        for count in (10, 20, 30, 40, 50):
            for setting in losses:
                cut = Cut("view", count, (), (f"synchronous = {setting}",))
                reported = cut_power(script_of("baccarat"), cut, blank, survivor)
                assert reported[-1] == "cut view"
                with mounted(survivor) as state:
                    losses[setting] += bool(lost(reported, state))
    assert losses == {"FULL": 0, "NORMAL": 5}
