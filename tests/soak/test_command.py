"""`croupier soak`: its output and its exit statuses."""

import logging
import sys

import pytest

from firmware_app.cli.main import main
from hal_sim.soak.account import GAMES
from tests.soak.test_planted_faults import wrong_line_pay, wrong_payout


@pytest.fixture
def croupier(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["croupier", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_a_seed_always_gives_the_same_run_and_progress_goes_to_standard_error(croupier, monkeypatch):
    monkeypatch.setattr("firmware_app.cli.soak.ROUNDS_A_LINE", 3)
    first, again, other = (croupier("soak", "slot", "--rounds", 3, "--seed", s, "--harshness", 3) for s in (1, 1, 2))
    status, out, err = first
    assert (status, err) == (0, "3 of 3 rounds\n")
    assert "3 rounds with seed 1 passed every check" in out
    assert first == again
    assert out.splitlines()[:-1] != other[1].splitlines()[:-1]
    assert logging.getLogger().isEnabledFor(logging.ERROR)


def test_a_failure_gives_its_seed_and_a_script_that_play_fails_on(croupier, monkeypatch, tmp_path):
    table = tmp_path / "pit #2.toml"
    table.write_text(croupier("init", "baccarat")[1])
    wrong_payout(monkeypatch)
    status, script, err = croupier("soak", table, "--seed", 3, "--set", "shoe.driver", "barcode")
    assert status == 1
    assert "The soak with seed 3 failed in round" in err
    (tmp_path / "failure.play").write_text(script)
    status, _, again = croupier("play", tmp_path / "failure.play")
    assert status == 1
    assert again.partition("expected")[2] == err.partition("expected")[2] != ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bacarat"], "baccarat"),
        (["baccarat", "--rounds", "0"], "--rounds"),
        (["baccarat", "--seed", "lucky"], "--seed"),
        (["baccarat", "--harshness", "9"], "--harshness"),
        (["baccarat", "--set", "shoe.drive", "barcode"], "shoe.drive"),
        (["baccarat", "--set", "shoe.decks", "6\ncards 9S"], "one line"),
        (["baccarat", "--set", "shoe.driver", "none", "--set", "keypad.driver", "none"], "keypad"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(croupier, arguments, cause):
    status, out, err = croupier("soak", *arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_linked_table_is_soaked_on_the_simulated_floor_and_its_script_hides_the_address(croupier, monkeypatch):
    wrong_line_pay(monkeypatch)
    monkeypatch.setattr("hal_sim.script.player.require_psycopg", lambda: pytest.fail("it went for the database"))
    status, script, _ = croupier("soak", "slot", "--set", "floor.url", "postgresql://slot:hunter2@/floor?host=/absent")
    assert (status, script.splitlines()[1:3]) == (1, ["table slot", "set floor.url simulated"])
    assert "hunter2" not in script


def test_a_game_with_no_account_is_refused(croupier, monkeypatch):
    monkeypatch.delitem(GAMES, "dragon-tiger")
    status, out, err = croupier("soak", "dragon-tiger")
    assert (status, out) == (2, "")
    assert "cannot check dragon-tiger" in err
    assert "hal_sim/soak/account" in err
