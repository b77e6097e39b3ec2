"""Playing a capture's notes in their order, to a controller that starts from the capture's state."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from firmware_app.capture.format import AnyNote, Broke, CaptureReader, Ended, Header, Passed, Posted, Read, Swiped
from firmware_app.config.schema import Setup
from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import require_sound_wiring
from firmware_app.controller.controller import Controller
from firmware_app.errors import KeyProblemError, UnusableInputError
from firmware_app.games import game_class, game_names
from firmware_app.journal import chain
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records import events
from firmware_app.release import release_name
from hal_sim.clock import VirtualClock, VirtualLoop
from hal_sim.probe import Probe, has_no_doubt
from hal_sim.replay.answers import Position
from hal_sim.replay.wires import CapturedWires
from hal_sim.rig import Rig
from hal_sim.script.report import Reporter, RoundReport

PATIENCE_SECONDS = 3.0  # for an event that the table had, and that the drivers have yet to give
KEPT_GAP_SECONDS = 0.55  # a shorter gap is kept exactly, as it may tell a double scan from a second card
LAST_SECONDS = 0.3

# These came by no captured wire.
_FROM_OUTSIDE = events.FloorEvent | events.TicketChecked | events.UsersListed | events.Capture


class Ending(NamedTuple):
    unfinished: list[str]  # where it leaves a round that has no result, in words
    warnings: list[str]


def replay_capture(path: Path, state: Path, on_round: Callable[[RoundReport], None]) -> Ending:
    reader = CaptureReader(path)
    header = reader.header
    clock = VirtualClock()
    clock.epoch = header.wall_time
    loop, timeline = VirtualLoop(clock), _Timeline(clock)
    rig = Rig(_table_file(path, header), loop)
    wires, reporter = CapturedWires(rig, timeline.position), Reporter(rig, on_round)
    notes = [note for note in reader.notes() if wires.learn(note)]
    wires.finish_learning()
    with write_journal(state, "simulated", WritableJournal) as journal:
        _restore(path, header, journal)
        is_sure = header.was_running and has_no_doubt(journal)
        controller = Controller(rig.table_file, journal, loop, wires, wires.register)
        controller.subscribe(reporter.watch)
        Probe(controller).hear_each_event(timeline.note_posted)
        controller.floor.heard({}, serial=-1)  # the floor's answers are in the capture
        if is_sure:
            Probe(controller).round.confirm()  # the captured table did not restart here, so it missed nothing
        controller.start()
        timeline.play(notes, wires, controller)
        reporter.finish(controller.view)
        controller.close()
    return Ending(list(reporter.unfinished(controller.view)), _warnings(reader, notes, timeline.missed))


class _Timeline:
    """The drivers' polls fall at other moments than they did, so it waits for each event that the table had.

    The time that this costs is made up in the longer gaps.
    """

    def __init__(self, clock: VirtualClock) -> None:
        self._clock = clock
        self._posted: Counter[Hashable] = Counter()
        self._last = self._next = 0.0  # the times in the capture of the note last played, and of the next
        self._played_at = 0.0  # when the last was played, by the virtual clock
        self._horizon = 0.0
        self.missed = 0

    def position(self) -> Position:
        return Position(min(self._next, self._last + self._clock.now - self._played_at), max(self._next, self._horizon))

    def note_posted(self, event: events.Event) -> None:
        self._posted[_timeless(event)] += 1

    def play(self, notes: Sequence[AnyNote], wires: CapturedWires, controller: Controller) -> None:
        clock = self._clock
        clock.run(0)
        horizons = [
            note.at for note in notes if not (isinstance(note, Posted) and isinstance(note.event, events.Chips))
        ]
        for note in notes:
            self._horizon = horizons[min(bisect_left(horizons, note.at), len(horizons) - 1)] if horizons else 0.0
            self._next = at = max(note.at, self._last)
            clock.run(max(at, self._played_at + min(at - self._last, KEPT_GAP_SECONDS)) - clock.now)
            self._last, self._played_at = at, clock.now
            if isinstance(note, Passed | Broke | Read | Swiped):
                wires.play(note)
            elif isinstance(note, Posted):
                self._follow(note.event, controller)
                self._played_at = clock.now
        clock.run(LAST_SECONDS)

    def _follow(self, event: events.Event, controller: Controller) -> None:
        if getattr(event, "user", "") or isinstance(event, _FROM_OUTSIDE):
            controller.submit(event)
            return
        key = _timeless(event)
        self._clock.run(PATIENCE_SECONDS, until=lambda: self._posted[key])
        if self._posted[key]:
            self._posted[key] -= 1
        elif not isinstance(event, events.DeviceLost | events.DeviceBack):
            self.missed += 1


def _timeless(event: events.Event) -> Hashable:
    """An event, without what depends on the moment at which it came."""
    match event:
        case events.Chips(spot, cents):
            return spot, cents
        case events.CashOut() | events.Escrowed() | events.DeviceLost():
            return type(event)
    return event


def _table_file(path: Path, header: Header) -> TableFile:
    try:
        setup = msgspec.convert(header.setup, Setup)
        if setup.game not in game_names():
            raise KeyProblemError("game", f"'{setup.game}' is not a game of this release.")
        table_file = TableFile(str(path), setup, msgspec.convert(header.settings, game_class(setup.game).Settings))
    except (msgspec.ValidationError, KeyProblemError) as error:
        raise UnusableInputError(f"{path}: its table file is refused ({error}). Use {header.release}.") from error
    require_sound_wiring(table_file)
    return table_file


def _restore(path: Path, header: Header, journal: WritableJournal) -> None:
    """The journal gets the capture's snapshot, tied to a record that stands in for all before it, and what followed."""
    stand_in = [chain.append(journal.head, 0, 0, events.Started(header.release))] if header.snapshot else []
    records = list(stand_in)
    try:
        for number, body in header.records:
            entry = chain.Record(0, 0, number, body, b"").entry()
            records.append(chain.append(records[-1].link if records else journal.head, 0, number, entry))
    except chain.DamageError as error:
        raise UnusableInputError(f"{path}: {error}. Use release {header.release}.") from error
    snapshot = chain.make_snapshot(journal.kind, stand_in[0].link, header.snapshot) if stand_in else None
    if records:
        journal.commit(records, snapshot)


def _warnings(reader: CaptureReader, notes: Sequence[AnyNote], missed: int) -> list[str]:
    last = notes[-1] if notes else None
    warnings = []
    if reader.trouble:
        warnings.append(f"is {reader.trouble}. It was replayed as far as it is whole.")
    elif isinstance(last, Ended) and "stopped" not in last.why:
        warnings.append(f"ends early, because {last.why}.")
    if missed:
        release = reader.header.release
        made_by = "" if release == release_name() else f" It was made by release {release}."
        warnings.append(f"holds {missed} events that the drivers did not give again, so rounds may differ.{made_by}")
    return warnings
