"""Long journals, made by the real table and chain with no drivers, and many rounds to a commit."""

import shutil
import time

from firmware_app.core import Core
from firmware_app.games.bets import Spot
from firmware_app.journal import chain
from firmware_app.journal.store import WritableJournal, read_journal, write_journal
from firmware_app.records.events import CardDrawn, Chips, DealerChanged, Key, Shift, Started, Swept
from firmware_app.records.outcomes import Alarm
from firmware_app.release import release_name
from tests.benchmarks.coups import BETS, TABLE, coups
from tests.benchmarks.process import WORK

RECORDS_A_COMMIT = 20_000
ROUNDS_REPEATED = 5_000
ROUNDS_A_SHIFT, ROUNDS_A_DEALER = 500, 50
STAKES = BETS | {Spot(4, "power9"): 500}


def events_of(coup, number, core):
    if number % ROUNDS_A_SHIFT == 1:
        yield from [Shift(open=False, user="pit")] if number > 1 else []
        yield Shift(open=True, user="pit")
    if number % ROUNDS_A_DEALER == 1:
        yield DealerChanged(f"dealer{number // ROUNDS_A_DEALER % 9}", user="pit")
    if coup.burn:
        yield Key("shuffle")
    yield from map(CardDrawn, coup.burn)
    yield from (Chips(spot, cents) for spot, cents in STAKES.items())
    yield from (Key("close"), Swept())
    yield from map(CardDrawn, coup.cards)
    if core.station.round.settlement.awards:
        yield Key("sign-off", supervisor=True)
    yield from (Chips(spot, 0) for spot in STAKES)
    yield Key("next")


def write(state, rounds):
    with write_journal(state, "live", WritableJournal) as journal:
        started = Started(release_name(), TABLE.rules, sweeps=True)
        core, now = Core.first(started), int(time.time() * 1000)
        journal.commit([chain.append(journal.head, now, 1, started)], None)
        head, records = journal.head, []
        for number, coup in enumerate(coups(rounds), 1):
            for event in events_of(coup, number, core):
                for entry in (event, *core.apply(event)):
                    assert not isinstance(entry, Alarm), entry
                    records.append(chain.append(head, now, number, entry))
                    head = records[-1].link
            if len(records) >= RECORDS_A_COMMIT or number == rounds:
                journal.commit(records, chain.make_snapshot(journal.kind, head, core.snapshot))
                records = []
        assert core.state.round == rounds + 1


def write_repeated(state, rounds):
    """The same rounds over and over under new numbers, which is ten times as quick. It does not replay."""
    with read_journal(long_journal(ROUNDS_REPEATED)) as played:
        started, *records = played.records()
    with write_journal(state, "live", WritableJournal) as journal:
        journal.commit([started], None)
        for before in range(0, rounds, ROUNDS_REPEATED):
            head, renumbered = journal.head, []
            for record in records:
                if before + record.round <= rounds:
                    body = record.body.replace(f'"round":{record.round},', f'"round":{before + record.round},')
                    entry = record._replace(body=body).entry()
                    renumbered.append(chain.append(head, record.at, before + record.round, entry))
                    head = renumbered[-1].link
            journal.commit(renumbered, None)


def long_journal(rounds, write=write):
    """A state folder of so many rounds. It is kept until the release changes."""
    kept = WORK / "journals" / release_name()
    state, partial = kept / f"{write.__name__}-{rounds}", kept / f"{write.__name__}-{rounds}.partial"
    if not state.exists():
        for stale in {*kept.parent.glob("*"), *kept.glob(partial.name)} - {kept}:
            shutil.rmtree(stale)
        write(partial, rounds)
        partial.rename(state)
    return state
