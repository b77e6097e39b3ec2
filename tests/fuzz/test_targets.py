import random

import pytest

from tests.fuzz import codecs, files, live
from tests.fuzz.target import mutated

TARGETS = codecs.TARGETS | files.TARGETS | live.TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises_on_mutated_samples(name):
    target, chance, understood = TARGETS[name], random.Random(name), 0
    for _ in range(target.tries):
        data = mutated(target.samples, chance)
        try:
            understood += bool(target.check(data))
        except Exception as error:
            error.add_note(f"The input: {data!r}")
            raise
    assert understood, "no input got past the parser's first check"
