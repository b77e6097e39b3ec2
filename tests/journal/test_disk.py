import json
import resource
import sqlite3

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.journal.store import WritableJournal, read_journal, write_journal
from firmware_app.records.outcomes import Settlement
from hal_sim.probe import Probe
from tests.cabinet.books import assert_matches_the_stacker, cabinet, cabinet_of
from tests.console.terminal import console
from tests.support import BANKER_NATURAL, BANKER_NATURAL_RESULT, bench, bets, croupier, entries, one_round, play

PAID = {(1, "banker"): ("100.00", "95.00")}


def test_a_slow_disk_delays_the_result_and_not_the_close():
    round_ = one_round(
        "bet 1 banker 100; disk slow 8; close; wait 0.1; expect prompt NO MORE BETS;"
        "expect light 1 banker closed;"
        f"bet 2 banker 50; {BANKER_NATURAL}; expect totals; expect winner none; disk ok"
    )
    assert (bets(round_), round_["alarms"]) == (PAID, ["late-bet"])


def test_a_slow_disk_does_not_make_a_double_scan_of_two_equal_cards():
    round_ = one_round("set shoe.driver barcode; disk slow 5; cards 4S 4S 4S 4S; disk ok")
    assert round_["result"]["winner"] == "tie"


def test_a_commit_that_hangs_stops_play_until_it_returns():
    steps = "disk slow 25; bet 1 banker 100; wait 10; expect prompt DISK STALLED; disk ok"
    assert bets(one_round(f"{steps}; expect prompt PLACE BETS; {BANKER_NATURAL}")) == PAID


def test_a_full_disk_stops_play_and_loses_nothing():
    round_ = one_round(
        "bet 1 banker 100; cards QC 4S; disk full; cards AC 4H; expect prompt DISK FULL;"
        "expect result STOPPED;"
        "expect light 1 banker off; press B; wait 100; expect winner none; disk ok;"
        "expect light 1 banker win"
    )
    assert (round_["result"], bets(round_), round_["alarms"]) == (BANKER_NATURAL_RESULT, PAID, [])


def test_a_full_disk_takes_nothing_from_the_pay_interval():
    steps = f"set shoe.driver angel-eye; bet 1 banker 100; disk full; {BANKER_NATURAL}; wait 100; disk ok"
    assert bets(one_round(f"{steps}; wait 15; expect light 1 banker win; wait 6; expect round 2")) == PAID


def test_input_beyond_what_memory_may_hold_has_the_cards_checked(monkeypatch):
    monkeypatch.setattr(
        "firmware_app.controller.commit_pipeline.MOST_PENDING", 3
    )  # two cards, and the end of the sweep
    with bench() as table:
        table.do("bet 1 banker 100; disk full; cards QC 4S AC; lift 1 banker; door open; disk ok; cards 4H")
        table.do("key-card AC; expect winner none; confirm; expect net 1 banker 95; expect alarm bet-lifted")
        assert table.view.door_open


def test_a_real_write_error_ends_play_with_a_message_and_every_reported_round_is_safe(state):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    script = "table baccarat\n" + f"bet 1 banker 100\n{BANKER_NATURAL}\nnext\n" * 50
    status, out, err = croupier(
        "play", "-", "--json", "--state", state, stdin=script.encode(), preexec_fn=limit_file_size
    )
    assert (status, "cannot be written" in err) == (2, True)
    reported = [json.loads(line)["round"] for line in out.splitlines()]
    assert 0 < len(reported) < 50
    assert [settlement.round for settlement in entries(state, Settlement)][: len(reported)] == reported
    assert croupier("audit", "verify", "--state", state)[0] == 0


def test_a_commit_that_fails_leaves_nothing_and_can_be_tried_again(state):
    play(BANKER_NATURAL, state)
    with write_journal(state, "simulated", WritableJournal) as journal:
        last = list(journal.records())[-1]
        more = [last._replace(seq=last.seq + step, body="x" * 9000) for step in (1, 2, 3)]
        (pages,) = journal._database.execute("PRAGMA page_count").fetchone()
        journal._database.execute(f"PRAGMA max_page_count = {pages + 3}")
        with pytest.raises(sqlite3.OperationalError, match="full"):
            journal.commit(more, None)
        assert (journal.head, list(journal.records())[-1]) == (last.link, last)
        journal._database.execute("PRAGMA max_page_count = 1000")
        journal.commit(more, None)
        assert list(journal.records(after=last.seq)) == more


def test_every_commit_is_synced_and_only_its_owner_can_read_the_journal(state):
    for _ in ("made", "reopened"):
        with write_journal(state, "live", WritableJournal) as journal:
            pragmas = [
                journal._database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "journal_mode")
            ]
            assert pragmas == [(2,), ("wal",)]
            assert {path.stat().st_mode & 0o077 for path in [state, *state.glob("journal.db*")]} == {0}


def test_an_idle_table_writes_nothing(state):
    with bench("", state) as table:
        table.do("bet 1 banker 5; unplug shoe")
        with read_journal(state) as journal:
            before = journal.head
        table.do("wait 86400")
        with read_journal(state) as journal:
            assert journal.head == before


def test_a_second_writer_is_refused(state):
    with bench("", state), pytest.raises(UnusableInputError, match="in use by another croupier"):
        play("", state)


def test_a_script_cannot_write_into_live_books_nor_a_live_table_into_simulated(tmp_path):
    with write_journal(tmp_path / "live", "live", WritableJournal):
        pass
    with pytest.raises(UnusableInputError, match="stamped live"):
        play(BANKER_NATURAL, tmp_path / "live")
    assert entries(tmp_path / "live") == []
    play("", tmp_path / "simulated")
    status, _, err = croupier("run", "baccarat", "--state", tmp_path / "simulated")
    assert (status, "stamped simulated" in err) == (2, True)


@pytest.mark.parametrize(
    ("money_moves", "till"),
    [
        (lambda slot: slot.rig.validator.insert_bill(5), {"bills-in": 2500}),
        (lambda slot: slot.do("button cash-out"), {"bills-in": 500, "tickets-out": 500}),
    ],
    ids=["a bill is stacked", "a ticket is printed"],
)
def test_money_that_moves_is_recorded_even_when_other_input_is_dropped(money_moves, till, monkeypatch):
    monkeypatch.setattr("firmware_app.controller.commit_pipeline.MOST_PENDING", 1)
    with cabinet() as slot:
        slot.do("bill 5")
        money_moves(slot)
        slot.clock.run(5, until=lambda: cabinet_of(slot).note or cabinet_of(slot).printing)
        slot.do("wait 0.05; disk full; door open; door shut; wait 20; disk ok; wait 5")
        assert (cabinet_of(slot).meters, cabinet_of(slot).on_its_way_out) == (till, 0)
        assert_matches_the_stacker(slot)


def test_the_consoles_meters_do_not_show_a_round_that_is_not_yet_durable():
    with console() as (terminal, table):
        table.do(f"bet 1 banker 100; {BANKER_NATURAL}; disk slow 8; press B")
        assert Probe(table.dealer.controller).view.counters.rounds == 1  # the core has counted it
        assert terminal.ask("meters").startswith("rounds 0, void 0, door openings 0\nhandle 0.00,")
        table.do("disk ok")
        assert terminal.ask("meters").startswith("rounds 1, void 0, door openings 0\nhandle 100.00,")
