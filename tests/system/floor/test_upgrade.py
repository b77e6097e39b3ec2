"""A floor that release 0.1.0 made and filled, upgraded by `croupier floor init`. See that folder's `write.py`."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import STEPS, Database, NotAllowedError, migrate, open_floor
from firmware_app.records.outcomes import LateAward
from tests.floor.caller import FEED
from tests.released.test_released import keeps
from tests.support import croupier, entries
from tests.system.floor.casino import Casino
from tests.system.floor.pit import keep_in_contact, page_of
from tests.system.postgres import query

STORED = Path(__file__).parents[2] / "released/0.1.0/floor"
FACTS = json.loads((STORED / "facts.json").read_text())


@pytest.fixture(scope="module")
def restored(server):
    if not server.is_running:
        server.start()
    name = server.new_database()
    # From PostgreSQL 16, a grantor must have made the role.
    query(server.as_superuser(name), (STORED / "dump.sql").read_text().replace(" GRANTED BY keeper", ""))
    # The stored tickets must not expire as this test grows old.
    query(server.as_superuser(name), "UPDATE floor_books.tickets SET expires_at = now() + interval '1 day'")
    return name


@pytest.fixture
def old(server, restored, monkeypatch):
    monkeypatch.setenv("PGTZ", "UTC")  # as its server had
    old = Casino(server, server.new_database(template=restored))
    yield old
    assert old.query("SELECT meter FROM floor.meter_reconciliation WHERE discrepancy <> 0") == []


@pytest.fixture
def upgraded(old):
    with Database(old.url) as database:
        assert migrate(database) == 6
    return old


def address(floor, table):
    return floor.server.url(floor.name, *FACTS["logins"][table])


def views(floor, columns):
    """As a role that was granted them under the old release."""
    reporter = floor.server.url(floor.name, "old_reporter")
    return {view: set(query(reporter, f"SELECT ({names})::text FROM floor.{view}")) for view, names in columns}


def test_the_views_keep_their_rows_and_their_grants(old):
    old.query("UPDATE floor_books.tables SET last_contact = last_contact - interval '1 day'")
    columns = old.query(
        "SELECT table_name::text, string_agg(column_name, ', ' ORDER BY ordinal_position)"
        " FROM information_schema.columns WHERE table_schema = 'floor' GROUP BY 1"
    )
    before = views(old, columns)
    with pytest.raises(UnusableInputError, match=r"has schema 6, .* Run `croupier floor init`"):
        open_floor(old.url)
    assert old.command("init") == (0, f"The floor {old.name} has been upgraded, at schema {len(STEPS)}.\n", "")
    after = views(old, columns)
    assert len(before) == 11
    assert all(before.values())
    # Release 0.1.0 counted a correction of a missed bet in the day's win, but not in its round or among the bets.
    assert {view for view in before if before[view] != after[view]} == {"bets", "rounds"}
    ((missed,),), ((was,),), ((now,),) = (
        after["bets"] - before["bets"],
        before["rounds"] - after["rounds"],
        after["rounds"] - before["rounds"],
    )
    assert before["bets"] < after["bets"]
    assert (missed.endswith(",3,tie,,-5.00)"), was.replace(",105.00,-90.00)", ",105.00,-85.00)")) == (True, now)
    for view in ("days", "rounds", "quarter_hours"):
        assert old.query(f"SELECT sum(handle), sum(win) FROM floor.{view}") == [("180.00", "-590.50")]


def test_the_pits_pages_show_the_old_figures(upgraded):
    ((day,),) = upgraded.query("SELECT DISTINCT day FROM floor.days")
    the_day = page_of(upgraded, f"/day?day={day}")
    assert [the_day.figures()[name] for name in ("Rounds", "Handle", "Win")] == ["6", "180.00", "-590.50"]
    assert "The theoretical leaves out 180.00" in the_day.words()
    assert page_of(upgraded, "/").figures("Jackpot meters") == {
        "baccarat/banker": "500.25",
        "baccarat/player": "501.00",
        "baccarat/star": "100001.00",
    }
    first = page_of(upgraded, "/round?table=steady&round=1")
    assert (first.hands(), first.figures()["House's win"]) == (["Banker 8: 4♠ 4♥", "Player 1: Q♣ A♣"], "-85.00")
    assert [row[4] for row in first.rows("Payments")] == ["Pay 95.00", "Take 5.00", ""]
    corrected = page_of(upgraded, "/round?table=steady&round=4")
    assert ("misdeal" in corrected.words(), "Overdraw" in corrected.words()) == (True, True)
    reporters = page_of(upgraded, "/table?table=steady", upgraded.server.url(upgraded.name, "old_reporter"))
    assert (len(reporters.rows("Rounds")), "may not read" in reporters.words("Shift")) == (4, True)


def test_tables_go_on_from_their_cursors_and_nothing_counts_twice(upgraded, tmp_path):
    states = shutil.copytree(STORED / "tables", tmp_path / "tables")

    def play(name, steps):
        upgraded.play(name, steps, states / name, url=address(upgraded, name))

    play("steady", f"cards AC 4H; expect net 3 banker 19; next; console shift open; {FEED}")
    play("unanswered", "expect prompt SEAT 1 BANKER 700.25")  # the price that the old release gave
    for _ in range(2):
        play("behind", "expect prompt SEAT 1 BANKER 501")  # 500.25, steady's 0.25, and its own two
    awards = [late.award.cents for name in ("unanswered", "behind") for late in entries(states / name, LateAward)]
    assert awards == [70025, 50100]
    assert upgraded.level("baccarat/star") == "100001.75"
    for view in ("days", "quarter_hours"):
        assert upgraded.query(f"SELECT table_id, sum(rounds), sum(win) FROM floor.{view} GROUP BY 1 ORDER BY 1") == [
            ("behind", "3", "-486.00"),
            ("blackjack", "1", "-20.00"),
            ("steady", "5", "-594.50"),
            ("unanswered", "1", "-695.25"),
        ]
    assert upgraded.query("SELECT rounds, win FROM floor.shifts") == [(1, "5.00")]
    assert upgraded.query("SELECT count(*) FROM floor.journals") == [(5,)]
    status, out, _ = croupier("audit", "verify", "--state", states / "steady", "--floor", upgraded.url)
    assert (status, "the floor's chain head for table steady" in out) == (0, True)


def test_each_ticket_is_paid_once_and_each_role_may_do_what_it_could(upgraded, tmp_path):
    tickets, state = FACTS["tickets"], shutil.copytree(STORED / "tables/slot", tmp_path / "slot")
    steps = "; ".join(f"ticket {tickets[name]}" for name in ("redeemed", "cashed", "open", "open"))
    upgraded.play("slot", f"{steps}; expect credit 20", state, "slot", address(upgraded, "slot"))
    cash = "SELECT cents FROM floor.cash_ticket(%s, 'cage', false)"
    adjust = "SELECT floor.adjust_meter('baccarat/banker', 60000, NULL, 'why')"
    with Database(upgraded.server.url(upgraded.name, "old_cashier")) as cashier:
        assert [cashier.value(cash, number) for number in tickets.values()] == [0, 0, 0, 5000]
        with pytest.raises(NotAllowedError):
            cashier.run(adjust)
    assert query(upgraded.server.url(upgraded.name, "old_manager"), adjust) == [(60000,)]
    with Database(address(upgraded, "slot")) as table, pytest.raises(NotAllowedError):
        table.run("SELECT * FROM floor.meters")
    assert upgraded.query("SELECT code FROM floor.alarms WHERE code = 'ticket-conflict'") == []


def test_a_link_of_the_old_release_is_told_the_same_though_the_upgrade_comes_while_it_reports(old):
    def say(link, statement, values, told):
        assert keeps(link.value(statement, *values), told), (statement, values)

    said = FACTS["old_link"]
    hit = next(place for place, (_, values, _) in enumerate(said) if '"is":"moves"' in values[-1])
    with Database(address(old, "not-upgraded")) as link, Database(old.url) as owner, ThreadPoolExecutor() as pool:
        for each in said[:hit]:
            say(link, *each)
        with psycopg.connect(old.url) as reader:
            reader.execute("SELECT * FROM floor.days, floor.pit")  # the upgrade waits half-way, until this commits
            upgrade = pool.submit(migrate, owner)
            old.wait_for_queue(1)
            report = pool.submit(say, link, *said[hit])
            old.wait_for_queue(2)
        assert (upgrade.result(), report.result()) == (6, None)
        for each in said[hit + 1 :]:
            say(link, *each)
    keep_in_contact(old)
    assert "Shoe lost" in page_of(old, "/table?table=not-upgraded").words("Alarms")
    payments = page_of(old, "/round?table=not-upgraded&round=1").rows("Payments")
    assert [(row[0], row[5]) for row in payments] == [("Seat 1, power9", "495.50"), ("Seat 3, tie", "-10.00")]
