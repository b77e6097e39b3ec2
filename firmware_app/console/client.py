"""`croupier console`: a terminal, or a pipe, joined to the daemon's socket."""

import os
import select
import socket
import sys
import termios
import tty
from contextlib import ExitStack
from pathlib import Path

from firmware_app.errors import UnusableInputError

LEAVE = b"\x04"  # Ctrl-D


def connect(path: Path) -> None:
    keyboard, screen = sys.stdin.fileno(), sys.stdout.buffer
    with socket.socket(socket.AF_UNIX) as daemon, ExitStack() as restore:
        try:
            daemon.connect(str(path))
        except OSError as error:
            raise UnusableInputError(
                f"{path}: {error.strerror or error}. Check that the table is running with this --state, "
                "and run this as its user or as root."
            ) from error
        if os.isatty(keyboard):
            print("Ctrl-D leaves.", flush=True)
            restore.callback(termios.tcsetattr, keyboard, termios.TCSADRAIN, termios.tcgetattr(keyboard))
            restore.callback(screen.write, b"\r\n")
            tty.setraw(keyboard)
        sources = [daemon.fileno(), keyboard]
        while True:
            if keyboard in select.select(sources, [], [])[0]:
                typed, leaving, _ = os.read(keyboard, 256).partition(LEAVE)
                daemon.sendall(typed)
                if leaving or not typed:
                    sources.remove(keyboard)
                    daemon.shutdown(socket.SHUT_WR)
            if select.select([daemon], [], [], 0)[0]:
                if not (answer := daemon.recv(4096)):
                    return
                screen.write(answer)
                screen.flush()
