"""Damage to a table's files, and the technician who then follows docs/runbook.md."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from firmware_app.journal.store import FILE_NAME
from hal_sim.script.damage_steps import DID_NOT_START, is_only_in_log, stored_record
from hal_sim.soak.floor_link import FloorLink
from hal_sim.soak.transcript import RATE, Transcript

DAMAGE_RATE = RATE  # before each round
SALVAGE_SHARE = 0.4  # the chance, before each round, that the technician comes to a table that plays on with its alarm
PAGE_BYTES = 4096
RECORDS_A_CUT = 300  # more than the last three pages of a journal can hold
# In a larger journal the last pages may be those that lead to all the others, and then any round may be lost.
LARGEST_TO_CUT = 350 * PAGE_BYTES

State = TypeVar("State")


class Books(Protocol[State]):
    """The account of a table or a cabinet, as far as damage touches it."""

    def copy_books(self) -> State: ...

    def go_back(self, possible: list[State]) -> None:
        """To whichever of these the table's books agree with."""

    def count_void(self) -> None:
        """The round that was open is void."""

    def check_books(self) -> None: ...

    def before_loss(self) -> None: ...

    def after_loss(self) -> None: ...

    def after_void(self) -> None: ...


class Stretch(NamedTuple, Generic[State]):
    """The records from the start of one round to that of the next."""

    first: int
    outcomes: list[State]  # what the books may be, if the journal is cut short among these records


class Backup(NamedTuple, Generic[State]):
    number: int
    last_record: int
    books: State


class Technician(Generic[State]):
    """Damages a file now and then, and checks that this is noticed and costs no more than docs/journal.md says."""

    def __init__(self, script: Transcript, books: Books[State], floor: FloorLink | None) -> None:
        self._script = script
        self._chance = script.chance
        self._books = books
        self._floor = floor
        self._stretches: list[Stretch[State]] = []  # since the journal was last damaged or mended
        self._may_lose_from = 1
        self._last_noted = 0  # the latest record when the books were last remembered
        self._hits_priced = 0
        self._backups: list[Backup[State]] = []
        self._backups_made = 0
        self._awaits_salvage = False

    def begin_round(self, outcome: State) -> None:
        self._stretches.append(Stretch(self._last_record + 1, []))
        self.remember(outcome)

    def remember(self, outcome: State) -> None:
        """The books would come to this, if the journal ended here."""
        if self._stretches:
            self._stretches[-1].outcomes.append(outcome)
        self._last_noted = self._last_record

    def between_rounds(self) -> None:
        script = self._script
        self._keep_hits_from_loss()
        if self._awaits_salvage:
            if self._chance.random() < SALVAGE_SHARE:
                self.salvage()
            return
        if not self._is_ready:
            return
        if not script.view.pending_hits and self._chance.random() < DAMAGE_RATE * script.harshness / 2:
            self._back_up()
        has_past = len(self._stretches) > 3
        kinds: dict[str, tuple[Callable[[], None], bool]] = {
            "old record": (self._damage_old_record, has_past),
            "log": (self._damage_log, bool(self._losable)),
            "journal cut short": (self._cut_journal, self._may_cut_journal),
            "header": (self._damage_header, has_past),
            "snapshot": (self._damage_snapshot, has_past),
            "mark": (self._damage_mark, has_past),
            "dead card": (self._restore, bool(self._backups) and not script.view.pending_hits),
        }
        if possible := [kind for kind, (_, is_possible) in kinds.items() if is_possible]:
            kind = self._chance.choice(possible)
            if script.happens(f"damage: {kind}", DAMAGE_RATE):
                kinds[kind][0]()

    def at_result(self, *, may_void: bool) -> Literal["", "stands", "void"]:
        """Perhaps damage and salvage the journal while a result is on show. Returns what became of that."""
        script = self._script
        if self._awaits_salvage or not self._is_ready or script.view.pending_hits or len(self._stretches) < 4:
            return ""
        if script.happens("damage: old record, with a result on show", DAMAGE_RATE / 6):
            self._flip_old_record()
            script.do("console salvage")
            script.expect("console ends as it stood")
            self._stretches.clear()
            return "stands"
        if script.happens("damage: round in play", DAMAGE_RATE / 6, when=may_void):
            seq = self._chance.randint(self._last_noted + 1, self._last_record)
            script.do(f"damage flip record {seq} {self._bit}")
            script.expect(f"console {DID_NOT_START}")
            script.expect(f"console Round {script.view.round - 1} is void")
            self._stretches.clear()
            return "void"
        return ""

    def salvage(self) -> None:
        """If the table has been playing on with its alarm."""
        script, number = self._script, self._script.view.round
        if not self._awaits_salvage:
            return
        script.do("console faults")
        script.expect("console journal-damaged")
        script.do("console salvage")
        script.expect(f"console Round {number} is void")
        self._set_awaits_salvage(False)
        self._after_void()

    @property
    def _last_record(self) -> int:
        return self._script.sim.dealer.probe.last_seq

    @property
    def _bit(self) -> int:
        return self._chance.randint(1, 3200)

    @property
    def _is_ready(self) -> bool:
        """What a floor never gets is lost to it, so the link must have caught up."""
        return self._script.is_stored and (self._floor is None or self._floor.is_well)

    @property
    def _losable(self) -> list[Stretch[State]]:
        return [each for each in self._stretches[-3:] if self._may_lose_from <= each.first <= self._last_record]

    @property
    def _may_cut_journal(self) -> bool:
        """A cabinet's would end in the middle of a note or a ticket, which the account cannot follow."""
        script, first = self._script, self._last_record - RECORDS_A_CUT
        if script.table_file.is_cabinet or not self._stretches:
            return False
        is_small = (script.sim.dealer.controller.state / FILE_NAME).stat().st_size < LARGEST_TO_CUT
        return is_small and first > max(self._may_lose_from, self._stretches[0].first)

    def _keep_hits_from_loss(self) -> None:
        """A table that loses the price of a hit asks for it again, and the account cannot follow that."""
        priced = self._floor.hits_priced if self._floor else 0
        if self._script.view.pending_hits or priced != self._hits_priced:
            self._may_lose_from = self._last_record + 1
        self._hits_priced = -1 if self._script.view.pending_hits else priced

    def _set_awaits_salvage(self, awaits: bool) -> None:
        self._awaits_salvage = awaits
        if self._floor:
            self._floor.awaits_salvage = awaits

    def _after_void(self) -> None:
        self._books.count_void()
        self._check_and_start_afresh()

    def _check_and_start_afresh(self) -> None:
        self._books.check_books()
        self._books.after_void()
        self._stretches.clear()
        self._may_lose_from = 1

    def _flip_old_record(self) -> None:
        """A flipped hash spoils the next record too, so it is at least two rounds old."""
        seq = self._chance.randrange(self._stretches[0].first, self._stretches[-3].first)
        self._script.do(f"damage flip record {seq} {self._bit}")
        self._script.expect("alarm journal-damaged")

    def _damage_old_record(self) -> None:
        self._books.before_loss()
        self._play_on_unharmed(self._flip_old_record)
        self._set_awaits_salvage(True)
        self._books.after_loss()

    def _damage_snapshot(self) -> None:
        self._play_on_unharmed(lambda: self._script.do(f"damage flip snapshot {self._bit}"))

    def _damage_mark(self) -> None:
        how = self._chance.choice([f"flip mark {self._bit}", f"cut mark {self._chance.randint(1, 256)}"])
        self._play_on_unharmed(lambda: self._script.do(f"damage {how}"))

    def _play_on_unharmed(self, damage: Callable[[], None]) -> None:
        number = self._script.view.round
        damage()
        self._script.expect(f"round {number}")
        self._books.check_books()

    def _damage_header(self) -> None:
        self._script.do(f"damage flip header {self._bit}")
        self._script.expect("console No record is lost")
        self._after_void()

    def _damage_log(self) -> None:
        """A cabinet's is damaged only between two games, where the account knows its money."""
        script, stretch = self._script, self._chance.choice(self._losable)
        following = next((each.first for each in self._stretches if each.first > stretch.first), self._last_record + 1)
        seq = stretch.first if script.table_file.is_cabinet else self._chance.randrange(stretch.first, following)
        if is_only_in_log(script.sim.dealer.controller.state, seq):
            self._lose_end(self._chance.choice([f"flip log {seq} {self._bit}", f"cut log {seq}"]), stretch.outcomes)

    def _cut_journal(self) -> None:
        earliest = max(at for at, each in enumerate(self._stretches) if each.first <= self._last_record - RECORDS_A_CUT)
        possible = [outcome for each in self._stretches[earliest:] for outcome in each.outcomes]
        self._lose_end(f"cut journal {self._chance.randint(1, 3) * PAGE_BYTES}", possible)

    def _lose_end(self, how: str, possible: list[State]) -> None:
        script = self._script
        self._books.before_loss()
        used = stored_record(script.sim.dealer.controller.state, self._last_record).round
        script.do(f"damage {how}")
        script.expect(f"round {used + 1}")  # no round's number is used twice
        self._books.go_back(possible)
        self._go_on_after_loss(needs_salvage=DID_NOT_START not in script.sim.console_reply)

    def _go_on_after_loss(self, *, needs_salvage: bool) -> None:
        script = self._script
        if needs_salvage:
            script.expect("alarm journal-damaged")
        self._check_and_start_afresh()
        self._set_awaits_salvage(needs_salvage)
        if script.table_file.is_cabinet:
            script.expect("task journal damaged")
            script.do("cash-out")
            self._books.check_books()  # it has paid nothing out
            self.salvage()
        self._books.after_loss()

    def _back_up(self) -> None:
        self._script.do("backup")
        self._backups_made += 1
        self._backups.append(Backup(self._backups_made, self._last_record, self._books.copy_books()))

    def _restore(self) -> None:
        script = self._script
        self._books.before_loss()
        if script.happens("damage: backup", 0.2):
            self._back_up()
            script.do(f"damage flip backup {self._chance.randint(1, self._backups.pop().last_record)} {self._bit}")
        backup = self._backups[-1]
        self._backups.clear()
        script.do("restore")
        script.expect(f"console Backup {backup.number} is restored")
        self._books.go_back([backup.books])
        owes_others = script.table_file.is_cabinet or self._floor is not None
        if owes_others:
            self._books.count_void()
        self._go_on_after_loss(needs_salvage=owes_others)
