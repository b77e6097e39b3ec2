"""The long run of random events through the core."""

from collections import Counter
from functools import partial
from operator import call
from typing import get_args

import click

from firmware_app.records import events
from tests.proof.core.session import ROUNDS, TABLES, play_session
from tests.proof.jobs import Piece, conclude, jobs_option, print_counts, run_pieces, seed_option

RERUNS_EVERY, REPLAY_EVERY = 3, 10  # of each table's sessions
# These games' rounds cost about a third of the others', so they get three times as many.
SHORT_ROUNDS = ("dragon-tiger", "roulette", "slot")


def plan(names, rounds, seed, every_check):
    in_turn = [name for name in names for _ in range(3 if TABLES[name][0] in SHORT_ROUNDS else 1)]
    sessions = Counter()
    for number, first in enumerate(range(0, rounds, ROUNDS)):
        name = in_turn[number % len(in_turn)]
        own_seed = seed + sessions[name] * 1_000_000
        has_reruns, is_replayed = (every_check or sessions[name] % every == 0 for every in (RERUNS_EVERY, REPLAY_EVERY))
        session = partial(
            play_session, name, own_seed, min(ROUNDS, rounds - first), has_reruns=has_reruns, is_replayed=is_replayed
        )
        command = f"python -m tests.proof.core --table '{name}' --seed {own_seed} --rounds {ROUNDS}"
        yield Piece(name, (session,), command)
        sessions[name] += 1


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=1_000_000, show_default=True)
@click.option("--table", "names", type=click.Choice(list(TABLES)), multiple=True, help="Only at this one.")
@click.option("--every-check", is_flag=True, help="Give every round its rerun and its replays. It takes twice as long.")
@jobs_option
@seed_option
def main(rounds, names, every_check, jobs, seed):
    """Send seeded random events through the core, and check its money, its secrecy and its replay."""
    passed, failures = run_pieces(call, plan(names or TABLES, rounds, seed, every_check), jobs)
    counts, by_table = Counter(), Counter(dict.fromkeys(names or TABLES, 0))
    for piece, own in passed:
        counts.update(own)
        by_table[piece.name] += own["rounds"]
    types = get_args(events.Event)
    print_counts({f"rounds at {name}": count for name, count in by_table.items()})
    print_counts({name: counts[name] for name in sorted(counts.keys() - types)})
    conclude(
        f"{counts['rounds']:,} rounds at {len(+by_table)} tables, {counts['void']:,} of them void, and "
        f"{counts['events']:,} events of {len(counts.keys() & types)} of the {len(types)} types. Money was checked in "
        f"every round. {counts['rounds with a rerun']:,} had a rerun with other secrets, {counts['rounds replayed']:,} "
        f"were replayed, and there were {counts['restarts from the snapshot']:,} restarts from the snapshot",
        failures,
    )


if __name__ == "__main__":
    main()
