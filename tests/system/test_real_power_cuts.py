"""Power cuts that lose what the kernel has not synced. Nothing that was shown may be lost."""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from firmware_app.journal.audit import verify
from firmware_app.journal.replay import replay, turns
from firmware_app.journal.store import read_journal
from hal_sim.script import player
from hal_sim.script.parse import parse_step, read_script
from hal_sim.script.simulation import Simulation
from tests.system.power import Cut, blank_image, cut_power, mounted, on_show

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

SCRIPTS = Path(__file__).parents[1] / "scripts"
EXAMPLES = (
    "baccarat",
    "super6",
    "squeeze-insurance",
    "power9",
    "dragon-tiger",
    "niu-niu",
    "blackjack",
    "roulette",
    "slot",
)
CUTS_EACH = 25
KINDS = ("creation", "view", "commit", "checkpoint", "view", "commit")
FILES = ("journal.db", "journal.db-wal", "journal.db-journal")
EARLY_CHECKPOINTS = "wal_autocheckpoint = 25"  # at SQLite's 1,000 pages, no example would reach one


@pytest.fixture(scope="module")
def blank():
    """In memory, so that the images' thousands of syncs do not wait for a real disk."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield blank_image(Path(folder, "blank.img"))


def lines_about(what, reported):
    return [line.removeprefix(f"{what} ") for line in reported if line.startswith(f"{what} ")]


def lost(reported, state):
    """What was shown before the cut, and does not come again, in its order, from a replay of the journal."""
    core, held = None, {"view": [], "outcome": []}
    with read_journal(state) as journal:
        for turn in turns(journal.records()):
            core, _ = replay(core, turn)
            held["view"].append(on_show(core.station.view()))
            held["outcome"] += map(repr, turn.stored)
    remaining = {what: iter(lines) for what, lines in held.items()}
    return [line for what in held for line in lines_about(what, reported) if line not in remaining[what]]


def play_on(script, state):
    """A supervisor voids the round that was cut, and the script's first round is played again."""
    verbs = [line.verb for line, _ in script.steps]
    steps = [parse_step("void", script.table_file), *script.steps[: verbs.index("next") + 1]]
    rounds = []
    player.play(script._replace(steps=steps), Simulation(script.table_file, state, rounds.append))
    return rounds[-1].as_json()


def cut_and_check(name, script, cut, blank):
    survivor = blank.with_name("survivor.img")
    reported = cut_power(script, cut, blank, survivor)
    assert reported[-1] == f"cut {cut.kind}", "\n".join(reported[-30:])
    with mounted(survivor) as state:
        if lines_about("view", reported):
            verify(state)
            assert lost(reported, state) == [], cut
        if script.table_file.is_cabinet:  # it may rightly wait for an attendant, so it only has to start
            steps = [parse_step("wait 10", script.table_file)]
            player.play(script._replace(steps=steps), Simulation(script.table_file, state, lambda report: None))
            verify(state)
        else:
            first_round = json.loads((SCRIPTS / f"{name}.expected.jsonl").read_text().splitlines()[0])
            assert play_on(script, state)["result"] == first_round["result"], cut
            assert verify(state).rounds > 0


def moments(script, blank, pragmas=()):
    """How many of each kind the whole script has."""
    reported = cut_power(script, Cut("never", 1, pragmas=pragmas), blank, blank.with_name("survivor.img"))
    assert reported[-1] == "cut end", "\n".join(reported[-30:])
    return Counter(lines_about("moment", reported))


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_that_was_shown_is_lost_and_the_table_plays_on(name, blank):
    script, chance = read_script(str(SCRIPTS / f"{name}.play")), random.Random(name)
    counts = moments(script, blank, (EARLY_CHECKPOINTS,))
    for number in range(CUTS_EACH):
        kind = KINDS[number % len(KINDS)]
        written_back = () if kind == "view" else tuple(file for file in FILES if chance.random() < 0.5)
        cut = Cut(kind, chance.randint(1, counts[kind]), written_back, (EARLY_CHECKPOINTS,))
        cut_and_check(name, script, cut, blank)


def test_the_same_cut_loses_what_was_shown_if_commits_are_not_synced(blank):
    """The negative control. A journal like this one would pass every test that only kills the process."""
    script, survivor = read_script(str(SCRIPTS / "baccarat.play")), blank.with_name("survivor.img")
    losses = {"FULL": 0, "NORMAL": 0}  # the cuts that lose something
    for count in (10, 20, 30, 40, 50):
        for setting in losses:
            reported = cut_power(script, Cut("view", count, (), (f"synchronous = {setting}",)), blank, survivor)
            assert reported[-1] == "cut view"
            with mounted(survivor) as state:
                losses[setting] += bool(lost(reported, state))
    assert losses == {"FULL": 0, "NORMAL": 5}
