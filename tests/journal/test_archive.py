import shutil

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.journal import history
from firmware_app.journal.archive import archive
from firmware_app.journal.audit import back_up, verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.salvage import salvage
from tests.journal.damage import ROUND, rounds, spoil
from tests.journal.test_damage import exported_rounds
from tests.support import croupier, play


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    state = tmp_path_factory.mktemp("played")
    play(f"{ROUND}; console shift open; console dealer ann; {rounds(3)}; console shift close; {rounds(2)}", state)
    play(f"console shift open; shuffle; cards AS 2S; {rounds(2)}", state)
    return state


@pytest.fixture
def copy(played, state):
    return shutil.copytree(played, state)


def test_archives_and_journal_are_one_chain_with_the_same_reports(copy, played, tmp_path):
    for number in (3, 6):
        assert croupier("audit", "archive", "--before-round", number, "--state", copy)[0] == 0
    assert verify(copy) == verify(played) == back_up(copy, tmp_path / "backup")
    before, after = list(history.history(played)), list(history.history(copy))
    assert (after[:-2], [each.kind for each in after[-2:]]) == (before, ["archived"] * 2)
    assert [history.recall(copy, number) for number in range(1, 9)] == [history.recall(played, n) for n in range(1, 9)]
    assert play(ROUND, copy)[-1]["round"] == 9


def test_without_its_archive_a_table_plays_and_reports_what_it_has(copy, played, tmp_path):
    path = archive(copy, 6)
    path.rename(tmp_path / "elsewhere")
    assert play(ROUND, copy)[-1]["alarms"] == []
    found, warnings = exported_rounds(copy)
    assert (found, warnings.count(path.name)) == ([6, 7, 8, 9], 1)
    assert "ann" in croupier("audit", "shift", "--state", copy)[1]
    status, _, err = croupier("audit", "verify", "--state", copy)
    assert (status, path.name in err) == (2, True)
    spoil(copy, "card", 8)
    assert sum(note.startswith("Lost") for note in salvage(copy)) == 1
    (tmp_path / "elsewhere").rename(path)
    assert (verify(copy).absent_archives, exported_rounds(copy)[0]) == (set(), [1, 2, 3, 4, 5, 6, 7, 9])


def test_a_changed_archive_fails_the_audit(copy, tmp_path):
    path = archive(copy, 6)
    path.write_bytes(path.read_bytes().replace(b"9500", b"9900", 1))
    with pytest.raises(DamageError, match="was changed"):
        verify(copy)


@pytest.mark.parametrize(("number", "why"), [(9, "earlier"), (99, "earlier"), (3, "later")])
def test_a_round_out_of_range_is_refused(copy, number, why):
    archive(copy, 3)
    with pytest.raises(UnusableInputError, match=why):
        archive(copy, number)
    assert len(list(copy.glob("archive/*"))) == 1


def test_damage_is_not_archived(copy):
    spoil(copy, "card", 2)
    with pytest.raises(DamageError):
        archive(copy, 6)
    assert list(copy.glob("archive/*")) == []


def test_an_archive_is_read_though_the_record_of_it_is_damaged(copy):
    archive(copy, 6)
    spoil(copy, "archived", 9)
    salvage(copy)
    assert exported_rounds(copy)[0] == [1, 2, 3, 4, 5, 6, 7, 8]


def test_a_shift_that_is_in_a_ruined_archive_is_reported_with_its_gap(copy):
    archive(copy, 6).write_bytes(b"ruined")
    status, _, err = croupier("audit", "shift", 1, "--state", copy)
    assert (status, "damaged or missing" in err) == (0, True)
