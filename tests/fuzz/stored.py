"""A state folder that a failing disk has damaged."""

import atexit
import re
import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

from firmware_app import rescue_log
from firmware_app.backup import status
from firmware_app.console import users
from firmware_app.errors import UnusableInputError
from firmware_app.journal import mark
from firmware_app.journal.salvage import salvage
from firmware_app.journal.store import read_journal
from tests.fuzz.target import Target
from tests.journal.damage import LOG, cut_off
from tests.journal.test_bit_flips import is_noticed_at_a_start, passes_the_audit
from tests.support import bench, play

# What is in the database, and what is only in its log.
STORIES = {
    "dragon-tiger": ("bet 1 dragon 10; cards QC 4S; next; cards 2C 2D; next", "cards 9C 3D; next; cards 5S"),
    "slot": ("bill 20; spin; spin", "spin; cash-out"),
}


def small_files(data):
    """The bytes stand in for each of the folder's small files. Each is used, passed over, or refused by name."""
    with tempfile.TemporaryDirectory() as name:
        state = Path(name)
        for module in (users, status, rescue_log, mark):
            (state / module.FILE_NAME).write_bytes(data)
        found = [status.read_status(state, "/backups").made_at, mark.read_mark(state)]
        rescue_log._load(state / rescue_log.FILE_NAME)
        try:
            found.append(users.load_users(state))
        except UnusableInputError as refusal:
            assert users.FILE_NAME in str(refusal)  # noqa: PT017
    return any(found)


def records_of(state):
    with read_journal(state) as journal:
        return list(journal.records())


@cache
def sound_folder(table):
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    checkpointed, logged = STORIES[table]
    play(checkpointed, folder / "running", table)
    with bench("", folder / "running", table) as sim:
        sim.do(logged)
        state = cut_off(folder / "running", folder / "cut-off")
    return state, records_of(shutil.copytree(state, folder / "read"))


def damage(state, orders):
    """Each line names a file and a place among its bytes that are not zero. It cuts the file there, or writes."""
    for name, place, new in re.findall(rb"(?m)^(db|log) (\d{1,6}) (.{1,8})$", orders)[:4]:
        path = state / (LOG if name == b"log" else "journal.db")
        data = path.read_bytes()
        used = [found.start() for found in re.finditer(rb"[^\0]", data)] or [0]
        at = used[int(place) % len(used)]
        rest = {b"cut": b"", b"blank": bytes(512) + data[at + 512 :]}.get(new, new + data[at + len(new) :])
        path.write_bytes(data[:at] + rest)


def damaged_journal(table, data):
    """Either nothing is lost, or the audit says so and a start hides no loss. After a salvage the table plays."""
    source, records = sound_folder(table)
    with tempfile.TemporaryDirectory() as folder:
        damage(state := shutil.copytree(source, Path(folder, "damaged")), data)
        audited, booted = (shutil.copytree(state, Path(folder, name)) for name in ("audited", "booted"))
        if passes_the_audit(audited):
            assert records_of(audited) == records, "the audit missed a loss"
            return False
        if not is_noticed_at_a_start(booted, table):
            assert records_of(booted)[: len(records)] == records, "the table missed a loss"
        salvage(state)
        rounds = play("wait 1" if table == "slot" else "void; shuffle; cards AS 2S QC 4S; next", state, table)
        assert table == "slot" or rounds[-1].get("result") == {"winner": "dragon", "dragon": "QC", "tiger": "4S"}
    return True


MARK = mark.encode(mark.Mark("live", 9, b"hash", 2, 1000))
SMALL_FILES = [
    b'{"pit":{"role":"supervisor","salt":"c2FsdA==","cost":16,"digest":"aGFzaA==",'
    b'"pin":{"salt":"c2FsdA==","cost":16,"digest":"aGFzaA=="}}}',
    b'{"folder":"/backups","made_at":1800000000,"trouble":"","later":[[{"a":[1]}]]}',
    b'[{"is":"login","user":"tech","ok":true},{"is":"serviced","user":"tech","act":"salvage"}]',
    MARK,
]
ORDERS = [b"db 2900 x\ndb 40 7\n", b"log 700 cut\n", b"db 5100 blank\nlog 9000 \x01\n", b"db 1200 cut\n"]

TARGETS = {
    "state-files": Target(small_files, SMALL_FILES, 100),
    "journal": Target(partial(damaged_journal, "dragon-tiger"), ORDERS, 2),
    "cabinet-journal": Target(partial(damaged_journal, "slot"), ORDERS, 2),
}
