"""`croupier console`: a terminal, or a pipe, joined to the daemon's socket."""

import os
import select
import socket
import sys
import termios
import time
import tty
from contextlib import ExitStack, suppress
from pathlib import Path

from firmware_app.errors import UnusableInputError

LEAVE = b"\x04"  # Ctrl-D
RESTARTING = "Restarting. Log in again when the prompt is back."
RETRY_SECONDS = 0.2
PATIENCE_SECONDS = 600.0  # as long as the unit allows for a start


def connect(path: Path) -> None:
    keyboard = sys.stdin.fileno()
    daemon: socket.socket | None = _open_socket(path)
    with ExitStack() as restore:
        if os.isatty(keyboard):
            print("Ctrl-D leaves.", flush=True)
            restore.callback(termios.tcsetattr, keyboard, termios.TCSADRAIN, termios.tcgetattr(keyboard))
            restore.callback(sys.stdout.buffer.write, b"\r\n")
            tty.setraw(keyboard)
        while daemon:
            with daemon:
                comes_back = _relay(daemon, keyboard)
            daemon = _reconnect(path, keyboard) if comes_back else None


def _open_socket(path: Path) -> socket.socket:
    daemon = socket.socket(socket.AF_UNIX)
    try:
        daemon.connect(str(path))
    except OSError as error:
        daemon.close()
        raise UnusableInputError(
            f"{path}: {error.strerror or error}. Check that the table is running with this --state, "
            "and run this as its user or as root."
        ) from error
    return daemon


def _reconnect(path: Path, keyboard: int) -> socket.socket | None:
    """None if the user leaves meanwhile. Other keys are dropped."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while True:
        if select.select([keyboard], [], [], RETRY_SECONDS)[0]:
            typed = os.read(keyboard, 256)
            if not typed or LEAVE in typed:
                return None
        try:
            return _open_socket(path)
        except UnusableInputError:
            if time.monotonic() > give_up_at:
                raise


def _relay(daemon: socket.socket, keyboard: int) -> bool:
    """Returns whether the table hung up in order to restart, with the user still there."""
    sources, screen, tail = [daemon.fileno(), keyboard], sys.stdout.buffer, b""
    with suppress(ConnectionError):
        while True:
            if keyboard in select.select(sources, [], [])[0]:
                typed, leaving, _ = os.read(keyboard, 256).partition(LEAVE)
                daemon.sendall(typed)
                if leaving or not typed:
                    sources.remove(keyboard)
                    daemon.shutdown(socket.SHUT_WR)
            if select.select([daemon], [], [], 0)[0]:
                if not (answer := daemon.recv(4096)):
                    break
                tail = (tail + answer)[-200:]
                screen.write(answer)
                screen.flush()
    return keyboard in sources and RESTARTING.encode() in tail
