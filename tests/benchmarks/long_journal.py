"""Long journals, made by the real table and chain with no drivers, and many rounds to a commit."""

import shutil
import time

from firmware_app.core import Core
from firmware_app.journal import chain
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records.events import CardDrawn, Chips, Key, Started, Swept
from firmware_app.records.outcomes import Alarm
from firmware_app.release import release_name
from tests.benchmarks.coups import BETS, TABLE, coups
from tests.benchmarks.process import WORK

RECORDS_A_COMMIT = 20_000


def events_of(coup):
    if coup.burn:
        yield Key("shuffle")
    yield from map(CardDrawn, coup.burn)
    yield from (Chips(spot, cents) for spot, cents in BETS.items())
    yield from (Key("close"), Swept())
    yield from map(CardDrawn, coup.cards)
    yield from (Chips(spot, 0) for spot in BETS)
    yield Key("next")


def write(state, rounds):
    with write_journal(state, "live", WritableJournal) as journal:
        started = Started(release_name(), TABLE.rules, sweeps=True)
        core, now = Core.first(started), int(time.time() * 1000)
        journal.commit([chain.append(journal.head, now, 1, started)], None)
        head, records = journal.head, []
        for number, coup in enumerate(coups(rounds), 1):
            for event in events_of(coup):
                for entry in (event, *core.apply(event)):
                    assert not isinstance(entry, Alarm), entry
                    records.append(chain.append(head, now, number, entry))
                    head = records[-1].link
            if len(records) >= RECORDS_A_COMMIT or number == rounds:
                journal.commit(records, chain.make_snapshot(journal.kind, head, core.snapshot))
                records = []
        assert core.state.round == rounds + 1


def long_journal(rounds):
    """A state folder of so many rounds. It is kept until the release changes."""
    kept = WORK / "journals" / release_name()
    state, partial = kept / str(rounds), kept / f"{rounds}.partial"
    if not state.exists():
        for stale in {*kept.parent.glob("*"), *kept.glob(partial.name)} - {kept}:
            shutil.rmtree(stale)
        write(partial, rounds)
        partial.rename(state)
    return state
