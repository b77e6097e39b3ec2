import json
import subprocess
import sys

import pytest

from tests.support import CROUPIER, croupier

SCRIPT = "table baccarat\nbet 1 banker 1000\nclose\ncards TC 4S AC 4H\nnext\n"


def test_play_prints_json_and_nothing_else_for_a_script_as_people_type_it(tmp_path):
    typed = "\ufeff TABLE  Baccarat\r\n\r\n\tBet 1  BANKER $1,000 # all in\r\n"
    typed += "CLOSE\r\ncards 10c 4s  Ac 4h\r\nNext"
    (tmp_path / "typed.play").write_bytes(typed.encode())
    status, out, err = croupier("play", tmp_path / "typed.play", "--json")
    assert (status, out, err) == croupier("play", "-", "--json", stdin=SCRIPT.encode())
    assert (status, json.loads(out)["bets"][0]["net"], err) == (0, "950.00", "")


def test_play_in_words_says_where_an_unfinished_round_stands():
    _, out, _ = croupier("play", "-", stdin=f"{SCRIPT}misread".encode())
    assert "seat 1 banker 1000.00 wins 950.00" in out
    assert "round 2 is not over. The prompt says: KEY CARD PLAYER 1" in out


def test_a_bad_step_stops_the_script_before_it_starts(state):
    status, out, err = croupier("play", "-", "--json", "--state", state, stdin=f"{SCRIPT}cards \x1b[2J".encode())
    assert (status, out, state.exists()) == (2, "", False)
    assert "line 6" in err
    assert "\x1b" not in err


def test_a_failed_expectation_is_status_1():
    status, _, err = croupier("play", "-", stdin=f"{SCRIPT}expect round 1".encode())
    assert (status, err) == (1, "standard input, line 6: expected round '1', and found '2'\n")


@pytest.mark.slow
def test_init_check_and_play_work_together_from_any_folder(tmp_path):
    _, text, _ = croupier("init", "baccarat")
    (tmp_path / "High Limit.toml").write_text(text.replace("banker = 0.95", "banker = 0.9"))
    status, out, _ = croupier("check", tmp_path / "High Limit.toml")
    assert (status, "the closing sweep takes about" in out) == (0, True)
    (tmp_path / "a.play").write_text(SCRIPT.replace("baccarat", "High Limit.toml"))
    assert '"net": "900.00"' in croupier("play", tmp_path / "a.play", "--json")[1]


@pytest.mark.slow
def test_a_wiring_conflict_fails_check_and_is_refused_by_run(tmp_path, state):
    (tmp_path / "t.toml").write_text(croupier("init", "baccarat")[1].replace("pin = 27", "pin = 26"))
    for command, wanted in [(["check"], 1), (["run", "--state", state], 2)]:
        status, _, err = croupier(*command, tmp_path / "t.toml")
        assert (status, "GPIO26 is used by both key_switch.pin and door.pin" in err) == (wanted, True)


def test_check_reads_the_chip_register_of_a_state_folder(tmp_path):
    (tmp_path / "chips.csv").write_text("E00402000001AA76,five\n")
    status, _, err = croupier("check", "baccarat", "--state", tmp_path)
    assert (status, "chips.csv, line 1" in err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["check", "missing.toml"], "missing.toml: No such file"),
        (["check", "."], "Is a directory"),
        (["check", "binary"], "is not plain text"),
        (["play", "missing.play"], "missing.play: No such file"),
        (["init", "bacarat"], "Did you mean 'baccarat'?"),
        (["demo", "--rounds", "0"], "--rounds"),
        (["audit", "verify", "--state", "nowhere"], "Give --state a folder"),
        (["run", "baccarat", "--state", "binary/state"], "cannot be opened"),
        (["run", "baccarat", "--state", "foreign"], "cannot be opened"),
    ],
)
def test_input_that_cannot_be_used_is_status_2(arguments, complaint, tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    (tmp_path / "foreign").mkdir()
    (tmp_path / "foreign" / "journal.db").write_text("not a database, though it is long enough to be taken for one")
    status, out, err = croupier(*arguments, cwd=tmp_path)
    assert (status, out, complaint in err) == (2, "", True)


@pytest.mark.parametrize("redirected", ["init baccarat >/dev/full", "play - <&-"])
def test_a_standard_stream_that_cannot_be_used_is_status_2(redirected):
    done = subprocess.run(["sh", "-c", f'"$@" {redirected}', "sh", *CROUPIER], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), done.stderr.startswith("croupier: ")) == (2, 1, True)


def test_the_command_line_loads_no_tls_before_run_can_keep_it_out():
    probe = "import sys, firmware_app.cli.main; print(sorted({'asyncio', 'ssl'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "[]\n"
