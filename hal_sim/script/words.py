"""The words of one step, read against a table file. What cannot be read raises ValueError."""

import re
from collections import deque
from collections.abc import Collection

from firmware_app.config.table_file import TableFile
from firmware_app.errors import suggest
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, parse_amount, parse_net

LONGEST_WAIT = 31 * 24 * 3600


class Words:
    """The words of a step after its name. Each method takes what it needs from the front."""

    def __init__(self, words: list[str], usage: str, table_file: TableFile) -> None:
        self._words = deque(words)
        self._usage = usage
        self.table_file = table_file

    def word(self) -> str:
        if not self._words:
            raise ValueError(f"something is missing. Write: {self._usage}")
        return self._words.popleft().lower()

    def rest(self) -> list[str]:
        """One word or more."""
        return [self.word() for _ in range(len(self._words) or 1)]

    def text(self) -> str:
        """All that is left, which may be nothing."""
        text, self._words = " ".join(self._words), deque()
        return text.strip('"')

    def verbatim(self) -> str:
        """One word or more, with their letter case and their quotes."""
        if not self._words:
            raise ValueError(f"something is missing. Write: {self._usage}")
        text, self._words = " ".join(self._words), deque()
        return text

    @property
    def left(self) -> range:
        """A turn for each word that is left."""
        return range(len(self._words))

    @property
    def has_more(self) -> bool:
        return bool(self._words)

    def end(self) -> None:
        if self._words:
            raise ValueError(f"'{self._words[0]}' is one word too many. Write: {self._usage}")

    def choice(self, what: str, choices: Collection[str]) -> str:
        word = self.word()
        for choice in choices:
            if choice.lower() == word:
                return choice
        raise ValueError(f"'{word}' is not {what}. {suggest(word, choices)}")

    def spot(self) -> Spot:
        seat = self.table_file.seat_named(self.word())
        if self._words and (numbers := re.fullmatch(r"([a-z-]+):(\d{1,2}(?:-\d{1,2})+)", self._words[0].lower())):
            self._words[0] = f"{numbers[1]}:{'-'.join(sorted(numbers[2].split('-'), key=int))}"
        return Spot(seat, self.choice("a bet at this table", self.table_file.bets))

    def number(self, what: str, numbers: range) -> int:
        word = self.word()
        if word not in map(str, numbers):
            raise ValueError(f"'{word}' is not {what}. Write {numbers[0]} to {numbers[-1]}.")
        return int(word)

    def count(self, most: int) -> int:
        word = self.word()
        if not (word.isascii() and word.isdecimal() and len(word) < 12 and 1 <= int(word) <= most):
            raise ValueError(f"'{word[:40]}' is not a count. Write 1 to {most}.")
        return int(word)

    def plays_with(self, equipment: str) -> None:
        if equipment not in self.table_file.game.equipment:
            raise ValueError(f"{self.table_file.setup.game} has no {equipment}. Remove the step.")

    def amount(self) -> Cents:
        return parse_amount(self.word())

    def net(self) -> Cents:
        return parse_net(self.word())

    def seconds(self) -> float:
        word = self.word()
        if not re.fullmatch(r"\d++\.?\d*+|\.\d+", word, re.ASCII) or float(word) > LONGEST_WAIT:
            raise ValueError(f"'{word}' is not a time. Write seconds, from 0 to {LONGEST_WAIT}.")
        return float(word)

    def hex_bytes(self) -> bytes:
        words = self.rest()
        for word in words:
            if not re.fullmatch(r"(0x)?(?:[0-9a-f]{2})++", word):
                raise ValueError(f"'{word}' is not a byte. Write two hex digits for each, as in 05 30 53.")
        return bytes.fromhex("".join(word.removeprefix("0x") for word in words))

    def needs_controls(self, *sections: str) -> None:
        """Where there is no keypad, a touch screen stands in for it and for the key switch."""
        setup = self.table_file.setup
        if setup.keypad.fitted or not setup.screen.controls:
            self.needs(*sections)

    def needs(self, *sections: str) -> None:
        for section in sections:
            if self.table_file.is_cabinet and section in ("keypad", "presence", "shoe"):
                raise ValueError("a cabinet has no dealer, and finishes each game by itself. Remove the step.")
            if getattr(self.table_file.setup, section).driver == "none":
                raise ValueError(f"this step needs a {section}, and the table has none. Set {section}.driver.")
