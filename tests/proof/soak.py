"""The long soak: every preset in turn, with other equipment and settings, a journal at a time."""

import logging
import shlex
from collections import Counter, defaultdict

import click

from firmware_app.config.load import preset_names
from hal_sim.soak.run import ROUNDS_A_JOURNAL, BrokenPromiseError, Soak
from tests.proof.jobs import FOLDER, Piece, conclude, jobs_option, print_counts, run_pieces, seed_option

LINKED = {"floor.url": "simulated"}
STOPS, WARNS = {"payments.check": "stop"}, {"payments.check": "warn"}
ANGEL_EYE = {"shoe.driver": "angel-eye"}
NO_READERS = {"readers": "{}"}
ON_THE_SCREEN = {"keypad.driver": "none", "key_switch.driver": "none", "screen.controls": "true"}
NO_SENSORS = ON_THE_SCREEN | NO_READERS | {"presence.driver": "none"}
BY_HAND = NO_SENSORS | {"shoe.driver": "none"}

# Each preset is also soaked as it is, linked, and linked with its payments checked.
OTHER_SETTINGS = {
    "baccarat": [ANGEL_EYE | WARNS, ANGEL_EYE | LINKED | {"shoe.hides_values": "true"}],
    "blackjack": [BY_HAND, {"shoe.driver": "barcode"} | WARNS],
    "dragon-tiger": [{"shoe.driver": "barcode"} | NO_READERS, BY_HAND | LINKED],
    "niu-niu": [BY_HAND | LINKED | {"niu_niu.reveal": "by-seat"}, WARNS | {"niu_niu.reveal": "by-seat"}],
    "roulette": [NO_SENSORS | {"wheel.driver": "none"}, WARNS],
    "smart-baccarat": [ANGEL_EYE],
    "squeeze": [ANGEL_EYE | NO_READERS, ANGEL_EYE | LINKED | {"presence.driver": "74hc165"}, BY_HAND, ON_THE_SCREEN],
    "super6": [{"shoe.driver": "barcode-keyboard", "keypad.driver": "usb", "presence.driver": "none"}, ANGEL_EYE],
}
HARSHNESSES = (2, 4, 1, 8, 2, 1, 4)

# Mishaps and notes are named "kind: which". In a run of this many rounds a preset, each kind must have come up.
KINDS = ("floor", "damage", "rush", "payment")
ENOUGH_ROUNDS = 2000


def variants(preset):
    if preset == "slot":
        return [LINKED, {}]
    readers = {"readers.chips.driver": "feig"} if preset == "starter" else {}  # for the check of payments
    return [LINKED | STOPS | readers, {}, LINKED, *OTHER_SETTINGS.get(preset, [])]


def plan(presets, rounds, seed):
    shares = {preset: len(range(at, rounds, len(presets))) for at, preset in enumerate(presets)}
    for number, first in enumerate(range(0, max(shares.values()), ROUNDS_A_JOURNAL)):
        for at, preset in enumerate(presets):
            count, all_settings = min(ROUNDS_A_JOURNAL, shares[preset] - first), variants(preset)
            settings = list(all_settings[number % len(all_settings)].items())
            # It moves on once more with each pass, so that a variant never keeps one harshness.
            harshness = HARSHNESSES[(at + number + number // len(HARSHNESSES)) % len(HARSHNESSES)]
            own_seed = seed * 100_000 + number * len(presets) + at
            command = ["croupier", "soak", preset, "--rounds", count, "--seed", own_seed, "--harshness", harshness]
            command += [word for setting in settings for word in ("--set", *setting)]
            if count > 0:
                yield Piece(preset, (preset, settings, own_seed, harshness, count), shlex.join(map(str, command)))


def play(preset, settings, seed, harshness, rounds):
    logging.disable()  # a soak's disk faults are meant
    soak = Soak(preset, settings, seed, harshness)
    try:
        for _ in soak.play(rounds):
            pass
    except BrokenPromiseError as broken:
        path = FOLDER / f"soak-{seed}.play"
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_text(broken.script)
        broken.add_note(f"Its script is {path}.")
        raise
    return soak.tally


def lacking(kinds_at):
    """Each preset that has had its rounds without one of the kinds. A cabinet has no chips to rush or to pay."""
    return [
        f"{preset} had no {kind}"
        for preset, counts in kinds_at.items()
        for kind in (KINDS[:2] if preset == "slot" else KINDS)
        if counts["rounds"] >= ENOUGH_ROUNDS and not counts[kind]
    ]


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=50_000, show_default=True)
@click.option("--table", "presets", type=click.Choice(preset_names()), multiple=True, help="Only this preset.")
@jobs_option
@seed_option
def main(rounds, presets, jobs, seed):
    """Soak every preset, and check the promises after every round. TMPDIR=/dev/shm makes it faster."""
    passed, failures = run_pieces(play, plan(presets or preset_names(), rounds, seed), jobs)
    mishaps, notes, kinds_at = Counter(), Counter(), defaultdict(Counter)
    for piece, tally in passed:
        mishaps.update(tally.mishaps)
        notes.update(tally.notes)
        kinds_at[piece.name].update(rounds=tally.rounds, void=tally.voids, mishaps=tally.mishaps.total())
        for name, count in tally.mishaps.items():
            kinds_at[piece.name][name.partition(":")[0]] += count
    print_counts(dict(sorted(mishaps.items())))
    print_counts({f"{name} (no mishap)": count for name, count in sorted(notes.items())})
    columns, total = ("rounds", "void", "mishaps", *KINDS), sum(kinds_at.values(), Counter())
    click.echo("".join(f"{column:>9}" for column in columns))
    for name, counts in [*sorted(kinds_at.items()), ("in all", total)]:
        click.echo("".join(f"{counts[column]:9,}" for column in columns) + f"  {name}")
    for lack in lacking(kinds_at):
        click.echo(f"{lack}, so the run does not prove it.", err=True)
    conclude(
        f"{total['rounds']:,} rounds at {len(kinds_at)} presets, {total['void']:,} of them void, passed every check "
        f"through {mishaps.total():,} mishaps of {len(mishaps)} sorts",
        failures + len(lacking(kinds_at)),
    )


if __name__ == "__main__":
    main()
