"""A floor of 200 tables on a private PostgreSQL: how fast it takes rounds in, and how soon all see a meter move.

Each table is the real link, with a role and a connection of its own, on a thread. In its daemon's place is a
stand-in that gives out the items of one real journal.
"""

import os
import random
import socket
import statistics
import tempfile
import threading
import time
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import click
import msgspec
import psycopg

from firmware_app.floor import outbox
from firmware_app.floor.database import Database, migrate, open_floor
from firmware_app.floor.link import Link
from firmware_app.floor.link_process import follow
from firmware_app.floor.messages import HEARTBEAT_SECONDS, START, Batch, Cursor, Hello, Status
from firmware_app.records.events import CardDrawn, Chips, Key, Swept
from tests.benchmarks.coups import BETS, coups
from tests.floor.journals import POWER9, write_live_journal
from tests.system.postgres import query, running_server

ITEMS_A_ROUND = 2  # its moves of the meters, and the round
SEED, CONTRIBUTION = 10_000_000, 25  # of the star meter
TARGET = 3  # times the baseline's median, to the last table


class StoppedError(Exception):
    pass


class StandIn:
    has_changed = False

    def __init__(self, items, held):
        self._items, self._status = items, Status("baccarat", "open", 1, seeds=items[0].seeds)
        self._wake_reader, self._wake_writer = map(held.enter_context, socket.socketpair())
        self._wake_reader.setblocking(False)
        self.available = 1  # the rules
        self.answers = []  # when, its own last serial, and the star meter
        self.is_stopped = False

    def fileno(self):
        return self._wake_reader.fileno()

    def play(self, rounds):
        self.available += ITEMS_A_ROUND * rounds
        self._wake_writer.send(b"!")

    def ask(self, cursor):
        if self.is_stopped:
            raise StoppedError
        with suppress(BlockingIOError):
            self._wake_reader.recv(4096)
        start = int(cursor.head or 0)
        end = min(available := self.available, start + outbox.MOST_ITEMS)
        return Batch(
            cursor, Cursor(end // ITEMS_A_ROUND, str(end)), end < available, self._items[start:end], self._status
        )

    def deliver(self, answer):
        self.answers.append((time.perf_counter(), answer.serial, answer.levels["star"]))


def journal_items(rounds):
    """Seeded baccarat, with a bet on Power 9 beside the four that every benchmark has."""
    events, stakes = [], BETS | {POWER9: 500}
    for coup in coups(rounds):
        events += [Key("shuffle"), *map(CardDrawn, coup.burn)] if coup.burn else []
        events += [Chips(spot, cents) for spot, cents in stakes.items()]
        events += [Key("close"), Swept(), *map(CardDrawn, coup.cards)]
        events += [*(Chips(spot, 0) for spot in stakes), Key("next")]
    with tempfile.TemporaryDirectory() as folder:
        write_live_journal(Path(folder), events)
        reader, page, items = outbox.Outbox(Path(folder)), outbox.Page(START, (), True), ()
        while page.more:
            page = reader.after(page.cursor, 0)
            items += page.items
    assert len(items) == 1 + ITEMS_A_ROUND * rounds
    return items


def all_at_once(job, parties):
    with ThreadPoolExecutor(len(parties)) as pool:
        began = time.perf_counter()
        list(pool.map(job, parties))
        return time.perf_counter() - began


def ingest(floor, bare, items, rounds, a_batch):
    """Rounds a second: ours, and with the same JSON only inserted into one table."""

    def send(party):
        link, table = party
        for _ in range(rounds // a_batch):
            table.play(a_batch)
            link.catch_up()
            link.hear_announcements()

    def insert(connection):
        for start in range(1, ITEMS_A_ROUND * rounds, step := ITEMS_A_ROUND * a_batch):
            text = msgspec.json.encode(items[start : start + step]).decode()
            connection.execute("INSERT INTO bare VALUES (%s::jsonb)", [text])

    return [len(floor) * rounds / all_at_once(job, parties) for job, parties in ((send, floor), (insert, bare))]


def at_a_dealers_pace(count, seconds):
    """Each table's number, as its round ends."""
    chance, began = random.Random(1), time.perf_counter()
    for at, number in sorted((chance.uniform(0, seconds), number) for number in range(count)):
        time.sleep(max(0, began + at - time.perf_counter()))
        yield number
    time.sleep(3)


def until_all_have(level, all_answers):
    return max(answers[bisect_left(answers, level, key=lambda each: each[-1])][0] for answers in all_answers)


def meter_delays(floor, seconds):
    """For each round, the seconds until its own table has the floor's answer, and until every table shows it."""

    def run(link, table):
        with suppress(StoppedError):
            follow(link, table)

    threads = [threading.Thread(target=run, args=party) for party in floor]
    tables, ended = [table for _, table in floor], {}
    for thread in threads:
        thread.start()
        time.sleep(HEARTBEAT_SECONDS / len(threads))  # real links do not start in step
    for number in at_a_dealers_pace(len(floor), seconds):
        ended[number] = time.perf_counter()
        tables[number].play(1)
    for table, thread in zip(tables, threads, strict=True):
        table.is_stopped = True
        table.play(0)
        thread.join()
        table.is_stopped = False
    own, every = [], []
    for number, at in ended.items():
        answers = tables[number].answers
        answered_at, _, level = next(each for each in answers if each[1] == answers[-1][1])
        own.append(answered_at - at)
        every.append(until_all_have(level, [table.answers for table in tables]) - at)
    return own, every


def bare_delays(bare, writer, seconds):
    """The same for one UPDATE, whose NOTIFY carries the level."""
    all_answers, own, ended = [[] for _ in bare], [], []

    def listen(connection, answers):
        for notice in connection.notifies(stop_after=len(bare)):
            answers.append((time.perf_counter(), int(notice.payload)))

    for connection in bare:
        connection.execute("LISTEN bare")
    threads = [threading.Thread(target=listen, args=party) for party in zip(bare, all_answers, strict=True)]
    for thread in threads:
        thread.start()
    for _ in at_a_dealers_pace(len(bare), seconds):
        ended.append(time.perf_counter())
        writer.execute("UPDATE bare_meter SET level = level + 1 RETURNING pg_notify('bare', level::text)")
        own.append(time.perf_counter() - ended[-1])
    for thread in threads:
        thread.join()
    for connection in bare:
        connection.execute("UNLISTEN bare")
    return own, [until_all_have(level, all_answers) - at for level, at in enumerate(ended, 1)]


def spread(seconds):
    return f"{statistics.median(seconds) * 1000:,.0f} ms, {statistics.quantiles(seconds, n=100)[98] * 1000:,.0f} ms"


@click.command()
@click.option("--tables", type=click.IntRange(2, 240), default=200)
@click.option("--seconds", type=click.FloatRange(min=1), default=30.0, help="A round's length at each table.")
def main(tables, seconds):
    singly, backlog = 10, 100
    items = journal_items(rounds := singly + backlog + 1)
    with running_server(f"max_connections={2 * tables + 10}") as server, ExitStack() as held:
        url = server.url(server.new_database())
        with Database(url) as database:
            migrate(database)
        query(url, "CREATE TABLE bare (batch jsonb); CREATE TABLE bare_meter AS SELECT 0 AS level")
        writer, *bare = (held.enter_context(psycopg.connect(url, autocommit=True)) for _ in range(tables + 1))
        floor = []
        for number in range(tables):
            table, hello = StandIn(items, held), Hello(f"table-{number}", "simulated", str(number), "")
            floor.append((Link(held.enter_context(open_floor(url)), hello, table), table))
            floor[-1][0].catch_up()
        load = os.getloadavg()[0]
        delays = meter_delays(floor, seconds), bare_delays(bare, writer, seconds)
        rates = ingest(floor, bare, items, singly, 1), ingest(floor, bare, items, backlog, 100)
        assert query(url, "SELECT count(*) FROM floor.rounds") == [(tables * rounds,)]
        assert query(url, "SELECT level * 100, discrepancy FROM floor.meter_reconciliation WHERE meter ~ 'star'") == [
            (SEED + CONTRIBUTION * tables * rounds, 0)
        ]
        version = query(url, "SHOW server_version")[0][0].split()[0]
    click.echo(f"| {tables} tables | croupier | Baseline in the same run | Target | Result |\n|---|---|---|---|---|")
    for name, (ours, theirs) in zip(("each sent singly", "from a backlog"), rates, strict=True):
        click.echo(f"| Rounds taken in a second, {name} | {ours:,.0f} | {theirs:,.0f} | | |")
    (own, last), (bare_own, bare_last) = delays
    times = statistics.median(last) / statistics.median(bare_last)
    verdict = f"at most {TARGET} times, at the median | {times:.1f} times: {'met' if times <= TARGET else 'not met'}"
    row = "| From a result to the meter at {}: median, p99 | {} | {} | {} |".format
    click.echo(row("its own table", spread(own), spread(bare_own), "|"))
    click.echo(row("the last table", spread(last), spread(bare_last), verdict))
    click.echo(f"\n{os.cpu_count()} cores, PostgreSQL {version}, a load average of {load:.1f} at the start.")


if __name__ == "__main__":
    main()
