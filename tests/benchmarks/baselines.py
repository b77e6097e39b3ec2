"""The two processes that the daemon is set beside."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager

from drivers.ws2812 import frame_size
from tests.benchmarks.coups import BETS, TABLE
from tests.benchmarks.process import ENVIRONMENT, SUBJECTS, WORK, process

MACHINE = WORK / "mpf-machine"


@asynccontextmanager
async def baseline(leds):
    async with process() as bare:
        await bare.start(sys.executable, SUBJECTS / "baseline.py", str(frame_size(leds)))
        yield bare


def build_mpf_machine(command):
    """It has a switch for each of the preset's spots and a light for each LED. One switch sets a light for each bet."""
    lit = [f"light{number}" for number in range(len(BETS))]
    config = {
        "hardware": {"platform": "virtual"},
        "bcp": {"connections": None, "servers": None},
        "mpf": {"report_crashes": "never"},
        "custom_code": "mpf_probe.Probe",
        "playfields": {"playfield": {"tags": "default", "default_source_device": None}},
        "switches": {f"switch{number}": {"number": number} for number in range(len(TABLE.spots))},
        "lights": {f"light{number}": {"number": number} for number in range(TABLE.led_count)},
        "light_player": {"switch0_active": dict.fromkeys(lit, "green"), "switch0_inactive": dict.fromkeys(lit, "red")},
    }
    (MACHINE / "config").mkdir(parents=True, exist_ok=True)
    (MACHINE / "config" / "config.yaml").write_text(f"#config_version=6\n{json.dumps(config)}\n")  # JSON is YAML
    build = [command, "build", "production_bundle", "-b"]
    subprocess.run(build, cwd=MACHINE, env=ENVIRONMENT, check=True, stdout=subprocess.DEVNULL)


@asynccontextmanager
async def mpf(command):
    """In production mode, with no text screen and no BCP."""
    async with process() as machine:
        log = machine.folder / "mpf.log"
        await machine.start(command, "game", MACHINE, "-P", "-t", "-b", "-l", log, PYTHONPATH=str(SUBJECTS))
        yield machine
