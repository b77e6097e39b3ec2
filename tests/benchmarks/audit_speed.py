"""`croupier audit verify` on a short journal and on a long one."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.figure import beside
from tests.benchmarks.long_journal import long_journal
from tests.benchmarks.process import ENVIRONMENT


def verify(rounds):
    """Its CPU seconds, and its peak memory in MB. The kernel's own `ru_maxrss` would count the bench's too."""
    command = [sys.executable, "-m", "firmware_app", "audit", "verify", "--state", long_journal(rounds)]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as child:
        while peak := Path(f"/proc/{child.pid}/status").read_text().partition("VmHWM:")[2]:
            megabytes = int(peak.split()[0]) / 1024
            time.sleep(0.02)
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, "the audit failed"
    return usage.ru_utime + usage.ru_stime, megabytes


def audit(short, long):
    starting = min(verify(0)[0] for _ in range(2))
    (short_seconds, short_mb), (long_seconds, long_mb) = verify(short), verify(long)
    short_ms, long_ms = (short_seconds - starting) * 1000 / short, (long_seconds - starting) * 1000 / long
    name, baseline = f"`audit verify` of {long:,} rounds", f"{short:,} rounds"
    return [
        beside(f"{name}, CPU a round", "{:.2f} ms", long_ms, baseline, short_ms, 1.2),
        beside(f"{name}, peak memory", "{:.1f} MB", long_mb, baseline, short_mb, 1.05),
    ]
