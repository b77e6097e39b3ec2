"""A floor's database, and ways to put tables on it."""

import json
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from firmware_app.floor.theoretical import prepare_edges
from firmware_app.journal.audit import verify
from hal_sim.script import player
from tests.support import CROUPIER, Bench, croupier, play, script
from tests.system.postgres import query, wait_for


class Casino:
    def __init__(self, server, name):
        self.server, self.name, self.url = server, name, server.url(name)

    def query(self, statement, *values):
        """Its amounts come as text."""
        rows = query(self.server.as_superuser(self.name), statement, *values)
        return rows and [tuple(str(cell) if hasattr(cell, "quantize") else cell for cell in row) for row in rows]

    def level(self, meter="baccarat/banker"):
        return self.query("SELECT level FROM floor.meters WHERE meter = %s", meter)[0][0]

    def ledger(self, meter="baccarat/banker"):
        return self.query("SELECT kind, amount FROM floor.meter_ledger WHERE meter = %s ORDER BY entry", meter)

    def ticket_states(self):
        return self.query("SELECT amount, state, taken_by FROM floor.tickets ORDER BY issued_at")

    def settings(self, table_id, url=None):
        return f"set table.id {table_id}; set floor.url {url or self.url}"

    def play(self, table_id, steps, state=None, table="baccarat", url=None):
        return play(f"{self.settings(table_id, url)}; {steps}", state, table)

    def command(self, *arguments, url=None):
        return croupier("floor", *arguments, "--url", url or self.url)

    def script(self, table_id, steps, table="baccarat", url=None):
        return f"table {table}; {self.settings(table_id, url)}; {steps}".replace(";", "\n").encode()

    def start_playing(self, table_id, steps, table="baccarat"):
        folder = Path(tempfile.mkdtemp(dir=self.server.log.parent))  # it goes with the server's own folder
        (folder / "script").write_bytes(self.script(table_id, steps, table))
        (state := folder / "state").mkdir(mode=0o700)
        # Each process would otherwise take seconds to work its edges out.
        prepare_edges(script(f"{self.settings(table_id)}; {steps}", table).table_file.rules, state)
        command = [*CROUPIER, "play", folder / "script", "--json", "--state", state]
        return subprocess.Popen(command, stdout=subprocess.PIPE)

    @contextmanager
    def bench(self, table_id, state=None, table="baccarat", url=None):
        with tempfile.TemporaryDirectory() as folder:
            sim = Bench(self.settings(table_id, url), state or Path(folder), table)
            with player.on_its_floor(sim), player.opened(sim):
                yield sim
            verify(state or Path(folder))

    def print_ticket(self, amount=20):
        with self.bench("printer", table="slot") as cabinet:
            cabinet.do(f"bill {amount}; cash-out")
            cabinet.catch_floor_up()
            return cabinet.rig.printer.tickets[-1].number

    @contextmanager
    def locking(self, book):
        """Whoever would write in this book waits, in mid-transaction. Meters and tickets are locked row by row."""
        connection = psycopg.connect(self.server.as_superuser(self.name))
        self.unlock = connection.close
        try:
            if not connection.execute(f"SELECT 1 FROM floor_books.{book} FOR UPDATE").fetchall():
                connection.execute(f"LOCK floor_books.{book} IN EXCLUSIVE MODE")
            yield
        finally:
            connection.close()

    def wait_for_queue(self, length):
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND wait_event_type = 'Lock'"
        wait_for(lambda: self.query(waiting, self.name) == [(length,)], seconds=60)


def rounds_of(process):
    out, _ = process.communicate(timeout=60)
    assert process.returncode == 0
    return [json.loads(line) for line in out.splitlines()]
