"""Telling systemd that the table is ready, and that it is still alive."""

import logging
import os
import socket
from collections.abc import Callable

from drivers.hal import Loop

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as sender:
            sender.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
    except OSError as error:
        log.warning("systemd was not told %s: %s", message, error)


def feed_watchdog(loop: Loop, healthy: Callable[[], bool]) -> None:
    """The loop itself notifies systemd, so a loop that hangs stops the notices."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    if not microseconds.isdecimal() or not int(microseconds):
        return

    def feed() -> None:
        if healthy():
            notify("WATCHDOG=1")
        loop.later(int(microseconds) / 4e6, feed)

    feed()
