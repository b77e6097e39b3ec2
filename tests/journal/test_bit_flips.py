"""A seeded sweep of flipped bits and files cut short. Each either loses nothing or is noticed, and can be salvaged."""

import os
import random
import shutil

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.salvage import salvage
from firmware_app.journal.store import read_journal
from tests.cabinet.books import LOSS
from tests.journal.damage import LOG, ROUND, cut_off, flip, rounds
from tests.journal.test_damage import damage_alarms, started
from tests.support import bench, play
from tests.sweeps import LONG

TRIALS = int(os.environ.get("BIT_FLIP_TRIALS", "8"))  # of each kind
SPINS = "; ".join([f"{LOSS}; spin"] * 8)
# What is in the database, and what is only in its log.
STORIES = {
    "baccarat": (rounds(8), f"{rounds(2)}; bet 1 banker 100; cards QC"),
    "slot": (f"bill 100; {SPINS}", f"{LOSS}; spin; cash-out"),
}


@pytest.fixture(scope="module", params=STORIES)
def original(request, tmp_path_factory):
    table, folder = request.param, tmp_path_factory.mktemp("original")
    checkpointed, logged = STORIES[table]
    play(checkpointed, folder / "running", table)
    with bench("", folder / "running", table) as sim:
        sim.do(logged)
        state = cut_off(folder / "running", folder / "cut-off")
    return table, state, records_of(shutil.copytree(state, folder / "read"))


def records_of(state):
    with read_journal(state) as journal:
        return list(journal.records())


def is_noticed_at_a_start(state, table):
    try:
        with started(state, table) as sim:
            sim.do("wait 1")
            return bool(damage_alarms(sim) or sim.view.halt)
    except UnusableInputError:
        return True


def passes_the_audit(state):
    try:
        verify(state)
    except (DamageError, UnusableInputError):
        return False
    return True


def try_one(original, path_name, how, seed, folder):
    """Returns whether anything was lost."""
    table, source, records = original
    state, chance = shutil.copytree(source, folder / "damaged"), random.Random(seed)
    path = state / path_name
    data = path.read_bytes()
    if how == "cut":
        path.write_bytes(data[: chance.randrange(len(data))])
    else:
        used = [offset for offset, byte in enumerate(data) if byte]  # most of the rest is free space
        flip(path, chance.choice(used), chance.randrange(8))
    audited, booted = (shutil.copytree(state, folder / name) for name in ("audited", "booted"))
    if passes_the_audit(audited):
        assert records_of(audited) == records, "the audit missed a loss"
        return False
    if not is_noticed_at_a_start(booted, table):
        assert records_of(booted)[: len(records)] == records, "the table missed a loss"
    salvage(state)
    if table == "baccarat":
        assert play(f"lift 1 banker; shuffle; cards AS 2S; {ROUND}", state)[-1]["bets"][0]["net"] == "95.00"
    else:
        play("wait 1", state, table)
    return True


@pytest.mark.parametrize("how", ["flip", "cut"])
@pytest.mark.parametrize("name", ["journal.db", LOG])
def test_no_loss_is_silent(original, name, how, tmp_path):
    losses = 0
    for seed in range(TRIALS):
        losses += try_one(original, name, how, seed, tmp_path / str(seed))
        if losses and not LONG:
            break
    assert losses, "no trial did any harm, so nothing was tested"
