"""Which shoe each round was dealt from. No record says so, since the core concludes it, and so this is a replay."""

from pathlib import Path

from firmware_app.journal.progress import Tell, silent, with_progress
from firmware_app.journal.replay import Turn, replay, turns_and_gaps
from firmware_app.journal.store import read_journal
from firmware_app.records.events import Salvaged
from firmware_app.records.outcomes import RoundEnded, Settlement
from firmware_app.records.rules import DealtFrom


def shoes_by_round(state: Path, progress: Tell = silent) -> dict[int, DealtFrom | None]:
    """It is None for a round between a gap and the next salvage, which cannot be replayed."""
    found: dict[int, DealtFrom | None] = {}
    core, is_after_gap = None, False
    with read_journal(state) as journal:
        for turn in turns_and_gaps(with_progress(journal.sound_records(), journal.head.seq, progress)):
            if not isinstance(turn, Turn):
                core, is_after_gap = None, True
                continue
            is_after_gap = is_after_gap and not isinstance(turn.event, Salvaged)
            before = DealtFrom(core.station.shoe_number, core.station.rules) if core else None
            core = None if is_after_gap else replay(core, turn)[0]
            after = DealtFrom(core.station.shoe_number, core.station.rules) if core else None
            ended = [each.round for each in turn.stored if isinstance(each, RoundEnded)]
            # The first settlement counts, since the shoe may be shuffled while the round is being paid.
            for number in (each.round for each in turn.stored if isinstance(each, Settlement)):
                found.setdefault(number, before if number in ended else after)
    return found
