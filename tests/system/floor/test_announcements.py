"""A meter's level is pushed to every link, and nobody but the floor can push one."""

import json
import select
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from firmware_app.floor.database import FloorDownError, open_floor
from firmware_app.floor.link import Link
from firmware_app.floor.link_process import follow
from firmware_app.floor.messages import Batch, Cursor, Hello, Meters, Moves, Seed, Status
from tests.benchmarks.floor_load import CONTRIBUTION, SEED, StandIn, StoppedError, journal_items
from tests.system.floor.pit import add_role
from tests.system.postgres import wait_for

SEEDS = (Seed("star", "baccarat/star", 1000),)


class Table:
    """A real link, with this in its daemon's place."""

    def __init__(self, database, name):
        self._items, self.shown = [Meters(SEEDS)], []
        self.link = Link(database, Hello(name, "simulated", name, ""), self)
        self.link.catch_up()
        self.link.hear_announcements()

    def ask(self, cursor):
        unsent = tuple(self._items[int(cursor.head or 0) :])
        return Batch(cursor, Cursor(1, str(len(self._items))), False, unsent, Status("baccarat", "open", 1, (), SEEDS))

    def deliver(self, answer):
        self.shown.append(answer.levels["star"])

    def contribute(self, cents):
        self._items.append(Moves(len(self._items), 1, {"star": cents}))
        self.link.catch_up()

    def hear_until(self, level):
        while self.shown[-1] != level:
            assert select.select([self.link], [], [], 30)[0], self.shown
            self.link.hear_announcements()


@pytest.fixture
def tables(casino):
    with ExitStack() as held:
        yield [Table(held.enter_context(open_floor(casino.url)), name) for name in "ab"]


def last_announced(casino, when):
    casino.query(f"UPDATE floor_books.last_announcement SET at = {when}")


def contribute_later(casino, table, cents):
    last_announced(casino, "now() - interval '1 minute'")
    table.contribute(cents)


def test_each_move_reaches_the_other_table_unasked(casino, tables):
    first, second = tables
    for level in (1025, 1050, 1075):
        contribute_later(casino, first, 25)
        second.hear_until(level)
    assert second.shown == [1000, 1025, 1050, 1075]


def test_moves_that_come_too_soon_are_announced_together_when_the_link_tries_again(casino, tables):
    first, second = tables
    with casino.locking("last_announcement"):  # as while another link announces
        first.contribute(25)
        first.contribute(25)
    assert first.link.announce_at < float("inf")
    last_announced(casino, "now() + interval '1 hour'")  # and the server's clock has been set back
    first.link.announce()
    second.hear_until(1050)
    assert (first.link.announce_at, second.shown) == (float("inf"), [1000, 1050])


def test_a_level_never_goes_back_to_an_announcement_that_an_answer_overtook(casino, tables):
    first, second = tables
    last_announced(casino, "now() - interval '1 minute'")
    casino.query("SELECT floor.adjust_meter('baccarat/star', 5000, NULL, 'a promotion')")
    with psycopg.connect(casino.url) as slow:
        slow.execute("""SELECT floor.announce('a', '[{"meter": "baccarat/star"}]')""")
        second.contribute(25)
    contribute_later(casino, first, 25)
    second.hear_until(5050)
    assert second.shown == [1000, 5025, 5050]


def test_what_another_role_notifies_is_not_shown_even_with_a_password_that_it_overheard(casino, tables):
    first, second = tables
    add_role(casino, "outsider")
    with psycopg.connect(casino.server.url(casino.name, "outsider"), autocommit=True) as outsider:
        outsider.execute("LISTEN croupier_meters")
        contribute_later(casino, first, 25)
        (overheard,) = outsider.notifies(timeout=30, stop_after=1)
        copy = json.loads(overheard.payload) | {"levels": {"baccarat/star": [10**6, 999_999]}}
        for payload in (json.dumps(copy), json.dumps(copy | {"password": copy["next_hash"]}), "", "[" * 7000, "7"):
            outsider.execute("SELECT pg_notify('croupier_meters', %s)", [payload])
        with pytest.raises(psycopg.errors.RaiseException, match="may not act as table a"):
            outsider.execute("SELECT floor.announce('a', '[]')")
    contribute_later(casino, first, 25)
    second.hear_until(1050)
    assert second.shown == [1000, 1025, 1050]


def test_a_link_that_waits_notices_a_lost_server_and_hears_again_once_it_has_reconnected(casino, tables):
    casino.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'croupier'")
    with pytest.raises(FloorDownError):
        tables[0].hear_until(None)
    casino.query("TRUNCATE floor_books.last_announcement")  # as a crash does
    with open_floor(casino.url) as one, open_floor(casino.url) as other:
        first, second = Table(one, "a"), Table(other, "b")
        contribute_later(casino, first, 25)
        second.hear_until(1025)


def test_running_links_bring_every_table_the_last_of_a_burst_of_moves_with_no_heartbeat(casino, monkeypatch):
    """With the benchmark's own tables."""
    monkeypatch.setattr("firmware_app.floor.link_process.HEARTBEAT_SECONDS", 3600)
    items, followed = journal_items(3), []
    with ExitStack() as held, ThreadPoolExecutor() as pool:
        tables = [StandIn(items, held) for _ in range(3)]
        try:
            for name, table in zip("abc", tables, strict=True):
                link = Link(held.enter_context(open_floor(casino.url)), Hello(name, "simulated", name, ""), table)
                link.catch_up()
                link.hear_announcements()
                followed.append(pool.submit(follow, link, table))
            with casino.locking("last_announcement"):  # so each link must try again
                for table in tables[:2] * 3:
                    table.play(1)
                wait_for(lambda: casino.query("SELECT count(*) FROM floor.rounds") == [(6,)])
            wait_for(lambda: {table.answers[-1][-1] for table in tables} == {SEED + 6 * CONTRIBUTION})
        finally:
            for table in tables:
                table.is_stopped = True
                table.play(0)
    assert [type(each.exception()) for each in followed] == [StoppedError] * 3
