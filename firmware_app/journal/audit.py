"""Checking a whole journal (its chain, and that its events lead to its settlements), and making a checked backup."""

import os
import shutil
import tempfile
import time
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path

from firmware_app.core import Core
from firmware_app.errors import UnusableInputError
from firmware_app.journal.chain import DamageError, Gap
from firmware_app.journal.damage import lost_ends
from firmware_app.journal.progress import Tell, silent, with_progress
from firmware_app.journal.replay import Turn, replay, sound_link, turns_and_gaps
from firmware_app.journal.store import ARCHIVES, FILE_NAME, Journal, journal_files, read_journal, require_journal
from firmware_app.records.events import Salvaged
from firmware_app.records.outcomes import Concealed, RoundEnded
from firmware_app.records.redaction import RECORDS_OF_A_CALL, is_left_out_if_concealed
from firmware_app.release import release_name


@dataclass
class Findings:
    """What an audit found. It covers finished rounds only: a hash over a face-down card would give the card away."""

    kind: str = ""
    rounds: int = 0
    records: int = 0  # without those that reports leave out, since their number would tell of face-down cards
    head: str = ""
    head_round: int = 0  # the last that the head covers: burnt cards keep it back until their shoe ends
    rule_changes: dict[int, str] = field(default_factory=dict)  # a round, and the release that played it
    salvages: list[tuple[str, ...]] = field(default_factory=list)  # the notes of each
    unreplayed: int = 0  # rounds after a gap, of which only the hashes can be checked
    absent_archives: set[Path] = field(default_factory=set)
    damage: list[str] = field(default_factory=list)  # of a backup, which is made all the same


def verify(state: Path, progress: Tell = silent) -> Findings:
    """Raises DamageError at the first thing that is wrong."""
    with read_journal(state) as journal:
        journal.check_file()
        findings = _verify(journal, progress)
        if losses := lost_ends(journal, int(time.time() * 1000)):
            raise DamageError(losses[0].detail)
        return findings


def _verify(journal: Journal, progress: Tell) -> Findings:
    findings = Findings(journal.kind)
    core: Core | None = None
    snapshot_seq = None
    is_all_this_release, is_after_gap = True, False
    ended_seq = head_seq = shoe_number = left_out = 0
    items = turns_and_gaps(with_progress(journal.sound_records(), journal.head.seq, progress))
    for turn, following in pairwise(chain(items, [None])):
        if not isinstance(turn, Turn):
            assert turn
            if absent := journal.absent_archive(turn):
                findings.absent_archives.add(absent)
            elif turn.span not in journal.salvaged_gaps:
                raise DamageError(turn.why)
            core, is_after_gap = None, True
            continue
        if is_left_out_if_concealed(turn.event) and Concealed() in turn.stored:
            left_out += RECORDS_OF_A_CALL
        ended = [(offset, each) for offset, each in enumerate(turn.stored, 1) if isinstance(each, RoundEnded)]
        for offset, stored in ended:
            ended_seq = turn.record.seq + offset
            findings.rounds, findings.records = stored.round, ended_seq - left_out
            snapshot_seq = turn.record.seq + len(turn.stored)
        if isinstance(turn.event, Salvaged):
            findings.salvages.append(turn.event.notes)
            is_after_gap = False
        elif is_after_gap or isinstance(following, Gap):
            findings.unreplayed += len(ended)
            continue
        core, outcomes = replay(core, turn)
        if core is None:
            continue
        release = core.state.release
        is_all_this_release = is_all_this_release and release == release_name()
        if outcomes != turn.stored:
            # Once another release has ruled otherwise, what it carried forward may differ as well.
            if release == release_name() and not findings.rule_changes:
                raise DamageError(
                    f"round {turn.record.round} replays to other outcomes than record {turn.record.seq} had"
                )
            findings.rule_changes.setdefault(turn.record.round, release)
        if core.station.shoe_number != shoe_number or (ended and not core.station.has_secrets):
            head_seq, findings.head_round = ended_seq, findings.rounds
        shoe_number = core.station.shoe_number
    _verify_snapshot(journal, snapshot_seq, core.snapshot if core and is_all_this_release else None)
    if link := journal.link(head_seq):
        findings.head = link.hash.hex()
    return findings


def _verify_snapshot(journal: Journal, seq: int | None, body: bytes | None) -> None:
    snapshots = journal.snapshots()
    if [snapshot.seq for snapshot in snapshots] != ([] if seq is None else [seq]):
        raise DamageError("the snapshot is missing, or is not of the last finished round")
    for snapshot in snapshots:
        if not sound_link(journal, snapshot) or body not in (None, snapshot.body):
            raise DamageError("the snapshot was changed")


def back_up(state: Path, target: Path, progress: Tell = silent) -> Findings:
    """Copy a state folder while its table runs. The target appears only once it is whole, synced and checked."""
    if target.exists():
        raise UnusableInputError(f"{target} exists already. Name a new folder, so that no backup is overwritten.")
    require_journal(state)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, "state")
        copy.mkdir(mode=0o700)
        for file in state.iterdir():  # the mark among them, which must be no newer than the journal's copy
            if file.is_file() and not file.name.startswith((FILE_NAME, "lock")):
                shutil.copy2(file, copy)
        if (state / ARCHIVES).is_dir():
            shutil.copytree(state / ARCHIVES, copy / ARCHIVES)
        _copy_journal(state, copy)
        try:
            findings = verify(copy, progress)
        except (DamageError, UnusableInputError) as error:
            findings = Findings(damage=[str(error)])
        os.sync()
        copy.rename(target)
    return findings


def _copy_journal(state: Path, copy: Path) -> None:
    (copy / FILE_NAME).touch(mode=0o600)
    try:
        with read_journal(state) as journal:
            journal.copy_to(copy / FILE_NAME)
    except DamageError:  # no table can be running on it, and a salvage may yet read it
        for file in journal_files(state):
            shutil.copy2(file, copy)
