"""What a table's endpoint sends its link."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from firmware_app.floor import messages, outbox
from firmware_app.floor.messages import START, Alarm, Amendment, Moves, Refusal, Round, Share
from firmware_app.games.bets import Spot
from firmware_app.journal.store import read_journal
from firmware_app.records.events import CashOut, Corrected, Key
from tests.floor.caller import FEED, HIT, linked
from tests.support import BANKER_NATURAL, BANKER_NATURAL_RESULT, entries, play


def test_a_round_and_its_alarms_are_told_once_it_is_over():
    with linked() as (table, link):
        assert [type(item) for item in link.new_items()] == [messages.Meters]
        table.do("bet 1 banker 100; close; bet 2 tie 5; cards QC 4S AC 4H")
        batch = link.batch()
        assert (batch.items, batch.status.alarms) == ((), ("late-bet",))
        table.do("next")
        alarm, round_ = link.new_items()
        assert (alarm.code, alarm.round) == ("late-bet", 1)
        assert (round_.result, round_.bets) == (BANKER_NATURAL_RESULT, ((1, "banker", 10000, 9500),))
        assert link.new_items() == []


def test_a_lost_device_is_told_at_once():
    with linked() as (table, link):
        table.do("unplug shoe")
        batch = link.batch()
        assert (batch.items[-1].code, batch.status.alarms) == ("device-lost", ("shoe lost",))
        (call,) = batch.status.calls
        assert (call.code, call.device, call.detail) == ("device-lost", "shoe", batch.items[-1].detail)
        table.do("plug shoe; wait 3")
        assert link.batch().status.calls == ()


def test_the_status_has_no_whole_number_of_a_ticket_in_doubt(state):
    with linked(state=state, table="slot") as (cabinet, link):
        cabinet.do("bill 20; button cash-out; wait 0.2; fail no-paper; wait 20")
        status, number = link.batch().status, entries(state, CashOut)[0].ticket
        assert (number[-4:] in repr(status), number[-5:] in repr(status)) == (True, False)


def test_a_void_round_is_told_with_only_the_cards_that_were_turned_up():
    with linked(table="squeeze") as (table, link):
        table.do("bet 1 player 50; cards 9S 2D KH 3C; open player; void; next")
        (round_,) = link.new_items(Round)
        assert (round_.hands, round_.theoretical) == (("player 9S KH", "banker ?? ??"), None)


def test_a_void_after_the_result_is_told_as_the_round_and_takes_its_moves_back():
    with linked() as (table, link):
        table.do(HIT)
        contributions = {"star": 25, "banker": 25, "player": 25}
        assert link.new_items(Moves) == [Moves(1, 1, contributions, (Share(1, "banker", 1, 1),))]
        table.do("void")
        undone, round_ = link.new_items()
        assert (undone, round_.result, table.view.pending_hits) == (Moves(2, 1, {}, (), 1), None, ())


def test_any_cursor_leads_on_to_the_same_items_after_a_restart(monkeypatch):
    with linked() as (table, link):
        table.do(f"{FEED}; press 7; press 7; {HIT}; press 7; next; unplug shoe; plug shoe; {FEED}")
        whole = link.new_items()
        assert [type(item) for item in whole].count(Alarm) == 4
        for most in (1, 2, 3):
            monkeypatch.setattr(outbox, "MOST_ITEMS", most)
            cursor, received, more = START, [], True
            while more:
                now = int(table.dealer.controller.loop.wall_time() * 1000)
                cursor, items, more = outbox.Outbox(table.dealer.controller.state).after(cursor, now)
                received += items
            assert (received, cursor) == (whole, link.cursor)


def test_a_correction_is_told_unless_it_was_refused_and_its_words_are_fit_for_a_database():
    with linked() as (table, link):
        table.do(f"bet 1 banker 100; {BANKER_NATURAL}; next")
        for number in (1, 2):
            table.dealer.controller.submit(Corrected(number, Spot(1, "banker"), 9500, 0, "a\0b", user="pit"))
        table.dealer.controller.submit(Key("void", True, "c\0d"))
        table.do("wait 1; next")
        items = link.new_items(Amendment | Round)
        assert [(item.round, item.cents, item.reason) for item in items[1:-1]] == [(1, -9500, r"a\x00b")]
        assert items[-1].void_reason == r"c\x00d"


def test_the_floor_gets_no_hash_of_the_chain_and_twin_journals_differ(state):
    def sent(folder):
        with linked(state=folder) as (table, link):
            table.do(FEED)
            link.batch()
        with read_journal(folder) as journal:
            return [record.hash.hex() for record in journal.records()], link.greeting.hello.journal, link.cursor.head

    (chain, *first), (same_chain, *second) = sent(state / "a"), sent(state / "b")
    assert chain == same_chain
    assert len({*first, *second} - set(chain)) == 4
    assert (state / "a/floor.key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("played_on", ["wait 1", f"bet 3 power9 5; {FEED}; {FEED}"])
def test_a_journal_that_has_lost_what_the_floor_counted_is_refused(state, tmp_path, played_on):
    with linked(state=state) as (table, link):
        table.do(FEED)
        link.batch()
    shutil.copytree(state, tmp_path / "backup")
    with linked(state=state) as (table, link):
        table.do(FEED)
        cursor = link.batch().cursor
    with linked(state=tmp_path / "backup") as (table, link):
        table.do(played_on)
        link.cursor = cursor
        assert "lacks what the floor has counted of it, up to round 2" in link.batch().why


def test_a_damaged_record_is_not_passed_on(state):
    with linked(state=state) as (table, link), closing(sqlite3.connect(state / "journal.db")) as disk:
        table.do(FEED)
        change = "UPDATE records SET body = replace(body, ?, ?) WHERE body LIKE '%meter-moves%'"
        with disk:
            disk.execute(change, (":25", ":2500"))
        assert isinstance(link.batch(), Refusal)
        with disk:
            disk.execute(change, (":2500", ":25"))


def test_a_damaged_key_is_refused(state):
    state.mkdir()
    (state / "floor.key").write_bytes(b"short")
    with linked(state=state) as (_, link):
        assert "floor.key is damaged" in link.endpoint.greet().why


@pytest.mark.slow
def test_a_round_that_began_alone_ends_alone_before_the_table_joins(state):
    play(f"{FEED}; bet 1 power9 5; cards 4D 9C", state)
    with linked(state=state) as (table, link):
        assert link.new_items() == []
        table.do("confirm; cards 4S QH; expect net 1 power9 495.50; next")
        assert link.new_items(Moves) == [Moves(1, 3, {"star": 50, "player": 50})]


def test_reading_the_journal_leaves_the_writers_lock_in_place(state):
    """Without it, any other program that closed the file would delete the log of commits from under the table."""
    look = f"import sqlite3; c = sqlite3.connect('{state}/journal.db'); c.execute('SELECT * FROM journal'); c.close()"
    with linked(state=state) as (_, link):
        link.batch()
        subprocess.run([sys.executable, "-c", look], check=True)
        assert (state / "journal.db-wal").exists()
