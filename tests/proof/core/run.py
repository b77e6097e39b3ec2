"""A live core, and the journal of what it was sent."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from firmware_app.core import Core
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode, Refused
from tests.core.no_wires import RELEASE


class CheckFailedError(Exception):
    """Its text begins with the name of the check: money, secrecy, replay or play."""


def check(kind, holds, *details):
    if not holds:
        raise CheckFailedError(f"{kind}: " + "\n  ".join(map(str, details)))


def was_refused(outcomes):
    return any(
        isinstance(outcome, Refused) or (isinstance(outcome, Alarm) and outcome.code is AlarmCode.BAD_MOVE)
        for outcome in outcomes
    )


class Turn(NamedTuple):
    round: int
    event: events.Event
    outcomes: list
    snapshot: bytes | None  # if this event led to a new one


class Run:
    """Each of `watchers` is called with every event and its outcomes."""

    def __init__(self, table_file):
        self.table_file = table_file
        self.started = events.Started(RELEASE, table_file.rules, sweeps=True)
        self.core = Core.first(self.started)
        self.turns = []
        self.watchers = []
        self.counts = Counter()
        self.snapshot_at = 0  # how many turns the latest snapshot includes

    @property
    def station(self):
        return self.core.station

    def send(self, event):
        core = self.core
        number, snapshot = core.state.round, core.snapshot
        try:
            outcomes = core.apply(event)
        except Exception as error:
            error.add_note(f"on {event!r}")
            raise
        if isinstance(event, events.Salvaged):
            event = replace(event, snapshot=core.snapshot)
        is_new = core.snapshot is not snapshot
        self.turns.append(Turn(number, event, outcomes, core.snapshot if is_new else None))
        if is_new:
            self.snapshot_at = len(self.turns)
        for watch in self.watchers:
            watch(event, outcomes)
        return outcomes

    def restart(self):
        """As after a power cut: play goes on with a new core, made from the snapshot and the events since."""
        recovered = Core(self.core.snapshot)
        for turn in self.turns[self.snapshot_at :]:
            outcomes = recovered.apply(turn.event)
            check("replay", outcomes == turn.outcomes, "a restart gives other outcomes", turn, outcomes)
        self.core = recovered
        self.counts["restarts from the snapshot"] += 1
        self.send(events.Started(RELEASE, sweeps=True))
