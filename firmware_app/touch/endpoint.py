"""Answers the touch screen: who is signed in, and whether a command may go to the table."""

import hashlib
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from drivers.hal import Callback, Timeout
from firmware_app.console import users
from firmware_app.console.login import Logins
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, Outcome, Refused, RoundEnded, Settlement
from firmware_app.table.view import TableView
from firmware_app.touch import requests
from firmware_app.touch.requests import CommandRequest, ListStaff, Proof, Request, SignIn, SignOut
from firmware_app.touch.screen_state import screen_state

Json = dict[str, Any]
Reply = Callable[[Json], None]  # a refusal has the key `refused`, with the words to show

MOVED_ON = "The table has moved on. Look again, and repeat it only if it is still needed."
DISK_FAILED = "The disk has failed. Do not repeat that: it counts once the disk is mended."
NOT_SIGNED_IN = "Sign in first."
_MOVES_THE_TABLE_ON = events.DealerEvent | events.FromSource | events.DiceEvent | Settlement | RoundEnded


class _Dealer(NamedTuple):
    name: str
    token: str  # which only the page that signed in holds
    serial: str  # public, so that a page can tell whether its sign-in still stands


class TouchEndpoint:
    """One dealer is signed in at a time. Each command names the moment that its page showed, and no other will do."""

    def __init__(self, controller: Controller, logins: Logins) -> None:
        self._controller = controller
        self._logins = logins
        self._worker = controller.loop.worker("touch screen")
        self._idle = Timeout(controller.loop)
        self._dealer: _Dealer | None = None
        self._run = secrets.token_hex(4)  # so that no page from before a restart is current
        self._commands = 0
        self._has_command_in_flight = False
        self._is_checking = False

    def state(self) -> Json:
        """For the feed, which anybody may read."""
        dealer = self._dealer and {"name": self._dealer.name, "serial": self._dealer.serial}
        return screen_state(self._view) | {"moment": self.moment, "dealer": dealer}

    @property
    def moment(self) -> str:
        return f"{self._run}-{self._commands}-{fingerprint(self._view)}"

    def answer(self, request: Request, reply: Reply) -> None:
        match request:
            case ListStaff():
                self._worker.submit(partial(self._list_staff, reply))
            case SignIn(proof):
                self._check(proof, reply, partial(self._sign_in, reply))
            case SignOut(token):
                if self._signed_in_by(token):
                    self._sign_out()
                reply({})
            case CommandRequest():
                self._command(request, reply)

    @property
    def _view(self) -> TableView:
        view = self._controller.view
        assert isinstance(view, TableView), "a cabinet's table file cannot turn the controls on"
        return view

    # Who is at the screen.

    def _list_staff(self, reply: Reply) -> Callback:
        try:
            known = users.screen_users(users.load_users(self._controller.state))
        except UnusableInputError:
            return partial(reply, {"refused": "The file of users cannot be read. Call a technician."})
        return partial(reply, {"staff": [{"name": name, "role": user.role} for name, user in sorted(known.items())]})

    def _check(self, proof: Proof, reply: Reply, then: Callable[[str, users.Role], None]) -> None:
        """One at a time, so that guesses cannot queue up in front of the console's logins."""

        def checked(name: str, role: users.Role | None, why: str) -> None:
            self._is_checking = False
            if role in ("dealer", "supervisor"):
                then(name, role)
            else:
                reply({"refused": why})

        if self._is_checking:
            reply({"refused": "Another PIN is being checked. Try again."})
            return
        self._is_checking = True
        if proof.card:
            self._logins.check_card(proof.card, checked)
        else:
            self._logins.check_pin(proof.name, proof.pin, checked)

    def _sign_in(self, reply: Reply, name: str, role: users.Role) -> None:
        """The books count each round for whoever is signed in."""
        self._sign_out()
        self._dealer = dealer = _Dealer(name, secrets.token_hex(16), secrets.token_hex(4))
        self._logins.watch(name, self._sign_out)
        self._keep_signed_in()
        staff = self._view.staff
        if (staff.next_dealer or staff.dealer) != name:
            self._controller.submit(events.HandOver(dealer=name, user=name))
        reply({"token": dealer.token, "serial": dealer.serial})

    def _sign_out(self) -> None:
        dealer, self._dealer = self._dealer, None
        self._idle.cancel()
        self._logins.forget(self._sign_out)
        if dealer:
            self._controller.submit(events.Logout(user=dealer.name))

    def _keep_signed_in(self) -> None:
        self._idle.start(60 * self._controller.table_file.setup.screen.idle_minutes, self._sign_out)

    def _signed_in_by(self, token: str) -> str:
        """The dealer's name, if this is their token."""
        dealer = self._dealer
        return dealer.name if dealer and secrets.compare_digest(token.encode(), dealer.token.encode()) else ""

    # Commands.

    def _command(self, request: CommandRequest, reply: Reply) -> None:
        if refusal := self._refusal(request):
            reply({"refused": refusal})
        elif not requests.needs_approval(request.command, Spot(request.seat, request.bet), self._view):
            self._submit(request, self._signed_in_by(request.token), reply)
        elif request.approval is None:
            reply({"refused": "A supervisor must approve that."})
        elif requests.needs_a_reason(request.command) and not (request.reason.strip() and request.reason.isprintable()):
            reply({"refused": "Give a reason."})
        else:
            self._check(request.approval, reply, partial(self._approved, request, reply))

    def _approved(self, request: CommandRequest, reply: Reply, name: str, role: users.Role) -> None:
        """The table may have moved on while the PIN was checked."""
        if refusal := self._refusal(request):
            reply({"refused": refusal})
        elif role != "supervisor":
            reply({"refused": f"{name} is not a supervisor."})
        else:
            self._submit(request, name, reply)

    def _refusal(self, request: CommandRequest) -> str:
        if not self._signed_in_by(request.token):
            return NOT_SIGNED_IN
        if self._view.halt:
            return "Play is stopped."
        # The view is behind the core while an event is being saved, so a page that matches it is stale too.
        if (
            self._has_command_in_flight
            or self._controller.is_saving(_MOVES_THE_TABLE_ON)
            or request.moment != self.moment
        ):
            return MOVED_ON
        return "" if request.command in requests.on_the_screen(self._view) else "That is not allowed now."

    def _submit(self, request: CommandRequest, user: str, reply: Reply) -> None:
        def stored(outcomes: list[Outcome] | None) -> None:
            self._has_command_in_flight = False
            self._commands += 1
            refusal = DISK_FAILED if outcomes is None else _refusal_in(outcomes, is_insurance=is_insurance)
            reply({"refused": refusal} if refusal else {})

        try:
            event = requests.event_of(request, user, self._view)
        except ValueError as error:
            reply({"refused": str(error)})
            return
        is_insurance = isinstance(event, events.AmountKeyed) and self._view.game.bets[request.bet].kind == "insurance"
        self._has_command_in_flight = True
        self._keep_signed_in()
        self._controller.submit(event, stored)


def fingerprint(view: TableView) -> str:
    """It changes with all that a dealer decides on. Chips that move do not change it."""
    deal = view.round, view.task, view.hands, view.dice, view.due, view.to_key, view.steps, view.overdrawn
    rest = view.needs_check, view.doubts, view.holds, view.unsigned, view.offers, view.settlement, view.shoe
    return hashlib.sha256(repr((deal, rest)).encode()).hexdigest()[:16]


def _refusal_in(outcomes: list[Outcome], *, is_insurance: bool) -> str:
    """The core refuses insurance with an alarm, since that is all that a dealer at a keypad can be shown."""
    for outcome in outcomes:
        if isinstance(outcome, Refused):
            return f"Refused: {outcome.why}."
        if isinstance(outcome, Alarm) and is_insurance:
            return f"Refused: {outcome.detail}."
    return ""
