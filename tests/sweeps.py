"""`make test` runs a seeded sample of each long sweep. With LONG_TESTS=1 in the environment, all of it runs."""

import os
import random
from collections import defaultdict

LONG = os.environ.get("LONG_TESTS") == "1"


def how_many(*, short, long):
    return long if LONG else short


def sample(cases, count, kind=lambda case: None, seed=0):
    """At most `count` cases of each kind, in their order."""
    cases = list(cases)
    if LONG:
        return cases
    places = defaultdict(list)
    for place, case in enumerate(cases):
        places[kind(case)].append(place)
    chance = random.Random(seed)
    kept = [place for alike in places.values() for place in chance.sample(alike, min(count, len(alike)))]
    return [cases[place] for place in sorted(kept)]


def left_out(tests):
    """Those of pytest's items that only a long run has, by their marks `long` and `sample`."""
    if LONG:
        return set()
    unwanted = set()
    sweeps = defaultdict(list)
    for test in tests:
        if test.get_closest_marker("long"):
            unwanted.add(test)
        elif test.get_closest_marker("sample"):
            sweeps[test.parent, test.originalname].append(test)
    for (_, name), cases in sweeps.items():
        unwanted |= set(cases) - _each_row_once(cases, seed=name)
    return unwanted


def _each_row_once(cases, seed):
    """A few cases, among which each row of each `parametrize` occurs."""
    rows = {case: set(_rows(case)) for case in cases}
    shuffled = random.Random(seed).sample(cases, len(cases))
    missing = set().union(*rows.values())
    kept = set()
    while missing:
        best = max(shuffled, key=lambda case: len(rows[case] & missing))
        kept.add(best)
        missing -= rows[best]
    return kept


def _rows(case):
    for mark in case.iter_markers("parametrize"):
        names = [mark.args[0]] if isinstance(mark.args[0], str) else mark.args[0]
        yield repr({name: case.callspec.params[name] for name in names})
