"""A linked table works its edges out once, and not at every start."""

import shutil
from decimal import Decimal

import pytest

from firmware_app.config.load import load_table
from firmware_app.floor import theoretical
from firmware_app.floor.theoretical import FILE_NAME, edges_of, prepare_edges
from firmware_app.records.outcomes import SettledBet

ROULETTE = load_table("roulette").rules
ON_RED = [SettledBet(1, "red", 3700, 3700, "win", "1")]


@pytest.fixture
def restarted(tmp_path):
    """A copy of the state folder, of which this process remembers nothing."""
    (first := tmp_path / "first").mkdir()
    prepare_edges(ROULETTE, first)
    return shutil.copytree(first, tmp_path / "second")


def test_the_next_start_reads_them(restarted, monkeypatch):
    monkeypatch.delattr(theoretical, "edges_under")
    prepare_edges(ROULETTE, restarted)
    assert round(edges_of(ROULETTE, restarted).theoretical(ON_RED), 6) == Decimal(100)


def test_a_damaged_file_is_not_believed_and_is_written_again(restarted):
    whole = (restarted / FILE_NAME).read_bytes()
    assert b'"red":0.02' in whole
    (restarted / FILE_NAME).write_bytes(whole.replace(b'"red":0.02', b'"red":0.03'))
    prepare_edges(ROULETTE, restarted)
    assert (restarted / FILE_NAME).read_bytes() == whole


def test_other_rules_and_another_release_do_not_use_it(restarted, monkeypatch):
    assert "red" not in edges_of(load_table("dragon-tiger").rules, restarted).by_bet
    before = (restarted / FILE_NAME).read_bytes()
    monkeypatch.setattr(theoretical, "release_name", lambda: "a later one")
    prepare_edges(ROULETTE, restarted)
    assert (restarted / FILE_NAME).read_bytes() != before


def test_a_disk_that_cannot_store_them_does_not_stop_the_table(tmp_path, caplog):
    prepare_edges(ROULETTE, tmp_path / "gone")
    assert "cannot be stored" in caplog.text
    assert "red" in edges_of(ROULETTE, tmp_path / "gone").by_bet
