"""A dealing machine, declared as a table of rows."""

from enum import Enum
from typing import Any, NamedTuple, Protocol

from transitions import Machine


class Row(NamedTuple):
    """Of the rows that share a state and a trigger, the first whose condition holds is taken."""

    source: Enum
    trigger: str
    dest: Enum
    condition: str | None = None  # the name of a method of the deal


class Dealing(Protocol):
    state: Any


class DealingMachine:
    """One machine serves every deal of a game. Each deal keeps its own `state`."""

    def __init__(self, *rows: Row) -> None:
        self.rows = rows
        self.start = rows[0].source
        self._machine = Machine(
            model=None,
            states=type(self.start),
            initial=self.start,
            transitions=[[row.trigger, row.source, row.dest, row.condition] for row in rows],
            auto_transitions=False,
        )

    def fire(self, trigger: str, deal: Dealing) -> bool:
        """Returns whether the deal moved on. A trigger that its state has no row for is an error."""
        return self._machine.events[trigger].trigger(deal)
