"""Feeding a journal's events to a table again. Recovery and the audit are both this."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, Link, Record, Snapshot, checked, genesis, seal
from firmware_app.journal.store import Journal
from firmware_app.table.events import Event, Started
from firmware_app.table.outcomes import Alarm, Outcome, RoundEnded
from firmware_app.table.table import Table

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


def replay(table: Table | None, turn: Turn) -> tuple[Table, list[Outcome]]:
    """Returns the table, and the outcomes that this release draws from the event."""
    if table is None:
        if not isinstance(turn.event, Started) or turn.event.rules is None:
            raise DamageError("it does not begin with the table's rules")
        return Table.first(turn.event.rules, turn.event.release), []
    outcomes = table.apply(turn.event)
    if outcomes != turn.stored:
        for stored in turn.stored:
            table.trust(stored)
    return table, outcomes


def sound_link(journal: Journal, snapshot: Snapshot) -> Link | None:
    """Where a snapshot joins the chain, if it is as it was written."""
    link = journal.link(snapshot.seq)
    return link if link and seal(journal.kind, link, snapshot.body) == snapshot else None


class Recovered(NamedTuple):
    table: Table | None  # None if the journal is new
    alarms: list[Alarm]  # those raised since the last round ended


def recover(journal: Journal) -> Recovered:
    """The table as the last durable event left it. Only the round in play is replayed."""
    try:
        table, start = _from_snapshot(journal)
        alarms: list[Alarm] = []
        for turn in turns(checked(journal.records(after=start.seq), start, journal.head)):
            table, _ = replay(table, turn)
            for stored in turn.stored:
                if isinstance(stored, RoundEnded):
                    alarms.clear()
                elif isinstance(stored, Alarm):
                    alarms.append(stored)
    except (DamageError, sqlite3.Error) as error:
        raise UnusableInputError(
            f"{journal.path} is damaged: {error}. Keep the folder as evidence, and restore a backup "
            "or start with a new --state."
        ) from error
    return Recovered(table, alarms)


def _from_snapshot(journal: Journal) -> tuple[Table | None, Link]:
    for snapshot in journal.snapshots():
        try:
            if link := sound_link(journal, snapshot):
                return Table.from_snapshot(snapshot.body), link
            log.warning("The snapshot was changed. Replaying the whole journal.")
        except msgspec.DecodeError as error:
            log.warning("The snapshot cannot be read (%s). Replaying the whole journal.", error)
    return None, genesis(journal.kind)
