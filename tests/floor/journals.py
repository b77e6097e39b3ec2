"""Live journals of a linked table whose link never ran, made by the real table and chain with no drivers."""

import time

from msgspec.structs import replace

from firmware_app.config.load import load_table
from firmware_app.core import Core
from firmware_app.games.bets import Spot
from firmware_app.journal import chain
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records.events import CardDrawn, Chips, Key, Started
from firmware_app.release import release_name

POWER9 = Spot(1, "power9")


def power9_round(cards):
    return [Chips(POWER9, 500), *map(CardDrawn, cards.split()), Chips(POWER9, 0), Key("next")]


FEEDING, HITTING = power9_round("AS 2D 8H 5C"), power9_round("4D 9C 4S QH")


def write_live_journal(state, events, rules=None):
    rules, now = rules or replace(load_table("baccarat").rules, linked=True), int(time.time() * 1000)
    with write_journal(state, "live", WritableJournal) as journal:
        started = Started(release_name(), rules)
        core, records = Core.first(started), [chain.append(journal.head, now, 1, started)]
        snapshot = None
        for event in events:
            number, before = core.state.round, core.snapshot
            for entry in (event, *core.apply(event)):
                records.append(chain.append(records[-1].link, now, number, entry))
            if core.snapshot is not before:
                snapshot = chain.make_snapshot(journal.kind, records[-1].link, core.snapshot)
        journal.commit(records, snapshot)
