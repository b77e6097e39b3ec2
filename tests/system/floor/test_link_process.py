"""The real daemon, the real link and the real server, each a process that may be killed."""

import json
import signal
import socket
from contextlib import contextmanager

import pytest

from firmware_app.config.load import load_table
from firmware_app.floor.theoretical import prepare_edges
from firmware_app.journal.audit import verify
from firmware_app.records.outcomes import LateAward
from tests.cli.test_real_time import read_until, shoe_at, started
from tests.console.terminal import PASSWORD as USERS_PASSWORD
from tests.console.terminal import add_users
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.floor.journals import FEEDING, HITTING, write_live_journal
from tests.support import croupier, entries
from tests.system.postgres import PASSWORD, wait_for
from tests.system.terminal import Terminal


@pytest.fixture
def table_file(casino, tmp_path):
    address = casino.command("enrol", "pit-7")[1].strip()
    path = tmp_path / "table.toml"
    path.write_text(
        f"game = 'baccarat'\ntable = {{ id = 'pit-7', pay_interval = 1, bets = ['power9'] }}\n"
        f"floor.url = '{address}'\n"
        f"shoe = {{ driver = 'angel-eye', port = '{tmp_path / 'shoe'}' }}"
    )
    return path


@pytest.fixture
def state(tmp_path_factory):
    return tmp_path_factory.mktemp("state")  # short enough for a socket's name


@contextmanager
def running(table_file, state):
    state.mkdir(exist_ok=True)
    prepare_edges(load_table(str(table_file)).rules, state)  # as at an earlier start, to save each daemon seconds
    with started("run", table_file, "--state", state) as daemon:
        read_until(daemon, "is ready")
        yield daemon


def link_of(state):
    return started("floor", "link", "--state", state)


def rounds(casino):
    return [number for (number,) in casino.query("SELECT round FROM floor.rounds ORDER BY round")]


def assert_all_is_counted_once(casino, state, daemon):
    read_until(daemon, "priced by the floor")
    wait_for(lambda: casino.query("SELECT amount FROM floor.amendments"))
    assert [late.award.cents for late in entries(state, LateAward)] == [50075]
    assert casino.ledger() == [
        ("seed", "500.00"),
        *[("contribution", "0.25")] * 3,
        ("award", "-500.75"),
        ("top-up", "500.00"),
        ("contribution", "0.25"),
    ]
    assert casino.query("SELECT rounds, handle, win FROM floor.days") == [(4, "20.00", "-480.75")]
    assert (casino.level("baccarat/star"), verify(state).rounds) == ("100001.00", 4)


def test_a_link_killed_between_its_commit_and_its_acknowledgement(casino, table_file, state):
    write_live_journal(state, [*FEEDING, *FEEDING, *HITTING, *FEEDING])
    with running(table_file, state) as daemon:
        with casino.locking("rounds"), link_of(state) as link:
            casino.wait_for_queue(1)
            link.send_signal(signal.SIGSTOP)
            casino.unlock()
            wait_for(lambda: rounds(casino) == [1, 2, 3, 4])
        assert (link.returncode, entries(state, LateAward)) == (-signal.SIGKILL, [])
        with link_of(state):
            assert_all_is_counted_once(casino, state, daemon)


def test_a_server_killed_in_mid_transaction(casino, table_file, state):
    write_live_journal(state, [*FEEDING, *FEEDING, *HITTING, *FEEDING])
    with running(table_file, state) as daemon, casino.locking("rounds"), link_of(state) as link:
        casino.wait_for_queue(1)  # it has moved the meters for its first round, and waits to record it
        casino.server.kill()
        said = read_until(link, "The table plays on")
        casino.server.start()
        said += read_until(link, "table pit-7 is linked")
        assert_all_is_counted_once(casino, state, daemon)
    assert "automatic recovery" in casino.server.log.read_text()
    password = table_file.read_text().partition("@")[0].rpartition(":")[2]
    assert password not in said + casino.server.log.read_text()
    assert password.encode() not in (state / "journal.db").read_bytes() + (state / "journal.db-wal").read_bytes()


def test_the_link_outlasts_its_table_and_follows_play_and_other_tables(casino, table_file, state):
    def pit():
        return casino.query("SELECT state, open_alarms FROM floor.pit")

    def shown():
        with socket.socket(socket.AF_UNIX) as board:
            board.connect(str(state / "view.sock"))
            with board.makefile() as lines:
                return json.loads(lines.readline())

    with link_of(state) as link:
        read_until(link, "no word from the table")
        with running(table_file, state):
            wait_for(lambda: pit() == [("open", ["shoe lost"])])
        with shoe_at(table_file.with_name("shoe")) as send, running(table_file, state):
            send(ANGEL_EYE_HAND)
            wait_for(lambda: rounds(casino) == [1] and pit() == [("open", [])])
            casino.query("SELECT floor.adjust_meter('baccarat/banker', 77700, NULL, 'a promotion')")
            wait_for(lambda: shown()["meters"]["banker"] == "777.00")
            status, _, error = croupier("floor", "link", "--state", state)
            assert (status, "has a link already" in error) == (2, True)
            assert "floor's chain head" in croupier("audit", "verify", "--state", state, "--floor", casino.url)[1]
            link.terminate()
            wait_for(lambda: shown()["floor_lost"])


def test_a_live_floor_takes_no_script_and_a_second_journal_only_when_renewed(casino, table_file, state):
    with running(table_file, state), link_of(state) as link:
        read_until(link, "is linked")
    before = casino.query("SELECT count(*) FROM pg_roles UNION ALL SELECT count(*) FROM floor.pit")
    status, out, error = croupier("play", "-", "--json", stdin=casino.script("lab", "cards QC 4S AC 4H"))
    assert (status, out, "stamped live" in error, PASSWORD in error) == (2, "", True, False)
    assert casino.query("SELECT count(*) FROM pg_roles UNION ALL SELECT count(*) FROM floor.pit") == before

    newer = state / "new"
    with running(table_file, newer):
        status, _, error = croupier("floor", "link", "--state", newer)
        assert (status, "by another journal" in error) == (2, True)
        assert casino.command("renew", "pit-7")[0] == 0
        with link_of(newer) as link:
            read_until(link, "is linked")
    status, _, error = croupier("audit", "verify", "--state", state, "--floor", casino.url)
    assert (status, "a newer journal" in error) == (1, True)


def test_the_console_says_why_the_floor_refuses_a_table(casino, table_file, state):
    def faults():
        with socket.socket(socket.AF_UNIX) as line:
            line.connect(str(state / "console.sock"))
            terminal = Terminal(line.fileno())
            terminal.send(f"tech\r{USERS_PASSWORD}\rfaults\r")
            return " ".join(terminal.expect(r"(?s)tech> faults(.*)tech> ")[1].split())

    add_users(state)
    assert casino.command("currency", "VND")[0] == 0
    table_file.write_text(f"money.currency = 'EUR'\n{table_file.read_text()}")
    with running(table_file, state):
        status, _, error = croupier("floor", "link", "--state", state)
        assert (status, "has the currency EUR, and the floor has VND" in error) == (2, True)
        assert "has the currency EUR, and the floor has VND" in faults()
        assert casino.command("currency", "EUR")[0] == 0
        with link_of(state):
            wait_for(lambda: "currency" not in faults())
