"""A state machine that is declared as a table of rows."""

from enum import Enum
from typing import NamedTuple

from transitions import Machine


class Row(NamedTuple):
    """Of the rows that share a state and a trigger, the first whose condition holds is taken."""

    source: Enum
    trigger: str
    dest: Enum
    condition: str | None = None  # the name of a method of the model


class StateMachine:
    """One machine serves many models, such as every deal of a game. Each model keeps its state in `attribute`."""

    def __init__(self, *rows: Row, attribute: str = "state") -> None:
        self.rows = rows
        self.start = rows[0].source
        self._attribute = attribute
        self._machine = Machine(
            model=None,
            states=type(self.start),
            initial=self.start,
            transitions=[[row.trigger, row.source, row.dest, row.condition] for row in rows],
            auto_transitions=False,
            model_attribute=attribute,
        )

    def allows(self, trigger: str, model: object) -> bool:
        return getattr(model, self._attribute).name in self._machine.events[trigger].transitions

    def fire(self, trigger: str, model: object) -> bool:
        """Returns whether the model moved on. A trigger that its state has no row for is an error."""
        return self._machine.events[trigger].trigger(model)
