"""A USB keyboard's event device: the barcode scanner and the USB keypad."""

import struct

INPUT_EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
PRESSED = 1

LOST = "\ufffd"  # stands for keys that the kernel dropped

# The kernel's key codes. They name keys and not characters, so Num Lock and the layout make no difference.
_ROWS = {2: "1234567890-", 14: "\b", 16: "QWERTYUIOP", 28: "\n", 30: "ASDFGHJKL", 44: "ZXCVBNM", 55: "*"}
_NUMERIC_PAD = {71: "789-456+1230.", 96: "\n", 98: "/"}
_KEYS = {first + i: key for first, keys in (_ROWS | _NUMERIC_PAD).items() for i, key in enumerate(keys)}


class KeyboardCodec:
    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> str:
        """The keys that went down. A key that is held does not repeat."""
        self._buffer += data
        whole = len(self._buffer) - len(self._buffer) % INPUT_EVENT.size
        records, self._buffer = self._buffer[:whole], self._buffer[whole:]
        typed = []
        for _, _, kind, code, value in INPUT_EVENT.iter_unpack(records):
            if kind == EV_KEY and value == PRESSED:
                typed.append(_KEYS.get(code, ""))
            elif kind == EV_SYN and code == SYN_DROPPED:
                typed.append(LOST)
        return "".join(typed)
