"""A USB keyboard's event device: the barcode scanner, the USB keypad and the card reader."""

import struct

INPUT_EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
PRESSED = 1

LOST = "\ufffd"  # stands for keys that the kernel dropped, or that made no sense
OTHER = "\0"  # a key or a control character with no meaning here, such as an arrow

# The kernel's key codes. They name keys and not characters, so Num Lock and Caps Lock make no difference.
_ROWS = {2: "1234567890-=\b\tQWERTYUIOP[]\n", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./", 55: "*", 57: " "}
_NUMERIC_PAD = {71: "789-456+1230.", 96: "\n", 98: "/", 121: ","}
_KEYS = {first + i: key for first, keys in (_ROWS | _NUMERIC_PAD).items() for i, key in enumerate(keys)}
_SHIFTED = str.maketrans("1234567890-=[];'`\\,./", '!@#$%^&*()_+{}:"~|<>?')
_MODIFIERS = {42: "shift", 54: "shift", 29: "control", 97: "control", 56: "alt", 100: "alt"}
_LOCKS = (58, 69, 70)
_LONGEST_ALT_CODE = 4


class KeyboardCodec:
    def __init__(self, *, reads_shift: bool = False) -> None:
        """Without `reads_shift`, Shift is ignored, so digits read alike in any layout. Letters are capitals."""
        self._reads_shift = reads_shift
        self._buffer = b""
        self._held: set[str] = set()
        self._alt_code = ""

    def feed(self, data: bytes) -> str:
        """The characters that were typed. A key that is held does not repeat."""
        self._buffer += data
        whole = len(self._buffer) - len(self._buffer) % INPUT_EVENT.size
        records, self._buffer = self._buffer[:whole], self._buffer[whole:]
        typed = []
        for _, _, kind, code, value in INPUT_EVENT.iter_unpack(records):
            if kind == EV_KEY and code in _MODIFIERS:
                typed.append(self._modify(_MODIFIERS[code], is_down=bool(value)))
            elif kind == EV_KEY and value == PRESSED and code not in _LOCKS:
                typed.append(self._press(_KEYS.get(code, OTHER)))
            elif kind == EV_SYN and code == SYN_DROPPED:
                self._held, self._alt_code = set(), ""  # a release may be among the keys that were dropped
                typed.append(LOST)
        return "".join(typed)

    def _modify(self, modifier: str, *, is_down: bool) -> str:
        """Some devices type a character as Alt held over its ASCII number. It counts when Alt is let go."""
        if is_down:
            self._held.add(modifier)
            return ""
        self._held.discard(modifier)
        if modifier != "alt" or not self._alt_code:
            return ""
        number, self._alt_code = int(self._alt_code), ""
        return chr(number).upper().replace("\r", "\n") if number < 128 else LOST

    def _press(self, key: str) -> str:
        if "alt" in self._held and key.isdecimal() and len(self._alt_code) < _LONGEST_ALT_CODE:
            self._alt_code += key
            return ""
        if "alt" in self._held:  # it is no Alt code, and Alt may only seem to be down
            self._held.remove("alt")
            self._alt_code = ""
            return LOST
        if "control" in self._held:
            return "\n" if key in ("J", "M", "\n") else OTHER
        return key.translate(_SHIFTED) if self._reads_shift and "shift" in self._held else key
