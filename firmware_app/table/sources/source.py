"""All that a round and its table know of a source."""

from collections.abc import Iterable
from typing import Any, ClassVar

from firmware_app.records.events import Wait
from firmware_app.station.commands import Command
from firmware_app.table.phases import Blocker
from firmware_app.table.stakes import Felt


class Source:
    """One round's shoe, wheel or dice. It owns its state, and drives the round by the round's methods.

    Each method here does nothing, so a source overrides only what concerns it.
    """

    reports: ClassVar[Any]  # the union of the events that it takes

    @property
    def blockers(self) -> Iterable[Blocker]:
        return ()

    @property
    def wait(self) -> tuple[Wait, float] | None:
        """What should happen by itself next, and after how many seconds."""
        return None

    @property
    def shuffled(self) -> bool:
        """Whether it has been shuffled since this round's cards left it."""
        return False

    @property
    def has_misread(self) -> bool:
        """Whether it waits for the dealer to make up for a misread that is no card of the hands."""
        return False

    @property
    def is_by_hand(self) -> bool:
        """Whether the dealer enters each card as it is dealt, since no shoe can be heard."""
        return False

    def commands(self) -> Iterable[Command]:
        return ()

    def view_fields(self) -> dict[str, Any]:
        """Its part of the `TableView`."""
        return {}

    # Its own reports.

    def take(self, report: Any, felt: Felt) -> None:
        """`felt` holds the chips as they lay when the report came."""

    def take_while_paused(self, report: Any) -> None:
        """The table is closed or in service, so the report is for no round."""

    def is_for_next_round(self, report: Any) -> bool:
        return False

    def moved_on(self) -> None:
        """A report for the next round is waiting, so no more will come for this one."""

    def time_out(self, wait: Wait) -> None:
        """A wait has elapsed, which may be its own."""

    # What happens to the round.

    def deal_begun(self) -> None: ...

    def confirmed(self) -> None: ...

    def restarted(self) -> None: ...

    def voided(self) -> None: ...

    def round_ended(self) -> None: ...

    def check(self) -> None:
        """After every event, and before the round may settle."""

    def check_leftovers(self) -> None:
        """After that, for alarms that do not stand in the way of the result."""
