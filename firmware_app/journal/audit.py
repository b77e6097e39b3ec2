"""Checking a whole journal (its chain, and that its events lead to its settlements), and making a checked backup."""

import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from firmware_app.core import Core
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, checked, genesis
from firmware_app.journal.replay import replay, sound_link, turns
from firmware_app.journal.store import FILE_NAME, Journal, read_journal
from firmware_app.records.outcomes import RoundEnded
from firmware_app.release import release_name


@dataclass
class Findings:
    """What an audit found. It covers finished rounds only: a hash over a face-down card would give the card away."""

    kind: str = ""
    rounds: int = 0
    records: int = 0
    head: str = ""
    head_round: int = 0  # the last that the head covers: burnt cards keep it back until their shoe ends
    rule_changes: dict[int, str] = field(default_factory=dict)  # a round, and the release that played it


def verify(state: Path) -> Findings:
    """Raises DamageError at the first thing that is wrong."""
    with read_journal(state) as journal:
        journal.check_file()
        return _verify(journal)


def _verify(journal: Journal) -> Findings:
    findings = Findings(journal.kind)
    core: Core | None = None
    snapshot_seq = None
    all_ours = True
    public_seq = shoe_number = 0
    for turn in turns(checked(journal.records(), genesis(journal.kind), journal.head)):
        core, outcomes = replay(core, turn)
        release = core.state.release
        all_ours = all_ours and release == release_name()
        if outcomes != turn.stored:
            # Once another release has ruled otherwise, what it carried forward may differ as well.
            if release == release_name() and not findings.rule_changes:
                raise DamageError(
                    f"round {turn.record.round} replays to other outcomes than record {turn.record.seq} had"
                )
            findings.rule_changes.setdefault(turn.record.round, release)
        head_is_public = core.station.shoe_number != shoe_number
        shoe_number = core.station.shoe_number
        for offset, stored in enumerate(turn.stored, 1):
            if isinstance(stored, RoundEnded):
                findings.rounds, findings.records = stored.round, turn.record.seq + offset
                snapshot_seq = turn.record.seq + len(turn.stored)
                head_is_public |= not core.station.has_secrets
        if head_is_public:
            public_seq, findings.head_round = findings.records, findings.rounds
    _verify_snapshot(journal, snapshot_seq, core.snapshot if core and all_ours else None)
    if link := journal.link(public_seq):
        findings.head = link.hash.hex()
    return findings


def _verify_snapshot(journal: Journal, seq: int | None, body: bytes | None) -> None:
    snapshots = journal.snapshots()
    if [snapshot.seq for snapshot in snapshots] != ([] if seq is None else [seq]):
        raise DamageError("the snapshot is missing, or is not of the last finished round")
    for snapshot in snapshots:
        if not sound_link(journal, snapshot) or body not in (None, snapshot.body):
            raise DamageError("the snapshot was changed")


def back_up(state: Path, target: Path) -> Findings:
    """Copy a state folder while its table runs. The target appears only once it is whole, synced and verified."""
    if target.exists():
        raise UnusableInputError(f"{target} exists already. Name a new folder, so that no backup is overwritten.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with read_journal(state) as journal, tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, "state")
        copy.mkdir(mode=0o700)
        for file in state.iterdir():
            if file.is_file() and not file.name.startswith((FILE_NAME, "lock")):
                shutil.copy2(file, copy)
        (copy / FILE_NAME).touch(mode=0o600)
        journal.copy_to(copy / FILE_NAME)
        findings = verify(copy)
        os.sync()
        copy.rename(target)
    return findings
