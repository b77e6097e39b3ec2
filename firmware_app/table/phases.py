"""The phases of a round, and the reasons for which it may wait. What has no row here cannot happen."""

from enum import Enum, StrEnum, auto

from firmware_app.games.machine import Row, StateMachine


class Phase(Enum):
    BETTING = auto()
    CLOSING = auto()  # the spots are being read once more, and nothing is known of the result
    DEALING = auto()
    PAYING = auto()
    VOID = auto()
    ENDED = auto()


ROUND = StateMachine(
    Row(Phase.BETTING, "close", Phase.CLOSING),
    Row(Phase.CLOSING, "deal", Phase.DEALING),  # the sweep is over, or a card, a roll or a number has come
    Row(Phase.DEALING, "settle", Phase.PAYING),
    Row(Phase.PAYING, "settle", Phase.PAYING),  # the floor has priced a jackpot
    Row(Phase.PAYING, "reopen", Phase.DEALING),  # a hold, or a decision that is taken back
    Row(Phase.BETTING, "void", Phase.VOID),
    Row(Phase.CLOSING, "void", Phase.VOID),
    Row(Phase.DEALING, "void", Phase.VOID),
    Row(Phase.PAYING, "void", Phase.VOID),
    Row(Phase.VOID, "overrule", Phase.PAYING),  # in a replay, where an earlier release paid the round
    Row(Phase.PAYING, "end", Phase.ENDED),
    Row(Phase.VOID, "end", Phase.ENDED),
    attribute="phase",
)


class Blocker(StrEnum):
    """A reason why a round cannot settle yet. Several may stand at once."""

    SWEEP = auto()  # spots are still being read
    STAKES_TO_CHECK = auto()
    CARD_TO_KEY = auto()
    NUMBER_TO_KEY = auto()
    CARDS_TO_CHECK = auto()  # the table may have missed a card or a spin
    HOLD = auto()  # for a supervisor
    SHOE_CALL = auto()  # a shoe that deals the hand has yet to give its own result
