import shutil

import msgspec
import pytest

from firmware_app.core import Core
from firmware_app.journal.store import read_journal
from firmware_app.records.events import JournalDamaged
from tests.core.no_wires import CoreBench
from tests.released.test_released import FOLDERS, HERE


def lost(then, now, path="snapshot"):
    """The paths of the values that are gone or changed. A later release may add fields."""
    if not (isinstance(then, dict) and isinstance(now, dict)):
        return [] if then == now else [path]
    gone = [f"{path}.{key}" for key in then if key not in now]
    return gone + [each for key in then if key in now for each in lost(then[key], now[key], f"{path}.{key}")]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(HERE)))
def test_every_field_of_a_released_snapshot_survives_being_opened_and_saved(folder, tmp_path):
    with read_journal(shutil.copytree(folder, tmp_path / "state")) as journal:
        (snapshot,) = journal.snapshots()
    core = Core(snapshot.body)
    core._saved.take_snapshot()
    assert core.snapshot is not snapshot.body
    assert lost(msgspec.msgpack.decode(snapshot.body), msgspec.msgpack.decode(core.snapshot)) == []


def test_the_comparison_notices_a_field_that_is_gone_or_changed():
    then, now = {"shoe": {"seen": 1, "marks": []}, "round": 2}, {"shoe": {"seen": 1, "new": 0}, "round": 3}
    assert lost(then, now) == ["snapshot.shoe.marks", "snapshot.round"]


def test_the_snapshot_after_a_lost_end_counts_its_alarm():
    core = CoreBench().do(JournalDamaged("it has lost its end", next_round=9)).core
    assert Core(core.snapshot).state.counters.alarms == core.state.counters.alarms == {"journal-damaged": 1}
