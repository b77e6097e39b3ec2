"""`croupier serve`, and the route by which a browser reaches the daemon."""

import json
import os
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

from firmware_app.config.flags import Flags
from firmware_app.config.load import preset_names, read_table, table_of
from firmware_app.journal.audit import verify
from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import read_until, started
from tests.support import croupier
from tests.touch.support import PINS, add_staff

JSON = {"Content-Type": "application/json"}
SIGN_IN = {"do": "sign-in", "proof": {"name": "day", "pin": PINS["day"]}}


def ask(address, request, **headers):
    status, text = fetch(f"{address}touch/ask", json.dumps(request).encode(), **JSON | headers)
    return json.loads(text) if status == 200 else status


def table_state(address):
    return json.loads(fetch(f"{address}events")[1])


def daemon_of(process):
    return int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())


@contextmanager
def serving(state, *arguments):
    with started("serve", *(arguments or ["starter"]), "--state", state, "--port", 0) as process:
        yield process, address_of(process)


@pytest.mark.slow
def test_it_says_how_to_add_a_user_who_can_then_sign_in_at_once(state):
    with serving(state) as (process, address):
        said = read_until(process, "Ctrl-C")
        assert f"{address}touch" in said
        assert f"croupier user add NAME --role supervisor --pin --state {state}" in said
        assert [fetch(address + path)[0] for path in ("healthz", "", "dealer", "touch")] == [200] * 4
        adding = ["user", "add", "day", "--role", "dealer", "--pin", "--state", state, "--password-stdin"]
        assert croupier(*adding, stdin=b"12x\n")[::2] == (2, "croupier: a PIN is 4 to 12 digits.\n")
        assert croupier(*adding, stdin=f"{PINS['day']}\n".encode())[0] == 0
        assert "token" in ask(address, SIGN_IN)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    verify(state)


def test_another_site_and_a_request_that_makes_no_sense_are_refused(state):
    add_staff(state)
    with serving(state) as (_, address):
        for headers in ({"Origin": "http://other.test"}, {"Content-Type": "text/plain"}, {"Host": "other.test"}):
            assert ask(address, SIGN_IN, **headers) == 403
        assert ask(address, SIGN_IN | {"more": "x" * 5000}) == 413
        for request in (
            [],
            {"do": "reboot"},
            SIGN_IN | {"proof": {"pin": 1111}},
            {"do": "sign-out", "token": "x" * 99},
        ):
            assert "cannot be used" in ask(address, request)["refused"]
        for body in (b"", b"\xff", b"[" * 4000, b'{"do": "sign-out", "token": "\\ud800"}'):
            assert "cannot be used" in fetch(f"{address}touch/ask", body, **JSON)[1]
        assert table_state(address)["touch"]["dealer"] is None
        assert "token" in ask(address, SIGN_IN, Origin=address.rstrip("/"))


@pytest.mark.slow
def test_a_daemon_that_dies_is_started_again_and_none_outlives_a_killed_serve(state):
    add_staff(state)
    with serving(state) as (process, address):
        close = {"do": "command", "command": "close", "token": ask(address, SIGN_IN)["token"]}
        assert ask(address, close | {"moment": table_state(address)["touch"]["moment"]}) == {}
        os.kill(daemon_of(process), signal.SIGKILL)
        read_until(process, "starts again from its journal")
        read_until(process, "is ready")
        assert table_state(address)["task"] == "check-cards"
        process.kill()
        read_until(process, "stopped")
    verify(state)


@pytest.mark.slow
def test_controls_are_off_unless_both_the_table_and_the_board_are_asked(state, tmp_path):
    add_staff(state)
    table = tmp_path / "table.toml"
    table.write_text(f"game = 'baccarat'\nshoe = {{ driver = 'bee-tek', port = '{tmp_path / 'shoe'}' }}")
    with started("board", "--state", state, "--port", 0) as board, started("run", "starter", "--state", state):
        address = address_of(board)
        assert table_state(address)["round"] == 1
        assert (fetch(f"{address}touch")[0], ask(address, SIGN_IN)) == (404, 404)
    other = tmp_path / "other"
    with (
        started("board", "--state", other, "--port", 0, "--controls") as board,
        started("run", table, "--state", other),
    ):
        address = address_of(board)
        assert (table_state(address)["touch"], ask(address, SIGN_IN)) == (None, 503)


@pytest.mark.slow
def test_what_cannot_be_served_ends_with_status_2(state, tmp_path):
    assert croupier("serve", "no-such-table", "--state", state)[0] == 2
    assert "cannot run without its devices" in croupier("serve", "slot", "--state", state, "--no-devices")[2]
    assert "shorter --state" in croupier("serve", "starter", "--state", tmp_path / ("x" * 100))[2]
    with serving(state) as (_, address):
        port = address.rstrip("/").rpartition(":")[2]
        assert croupier("serve", "starter", "--state", tmp_path / "other", "--port", port)[0] == 2
        assert croupier("serve", "starter", "--state", state, "--port", 0)[0] == 2
        assert fetch(f"{address}healthz")[0] == 200


@pytest.mark.parametrize("preset", sorted(set(preset_names()) - {"slot"}))
def test_any_table_game_plays_by_its_own_rules_with_no_devices(preset):
    source, text = read_table(preset)
    full, bare = (table_of(source, flags.applied_to(source, text)) for flags in (Flags(), Flags(True, True)))
    assert (bare.setup.fitted_devices, bare.rules.has_keypad) == ({}, True)
    for field in ("settings", "bets", "limits", "decks", "burn", "shuffled_every_round", "rounding"):
        assert getattr(bare.rules, field) == getattr(full.rules, field)
