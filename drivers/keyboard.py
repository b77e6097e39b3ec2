"""A USB keyboard's event device: the barcode scanner, the USB keypad and the card reader."""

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

# What a US keyboard adds to those, for a reader that types text: the rest of its keys, and each key with Shift.
_MARKS = {13: "=", 26: "[", 27: "]", 39: ";", 40: "'", 41: "`", 43: "\\", 51: ",", 52: ".", 53: "/", 57: " "}
_SHIFTED = str.maketrans("1234567890-=[];'`\\,./", '!@#$%^&*()_+{}:"~|<>?')
_SHIFT_KEYS = (42, 54)


class KeyboardCodec:
    def __init__(self, *, as_text: bool = False) -> None:
        """`as_text` reads punctuation as well. Letters are always capitals, so Caps Lock makes no difference."""
        self._buffer = b""
        self._keys = _KEYS | _MARKS if as_text else _KEYS
        self._shift_keys = _SHIFT_KEYS if as_text else ()
        self._is_shifted = False

    def feed(self, data: bytes) -> str:
        """The keys that went down. A key that is held does not repeat."""
        self._buffer += data
        whole = len(self._buffer) - len(self._buffer) % INPUT_EVENT.size
        records, self._buffer = self._buffer[:whole], self._buffer[whole:]
        typed = []
        for _, _, kind, code, value in INPUT_EVENT.iter_unpack(records):
            if kind == EV_KEY and code in self._shift_keys:
                self._is_shifted = bool(value)
            elif kind == EV_KEY and value == PRESSED:
                key = self._keys.get(code, "")
                typed.append(key.translate(_SHIFTED) if self._is_shifted else key)
            elif kind == EV_SYN and code == SYN_DROPPED:
                self._is_shifted = False  # its release may be among the keys that were dropped
                typed.append(LOST)
        return "".join(typed)
