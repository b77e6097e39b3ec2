"""Run in the daemon's place on the test machine. It prints what the unit allows, as JSON."""

import json
import os
import socket
import sys


def allowed(act, *arguments):
    try:
        act(*arguments)
    except OSError:
        return False
    return True


ACTS = {
    "read": lambda path: os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY),
    "write": lambda path: os.open(path, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY),
    "fifo": os.mkfifo,
    "socket": lambda family: socket.socket(getattr(socket, family)),
}

if __name__ == "__main__":
    asked = [argument.split(":") for argument in sys.argv[1:]]
    print(json.dumps({f"{act}:{what}": allowed(ACTS[act], what) for act, what in asked}))
