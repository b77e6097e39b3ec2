import csv
import io
import json

import pytest

from firmware_app.journal.audit import verify
from tests.console.terminal import console
from tests.support import croupier

WIN, LOSS = "bet 1 dragon 100; bet 2 tie 5; cards KS 2D; next", "bet 1 dragon 50; cards 2S KD"


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    state = tmp_path_factory.mktemp("state")
    with console(table="dragon-tiger", state=state) as (terminal, table):
        table.do(WIN)
        terminal.type('shift open\rdealer =HYPERLINK("x")\r')
        table.do(f"{WIN}; {LOSS}; next; {LOSS}; void; next; wait 200")
        terminal.type("correct 3 1 dragon -40 @short, by ten\ryes\rshift close\r")
        table.do(f"{WIN}; bet 5 pair 7; cards 9H")
        assert croupier("audit", "backup", state.with_name("backup"), "--state", state)[0] == 0
    return state


def audit(state, *arguments):
    status, out, _ = croupier("audit", *arguments, "--state", state)
    assert status == 0
    return out


def test_recall_is_of_finished_rounds_only(state):
    assert "seat 1 dragon 100.00 wins 100.00" in audit(state, "recall", 2)
    assert croupier("audit", "recall", 6, "--state", state)[0] == 2


def test_search(state):
    assert audit(state, "search", "--kind", "alarm").endswith("#5 alarm bad-move: the round is not over\n")
    assert len(audit(state, "search", "CARD KS", "--to-round", 2).splitlines()) == 2
    assert len(audit(state, "search", "--user", "pit").splitlines()) == 5
    assert audit(state, "search", "9H") == audit(state, "search", "5:pair") == ""


def test_the_shift_report(state):
    report = [" ".join(line.split()) for line in audit(state, "shift").splitlines()]
    assert report[2].startswith("Rounds: 2 settled, 3")
    assert report[4:] == [
        "tie 1 5.00 5.00 1.54",
        "dragon 2 150.00 -50.00 1.27",
        "corrections 0.00 -10.00 0.00",
        "all 3 155.00 -55.00 2.81",
        "Dealer Rounds Handle House win Put right Wrong",
        '=HYPERLINK("x") 2 155.00 -45.00 0 0',
        "Alarms: bad-move 1",
    ]
    assert "Rounds: 4 settled" in audit(state, "shift", 0)


def test_typed_text_is_inert_in_a_spreadsheet_and_exact_in_json(state):
    rows = list(csv.DictReader(io.StringIO(audit(state, "export", "bets"))))
    assert [(row["status"], row["net"]) for row in rows if row["round"] in "34"] == [
        ("settled", "-50.00"), ("void", "0.00"), ("reversal", "50.00"), ("correction", "-40.00"),
    ]  # fmt: skip
    assert {row["reason"] for row in rows if row["user"]} == {"'@short, by ten"}
    cells = [cell for row in csv.reader(io.StringIO(audit(state, "export", "events"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    lines = map(json.loads, audit(state, "export", "events", "--format", "jsonl").splitlines())
    assert [line["fields"] for line in lines if line["kind"] == "dealer"] == [{"name": '=HYPERLINK("x")'}]


def test_a_backup_of_a_running_table_is_whole_and_never_overwritten(state):
    backup = state.with_name("backup")
    assert verify(backup) == verify(state)
    assert (backup / "users.json").read_bytes() == (state / "users.json").read_bytes()
    assert croupier("audit", "backup", backup, "--state", state)[0] == 2
