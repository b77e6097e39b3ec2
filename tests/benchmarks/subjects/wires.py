"""What each measured process is wired to. It imports next to nothing, so that it weighs on no figure."""

import os
import time

FOLDER = os.environ["BENCH_FOLDER"]
_LIGHTS = int(os.environ["BENCH_LIGHTS"])


def send_frame(frame):
    """The time is taken here, so the way back to the bench is in no figure."""
    os.write(_LIGHTS, time.monotonic_ns().to_bytes(8) + frame)


def open_shoe():
    return os.open(f"{FOLDER}/the-shoe", os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)


def say_ready():
    import socket

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
