"""Runs the long proofs, and prints a table of them for docs/proofs.md."""

import json
import os
import subprocess
import sys
import time

import click

from tests.proof.jobs import FOLDER, jobs_option, seed_option

# Each part's module, the option that sets its length, and its full length.
PARTS = {
    "core": ("tests.proof.core", "--rounds", 1_000_000),
    "soak": ("tests.proof.soak", "--rounds", 50_000),
    "cuts": ("tests.proof.cuts", "--cuts", 1000),
    "fuzz": ("tests.fuzz", "--seconds", 120),
}


def commit():
    return subprocess.check_output(["git", "describe", "--always", "--dirty", "--exclude=*"], text=True).strip()


def run_part(name, scale, jobs, seed):
    """Returns whether it passed. The last line that a part prints sums it up."""
    module, option, length = PARTS[name]
    arguments = ["-m", module, option, str(max(1, round(length * scale))), "--jobs", str(jobs), "--seed", str(seed)]
    row = {"Proof": f"`python {' '.join(arguments)}`", "Commit": commit()}
    environment = {"TMPDIR": "/dev/shm"} | os.environ  # or each commit waits for the disk
    began, before, last = time.monotonic(), os.times(), ""
    with (
        (FOLDER / f"{name}.log").open("w", buffering=1) as log,
        subprocess.Popen(
            [sys.executable, *arguments], env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as part,
    ):
        for last in part.stdout:
            log.write(last)
            click.echo(last, nl=False, err=True)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    failed = "FAILED. " if part.returncode and not last.startswith("FAILED") else ""
    row |= {"Result": failed + last.strip(), "Minutes": f"{(time.monotonic() - began) / 60:.1f}"}
    (FOLDER / f"{name}.json").write_text(json.dumps(row | {"CPU minutes": f"{cpu / 60:.1f}"}))
    return part.returncode == 0


def print_table():
    rows = [json.loads(path.read_text()) for name in PARTS if (path := FOLDER / f"{name}.json").exists()]
    if not rows:
        raise click.UsageError("No part has been run yet.")
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        click.echo(f"| {' | '.join(cells)} |")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies each part's length.")
@click.option("--table", "only_table", is_flag=True, help="Run nothing, and print the table of earlier runs.")
@jobs_option
@seed_option
def main(names, scale, only_table, jobs, seed):
    """Run the parts that are named, or all of them. The table has the latest run of each part."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    passed = [] if only_table else [run_part(name, scale, jobs, seed) for name in names or PARTS]
    print_table()
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
