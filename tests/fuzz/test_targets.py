import random

import pytest

from tests.fuzz import codecs, files, live, requests, stored, typed
from tests.fuzz.target import LONGEST_INPUT, mutated
from tests.sweeps import how_many

TARGETS = codecs.TARGETS | files.TARGETS | typed.TARGETS | stored.TARGETS | live.TARGETS | requests.TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises_on_mutated_samples(name):
    target, chance, understood = TARGETS[name], random.Random(name), 0
    assert max(map(len, target.samples)) < LONGEST_INPUT, "a sample that is cut short is never understood"
    enough = how_many(short=target.tries // 4, long=target.tries)
    for tried in range(target.tries):
        if understood and tried >= enough:
            break
        data = mutated(target.samples, chance)
        try:
            understood += bool(target.check(data))
        except Exception as error:
            error.add_note(f"The input: {data!r}")
            raise
    assert understood, "no input got past the parser's first check"


def test_an_error_that_is_written_into_a_captures_pin_reading_changes_nothing():
    (sound,) = TARGETS["capture"].samples
    changed = sound.replace(b'"gpio","26","00",""]', b'"gpio","26","00","broken"]')
    assert changed != sound
    assert files.capture(changed) == files.capture(sound) != []
