"""The open shift's books: what went into the tray and came out of it, apart from the rounds."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, get_args

from msgspec import Struct, field

from firmware_app.games.money import Cents
from firmware_app.records.events import Booked, BookKind, Reversed
from firmware_app.records.outcomes import BookEntry
from firmware_app.station.commands import Command, require
from firmware_app.station.station import Emit

# The snapshot holds these, and is written after every round.
MOST_ENTRIES = 2000
SLIPS_REMEMBERED = 1000

_ONCE_A_SHIFT = ("float", "count")


class _Entry(NamedTuple):
    kind: BookKind
    cents: Cents
    slip: str
    stands: bool  # it is no reversal, and has not been reversed


class Books(Struct):
    """An entry is never changed: a mistake gets an entry that reverses it. Reports add the entries up."""

    book_entries: list[_Entry] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)  # of this shift and earlier ones, the latest last

    def commands(self, in_shift: bool, emit: Emit) -> Iterator[Command]:
        entries = self.book_entries
        no_shift = {"no shift is open. A supervisor enters `shift open` first": not in_shift}
        full = {f"a shift takes {MOST_ENTRIES} entries. Count, close it and open another": len(entries) >= MOST_ENTRIES}
        for kind in get_args(BookKind):
            check = no_shift if kind == "count" else no_shift | full
            yield Command(
                kind, "dealer" if kind == "buy-in" else "supervisor", check, partial(self._enter, emit), Booked
            )
        yield Command("reverse", "supervisor", no_shift, partial(self._reverse, emit), Reversed, useful=entries)

    def close_shift(self) -> None:
        self.book_entries.clear()

    def _enter(self, emit: Emit, event: Booked) -> None:
        for number, entry in enumerate(self.book_entries, 1):
            is_repeat = entry.stands and entry.kind == event.kind and event.kind in _ONCE_A_SHIFT
            require(not is_repeat, f"entry {number} is this shift's {event.kind}. To change it, `reverse` that first")
        require(event.slip not in self.slips, f"slip {event.slip} has been entered already")
        if event.slip:
            self.slips = [*self.slips, event.slip][-SLIPS_REMEMBERED:]
        self.book_entries.append(_Entry(event.kind, event.cents, event.slip, stands=True))
        emit(BookEntry(len(self.book_entries), event.kind, event.cents, event.user, event.slip, event.seat))

    def _reverse(self, emit: Emit, event: Reversed) -> None:
        """It frees the entry's slip, so that the right amount can be entered under it."""
        entries, number = self.book_entries, event.number
        require(1 <= number <= len(entries), f"this shift has no entry {number}")
        entry = entries[number - 1]
        require(entry.stands, f"entry {number} is a reversal, or has been reversed already")
        entries[number - 1] = entry._replace(stands=False)
        entries.append(_Entry(entry.kind, -entry.cents, entry.slip, stands=False))
        self.slips = [slip for slip in self.slips if slip != entry.slip]
        emit(BookEntry(len(entries), entry.kind, -entry.cents, event.user, entry.slip, 0, number, event.reason))
