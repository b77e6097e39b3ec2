"""What a target is, and the seeded mutations that `make test` tries on it."""

import random
import re
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

LONGEST_INPUT = 16_384
AWKWARD = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"#',.-;=[\\]{}\x1b\x7f\xff"),
    *b"0 -1 00 1,000 0.001 1e999 nan inf true [] {} '' 99999999999999999999 1979-05-27".split(),
    *(character.encode() for character in "\u00e9\u00b2\u0663\u00a0\u0130\u2028\ufeff\U0001f0a1"),
]


class Target(NamedTuple):
    check: Callable[[bytes], object]  # returns something true if the parser made sense of any of the bytes
    samples: Sequence[bytes]
    tries: int  # with LONG_TESTS=1. `make test` makes a quarter of them


def mutated(samples, chance):
    """A sample with a few bytes, words or lines changed. Random bytes alone would get past no parser's first check."""
    data, other = chance.choice(samples), chance.choice(samples)
    for _ in range(chance.choice((1, 1, 2, 3, 8))):
        unit = chance.choice((rb"(?s).", rb"[\w.:-]+", rb"[\w.:-]+", rb"[^\r\n]+[\r\n]?"))
        start, end = chance.choice([found.span() for found in re.finditer(unit, data)] or [(0, 0)])
        borrowed = chance.choice(re.findall(unit, other) or [b""])
        repeated = data[start:end] * chance.choice((0, 2, 30))
        new = chance.choice((borrowed, borrowed, repeated, chance.choice(AWKWARD), chance.randbytes(1)))
        data = (data[:start] + new + data[chance.choice((start, end, end)) :])[:LONGEST_INPUT]
    return data


def pieces(data):
    """The bytes as a port might deliver them. They seed their own cuts, so a saved input fails again alone."""
    chance, start = random.Random(zlib.crc32(data)), 0
    while start < len(data):
        size = chance.choice((1, 2, 7, 64, 500))
        yield data[start : start + size]
        start += size
