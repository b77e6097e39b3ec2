"""Errors that reach a person as a message, never as a traceback."""

import re
from collections.abc import Iterable

LONGEST_MESSAGE = 4000

_PASSWORD = re.compile(r"(postgres(?:ql)?:/+[^:/@\s]*:)(?:\S*(?=@)|\S+)|(password\s*=\s*)[^&\s]+", re.IGNORECASE)


class UnusableInputError(Exception):
    """A file, folder or argument cannot be used. The text gives the place, the cause and the remedy."""


class KeyProblemError(Exception):
    """Something is wrong with one key of a table file. Whoever read the file adds its name."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key = key


def nearest(word: str, choices: Iterable[str], likeness: float = 0.5) -> str:
    """The choice that is most like the word, if any has that likeness, from 0 to 1."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, choices, n=1, cutoff=likeness)), "")


def suggest(word: str, choices: Iterable[str]) -> str:
    """A remedy for a word that is not among the choices: the nearest one, or else all of them."""
    known = list(choices)
    if near := nearest(word[:100].lower(), known):
        return f"Did you mean '{near}'?"
    return f"Choose from: {', '.join(known)}."


def abridged(message: str) -> str:
    """A message may quote what was typed, at any length. Its place is at its start, and its remedy at its end."""
    half = LONGEST_MESSAGE // 2
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:half]} ... {message[5 - half :]}"


def without_passwords(text: str) -> str:
    """For a message that quotes what was typed, which may be a database's address in the wrong place, or cut short."""
    return _PASSWORD.sub(r"\1\2***", text)


def printable(text: str) -> str:
    """Typed text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
