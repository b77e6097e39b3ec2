"""A run's journal, encoded, decoded and replayed as the audit and a start would do it."""

import msgspec
from msgspec.structs import replace

from firmware_app.core import Core
from firmware_app.journal import chain
from firmware_app.journal.replay import replay, turns
from tests.proof.core.run import check


def stored_and_read(run):
    """The run's turns as the journal gives them back, which must be as they were."""
    records = [chain.append(chain.genesis("simulated"), 0, 1, run.started)]
    for turn in run.turns:
        records += chain.append_turn(records[-1].link, 0, turn.round, [turn.event, *turn.outcomes])
    first, *read = turns(records)
    check("replay", first.event == run.started, "the rules are not read as they were written", first.event)
    for live, turn in zip(run.turns, read, strict=True):
        is_same = (turn.event, turn.stored) == (live.event, live.outcomes)
        check("replay", is_same, "a record is not read as it was written", live, turn)
    return first, read


def check_replays(run, first, read):
    """One core goes through the whole journal, and another is made afresh from each snapshot."""
    whole, _ = replay(None, first)
    fresh = Core(whole.snapshot)
    for live, turn in zip(run.turns, read, strict=True):
        whole = _replayed("from the start", whole, turn, live)
        fresh = _replayed("from a snapshot", fresh, turn, live)
        if live.snapshot:
            fresh = Core(live.snapshot)
    for core in (whole, fresh):
        check("replay", _state(core) == _state(run.core), "the last view differs", _state(core), _state(run.core))
    run.counts["rounds replayed"] += run.counts["rounds"]


def _replayed(how, core, turn, live):
    core, outcomes = replay(core, turn)
    check("replay", outcomes == live.outcomes, f"{how}, the outcomes differ", live[:3], outcomes)
    if live.snapshot not in (None, core.snapshot):
        ours, theirs = (
            msgspec.msgpack.decode(each, type=dict[str, msgspec.Raw]) for each in (live.snapshot, core.snapshot)
        )
        fields = [(name, bytes(ours.get(name, b"")), bytes(theirs.get(name, b""))) for name in ours | theirs]
        check(
            "replay", False, f"{how}, the snapshot differs", live[:3], *(each for each in fields if each[1] != each[2])
        )
    return core


def _state(core):
    """Standing alarms are in no snapshot, since each device reports afresh after a start."""
    return replace(core.station.view(), game=None, alarms=(), latest_alarm=None, alarm_count=0)
