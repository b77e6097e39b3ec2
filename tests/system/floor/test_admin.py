"""The schema, roles, the pit and the audit."""

import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.floor.admin import enrol
from firmware_app.floor.database import STEPS, Database, NotAllowedError, migrate, open_floor
from firmware_app.floor.link import Link
from firmware_app.floor.messages import START, Hello
from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import started
from tests.floor.caller import FEED, HIT, Caller
from tests.support import BANKER_NATURAL, croupier, play
from tests.system.floor.casino import Casino
from tests.system.postgres import PASSWORD, query, wait_for


def enrolled(casino, table, role=None):
    with Database(casino.url) as database:
        return enrol(database, table, role)


def test_init_may_be_run_twice_at_once_and_a_superuser_makes_it_for_the_owner(server):
    casino = Casino(server, server.new_database())
    with pytest.raises(UnusableInputError, match=r"has no schema\. Run `croupier floor init`"):
        casino.play("a", FEED)
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda _: casino.command("init", url=server.as_superuser(casino.name)), range(2)))
    assert sorted((status, out.split()[3]) for status, out, _ in done) == [(0, "is"), (0, "was")]
    casino.play("a", FEED)
    casino.play("b", f"{FEED}; expect meters BANKER 500.50", url=server.as_superuser(casino.name))


def test_a_later_schema_keeps_the_books_and_older_links_and_is_all_or_nothing(casino, tmp_path, monkeypatch):
    casino.play("a", FEED)
    (later := tmp_path / "later.sql").write_text("ALTER TABLE floor_books.meters ADD note text; SELECT 1 / 0")
    with Database(casino.url) as database:
        with monkeypatch.context() as patched:
            patched.setattr("firmware_app.floor.database.STEPS", [*STEPS, later])
            with pytest.raises(UnusableInputError, match="division by zero"):
                migrate(database)
            later.write_text("ALTER TABLE floor_books.meters ADD note text")
            assert migrate(database) == len(STEPS)
        with pytest.raises(UnusableInputError, match="Upgrade croupier"):
            migrate(database)
    casino.play("a", f"{FEED}; expect meters BANKER 500.50")


def test_a_table_with_the_owners_address_enrols_itself_and_gives_up_the_owners_rights(casino):
    with casino.bench("a") as table, open_floor(casino.url) as database:
        caller = Caller(table)
        Link(database, caller.endpoint.greet().hello, caller)
        assert [(database.value("SELECT current_user"),)] == casino.query("SELECT login FROM floor_books.tables")
        with pytest.raises(NotAllowedError):
            database.run("SELECT * FROM floor_books.tickets")
        with pytest.raises(UnusableInputError, match="may not act as table b"):
            Link(database, Hello("b", "simulated", "another", ""), caller)


def test_an_owner_who_may_make_no_role_can_still_run_a_floor(server):
    server.add_role("plain")
    server.add_role("given")
    casino = Casino(server, server.new_database(owner="plain"))
    casino.url = server.url(casino.name, "plain")
    assert casino.command("init")[0] == 0
    casino.play("a", FEED)
    with pytest.raises(UnusableInputError, match="--role"):
        enrolled(casino, "b")
    for role, complaint in [("plain", "could act as any table"), ("nobody", "no role that can log in")]:
        with pytest.raises(UnusableInputError, match=complaint):
            enrolled(casino, "b", role)
    enrolled(casino, "b", "given")
    with pytest.raises(UnusableInputError, match="is table b's"):
        enrolled(casino, "c", "given")
    casino.play("b", f"{FEED}; expect meters BANKER 500.50", url=server.url(casino.name, "given"))


def test_a_tables_role_writes_as_no_other_table_and_reads_no_books(casino):
    address = enrolled(casino, "a")
    casino.play("a", FEED, url=address)
    casino.play("b", FEED)
    with pytest.raises(UnusableInputError, match="may not act as table b"):
        casino.play("b", FEED, url=address)
    ((journal, role),) = casino.query(
        "SELECT identity, login FROM floor_books.journals, floor_books.tables t WHERE table_id = t.id AND t.id = 'b'"
    )
    with Database(address) as database:
        for function in ("report", "answer"):
            with pytest.raises(UnusableInputError, match="may not act as table b"):
                database.run(f"SELECT floor.{function}(%s, '{{}}')", journal)
        for statement in [
            f"SET ROLE {role}",
            "UPDATE floor_books.meters SET seed = 0",
            "SELECT * FROM floor_books.tickets",
            "SELECT * FROM floor.pit",
            "SELECT floor.adjust_meter('baccarat/star', 99999999, NULL, '')",
            "SELECT floor.cash_ticket('1', 'me', false)",
        ]:
            with pytest.raises(NotAllowedError):
                database.run(statement)
    assert casino.level() == "500.50"
    enrolled(casino, "a")
    with pytest.raises(UnusableInputError, match="authentication failed"):
        Database(address)


def test_a_batch_that_is_sent_twice_is_counted_once(casino):
    with casino.bench("a") as table, open_floor(casino.url) as database:
        table.do(FEED)
        caller = Caller(table)
        again = caller.endpoint.ask(START)()
        link = Link(database, caller.greeting.hello, SimpleNamespace(ask=lambda cursor: again))
        with pytest.raises(UnusableInputError, match="does not follow the cursor"):
            link.catch_up()
    assert casino.level() == "500.25"


def test_a_simulated_floor_takes_no_live_table(casino):
    casino.play("a", FEED)
    with open_floor(casino.url) as database, pytest.raises(UnusableInputError, match="stamped simulated"):
        Link(database, Hello("b", "live", "another", ""), None)


def test_a_table_whose_seed_differs_from_the_floors_is_refused(casino):
    casino.play("a", FEED)
    casino.query("SELECT floor.adjust_meter('baccarat/banker', NULL, 60000, 'a higher seed')")
    with pytest.raises(UnusableInputError, match=r"seeds baccarat/banker at 500\.00, and the floor at 600\.00"):
        casino.play("a", FEED)


def test_a_server_that_does_not_answer_leaves_a_script_playing_with_its_link_down(casino):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = casino.url.replace(f":{casino.server.port}/", f":{unanswered.getsockname()[1]}/")
        status, out, error = croupier("play", "-", "--json", stdin=casino.script("a", f"{FEED}; {HIT}", url=url))
        assert (status, error, json.loads(out.splitlines()[1])["bets"][0]["pending"]) == (0, "", True)
        status, _, error = casino.command("pit", url=url)
        assert (status, "cannot be reached" in error, PASSWORD in error) == (2, True, False)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (PASSWORD, f"{PASSWORD}x", "authentication failed"),
        (PASSWORD, f"{PASSWORD}%zz", "cannot be read"),
        (PASSWORD, f"x@{PASSWORD}", "cannot be read"),
        (PASSWORD, f"x/{PASSWORD}", "cannot be read"),
        ("/casino", "/cassino", "does not exist"),
        ("postgresql:", "mysql:", "cannot be read"),
    ],
)
def test_a_wrong_address_is_refused_without_its_password(casino, old, new, complaint):
    with pytest.raises(UnusableInputError, match=complaint) as refusal:
        casino.play("a", FEED, url=casino.url.replace(old, new))
    assert PASSWORD not in str(refusal.value)


def test_the_pit_shows_each_table_and_the_meters_as_text_json_and_a_page(casino):
    casino.play("<b>1", f"bet 1 banker 100; {FEED}; cards 2S; void; unplug shoe")
    casino.play("slot", "bill 20; door open", table="slot")
    casino.play("gone", "wait 1")
    casino.query("UPDATE floor_books.tables SET last_contact = now() - interval '1 minute' WHERE id = 'gone'")
    casino.query("UPDATE floor_books.tables SET last_contact = now() + interval '1 minute' WHERE id <> 'gone'")
    pit = json.loads(casino.command("pit", "--json")[1])
    keys = ("table_id", "state", "rounds_an_hour", "handle", "win", "open_alarms")
    assert [[table[key] for key in keys] for table in pit["tables"]] == [
        ["<b>1", "open", 1, "105.00", "-90.00", ["shoe lost"]],
        ["gone", "no contact", 0, "0.00", "0.00", []],
        ["slot", "locked up", 0, "0.00", "0.00", ["door open"]],
    ]
    assert re.search(r"baccarat/star +100000.25 +100000.00\n", casino.command("pit")[1])
    with started("floor", "pit", "--url", casino.url, "--port", 0) as page:
        address = address_of(page)
        text = str(fetch(address))
        assert ("&lt;b&gt;1" in text, "<b>" in text, "100000.25" in text, PASSWORD in text) == (
            True,
            False,
            True,
            False,
        )
        casino.query("DROP FUNCTION floor.version")
        wait_for(lambda: "No figures" in str(fetch(address)))


def test_the_views_are_those_in_the_docs_and_a_reporter_sees_no_ticket_number(casino, server):
    server.add_role("reporter")
    number = casino.print_ticket()
    page = Path(__file__).parents[3].joinpath("docs/floor.md").read_text()
    query(casino.url, re.search(r"GRANT SELECT .* TO reporter;", page)[0])
    views = casino.query(
        "SELECT table_name::text, string_agg(column_name, ', ' ORDER BY ordinal_position)"
        " FROM information_schema.columns WHERE table_schema = 'floor' GROUP BY 1"
    )
    assert dict(views) == dict(re.findall(r"^\| `floor\.(\w+)` \| [^|]+ \| `(.+)` \|$", page, re.MULTILINE))
    seen = str([query(server.url(casino.name, "reporter"), f"SELECT * FROM floor.{view}") for view, _ in views])
    assert (number[-4:] in seen, number in seen) == (True, False)


def test_the_audit_catches_a_journal_that_is_cut_short_rewritten_or_replaced(casino, tmp_path):
    def audit(name):
        status, out, error = croupier("audit", "verify", "--state", tmp_path / name, "--floor", casino.url)
        return status, (error or out).splitlines()[-1]

    casino.play("a", FEED, tmp_path / "true")
    for copy in ("short", "rewritten"):
        shutil.copytree(tmp_path / "true", tmp_path / copy)
    casino.play("a", f"bet 1 player 100; {BANKER_NATURAL}; next", tmp_path / "true")
    play(f"set table.id a; bet 1 player 5; {BANKER_NATURAL}; next; {FEED}", tmp_path / "rewritten")
    play(f"set table.id a; {FEED}", tmp_path / "replaced")
    assert audit("true") == (0, "It has the floor's chain head for table a, of round 2.")
    for name, finding in [("short", "cut short"), ("rewritten", "rewritten"), ("replaced", "no floor.key")]:
        status, said = audit(name)
        assert (status, finding in said) == (1, True)
    shutil.copy(tmp_path / "true/floor.key", tmp_path / "replaced")
    assert "does not know it" in audit("replaced")[1]
    with pytest.raises(UnusableInputError, match="cannot be linked"):
        casino.play("a", FEED, tmp_path / "short")
