"""Feeding a journal's events to the core again. Recovery and the audit are both this."""

import logging
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby
from typing import NamedTuple, cast

import msgspec

from firmware_app.core import Core
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, Gap, Link, Record, Snapshot, checked, genesis, make_snapshot
from firmware_app.journal.store import Journal
from firmware_app.records.events import Event, Salvaged, Started
from firmware_app.records.outcomes import Outcome

log = logging.getLogger(__name__)


class Turn(NamedTuple):
    """One event, and the outcomes that were stored with it."""

    record: Record
    event: Event
    stored: list[Outcome]


def turns(records: Iterable[Record]) -> Iterator[Turn]:
    turn = None
    for record in records:
        entry = record.entry()
        if not isinstance(entry, Outcome):
            if turn:
                yield turn
            turn = Turn(record, entry, [])
        elif turn:
            turn.stored.append(entry)
        else:
            raise DamageError(f"record {record.seq} is an outcome of no event")
    if turn:
        yield turn


def turns_and_gaps(items: Iterable[Record | Gap]) -> Iterator[Turn | Gap]:
    """The turn before a gap may lack some outcomes. Outcomes whose event is in a gap are left out."""
    is_after_gap = False
    for is_gap, run in groupby(items, key=lambda each: isinstance(each, Gap)):
        if is_gap:
            yield from cast(Iterator[Gap], run)
        else:
            records = cast(Iterator[Record], run)
            yield from turns(dropwhile(_is_outcome, records) if is_after_gap else records)
        is_after_gap = is_gap


def _is_outcome(record: Record) -> bool:
    return isinstance(record.entry(), Outcome)


def replay(core: Core | None, turn: Turn) -> tuple[Core | None, list[Outcome]]:
    """Returns the core, and the outcomes that this release draws from the event."""
    if isinstance(turn.event, Salvaged):
        salvaged = Core(turn.event.snapshot) if turn.event.snapshot else None
        return salvaged, turn.stored
    if core is None:
        if not isinstance(turn.event, Started) or turn.event.rules is None:
            raise DamageError("it does not begin with the table's rules")
        return Core.first(turn.event), []
    outcomes = core.apply(turn.event)
    if outcomes != turn.stored:
        for stored in turn.stored:
            core.station.trust(stored)
    return core, outcomes


def sound_link(journal: Journal, snapshot: Snapshot) -> Link | None:
    """Where a snapshot joins the chain, if it is as it was written."""
    link = journal.link(snapshot.seq)
    return link if link and make_snapshot(journal.kind, link, snapshot.body) == snapshot else None


def recover(journal: Journal) -> Core | None:
    """The core as the last durable event left it, or None for a new journal. Only the round in play is replayed."""
    try:
        core, start = starting_point(journal)
        for turn in turns(checked(journal.records(after=start.seq), start, journal.head)):
            core, _ = replay(core, turn)
    except DamageError as error:
        raise UnusableInputError(
            f"{journal.path} is damaged: {error}. `salvage` at the console, or `croupier audit salvage`, "
            "keeps it as evidence and makes the table playable."
        ) from error
    return core


def starting_point(journal: Journal) -> tuple[Core | None, Link]:
    """The snapshot. Without a sound one, the place before the latest salvage, or else the journal's beginning."""
    for snapshot in journal.snapshots():
        try:
            if link := sound_link(journal, snapshot):
                return Core(snapshot.body), link
            log.warning("The snapshot was changed. Replaying the whole journal.")
        except msgspec.DecodeError as error:
            log.warning("The snapshot cannot be read (%s). Replaying the whole journal.", error)
    salvages = [record.seq for record in journal.landmarks("salvaged")]
    before_salvage = journal.link(salvages[-1] - 1) if salvages else None
    return None, before_salvage or genesis(journal.kind)
