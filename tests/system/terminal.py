"""Talking to a program or a serial line by waiting for what it says."""

import os
import re
import select
import time

PATIENCE_SECONDS = 240  # only so that a hang fails. Emulation on a busy machine is very slow


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor
        self._unread = ""
        self.transcript = ""

    def send(self, text):
        data = text.encode()
        while data:
            data = data[os.write(self._descriptor, data) :]

    def expect(self, pattern, seconds=PATIENCE_SECONDS):
        """Returns the match. What came before it is dropped."""
        deadline = time.monotonic() + seconds
        while not (match := re.search(pattern, self._unread, re.DOTALL)):
            ready, _, _ = select.select([self._descriptor], [], [], max(0, deadline - time.monotonic()))
            assert ready, f"{pattern!r} did not come in {seconds} s. This did:\n{self._unread}"
            text = self._read()
            assert text, f"The line closed before {pattern!r}, after:\n{self._unread}"
            self._unread += text
            self.transcript += text
        self._unread = self._unread[match.end() :]
        return match

    def _read(self):
        try:
            return os.read(self._descriptor, 65536).decode(errors="replace")
        except OSError:  # how a pty tells that its other end has closed
            return ""
