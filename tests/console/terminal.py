"""A technician's terminal on the simulated serial line. What it shows is read through pyte."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pyte

from firmware_app.console import users
from tests.support import bench

PASSWORD = "correct horse"
USERS = {"tech": "technician", "pit": "supervisor", "deal": "dealer"}


def add_users(state):
    with patch.object(users, "COST", 16), users.editing_users(state) as known:  # the real cost is tested once
        known |= {name: users.new_user(role, PASSWORD) for name, role in USERS.items()}


class Terminal:
    def __init__(self, table):
        self.table = table
        self.raw = bytearray()
        self.screen = pyte.Screen(80, 120)
        self._stream = pyte.ByteStream(self.screen)
        table.rig.console.on_bytes = self._show

    def _show(self, data):
        self.raw += data
        self._stream.feed(data)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.cursor.y + 1))
        return "\n".join("".join(row[x].data for x in range(80)).rstrip() for row in rows).strip()

    def type(self, keys, seconds=0.3):
        self.table.rig.console.send(keys.encode("latin-1"), chunk=16)
        self.table.clock.run(seconds + len(keys) / 10_000)
        return self.text

    def ask(self, line, seconds=0.3):
        """What the console answers, with wrapped lines joined."""
        self.screen.reset()
        return self.type(line + "\r", seconds).partition("\n")[2].replace("\n    ", " ")

    def log_in(self, name, password=PASSWORD):
        return self.ask(f"{name}\r{password}")


@contextmanager
def console(user="pit", settings="", table="baccarat", state=None):
    with tempfile.TemporaryDirectory() as folder:
        state = state or Path(folder)
        add_users(state)
        with patch.object(users, "COST", 16), bench(settings, state, table) as sim:
            terminal = Terminal(sim)
            if user:
                assert terminal.log_in(user).endswith(f"{user}>")
            yield terminal, sim
