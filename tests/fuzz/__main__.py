"""The long run: libFuzzer guides each target by coverage, through atheris. `make fuzz` starts it."""

import io
import logging
import multiprocessing
import os
import random
import re
import sys
import tempfile
import zlib
from contextlib import nullcontext, redirect_stderr
from multiprocessing.connection import wait
from pathlib import Path

import atheris
import click

from tests.fuzz.target import LONGEST_INPUT, mutated
from tests.proof.jobs import conclude, jobs_option, seed_option

FOLDER = Path("build/fuzz")  # what was learnt is kept, so each run goes on from the last
OPTIONS = "-timeout=60 -rss_limit_mb=1500 -print_final_stats=1"
# Tracing is slow, so what runs all the while in a simulation is left out.
UNTRACED = [
    *(
        f"drivers.{name}"
        for name in ("crc", "device", "font", "gpio", "hal", "keypad", "max7219", "switches", "ws2812")
    ),
    *(f"drivers.bets.{name}" for name in ("hc165", "mcp23017", "reader_bus", "scanner")),
    *(f"firmware_app.games.baccarat.{name}" for name in ("chances", "coup_counter", "insurance_chances", "pair_ways")),
    *(f"hal_sim.{name}" for name in ("clock", "person", "rig")),
    *(f"hal_sim.devices.{path.stem}" for path in Path("hal_sim/devices").glob("*.py")),
    *(f"firmware_app.displays.{path.stem}" for path in Path("firmware_app/displays").glob("*.py")),
]


def fuzz_one(name, target, seconds, seed):
    """libFuzzer ends the process, so each target needs its own."""
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    with (FOLDER / f"{name}.log").open("w") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    for number, sample in enumerate(target.samples):
        (corpus / f"sample-{number}").write_bytes(sample)
        target.check(sample)  # so that imports, and odds that are worked out once, come before the time starts

    def mutate(data, most, seed):
        chance = random.Random(seed)
        return atheris.Mutate(data, most) if seed % 2 else mutated([data, chance.choice(target.samples)], chance)[:most]

    def check(data):
        """libFuzzer would save a failing input in an exit handler, which a forked process does not run."""
        try:
            target.check(data)
        except Exception:
            saved = FOLDER / f"{name}-crash-{zlib.crc32(data):08x}"
            saved.write_bytes(data)
            click.echo(f"Test unit written to {saved}")  # as libFuzzer says it, for an input that hangs
            raise

    options = f"-max_total_time={seconds} -seed={seed} -max_len={LONGEST_INPUT} {OPTIONS}"
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", *options.split()]
    atheris.Setup(arguments, check, custom_mutator=mutate)
    atheris.Fuzz()


def fuzz_each(targets, seconds, seed, jobs):
    """Yields each one's name as it ends, and whether it passed. The processes are forks, so tracing is set up once."""
    waiting, running = list(targets), {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                name = waiting.pop(0)
                arguments = name, targets[name], seconds, seed
                process = multiprocessing.get_context("fork").Process(target=fuzz_one, name=name, args=arguments)
                process.start()
                running[process.sentinel] = process
            for process in map(running.pop, wait(running)):
                process.join()
                yield process.name, process.exitcode == 0
    finally:
        for process in running.values():
            process.kill()


def report(name, passed):
    """Returns how many inputs it tried."""
    log = (FOLDER / f"{name}.log").read_text(errors="replace")
    inputs = int(found[1]) if (found := re.search(r"number_of_executed_units: (\d+)", log)) else 0
    click.echo(f"{name:18}{inputs:>10,} inputs  {'ok' if passed else 'FAILED'}")
    if not passed:
        click.echo("\n".join(line for line in log.splitlines()[-60:] if not re.match(r"#\d|INFO|stat::", line)))
        saved = re.findall(r"Test unit written to (\S+)", log)  # none if one of the samples failed
        click.echo(f"To repeat it: python -m tests.fuzz {name}" + (f" --replay {saved[-1]}" if saved else ""))
    return inputs


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seconds", type=click.IntRange(1), default=120, show_default=True, help="For each target.")
@click.option("--replay", type=click.File("rb"), help="Try one saved input on the target that is named.")
@jobs_option
@seed_option
def main(names, seconds, replay, jobs, seed):
    """Fuzz the targets that are named, or all of them."""
    logging.disable()  # the damage that is logged is meant
    tracing = atheris.instrument_imports(include=["drivers", "firmware_app", "hal_sim"], exclude=UNTRACED)
    with nullcontext() if replay else tracing, tempfile.TemporaryDirectory(dir="/dev/shm") as fast:
        tempfile.tempdir = fast  # or each input waits for the disk
        with redirect_stderr(io.StringIO()):  # atheris names each module that it traces
            from tests.fuzz.test_targets import TARGETS

        if set(names) - set(TARGETS) or (replay and len(names) != 1):
            raise click.UsageError(f"Name {'one' if replay else 'any'} of: {', '.join(TARGETS)}.")
        if replay:
            TARGETS[names[0]].check(replay.read())
            return
        inputs, failures = {}, 0
        for name, passed in fuzz_each({name: TARGETS[name] for name in names or TARGETS}, seconds, seed, jobs):
            inputs[name] = report(name, passed)
            failures += not passed
    fewest = min(inputs, key=inputs.get)
    conclude(
        f"{len(inputs)} targets for {seconds} s each took {sum(inputs.values()):,} inputs. "
        f"The slowest, `{fewest}`, took {inputs[fewest]:,}",
        failures,
    )


main()
