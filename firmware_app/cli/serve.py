"""`croupier serve`: a table without systemd. This process is the board, and it keeps the daemon running as another."""

import asyncio
import ctypes
import logging
import shlex
import signal
import sys
from pathlib import Path
from typing import Any

from firmware_app.board import feed, server
from firmware_app.board.stream import Stream
from firmware_app.cli.exits import UNUSABLE, say
from firmware_app.config.flags import Flags
from firmware_app.config.source import TableSource
from firmware_app.console import users
from firmware_app.daemon import until_stopped
from firmware_app.errors import UnusableInputError

log = logging.getLogger(__name__)

LONGEST_SOCKET_PATH = 107  # bytes, on Linux
RESTART_SECONDS = 1.0
POLL_SECONDS = 0.05
_PR_SET_PDEATHSIG = 1


async def serve(table: str, state: Path, host: str, port: int, *, no_devices: bool) -> int:
    """Returns the exit status."""
    table_file = TableSource.of(table, state, Flags(True, no_devices)).read().playable()
    if len(bytes(state / "console.sock")) > LONGEST_SOCKET_PATH:
        raise UnusableInputError(f"{state} is too long a path for the table's sockets. Choose a shorter --state.")
    stopped, stream = until_stopped(), Stream()
    arguments = ["run", "--state", str(state), "--controls", *(["--no-devices"] if no_devices else []), "--", table]
    has_controls = table_file.setup.screen.controls
    async with server.serving(feed.socket_path(state), host, port, controls=has_controls, stream=stream) as address:
        announcing = asyncio.create_task(_announce(stream, address, state, has_controls=has_controls))
        try:
            while True:
                status = await _run_daemon(arguments, stopped)
                if stopped.done() or status in (0, UNUSABLE) or not announcing.done():
                    return status if status >= 0 else 1
                log.error("The table stopped with status %d. It starts again from its journal.", status)
                await asyncio.sleep(RESTART_SECONDS)
        finally:
            announcing.cancel()


async def _run_daemon(arguments: list[str], stopped: "asyncio.Future[None]") -> int:
    command = [sys.executable, "-P", "-m", "firmware_app", *arguments]
    daemon = await asyncio.create_subprocess_exec(*command, preexec_fn=_stop_with_parent, start_new_session=True)
    ended = asyncio.ensure_future(daemon.wait())
    either: list[asyncio.Future[Any]] = [ended, stopped]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    if not ended.done():
        daemon.terminate()
    status = await ended
    return 0 if stopped.done() and status == -signal.SIGTERM else status


def _stop_with_parent() -> None:
    """A daemon that outlived a killed board would hold the journal, and keep the next `serve` out."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


async def _announce(stream: Stream, address: str, state: Path, *, has_controls: bool) -> None:
    while stream.line == b"null":
        await asyncio.sleep(POLL_SECONDS)
    lines = [f"The players' board is at {address}"]
    if has_controls:
        lines += [f"The dealer's touch screen is at {address}touch", *_about_users(state)]
    say("\n".join([*lines, "Ctrl-C stops the table. The same command goes on from where it was."]))


def _about_users(state: Path) -> list[str]:
    try:
        known = users.load_users(state)
    except UnusableInputError as error:
        return [str(error)]
    if users.screen_users(known):
        return []
    folder = f"--state {shlex.quote(str(state))}"
    lines = ["No user can sign in yet. Add one in another terminal, with a PIN:"]
    lines.append(f"  croupier user add NAME --role supervisor --pin {folder}")
    return [*lines, f"Or give a PIN to a user that you have: croupier user pin NAME {folder}"] if known else lines
