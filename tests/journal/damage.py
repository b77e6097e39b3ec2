"""Ways to damage a state folder."""

import shutil
import sqlite3
from contextlib import closing

from tests.support import BANKER_NATURAL, bench

ROUND = f"bet 1 banker 100; {BANKER_NATURAL}; next"
LOG = "journal.db-wal"


def rounds(count):
    return "; ".join([ROUND] * count)


def tamper(state, statements):
    with closing(sqlite3.connect(state / "journal.db")) as database:
        database.executescript(statements)


def spoil(state, tag, number):
    """Changes the first record of this kind in a round."""
    first = f'SELECT min(seq) FROM records WHERE round = {number} AND body LIKE \'{{"is":"{tag}"%\''
    tamper(state, f"UPDATE records SET at = at + 1 WHERE seq = ({first})")


def flip(path, offset, bit=0):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1 << bit
    path.write_bytes(data)


def cut_off(running, target):
    """The folder of a running table, as a power cut would leave it: its latest commits are only in the log."""
    return shutil.copytree(running, target, ignore=shutil.ignore_patterns("*-shm"))


def rolled_back(folder, kept, lost, table="baccarat"):
    """A state folder in which one flipped bit has cost the steps `lost`."""
    running = folder / "running"
    with bench("", running, table) as sim:
        sim.do(kept)
        size = (running / LOG).stat().st_size
        sim.do(lost)
        state = cut_off(running, folder / "rolled-back")
    flip(state / LOG, size + 100)
    return state
