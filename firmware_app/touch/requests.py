"""What the touch screen may ask of the table, and the event that each command becomes."""

from typing import Annotated

from msgspec import Meta, Struct

from firmware_app.games.bets import Spot
from firmware_app.games.cards import parse_card
from firmware_app.games.money import parse_amount, parse_amount_or_nothing
from firmware_app.records import events
from firmware_app.station.commands import CommandEvent
from firmware_app.station.view import Task
from firmware_app.table.ratings import player_id
from firmware_app.table.view import TableView

LONGEST_REASON = 200

Word = Annotated[str, Meta(max_length=64)]
Text = Annotated[str, Meta(max_length=LONGEST_REASON)]

# A supervisor's other commands need a keyboard, so only the console has them.
SUPERVISORS_COMMANDS = ("accept", "void", "sign-off", "take-back", "hold", "shift open", "shift close")


class Proof(Struct, frozen=True):
    """A name and its PIN, or a card."""

    name: Word = ""
    pin: Word = ""
    card: Text = ""


class _Request(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class ListStaff(_Request, frozen=True, tag="staff"):
    pass


class SignIn(_Request, frozen=True, tag="sign-in"):
    proof: Proof


class SignOut(_Request, frozen=True, tag="sign-out"):
    token: Word


class CommandRequest(_Request, frozen=True, tag="command"):
    """One of the commands that the view allows. Each uses only some of the fields after `command`."""

    token: Word
    moment: Word  # of the table, as the page showed it
    command: Word
    card: Word = ""
    move: Word = ""
    how: events.Correction = "replace"
    step: Annotated[int, Meta(ge=0, le=999)] = 0
    seat: Annotated[int, Meta(ge=0, le=99)] = 0
    bet: Word = ""
    amount: Word = ""
    player: Text = ""
    approval: Proof | None = None
    reason: Text = ""


Request = ListStaff | SignIn | SignOut | CommandRequest


def on_the_screen(view: TableView) -> list[str]:
    """The commands that the view allows, and that the screen can give. While play is stopped there are none."""
    allowed = {} if view.halt else view.allowed
    return [name for name, role in allowed.items() if role == "dealer" or name in SUPERVISORS_COMMANDS]


def needs_approval(command: str, spot: Spot, view: TableView) -> bool:
    """Once something is known of the result, a dealer alone may not change a stake that they entered."""
    is_known = view.task is not Task.BETS and not view.takes_missed_stakes
    is_a_change = command == "stake" and spot in view.keyed and spot not in view.doubts
    return view.allowed.get(command) == "supervisor" or (is_known and is_a_change)


def event_of(request: CommandRequest, user: str, view: TableView) -> CommandEvent:
    """`user` is the supervisor, for a command that one has approved. Raises ValueError for a field that is wrong."""
    match request.command:
        case "card":
            return events.CardKeyed(parse_card(request.card), user=user)
        case "no-card":
            return events.CardKeyed(None, user=user)
        case "correct-card":
            card = parse_card(request.card) if request.card else None
            return events.CardCorrected(request.how, request.step, card, request.move, user=user)
        case "stake" | "insure":
            if request.bet not in view.rules.bets:
                raise ValueError("This table has no such bet.")
            spot = Spot(_seat(request, view), request.bet)
            return events.AmountKeyed(spot, parse_amount_or_nothing(request.amount), user=user)
        case "buy-in":
            return events.Booked("buy-in", parse_amount(request.amount), seat=_seat(request, view), user=user)
        case "player":
            return events.Seated(_seat(request, view), request.player and player_id(request.player), user=user)
        case "shift open" | "shift close":
            return events.Shift(request.command == "shift open", user=user)
    if request.command in SUPERVISORS_COMMANDS:
        return events.Key(request.command, supervisor=True, reason=request.reason.strip(), user=user)
    # A wheel's number settles the round at once, so the dealer is first asked to check it.
    is_a_number = "wheel" in view.game.equipment and request.command in view.game.keys.values()
    return events.Key(request.command, to_check=is_a_number, user=user)


def needs_a_reason(command: str) -> bool:
    return command in SUPERVISORS_COMMANDS and not command.startswith("shift")


def _seat(request: CommandRequest, view: TableView) -> int:
    if request.seat not in view.rules.all_seats:
        raise ValueError(f"This table has no seat {request.seat}.")
    return request.seat
