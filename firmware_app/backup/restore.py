"""Putting a backup into a state folder that has no journal."""

import os
import pwd
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, cast

from firmware_app.backup import status
from firmware_app.backup.folder import backups_in
from firmware_app.errors import UnusableInputError
from firmware_app.files import give_to_owner_of
from firmware_app.journal.audit import back_up
from firmware_app.journal.chain import DamageError, Record
from firmware_app.journal.salvage import note_restored
from firmware_app.journal.store import FILE_NAME, locked, read_journal
from firmware_app.records.events import Started
from firmware_app.records.region import NO_REGION, Region
from firmware_app.records.rules import Rules

ACCOUNT = "croupier"
SET_ASIDE = ".before-restore"


class Restored(NamedTuple):
    """What a restore put in place."""

    last: Record | None
    is_cabinet: bool
    needs_salvage: bool
    damage: list[str]
    region: Region


def restore(backup: Path, state: Path, *, even_damaged: bool = False) -> Restored:
    """Raises DamageError for a backup that fails the audit. The journal goes in last, so it is safe to try again."""
    _require_a_backup(backup)
    with _scratch_in(state) as scratch:
        copy = scratch / "copy"
        findings = back_up(backup, copy)
        if findings.damage and not even_damaged:
            raise DamageError(" ".join(findings.damage).removesuffix("."))
        last, rules = _last_record_and_rules(copy)
        is_cabinet = rules is not None and rules.cabinet is not None
        # Its credit may have been paid since, or its floor may have counted later rounds.
        must_skip_rounds = is_cabinet or (rules is not None and rules.linked)
        if must_skip_rounds:
            note_restored(copy)
        (copy / status.FILE_NAME).unlink(missing_ok=True)  # it tells of the old Pi's disk
        _move_in(copy, state)
    needs_salvage = must_skip_rounds or bool(findings.damage)
    return Restored(last, is_cabinet, needs_salvage, findings.damage, rules.region if rules else NO_REGION)


def _last_record_and_rules(copy: Path) -> tuple[Record | None, Rules | None]:
    try:
        with read_journal(copy) as journal:
            starts = list(journal.landmarks("rules"))
            rules = cast(Started, starts[-1].entry()).rules if starts else None
            return journal.sound_record(journal.head.seq), rules
    except DamageError:  # no table can start on it before a salvage
        return None, None


def _require_a_backup(backup: Path) -> None:
    if (backup / FILE_NAME).exists():
        return
    inside = [each.path for each in backups_in(backup) if each.sound] if backup.is_dir() else []
    remedy = f"The latest sound one there is {inside[-1]}." if inside else f"Name a folder that holds {FILE_NAME}."
    raise UnusableInputError(f"{backup} is not a backup. {remedy}")


@contextmanager
def _scratch_in(state: Path) -> Iterator[Path]:
    """A scratch folder inside the state folder, which is locked meanwhile so that no table can start there."""
    if not state.exists():
        state.mkdir(mode=0o700, parents=True)
        if os.geteuid() == 0:
            with suppress(KeyError):  # no service is installed
                account = pwd.getpwnam(ACCOUNT)
                os.chown(state, account.pw_uid, account.pw_gid)
    with locked(state):
        _make_private(state / "lock", state)
        if (state / FILE_NAME).exists():
            raise UnusableInputError(
                f"{state} has a journal, which a restore never overwrites. Move that folder aside, or name a new one."
            )
        scratch = state / "restoring"
        shutil.rmtree(scratch, ignore_errors=True)  # left by a power cut
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _move_in(copy: Path, state: Path) -> None:
    state.chmod(0o700)
    for path in copy.rglob("*"):
        _make_private(path, state)
    for log in state.glob(f"{FILE_NAME}-???"):  # SQLite would apply another journal's log to this one
        _set_aside(log)
    for path in sorted(copy.iterdir(), key=lambda path: path.name == FILE_NAME):
        if (state / path.name).exists():
            _set_aside(state / path.name)
        os.sync()
        path.rename(state / path.name)
    os.sync()


def _set_aside(path: Path) -> None:
    aside = path
    while aside.exists():
        aside = aside.with_name(aside.name + SET_ASIDE)
    path.rename(aside)


def _make_private(path: Path, state: Path) -> None:
    path.chmod(0o700 if path.is_dir() else 0o600)
    give_to_owner_of(state, path)
