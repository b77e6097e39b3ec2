"""No message, journal or page holds the floor's password."""

import json
import sys

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.errors import UnusableInputError, without_passwords
from firmware_app.floor import require_psycopg
from tests.floor.caller import FEED, linked
from tests.support import croupier


@pytest.mark.slow
def test_the_journal_and_the_board_do_not_hold_it(state):
    with linked(state=state) as (table, link):
        table.do(FEED)
        assert "hush" not in json.dumps(board_state(table.rig.table_file, table.view)) + repr(link.batch())
    assert not any(b"hush" in path.read_bytes() for path in state.iterdir())


@pytest.mark.parametrize(
    "setting",
    ["floor postgresql://a:hush@b/c", 'floor.url ["host=b password=hush"]', "shoe.decks postgres://a:hush@b"],
)
def test_an_address_in_the_wrong_place_is_not_quoted(setting):
    status, _, error = croupier("play", "-", stdin=f"table baccarat\nset {setting}".encode())
    assert (status, "line 2" in error, "hush" in error) == (2, True, False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("'postgresql://a:p@ss/w@host/db' is wrong", "'postgresql://a:***@host/db' is wrong"),
        ("'POSTGRES://a:cut-sho' is wrong", "'POSTGRES://a:*** is wrong"),
        ("host=a password=b user=c", "host=a password=*** user=c"),
        ("postgresql://a@host:5432/db", "postgresql://a@host:5432/db"),
    ],
)
def test_a_quoted_address_loses_its_password(typed, shown):
    assert without_passwords(typed) == shown


def test_without_psycopg_the_remedy_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UnusableInputError, match="floor extra"):
        require_psycopg()
