"""Wrote this folder: a floor and its tables, as release 0.1.0 left them. It runs only on that release's code:

mkdir old && git archive 428e24f | tar -x -C old && cd old
PYTHONPATH=. python ../tests/released/0.1.0/floor/write.py
"""

import json
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

from firmware_app.table.events import Corrected

from firmware_app.floor.database import Database
from firmware_app.floor.link import Link
from firmware_app.games.bets import Spot
from tests.floor.caller import FEED, HIT
from tests.support import BANKER_NATURAL
from tests.system.floor.casino import Casino
from tests.system.postgres import query, running_server

HERE = Path(__file__).resolve().parent
GRANTS = {
    "old_reporter": "SELECT ON ALL TABLES IN SCHEMA floor",
    "old_cashier": "EXECUTE ON FUNCTION floor.cash_ticket",
    "old_manager": "EXECUTE ON FUNCTION floor.adjust_meter",
}


def state(name):
    return HERE / "tables" / name


def play_the_tables(casino, urls):
    with casino.bench("steady", state("steady"), url=urls["steady"]) as table:
        table.do(f"bet 1 banker 100; {FEED}; {HIT}; sign-off; next; {HIT}; void")
        table.do(f"bet 1 player 50; {BANKER_NATURAL}; overdraw 9S; next")
        for correction in ((4, Spot(1, "player"), -5000, 0, "misdeal"), (1, Spot(3, "tie"), 0, -500, "missed bet")):
            table.dealer.controller.scribe.post(Corrected(*correction, user="pit"))
        table.do("wait 1; bet 3 banker 20; cards QC 4S")
        table.catch_floor_up()
    assert casino.command("adjust", "baccarat/banker", "--level", "700", "--reason", "a promotion")[0] == 0
    # The floor prices this hit, and the table never hears the price.
    with patch.object(Link, "bring_answer"):
        casino.play("unanswered", f"{HIT}; next", state("unanswered"), url=urls["unanswered"])
    # The floor has only the first of these rounds.
    casino.play("behind", f"{FEED}; unplug floor; {FEED}; {HIT}; next", state("behind"), url=urls["behind"])
    # This one has the owner's address, so it enrols itself.
    split = "bet 1 main 10; cards 8S 6D 8C; split; cards TH; stand; cards TC; stand; cards KS 9S; next"
    casino.play("blackjack", split, table="blackjack")


def play_the_cabinet(casino, url):
    with casino.bench("slot", state("slot"), "slot", url) as cabinet:
        cabinet.do("bill 5; cash-out; ticket last; bill 5; cash-out; bill 20; cash-out")
        cabinet.do("unplug floor; bill 50; cash-out")
        numbers = [ticket.number for ticket in cabinet.rig.printer.tickets]
    tickets = dict(zip(("redeemed", "cashed", "open", "unreported"), numbers, strict=True))
    assert casino.command("redeem", tickets["cashed"], "--cashier", "cage")[0] == 0
    return tickets


def record_a_link(casino, url):
    """Each statement of a link that joins and reports a hit, with its values and what it was told."""
    said, run = [], Database.run

    def recording(database, statement, *values):
        rows = run(database, statement, *values)
        if isinstance(statement, str) and statement.startswith(("SELECT floor.j", "SELECT floor.r", "SELECT floor.a")):
            said.append([statement, values, rows[0][0]])
        return rows

    with patch.object(Database, "run", recording):
        casino.play("not-upgraded", f"bet 3 tie 10; {HIT}; next; unplug shoe; wait 5", url=url)
    return said


def dump(casino):
    def output(*command):
        lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        return [line for line in lines if line and not line.startswith(("\\", "--"))]  # psql's commands, and comments

    address = casino.server.as_superuser(casino.name)
    roles = [
        line for line in output("pg_dumpall", "--roles-only", "-d", address) if " croupier_" in line or " old_" in line
    ]
    return "\n".join([*roles, *output("pg_dump", "--inserts", address)]) + "\n"


if __name__ == "__main__":
    shutil.rmtree(HERE / "tables", ignore_errors=True)
    with running_server("timezone=UTC") as server:
        casino = Casino(server, server.new_database())
        assert casino.command("init")[0] == 0
        for role, grant in GRANTS.items():
            server.add_role(role)
            query(casino.url, f"GRANT {grant} TO {role}")
        names = ("steady", "unanswered", "behind", "slot", "not-upgraded")
        urls = {name: casino.command("enrol", name)[1].strip() for name in names}
        play_the_tables(casino, urls)
        facts = {"tickets": play_the_cabinet(casino, urls["slot"])}
        (HERE / "dump.sql").write_text(dump(casino))
        facts["logins"] = {name: url.partition("//")[2].partition("@")[0].split(":") for name, url in urls.items()}
        facts["old_link"] = record_a_link(casino, urls["not-upgraded"])
    (HERE / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    for scrap in HERE.glob("tables/*/*"):
        if scrap.name not in ("journal.db", "floor.key"):
            scrap.unlink()
