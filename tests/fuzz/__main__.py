"""The long run: libFuzzer guides each target by coverage, through atheris. `make fuzz` starts it."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import atheris
import click

from tests.fuzz.target import mutated

FOLDER = Path("build/fuzz")  # what was learnt is kept, so each run goes on from the last
# Tracing is slow, so what runs all the while in a simulation is left out.
UNTRACED = [
    *(f"drivers.{name}" for name in ("device", "font", "gpio", "hal", "keypad", "max7219", "switches", "ws2812")),
    *(f"drivers.bets.{name}" for name in ("hc165", "mcp23017", "reader_bus", "scanner")),
    *(f"hal_sim.{name}" for name in ("clock", "person", "rig")),
    *(f"hal_sim.devices.{path.stem}" for path in Path("hal_sim/devices").glob("*.py")),
    *(f"firmware_app.displays.{path.stem}" for path in Path("firmware_app/displays").glob("*.py")),
]


def load_targets():
    with atheris.instrument_imports(include=["drivers", "firmware_app", "hal_sim"], exclude=UNTRACED):
        from tests.fuzz.test_targets import TARGETS
    return TARGETS


def fuzz_one(name, seconds, seed):
    """libFuzzer ends the process, so each target needs its own."""
    target, corpus = load_targets()[name], FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(target.samples):
        (corpus / f"sample-{number}").write_bytes(sample)

    def mutate(data, most, seed):
        chance = random.Random(seed)
        return atheris.Mutate(data, most) if seed % 2 else mutated([data, chance.choice(target.samples)], chance)[:most]

    options = (
        f"-max_total_time={seconds} -seed={seed} -max_len=8192 -timeout=30 -rss_limit_mb=1500 -print_final_stats=1"
    )
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", *options.split()]
    atheris.Setup(arguments, lambda data: target.check(data) and None, custom_mutator=mutate)
    atheris.Fuzz()


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seconds", type=click.IntRange(1), default=30, help="For each target.")
@click.option("--seed", type=click.IntRange(1), default=1)
@click.option("--replay", type=click.File("rb"), help="Try one saved input on the targets that are named.")
def main(names, seconds, seed, replay):
    """Fuzz the targets that are named, or all of them."""
    if name := os.environ.get("FUZZ_TARGET"):
        fuzz_one(name, seconds, seed)
    from tests.fuzz.test_targets import TARGETS

    if set(names) - set(TARGETS) or (replay and len(names) != 1):
        raise click.UsageError(f"Name {'one' if replay else 'any'} of: {', '.join(TARGETS)}.")
    if replay:
        TARGETS[names[0]].check(replay.read())
        return
    failed = False
    for name in names or TARGETS:
        command = [sys.executable, "-m", "tests.fuzz", f"--seconds={seconds}", f"--seed={seed}"]
        environment = os.environ | {"FUZZ_TARGET": name, "TMPDIR": "/dev/shm"}  # or each input waits for the disk
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        log = done.stdout.decode(errors="replace")
        inputs = re.search(r"number_of_executed_units: (\d+)", log)
        click.echo(f"{name:18}{int(inputs[1]) if inputs else 0:>10,} inputs  {'FAILED' if done.returncode else 'ok'}")
        if done.returncode:
            failed = True
            click.echo("\n".join(line for line in log.splitlines()[-60:] if not re.match(r"#\d|INFO|stat::", line)))
    sys.exit(failed)


main()
