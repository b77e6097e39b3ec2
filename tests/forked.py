"""Runs the command in a fork of a process that has done its imports, which are most of the cost of a short run.

That process runs no command itself, so each run starts as clean as a new one.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

from firmware_app.config.load import load_table
from firmware_app.reports.edges import edges_under

IMPORTED = (
    "firmware_app.cli.main",
    "firmware_app.cli.odds",
    "firmware_app.config.inspection",
    "firmware_app.journal.audit",
    "hal_sim.script.player",
)
STREAMS = ("stdin", "stdout", "stderr")


def run(arguments, stdin, cwd, seconds):
    """Returns what `subprocess.run` would."""
    parent = _parent(frozenset(item for item in os.environ.items() if item[0] != "PYTEST_CURRENT_TEST"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_bytes(stdin)
        request = {"arguments": arguments, "folder": folder, "cwd": str(cwd), "seconds": seconds}
        print(json.dumps(request), file=parent.stdin, flush=True)
        answer = {}
        while answer.get("folder") != folder:  # a test that timed out has left its answer unread
            answer = json.loads(parent.stdout.readline())
        outputs = [Path(folder, name).read_bytes() for name in ("stdout", "stderr")]
    return subprocess.CompletedProcess(arguments, answer["status"], *outputs)


@cache
def _parent(environment):
    """One for each environment, since Python reads some of it only as it starts."""
    parent = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[1],
        env=dict(environment),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(parent.communicate)
    return parent


def _serve():
    for name in IMPORTED:
        import_module(name)
    edges_under(load_table("baccarat").rules)  # most reports are of this preset, and its odds take a second
    gc.freeze()  # or each fork would copy every page as it collects garbage
    for request in map(json.loads, sys.stdin):
        child = os.fork()
        if child == 0:
            _run_the_command(**request)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(json.dumps({"folder": request["folder"], "status": status}), flush=True)


def _run_the_command(arguments, folder, cwd, seconds):
    signal.alarm(seconds)
    os.chdir(cwd)
    for number, name in enumerate(STREAMS):
        file = os.open(Path(folder, name), os.O_RDWR | os.O_CREAT)
        os.dup2(file, number)
        os.close(file)
    sys.argv[1:] = arguments
    runpy.run_module("firmware_app", run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    _serve()
