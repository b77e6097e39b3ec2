"""Timed backups. /dev/shm stands in for the second disk."""

import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_app.backup import timed
from firmware_app.backup.folder import SPARE_BYTES, backups_in, size_of
from firmware_app.backup.status import Status, read_status
from firmware_app.config.load import load_table
from firmware_app.errors import UnusableInputError
from firmware_app.journal.audit import verify
from tests.backup.support import IN_FORCE, damage
from tests.support import BANKER_NATURAL, croupier, play

NOW, HOUR = 1_800_000_000, 3600


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder)


@pytest.fixture
def state(tmp_path, disk):
    state = tmp_path / "state"
    play(f"bet 1 banker 100; {BANKER_NATURAL}; next; {BANKER_NATURAL}; next", state)
    configure(state, disk)
    return state


def configure(state, folder, more=""):
    (state / IN_FORCE).write_text(
        f'game = "baccarat"\ntable.id = "../pit 7"\nbackup = {{ folder = "{folder}", keep = 2 }}\n{more}'
    )


def run(state, now=NOW, only_if_due=False):
    setup = load_table(str(state / IN_FORCE)).setup
    return timed.back_up_to_disk(setup, state, setup.backup.folder, now, only_if_due=only_if_due)


def numbers(disk):
    return [backup.number for backup in backups_in(disk / "___pit_7")]


def test_the_command_makes_a_backup_that_holds_the_table_file(state, disk):
    status, said, _ = croupier("backup", "--state", state, "--if-due")
    (made,) = (disk / "___pit_7").iterdir()
    assert (status, said) == (0, f"{made} holds the table, and passes the audit.\n")
    assert verify(made).rounds == 2
    assert (made / IN_FORCE).read_text() == (state / IN_FORCE).read_text()
    assert croupier("backup", "--state", state, "--if-due") == (0, "", "")
    assert numbers(disk) == [1]


def test_backups_are_off_by_default(state):
    (state / IN_FORCE).write_text('game = "baccarat"')
    assert croupier("backup", "--state", state, "--if-due") == (0, "", "")
    status, _, said = croupier("backup", "--state", state)
    assert status == 2
    assert "backup.folder" in said


def test_a_run_that_is_not_due_writes_nothing(state):
    run(state)
    written = (state / "backup.json").stat()
    assert run(state, NOW + 23 * HOUR, only_if_due=True) is None
    assert (state / "backup.json").stat().st_mtime_ns == written.st_mtime_ns
    assert run(state, NOW + 24 * HOUR - 60, only_if_due=True).number == 2


def test_a_clock_that_jumps_back_neither_stops_backups_nor_loses_the_newest(state, disk):
    for days_back in range(4):
        run(state, NOW - days_back * 24 * HOUR, only_if_due=True)
    assert numbers(disk) == [3, 4]


def test_pruning_spares_the_last_sound_backup_and_what_is_not_ours(state, disk):
    run(state)
    for name in ("notes", "000000-20271399T000000Z", "unfinished/copy"):
        (disk / "___pit_7" / name).mkdir(parents=True)
    damage(state)
    assert not any(run(state).sound for _ in range(4))
    assert numbers(disk) == [1, 4, 5]
    assert len(list((disk / "___pit_7").iterdir())) == 5
    assert "000005-20270115T080000Z-damaged holds a damaged journal" in read_status(state, str(disk)).trouble
    assert croupier("backup", "--state", state)[0] == 1


def test_a_full_disk_loses_its_oldest_backup_but_only_if_that_helps(state, disk, monkeypatch):
    configure(state, disk)
    one = size_of(run(state).path)
    run(state)
    (state / IN_FORCE).write_text((state / IN_FORCE).read_text().replace("keep = 2", "keep = 9"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(UnusableInputError, match=r"lacks \d+ MB"):
        run(state)
    assert numbers(disk) == [1, 2]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=SPARE_BYTES + one // 2))
    run(state)
    assert numbers(disk) == [2, 3]


def test_a_disk_that_is_not_mounted_is_not_written_and_the_table_is_told(state, tmp_path):
    mount_point = tmp_path / "media"
    configure(state, mount_point)
    assert "there is no folder" in croupier("backup", "--state", state)[2]
    mount_point.mkdir()
    status, _, said = croupier("backup", "--state", state, "--if-due")
    assert status == 2
    assert "on the table's own disk" in said
    assert "on the table's own disk" in read_status(state, str(mount_point)).trouble
    assert not list(mount_point.iterdir())


def test_trouble_ends_when_the_disk_is_back(state, disk):
    configure(state, disk / "ours")
    (disk / "ours").mkdir()
    run(state)
    (disk / "ours").rename(disk / "away")
    with pytest.raises(UnusableInputError):
        run(state, only_if_due=True)
    assert read_status(state, str(disk / "ours")).trouble
    (disk / "away").rename(disk / "ours")
    assert run(state, only_if_due=True) is None
    assert read_status(state, str(disk / "ours")) == Status(str(disk / "ours"), NOW)


def test_a_chip_register_outside_the_state_folder_is_kept_too(state, disk, tmp_path):
    (tmp_path / "house.csv").write_text("E004010000000001,25\n")
    configure(state, disk, f'chip_register.file = "{tmp_path}/house.csv"')
    said = croupier("restore", run(state).path, "--state", tmp_path / "new")[1]
    assert "to where chip_register.file says" in said
    assert (tmp_path / "new" / timed.OUTSIDE_REGISTER).read_text() == "E004010000000001,25\n"
