"""Reading a journal's entries in order, with its chain checked on the way."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from firmware_app.journal.chain import Record, checked, genesis
from firmware_app.journal.store import read_journal
from firmware_app.table.events import Event
from firmware_app.table.outcomes import Outcome, Settlement


def history(state: Path) -> Iterator[tuple[Record, Event | Outcome]]:
    with read_journal(state) as journal:
        for record in checked(journal.records(), genesis(journal.kind), journal.head):
            yield record, record.entry()


def final_settlements(state: Path) -> Iterator[Settlement]:
    """Each round's last settlement, since a void replaces a result."""
    latest = None
    for _, entry in history(state):
        if isinstance(entry, Settlement):
            if latest and latest.round != entry.round:
                yield latest
            latest = entry
    if latest:
        yield latest


def wheel_numbers(state: Path) -> Counter[int]:
    results = (settlement.result for settlement in final_settlements(state))
    return Counter(result["number"] for result in results if result and "number" in result)
