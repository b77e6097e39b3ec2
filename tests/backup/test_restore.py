"""Putting a table on a new machine."""

import fcntl
import os

import pytest

from firmware_app.cli.backup import _ago
from firmware_app.journal.audit import back_up, verify
from tests.backup.support import IN_FORCE, damage
from tests.support import BANKER_NATURAL, bench, croupier, play

FILES = {IN_FORCE: b'game = "baccarat"  # ours\n', "users.json": b"{}", "chips.csv": b"E0,5\n", "floor.key": b"k" * 32}


def backup_of(tmp_path, steps=f"{BANKER_NATURAL}; next; {BANKER_NATURAL}; next", table="baccarat"):
    play(steps, tmp_path / "old", table)
    return backup_of_old(tmp_path)


def backup_of_old(tmp_path):
    for name, content in FILES.items():
        (tmp_path / "old" / name).write_bytes(content)
    (tmp_path / "old/backup.json").write_text("{}")
    back_up(tmp_path / "old", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restored_table_has_its_files_and_plays_on(tmp_path):
    new = tmp_path / "new"
    status, said, _ = croupier("restore", backup_of(tmp_path), "--state", new)
    assert status == 0
    assert "The backup ends in round 2, at 2027-01-15 08:0" in said
    assert "Later rounds are not in it" in said
    assert "salvage" not in said
    assert {name: (new / name).read_bytes() for name in FILES} == FILES
    assert not (new / "backup.json").exists()
    assert [path for path in [new, *new.rglob("*")] if path.stat().st_mode & 0o077] == []
    (played,) = play(f"{BANKER_NATURAL}; next", new)
    assert (played["round"], played["alarms"]) == (3, [])


@pytest.mark.parametrize(("seconds", "words"), [(-5, "ahead of"), (59, "0 d 0 h 0 min"), (93_900, "1 d 2 h 5 min")])
def test_the_age_in_words(seconds, words):
    assert words in _ago(seconds)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_root_gives_the_files_to_the_folders_owner(tmp_path):
    new = tmp_path / "new"
    new.mkdir()
    os.chown(new, 1234, 2345)
    assert croupier("restore", backup_of(tmp_path), "--state", new)[0] == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in new.rglob("*")} == {(1234, 2345)}


def test_a_journal_is_never_overwritten(tmp_path):
    backup = backup_of(tmp_path)
    play(f"{BANKER_NATURAL}; next", tmp_path / "old")
    status, _, said = croupier("restore", backup, "--state", tmp_path / "old")
    assert status == 2
    assert "has a journal" in said
    assert verify(tmp_path / "old").rounds == 3


def test_a_folder_in_use_is_refused_and_other_files_are_set_aside(tmp_path):
    backup, new = backup_of(tmp_path), tmp_path / "new"
    (new / "restoring/copy").mkdir(parents=True)
    for name in ("users.json", "journal.db-wal"):
        (new / name).write_text("earlier")
    with (new / "lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "is in use" in croupier("restore", backup, "--state", new)[2]
    assert croupier("restore", backup, "--state", new)[0] == 0
    assert [path.read_text() for path in new.glob("*.before-restore")] == ["earlier", "earlier"]
    assert verify(new).rounds == 2


def test_a_folder_of_backups_is_answered_with_its_latest_sound_one(tmp_path):
    for name in ("000001-20270102T000000Z", "000002-20270101T000000Z", "000003-20270103T000000Z-damaged"):
        (tmp_path / name).mkdir()
    status, _, said = croupier("restore", tmp_path, "--state", tmp_path / "new")
    assert status == 2
    assert f"{tmp_path}/000002-20270101T000000Z" in said
    assert not (tmp_path / "new").exists()


def wipe_the_header(state):
    with (state / "journal.db").open("r+b") as file:
        file.write(bytes(100))


@pytest.mark.parametrize("spoil", [damage, wipe_the_header])
def test_a_damaged_backup_is_taken_only_when_asked(tmp_path, spoil):
    backup, new = backup_of(tmp_path), tmp_path / "new"
    spoil(backup)
    status, _, said = croupier("restore", backup, "--state", new)
    assert status == 1
    assert "--damaged" in said
    assert [path.name for path in new.iterdir()] == ["lock"]
    status, said, _ = croupier("restore", backup, "--state", new, "--damaged")
    assert status == 0
    assert "audit salvage" in said
    assert croupier("audit", "salvage", "--state", new)[0] == 0
    assert verify(new).rounds >= 2


def test_a_restored_cabinet_pays_no_old_credit_before_a_salvage(tmp_path):
    new = tmp_path / "new"
    said = croupier("restore", backup_of(tmp_path, "bill 100", "slot"), "--state", new)[1]
    assert "later credit and tickets" in said
    assert "audit salvage" in said
    with bench("", new, "slot") as sim:
        sim.do("wait 5")
        assert "journal-damaged" in [alarm.code for alarm in sim.view.alarms]
        assert sim.view.lock_ups
        assert croupier("audit", "verify", "--state", new)[0] == 1
        sim.switch_off()
        assert croupier("audit", "salvage", "--state", new)[0] == 0


def test_a_restored_linked_table_is_told_to_salvage(tmp_path):
    # A script would start the link, which needs psycopg.
    with bench("set floor.url postgresql:///floor?host=/nonexistent", state=tmp_path / "old") as table:
        table.do(f"{BANKER_NATURAL}; next")
    backup = backup_of_old(tmp_path)
    assert "audit salvage" in croupier("restore", backup, "--state", tmp_path / "new")[1]
