"""What a command is: a row with a role, a check and an effect."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from firmware_app.records import events

Role = Literal["dealer", "supervisor", "technician"]
CommandEvent = events.DealerEvent | events.StaffCommand | events.DoubtResolved | events.TicketCashed

IN_PLAY = "a round is in play. Wait until it is paid, and the next is opened"


class RefusedError(Exception):
    """The command is not allowed now. The text says why."""


def require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise RefusedError(otherwise)


class Command(NamedTuple):
    """One row of a command table. The rows are made afresh for each use, so a check holds plain values."""

    name: str
    role: Role  # a supervisor may give a dealer's commands too
    check: Mapping[str, object]  # each reason to refuse it, and whether that reason holds now
    effect: Callable[[Any], object]  # given the event. It may still refuse the event's arguments
    event: type[CommandEvent] = events.Key
    useful: object = True  # false while it would be accepted and do nothing, so that the view does not offer it

    @property
    def refusal(self) -> str:
        return next((reason for reason, holds in self.check.items() if holds), "")


def command_name(event: CommandEvent) -> str:
    match event:
        case events.Key(command):
            return command
        case events.CardKeyed(card):
            return "card" if card else "no-card"
        case events.Service(test):
            return "test" if test else "end test"
        case events.TableOpened(is_open) | events.Shift(is_open):
            return f"{event.__struct_config__.tag} {'open' if is_open else 'close'}"
        case events.HandOver(closes_shift):
            return "shift close after the round" if closes_shift else "dealer after the round"
        case events.Booked(kind):
            return kind
        case events.DoubtResolved(finding):
            return f"found {finding}"
    return _NAMES[type(event)]


_NAMES: dict[type[CommandEvent], str] = {
    events.AmountKeyed: "stake",
    events.CardCorrected: "correct-card",
    events.Capture: "capture",
    events.ChipsEnrolled: "enrol",
    events.DealerChanged: "dealer",
    events.Reversed: "reverse",
    events.Seated: "player",
    events.MeterAdjusted: "adjust",
    events.LimitsChanged: "limits",
    events.Corrected: "correct",
    events.TicketCashed: "redeem",
}
