"""How tests drive a table: by script, step by step, or through the installed command."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from firmware_app.journal.audit import verify
from firmware_app.journal.store import read_journal
from hal_sim.script import player
from hal_sim.script.parse import parse_script, parse_step
from hal_sim.script.simulation import Simulation
from tests import forked
from tests.sweeps import LONG

CROUPIER = [sys.executable, "-m", "firmware_app"]
COMMAND_SECONDS = 120

BANKER_NATURAL = "cards QC 4S AC 4H"  # Banker's 8, a pair, beats Player's 1
BANKER_NATURAL_RESULT = {"winner": "banker", "player": ["QC", "AC"], "banker": ["4S", "4H"]}
PLAYER_NATURAL = "cards 9S 2D KH 3C"

ANGEL_EYE = "set shoe.driver angel-eye"
HIDING_ANGEL_EYE = f"{ANGEL_EYE}; set shoe.hides_values true"
SHOES = ["set shoe.driver bee-tek", "set shoe.driver barcode", "set shoe.driver barcode-keyboard"]
EVERY_SHOE = [*SHOES, ANGEL_EYE, HIDING_ANGEL_EYE]


def folder_in_memory():
    """For a journal that is thrown away, so that no commit waits for a disk."""
    return tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None)


def script(steps, table="baccarat"):
    """Steps may be parted by semicolons, to keep a test's story short."""
    return parse_script(f"table {table}\n{steps}".replace(";", "\n"), "test", Path())


def play(steps, state=None, table="baccarat"):
    """The JSON of each round. Whatever a test does, its journal must pass the audit."""
    rounds = []
    parsed = script(steps, table)
    with folder_in_memory() as folder:
        state = state or Path(folder)
        player.play(parsed, Simulation(parsed.table_file, state, lambda report: rounds.append(report.as_json())))
        verify(state)
    return rounds


def one_round(steps, table="baccarat"):
    (only,) = play(steps, table=table)
    return only


def bets(round_):
    return {(bet["seat"], bet["bet"]): (bet["stake"], bet["net"]) for bet in round_["bets"]}


class Bench(Simulation):
    """A simulation that a test can reach into between steps. Its dealer confirms nothing unasked."""

    def __init__(self, settings, state, table):
        self.rounds = []
        super().__init__(script(settings, table).table_file, state, lambda report: self.rounds.append(report.as_json()))

    def do(self, steps):
        lines = [line for line in steps.replace(";", "\n").split("\n") if line.strip()]
        for _, step in [parse_step(line, self.rig.table_file) for line in lines]:
            self.perform(step(self))


@contextmanager
def bench(settings="", state=None, table="baccarat", bench_type=Bench):
    with folder_in_memory() as folder:
        with player.opened(bench_type(settings, state or Path(folder), table)) as sim:
            yield sim
        verify(state or Path(folder))


def entries(state, kind=object):
    with read_journal(state) as journal:
        return [entry for record in journal.records() if isinstance(entry := record.entry(), kind)]


def croupier(*arguments, stdin=b"", cwd=None, **options):
    words = [str(argument) for argument in arguments]
    if options or LONG:
        done = subprocess.run(
            [*CROUPIER, *words],
            cwd=cwd,
            input=stdin,
            capture_output=True,
            timeout=COMMAND_SECONDS,
            check=False,
            **options,
        )
    else:
        done = forked.run(words, stdin, cwd or Path.cwd(), COMMAND_SECONDS)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(), done.stderr.decode()
