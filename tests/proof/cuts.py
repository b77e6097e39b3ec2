"""Power cuts that lose what the kernel has not synced. Nothing that was shown may be lost. It needs root."""

import random
import tempfile
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click

from firmware_app.journal.audit import verify
from firmware_app.journal.replay import replay, turns
from firmware_app.journal.store import read_journal
from hal_sim.script import player
from hal_sim.script.parse import parse_step, read_script
from hal_sim.script.simulation import Simulation
from tests.proof.jobs import Piece, conclude, jobs_option, print_counts, run_pieces, seed_option
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, script
from tests.system.power import Cut, blank_image, cut_power, mounted, on_show

SCRIPTS = Path(__file__).parents[1] / "scripts"
EXAMPLES = ("baccarat", "super6", "squeeze-insurance", "power9", "dragon-tiger", "niu-niu", "blackjack", "roulette")
_TWO_COUPS = f"bet 1 banker 100; bet 2 player 50; close; {BANKER_NATURAL}; next; bet 1 tie 5; {PLAYER_NATURAL}; next"
_PRESETS_WITH_NO_EXAMPLE = ("smart-baccarat", "starter")
NAMES = (*EXAMPLES, "slot", *_PRESETS_WITH_NO_EXAMPLE)

KINDS = ("creation", "view", "commit", "checkpoint", "view", "commit")
SEED_STEP = 1_000_003  # so that runs with other seeds share no cut. Each step goes on to the next of the kinds
FILES = ("journal.db", "journal.db-wal", "journal.db-journal")
EARLY_CHECKPOINTS = "wal_autocheckpoint = 25"  # at SQLite's 1,000 pages, no example would reach one


@cache
def script_of(name):
    return script(_TWO_COUPS, name) if name in _PRESETS_WITH_NO_EXAMPLE else read_script(str(SCRIPTS / f"{name}.play"))


@contextmanager
def blank_disk():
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


def play_on(played, state):
    """A supervisor voids the round that was cut, and the script's first round is played again. Returns its result."""
    verbs = [line.verb for line, _ in played.steps]
    steps = [parse_step("void", played.table_file), *played.steps[: verbs.index("next") + 1]]
    rounds = []
    player.play(played._replace(steps=steps), Simulation(played.table_file, state, rounds.append))
    return rounds[-1].as_json()["result"]


def cut_and_check(played, cut, blank, first_result):
    """Returns how many views and outcomes had been shown."""
    survivor = blank.with_name("survivor.img")
    reported = cut_power(played, cut, blank, survivor)
    assert reported[-1] == f"cut {cut.kind}", "\n".join(reported[-30:])
    with mounted(survivor) as state:
        if lines_about("view", reported):
            verify(state)
            assert lost(reported, state) == [], cut
        if played.table_file.is_cabinet:  # it may rightly wait for an attendant, so it only has to start
            steps = [parse_step("wait 10", played.table_file)]
            player.play(played._replace(steps=steps), Simulation(played.table_file, state, lambda report: None))
            verify(state)
        else:
            assert play_on(played, state) == first_result, cut
            assert verify(state).rounds > 0
    return len(lines_about("view", reported) + lines_about("outcome", reported))


@cache
def _uncut(name):
    """How many moments of each kind the whole script has, and its first result."""
    played = script_of(name)
    with blank_disk() as blank:
        reported = cut_power(played, Cut("never", 1, (), (EARLY_CHECKPOINTS,)), blank, blank.with_name("survivor.img"))
        assert reported[-1] == "cut end", "\n".join(reported[-30:])
        result = None if played.table_file.is_cabinet else play_on(played, blank.with_name("state"))
    assert result or played.table_file.is_cabinet
    return Counter(lines_about("moment", reported)), result


def try_cut(name, seed):
    """Returns the kind of moment that the seed chose, and how much had been shown by then."""
    moments, first_result = _uncut(name)
    chance, kind = random.Random(f"{name} {seed}"), KINDS[seed % len(KINDS)]
    written_back = () if kind == "view" else tuple(file for file in FILES if chance.random() < 0.5)
    cut = Cut(kind, chance.randint(1, moments[kind]), written_back, (EARLY_CHECKPOINTS,))
    with blank_disk() as blank:
        return kind, cut_and_check(script_of(name), cut, blank, first_result)


@click.command()
@click.option("--cuts", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--script", "names", type=click.Choice(NAMES), multiple=True, help="Only in this one.")
@jobs_option
@seed_option
def main(cuts, names, jobs, seed):
    """Cut the power under tables that play on an ext4 image, and check what the image kept."""
    names = names or NAMES
    chosen = [(names[number % len(names)], seed + number // len(names) * SEED_STEP) for number in range(cuts)]
    command = "python -m tests.proof.cuts --cuts 1 --script {} --seed {}"
    passed, failures = run_pieces(try_cut, [Piece(each[0], each, command.format(*each)) for each in chosen], jobs)
    by_script = Counter(piece.name for piece, _ in passed)
    print_counts({f"cuts in {name}": by_script[name] for name in names})
    print_counts(Counter(f"cuts at a {kind}" for _, (kind, _) in passed))
    presets = {script_of(name).table_file.setup.table.id for name in by_script}
    conclude(
        f"{len(passed):,} cuts at {len(presets)} presets lost none of the "
        f"{sum(shown for _, (_, shown) in passed):,} views and outcomes that had been shown",
        failures,
    )


if __name__ == "__main__":
    main()
