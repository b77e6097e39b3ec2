"""The terminal on the console's cable."""

from collections import deque

LINES_KEPT = 200


class Terminal:
    """The console only ever returns the carriage and writes over, so this much of a terminal is enough."""

    def __init__(self) -> None:
        self._above: deque[str] = deque(maxlen=LINES_KEPT)
        self._line = ""
        self._column = 0

    def feed(self, data: bytes) -> None:
        for character in data.decode("ascii", "replace"):
            if character == "\r":
                self._column = 0
            elif character == "\n":
                self._above.append(self._line.rstrip())
                self._line, self._column = "", 0
            elif character.isprintable():
                self._line = self._line[: self._column] + character + self._line[self._column + 1 :]
                self._column += 1

    def around_the_cursor(self) -> list[str]:
        """The text before the cursor, under it, and after it."""
        line, at = self._line.rstrip().ljust(self._column + 1), self._column
        return ["\n".join([*self._above, line[:at]]), line[at], line[at + 1 :]]
