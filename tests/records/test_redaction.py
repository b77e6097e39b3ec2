"""A stored field is masked unless it is declared public."""

from typing import get_args

import pytest

from firmware_app.records import events, outcomes
from firmware_app.records.redaction import FIELDS, MASK, masked, redact

STORED = [*get_args(events.Event), *get_args(outcomes.Outcome)]


def test_every_stored_type_is_declared_and_no_other():
    assert set(FIELDS) == set(STORED)


def test_every_entry_that_is_no_base_class_is_an_event_or_an_outcome():
    defined = [each for module in (events, outcomes) for each in vars(module).values() if isinstance(each, type)]
    entries = {each for each in defined if issubclass(each, events.Entry)}
    assert entries - {events.Entry, events.ByUser, events.FromSource} == set(STORED)


@pytest.mark.parametrize("kind", STORED, ids=lambda kind: kind.__name__)
def test_every_field_is_declared_and_no_other(kind):
    assert set(FIELDS[kind]) == set(kind.__struct_fields__)


def test_an_undeclared_field_is_masked(monkeypatch):
    fault = events.DeviceFault("shoe", "9S is stuck")
    assert masked(fault) == fault
    monkeypatch.delitem(FIELDS[events.DeviceFault], "meaning")
    assert masked(fault) == events.DeviceFault("shoe", MASK)


def test_every_field_of_an_undeclared_type_is_masked():
    class Peeked(events.Entry, frozen=True, tag="peeked"):
        card: str
        seat: int

    (record,) = redact([(1, 0, 1, Peeked("9S", 3))])
    assert (record.kind, record.fields) == ("peeked", {"card": MASK, "seat": MASK})
