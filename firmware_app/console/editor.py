"""A line editor: bytes in, bytes out. It writes plain ASCII and never queries the terminal."""

import os
from collections import deque
from collections.abc import Callable, Iterable

COLUMNS = 80
LONGEST_LINE = 200
HISTORY = 50

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NUMBERED = {"1~": "home", "7~": "home", "3~": "delete", "4~": "end", "8~": "end"}
_CONTROLS = {1: "home", 3: "cancel", 4: "delete", 5: "end", 8: "erase", 9: "tab", 21: "kill", 127: "erase"}


class KeyDecoder:
    """A key is a printable character or a name, such as `enter`. Noise and flow control are no key."""

    def __init__(self) -> None:
        self._escape: str | None = None
        self._after_return = False

    def feed(self, data: bytes) -> list[str]:
        return [key for byte in data if (key := self._key(byte))]

    def _key(self, byte: int) -> str | None:
        after_return, self._after_return = self._after_return, byte == 13
        if byte == 27:
            self._escape = ""
        elif self._escape is not None and 32 <= byte < 127:
            return self._escaped(self._escape + chr(byte))
        else:
            self._escape = None
            if byte == 13 or (byte == 10 and not after_return):
                return "enter"
            return chr(byte) if 32 <= byte < 127 else _CONTROLS.get(byte)
        return None

    def _escaped(self, sequence: str) -> str | None:
        unfinished = sequence in ("[", "O") or (sequence[0] == "[" and sequence[-1] in "0123456789;")
        self._escape = sequence if unfinished and len(sequence) < 10 else None
        if unfinished or sequence[0] not in "[O":
            return None
        return _NUMBERED.get(sequence[1:]) or _ARROWS.get(sequence[-1])


class LineEditor:
    """The line being typed, with its cursor, history and completion."""

    def __init__(self, write: Callable[[str], None], complete: Callable[[list[str]], Iterable[str]]) -> None:
        """`complete` is given the words before the one being typed, and returns what may come next."""
        self._write = write
        self._complete = complete
        self.history: deque[str] = deque(maxlen=HISTORY)
        self._prompt = self._text = ""
        self._cursor = self._recalled = 0
        self._secret = False

    def ask(self, prompt: str, *, secret: bool = False) -> None:
        self._prompt, self._secret = prompt, secret
        self._text, self._cursor, self._recalled = "", 0, 0
        self._write(prompt)

    def press(self, key: str) -> str | None:
        """Returns the line once it is entered. Ctrl-C enters an empty one."""
        if key in ("enter", "cancel"):
            self._write("\r\n")
            return self._text if key == "enter" else ""
        appending = len(key) == 1 and self._cursor == len(self._text) < self._room
        self._edit(key)
        if self._secret:
            return None
        if appending:
            self._write(key)
        else:
            self._redraw()
        return None

    @property
    def _room(self) -> int:
        return COLUMNS - 1 - len(self._prompt)

    def _edit(self, key: str) -> None:
        before, after = self._text[: self._cursor], self._text[self._cursor :]
        match key:
            case "erase":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "kill":
                before = after = ""
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self._text
            case "end":
                before, after = self._text, ""
            case "up" | "down":
                if not self._secret:
                    before, after = self._recall(1 if key == "up" else -1), ""
            case "tab":
                if not self._secret:
                    before = self._completed(before)[: LONGEST_LINE - len(after)]
            case _:
                if len(self._text) < LONGEST_LINE:
                    before += key
        self._text, self._cursor = before + after, len(before)

    def _recall(self, further_back: int) -> str:
        self._recalled = max(0, min(len(self.history), self._recalled + further_back))
        return self.history[-self._recalled] if self._recalled else ""

    def _completed(self, before: str) -> str:
        *words, begun = before.lower().split(" ")
        offered = self._complete(list(filter(None, words)))
        choices = [word for word in offered if word.startswith(begun) and word.isascii() and word.isprintable()]
        if len(choices) == 1:
            return before + choices[0][len(begun) :] + " "
        shared = os.path.commonprefix(choices)[len(begun) :]  # noqa: RUF071 (these are words, and not paths)
        if choices and not shared:
            self._write("\r\n" + " ".join(choices)[: 4 * COLUMNS] + "\r\n")
        return before + shared

    def _redraw(self) -> None:
        """A long line slides sideways, since going up a row would need the terminal's help."""
        first = max(0, self._cursor - self._room)
        shown = self._text[first : first + self._room]
        self._write(f"\r{self._prompt}{shown.ljust(self._room)}\r{self._prompt}{shown[: self._cursor - first]}")
