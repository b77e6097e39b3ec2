"""How far a shake of the dice has got. Every table's view has it, and only a game with dice loads `dice.py`."""

from enum import StrEnum


class Shake(StrEnum):
    NOT_DUE = ""
    ORDERED = "ordered"
    DONE = "done"
    IN_DOUBT = "in doubt"  # a restart cut it short, and only the dealer orders another
    NO_ROLL = "no roll"
    ROLLED = "rolled"
