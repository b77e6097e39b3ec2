"""A measured process, and the bench's end of its wires."""

import asyncio
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from drivers.realtime import RealLoop
from hal_sim.devices.cable import PtyCable

ROOT = Path(__file__).parents[2]
SUBJECTS = Path(__file__).parent / "subjects"
WORK = ROOT / "build" / "bench"  # /tmp may be in memory, where a commit costs nothing
PATIENCE_SECONDS = 30
QUIET_SECONDS = 0.005  # before a timed byte, so that the process is asleep when it comes

# An installed program has its bytecode, so each is let to write it, and its first start is not timed.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Process:
    """Its wires are in `folder`. Fit them, and then `start` it."""

    def __init__(self, folder, held):
        self.folder = folder
        self._held = held
        self._loop = asyncio.get_running_loop()
        self._frames = asyncio.Queue()
        self.shoe = self.cable("the-shoe")

    def cable(self, name, port=None):
        cable = PtyCable(RealLoop(self._loop), port, self.folder / name)
        self._held.callback(cable.unplug)
        return cable

    async def start(self, *command, **environment):
        sockets = self._held.enter_context(tempfile.TemporaryDirectory())  # a socket's path must be short
        systemd = self._held.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK))
        systemd.bind(f"{sockets}/notify")
        lights, far_end = map(self._held.enter_context, socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET))
        self._loop.add_reader(lights, lambda: self._frames.put_nowait(lights.recv(16384)))
        self._held.callback(self._loop.remove_reader, lights)
        environment |= {
            "BENCH_FOLDER": str(self.folder),
            "BENCH_LIGHTS": str(far_end.fileno()),
            "NOTIFY_SOCKET": systemd.getsockname(),
            "WATCHDOG_USEC": "30000000",
        }
        log = self._held.enter_context((self.folder / "log").open("wb"))
        begun = time.monotonic()
        self.child = subprocess.Popen(
            command, env=ENVIRONMENT | environment, pass_fds=[far_end.fileno()], stdout=log, stderr=log
        )
        self._held.callback(self.stop)
        await self._within_patience(self._loop.sock_recv(systemd, 64), "say that it is ready")
        self.start_seconds = time.monotonic() - begun
        self._loop.add_reader(systemd, systemd.recv, 64)
        self._held.callback(self._loop.remove_reader, systemd)

    def stop(self):
        self.child.terminate()
        self.child.wait()

    async def frame(self, wanted):
        """When, in nanoseconds, the process sent the next frame that is wanted."""

        async def search():
            while not wanted((message := await self._frames.get())[8:]):
                pass
            return int.from_bytes(message[:8])

        return await self._within_patience(search(), "send the frame that was due")

    async def response_time(self, message, wanted=lambda frame: True):
        """Milliseconds from a message's last byte to its frame."""
        self.shoe.deliver(message[:-1])
        await asyncio.sleep(QUIET_SECONDS)
        while not self._frames.empty():
            self._frames.get_nowait()
        sent = time.monotonic_ns()
        self.shoe.deliver(message[-1:])
        return (await self.frame(wanted) - sent) / 1e6

    def resident_mb(self):
        return self._field("status", "VmRSS") / 1024

    def bytes_written(self):
        return self._field("io", "write_bytes")

    def cpu_seconds(self):
        threads = Path(f"/proc/{self.child.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def _field(self, file, name):
        return int(Path(f"/proc/{self.child.pid}/{file}").read_text().partition(f"\n{name}:")[2].split()[0])

    async def _within_patience(self, awaited, what):
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await awaited
        except TimeoutError:
            log = (self.folder / "log").read_text()[-2000:]
            raise SystemExit(f"{self.child.args} did not {what}. Its log ends:\n{log}") from None


@asynccontextmanager
async def process():
    WORK.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        yield Process(Path(held.enter_context(tempfile.TemporaryDirectory(dir=WORK))), held)
