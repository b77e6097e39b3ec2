"""The steps that damage a state folder's files, back it up and restore it. They change the real bytes."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from firmware_app.backup.restore import restore
from firmware_app.console.host import attempted
from firmware_app.errors import UnusableInputError
from firmware_app.journal import mark
from firmware_app.journal.audit import back_up
from firmware_app.journal.chain import DamageError, Record
from firmware_app.journal.salvage import salvage
from firmware_app.journal.store import FILE_NAME, read_journal
from hal_sim import cabinet_acts
from hal_sim.person import Act
from hal_sim.script.expect import ExpectationError
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

LOG_NAME = f"{FILE_NAME}-wal"
BACKUPS, DEAD_CARDS = "script-backups", "script-dead-cards"  # folders in the state folder
DID_NOT_START = "The table did not start"
HEADER = b"SQLite format 3\0"
LONGEST_RUN = 400  # SQLite keeps at least this much of a long value in one piece
LARGEST_NUMBER = 10**9

Harm = Callable[[bytes], bytes]  # from a file's contents to what is left of them


def stored_record(state: Path, seq: int) -> Record:
    with read_journal(state) as journal:
        record = journal.record(seq)
    if record is None:
        raise ExpectationError(f"expected a record {seq} to damage, and found none")
    return record


def _record_bytes(state: Path, seq: int) -> bytes:
    """A run of bytes that only this record has in the journal's files."""
    record = stored_record(state, seq)
    return (record.body.encode() + record.hash)[:LONGEST_RUN]


def is_only_in_log(state: Path, seq: int) -> bool:
    """SQLite copies the log into the journal's file now and then, and the record is then safe from the log's damage."""
    run = _record_bytes(state, seq)
    return run in (state / LOG_NAME).read_bytes() and run not in (state / FILE_NAME).read_bytes()


def _snapshot_bytes(state: Path) -> bytes:
    with read_journal(state) as journal:
        snapshots = journal.snapshots()
    if not snapshots:
        raise ExpectationError("expected a snapshot to damage, and found none before the first round's end")
    return snapshots[0].body[:LONGEST_RUN]


def _places(run: bytes, contents: bytes) -> list[int]:
    """A file may hold earlier copies of a page beside the one in use."""
    places = [found.start() for found in re.finditer(re.escape(run), contents)]
    if not places:
        raise ExpectationError("expected to find in the file what is to be damaged, and found that it is not there")
    return places


def _flip(run: bytes, bit: int, contents: bytes) -> bytes:
    """`bit` counts from 1, and round the run again if that is shorter."""
    damaged = bytearray(contents)
    byte, shift = divmod((bit - 1) % (8 * len(run)), 8)
    for place in _places(run, contents):
        damaged[place + byte] ^= 1 << shift
    return bytes(damaged)


def _cut_at(run: bytes, contents: bytes) -> bytes:
    return contents[: _places(run, contents)[0]]


def _latest_backups(state: Path) -> list[Path]:
    return sorted((state / BACKUPS).glob("*"), reverse=True)


def _read_harm(words: Words) -> Callable[[Path], tuple[Path, Harm]]:
    """What it returns is called while the table still runs, to find the file and the place."""
    if words.choice("a kind of damage", ["flip", "cut"]) == "cut":
        file = words.choice("a file to cut short", ["journal", "log", "mark"])
        number = words.count(LARGEST_NUMBER)
        if file == "log":
            return lambda state: (state / LOG_NAME, partial(_cut_at, _record_bytes(state, number)))
        name = FILE_NAME if file == "journal" else mark.FILE_NAME
        return lambda state: (state / name, lambda contents: contents[:-number])
    place = words.choice("a place for a flipped bit", ["record", "log", "backup", "snapshot", "header", "mark"])
    seq = words.count(LARGEST_NUMBER) if place in ("record", "log", "backup") else 0
    bit = words.count(LARGEST_NUMBER)

    def find(state: Path) -> tuple[Path, Harm]:
        if place == "mark":
            return state / mark.FILE_NAME, lambda contents: _flip(contents, bit, contents)
        if place == "backup":
            state = next(iter(_latest_backups(state)), state / BACKUPS)
        run = _record_bytes(state, seq) if seq else _snapshot_bytes(state) if place == "snapshot" else HEADER
        return state / (LOG_NAME if place == "log" else FILE_NAME), partial(_flip, run, bit)

    return find


def _damage(words: Words) -> Step:
    find = _read_harm(words)

    def act(sim: Simulation) -> Act:
        yield from _with_power(sim)
        state = sim.dealer.controller.state
        path, harm = find(state)
        # The simulator closes the journal, which empties the log into it. A real power cut leaves both as they are.
        as_they_were = {each: each.read_bytes() for each in (path, state / FILE_NAME) if path.name == LOG_NAME}
        sim.switch_off()
        for each, contents in as_they_were.items():
            each.write_bytes(contents)
        path.write_bytes(harm(path.read_bytes()))
        yield from _start(sim, [])

    return act


def _backup(sim: Simulation) -> Act:
    yield from _with_power(sim)
    state = sim.dealer.controller.state
    back_up(state, state / BACKUPS / f"{len(_latest_backups(state)) + 1:06}")


def _restore(sim: Simulation) -> Act:
    """The card has died. A new one gets the latest backup that passes the audit."""
    yield from _with_power(sim)
    state = sim.dealer.controller.state
    sim.switch_off()
    dead = state / DEAD_CARDS / f"{len(list((state / DEAD_CARDS).glob('*'))) + 1:06}"
    dead.mkdir(parents=True)
    for path in list(state.iterdir()):
        if path.name not in (BACKUPS, DEAD_CARDS):
            path.rename(dead / path.name)
    said = []
    for backup in _latest_backups(state):
        try:
            restore(backup, state)
        except DamageError as error:
            said.append(f"Backup {int(backup.name)} is refused: {error}.")
        else:
            yield from _start(sim, [*said, f"Backup {int(backup.name)} is restored."])
            return
    raise ExpectationError(f"expected a sound backup to restore, and found none. The old files are in {dead}")


def _with_power(sim: Simulation) -> Act:
    if sim.dealer.power_is_off:
        yield from sim.dealer.power_back()


def _start(sim: Simulation, said: list[str]) -> Act:
    """If the table does not start, a technician runs `croupier audit salvage`, and starts it again."""
    try:
        sim.switch_on()
    except UnusableInputError as refusal:
        sim.switch_off()
        said = [*said, f"{DID_NOT_START}: {refusal}", *attempted(partial(salvage, sim.dealer.controller.state))]
        try:
            sim.switch_on()
        except UnusableInputError as error:
            raise ExpectationError(f"expected the table to start after a salvage, and found: {error}") from error
        sim.after_salvage()
    sim.reply_at_restart = "\n".join(said)
    yield from sim.dealer.all_sensors_read()
    if sim.rig.table_file.is_cabinet:
        yield from cabinet_acts.devices_polled(sim.dealer)


STEPS: dict[str, Callable[[Words], Step]] = {
    "damage flip|cut PLACE NUMBER...": _damage,
    "backup": lambda words: _backup,
    "restore": lambda words: _restore,
}
