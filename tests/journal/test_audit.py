import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest

from firmware_app.controller.journal_check import JournalCheck
from firmware_app.errors import UnusableInputError
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.slot.deal import Play
from firmware_app.journal import chain
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import Journal, read_journal
from firmware_app.records.outcomes import Settlement
from tests.cabinet.books import LOSS
from tests.journal.damage import tamper
from tests.support import BANKER_NATURAL, Bench, bench, croupier, entries, play

ROUND = f"bet 1 banker 100; {BANKER_NATURAL}"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    state = tmp_path_factory.mktemp("played")
    play(f"{ROUND}; next; {ROUND}; next; bet 1 banker 100; cards QC", state)
    return state


@pytest.fixture
def copy(played, state):
    return shutil.copytree(played, state)


def test_the_audit_speaks_only_of_finished_rounds(copy):
    before = verify(copy)
    play("cards 4S AC", copy)
    assert (verify(copy), before.rounds) == (before, 2)


@pytest.mark.parametrize(
    "statements",
    [
        "UPDATE records SET body = replace(body, '9500', '9900')",
        "UPDATE records SET body = body || ' ' WHERE seq = 3",
        "UPDATE records SET body = CAST(body AS BLOB) WHERE seq = 3",
        "UPDATE records SET body = CAST(x'ff' AS TEXT) WHERE seq = 3",
        "UPDATE records SET at = at + 1 WHERE seq = 1",
        "UPDATE records SET round = 2 WHERE seq = 4",
        "UPDATE records SET hash = 'x' WHERE seq = (SELECT max(seq) FROM records)",
        "UPDATE records SET seq = -1 WHERE seq = 3; UPDATE records SET seq = 3 WHERE seq = 4;"
        "UPDATE records SET seq = 4 WHERE seq = -1",
        "INSERT INTO records SELECT 0, at, round, body, hash FROM records WHERE seq = 1",
        "INSERT INTO records SELECT seq + 1, at, round, body, hash FROM records ORDER BY seq DESC LIMIT 1",
        "DELETE FROM records WHERE seq = 1",
        "DELETE FROM records WHERE seq = 5",
        "DELETE FROM records WHERE seq = (SELECT max(seq) FROM records)",
        "DELETE FROM records",
        "UPDATE journal SET kind = 'live'",
        "UPDATE journal SET head_seq = 'x'",
        "DELETE FROM journal",
        "UPDATE snapshot SET body = body || x'00'",
        "UPDATE snapshot SET seq = seq - 1",
        "DELETE FROM snapshot",
        "DROP TABLE records",
        "PRAGMA user_version = 0",
    ],
)
def test_the_audit_notices(statements, copy):
    tamper(copy, statements)
    with pytest.raises(DamageError):
        verify(copy)


@pytest.mark.parametrize("keep", [0, 100, 6000])
def test_the_audit_notices_a_file_that_is_cut_short(keep, copy):
    (copy / "journal.db").write_bytes((copy / "journal.db").read_bytes()[:keep])
    status, _, err = croupier("audit", "verify", "--state", copy)
    assert (status, "journal.db FAILS" in err) == (1, True)


def test_a_changed_payout_is_noticed_even_if_the_chain_is_made_anew(copy):
    with read_journal(copy) as journal:
        records = list(journal.records())
    link, forged = chain.genesis("simulated"), []
    for record in records:
        entry = record._replace(body=record.body.replace("9500", "9900")).entry()
        forged.append(chain.append(link, record.at, record.round, entry))
        link = forged[-1].link
    with closing(sqlite3.connect(copy / "journal.db")) as database, database:
        database.executemany("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", forged)
        database.execute("UPDATE journal SET head_seq = ?, head_hash = ?", link)
    with pytest.raises(DamageError, match="round 1 replays to other outcomes"):
        verify(copy)


def test_a_later_rules_fix_is_not_tampering_and_what_was_paid_stands(state, monkeypatch):
    with monkeypatch.context() as old_release:
        old_release.setattr("firmware_app.controller.commit_pipeline.release_name", lambda: "0.0.1+faulty")
        old_release.setattr(PayTable, "payout", lambda *_: Fraction(2))
        play(f"{ROUND}; next; {ROUND}", state)
    play(f"expect net 1 banker 200; next; {ROUND}; expect net 1 banker 95; next", state)
    assert verify(state).rule_changes == {1: "0.0.1+faulty", 2: "0.0.1+faulty"}
    assert [settlement.bets[0].net for settlement in entries(state, Settlement)] == [20000, 20000, 9500]


def test_a_start_reads_only_the_round_in_play(copy, monkeypatch):
    read = []
    records = Journal.records
    with monkeypatch.context() as spying:
        spying.setattr(Journal, "records", lambda *given, **named: read.extend(records(*given, **named)) or list(read))
        spying.setattr(JournalCheck, "start", lambda self: None)  # which reads the rest later, on a worker
        spying.setattr(Bench, "report_the_round_so_far", lambda self: None)  # the simulator's search, not the table's
        spying.setattr("tests.support.verify", lambda state: None)
        with bench("", copy):
            pass
    assert {record.round for record in read} == {3}


def test_a_damaged_snapshot_is_done_without(copy):
    tamper(copy, "UPDATE snapshot SET body = x'00'")
    (round_,) = play("cards 4S AC 4H; next", copy)
    assert (round_["round"], round_["bets"][0]["net"]) == (3, "95.00")


def test_a_table_does_not_start_on_a_damaged_round(copy):
    tamper(copy, "UPDATE records SET body = replace(body, 'QC', '8C') WHERE round = 3")
    with pytest.raises(UnusableInputError, match=r"is damaged: record \d+ was changed"):
        play("", copy)


def test_a_later_format_is_refused_and_left_alone(copy):
    tamper(copy, "PRAGMA user_version = 99")
    before = (copy / "journal.db").read_bytes()
    with pytest.raises(UnusableInputError, match="Upgrade croupier"):
        play("", copy)
    assert (copy / "journal.db").read_bytes() == before


def test_the_audit_runs_beside_a_live_table(state):
    with bench("", state) as table:
        table.do(f"{ROUND}; next")
        status, out, _ = croupier("audit", "verify", "--state", state)
        assert (status, "Finished rounds: 1" in out) == (0, True)


def test_a_credit_that_an_earlier_release_gave_stands(state, monkeypatch):
    with monkeypatch.context() as old_release:
        old_release.setattr("firmware_app.controller.commit_pipeline.release_name", lambda: "0.0.1+faulty")
        old_release.setattr(Play, "payout", Fraction(4))
        play(f"bill 10; {LOSS}; spin; expect credit 14", state, "slot")
    tamper(state, "UPDATE snapshot SET body = x'00'")  # so that the start replays that game, as a loss
    play(f"expect credit 14; {LOSS}; spin; expect credit 13", state, "slot")
