"""The simulated dealer at the touch screen. Requests go to the real endpoint, and only the check of a PIN is left out.

The endpoint is the dealer's own and not the daemon's, so a person who is signed in at the demo's page stays so.
"""

from msgspec.structs import replace

from firmware_app.console.host import Host
from firmware_app.console.login import Logins, NamedAnswer
from firmware_app.controller.controller import Controller
from firmware_app.games.bets import Spot
from firmware_app.games.cards import Card
from firmware_app.games.money import Cents, briefly
from firmware_app.records.events import Correction, Login
from firmware_app.station.view import Task
from firmware_app.touch.endpoint import Json, TouchEndpoint
from firmware_app.touch.requests import CommandRequest, Proof, SignIn
from hal_sim.person import Act, Person, Until

TAP_SECONDS = 0.1
DEALER, SUPERVISOR = "script-dealer", "script-supervisor"
REASON = "asked for by the simulated dealer"


class _ScriptLogins(Logins):
    """So that no user is written into a state folder, and none of those that are there is needed."""

    def check_pin(self, name: str, pin: str, answer: NamedAnswer) -> None:
        self._host.submit(Login(True, user=name), None)
        answer(name, "supervisor" if name == SUPERVISOR else "dealer", "")


class _Page:
    """One sign-in at a time, on one run of the controller."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.endpoint = TouchEndpoint(controller, _ScriptLogins(Host.of(controller)))
        self.token = ""

    @property
    def is_signed_in(self) -> bool:
        return self.endpoint.state()["dealer"] is not None

    def sign_in(self, name: str) -> None:
        replies: list[Json] = []
        self.endpoint.answer(SignIn(Proof(name)), replies.append)
        self.token = replies[0]["token"]


class Tapping:
    """A command that the screen does not offer is refused there, and the table never hears of it."""

    def __init__(self, person: Person) -> None:
        self._person = person
        self._page: _Page | None = None

    def give(self, command: str) -> Act:
        """The keypad has one key for a misread that was no card and for a wrong entry. The screen has two."""
        yield from self._look()
        is_an_undo = command == "no-card" and command not in self._person.view.allowed
        yield from self._send(_request_for("undo" if is_an_undo else command))

    def supervise(self, command: str) -> Act:
        yield from self._send(replace(_request_for(command), approval=Proof(SUPERVISOR), reason=REASON))

    def card(self, card: Card, number: int | None) -> Act:
        """`number` counts the round's cards. The screen has no such number, so the card is put in at its place."""
        person = self._person
        yield from self._look()
        view = person.table_view
        if view.task is Task.BETS and "card" not in view.allowed:  # the stakes say who is dealt to
            yield from self.give("close")
        if number is None or view.rules.shoe_deals or not person.probe.round.cards.count:
            yield from self._send(replace(_request_for("card"), card=card))
            return
        if not view.needs_check and number == person.probe.round.cards.count + 1:
            yield from self.give("check")
        steps = person.table_view.steps
        places = [at for at, step in enumerate(steps, 1) if not step.move] + [len(steps) + 1]
        if number <= len(places):
            yield from self.correct("insert", places[number - 1], card)

    def correct(self, how: Correction, step: int, card: Card | None, move: str = "") -> Act:
        """`step` counts the round's cards and decisions."""
        yield from self._look()
        if not self._person.table_view.needs_check:
            yield from self.give("check")
        yield from self._send(replace(_request_for("correct-card"), how=how, step=step, card=card or "", move=move))

    def amount(self, spot: Spot, amount: Cents) -> Act:
        is_insurance = self._person.rig.table_file.game.bets[spot.bet].kind == "insurance"
        request = replace(
            _request_for("insure" if is_insurance else "stake"), approval=Proof(SUPERVISOR)
        )  # if it takes one
        yield from self._send(replace(request, seat=spot.seat, bet=spot.bet, amount=briefly(amount)))

    def follow_chips(self, spot: Spot, added: Cents | None) -> Act:
        """Chips were added to a spot that no sensor watches, or with None all were lifted. Late ones are not keyed."""
        yield from self._look()
        view = self._person.table_view
        if view.task is not Task.BETS:
            return
        stake = 0 if added is None else view.keyed.get(spot, 0) + added
        yield from self.amount(spot, stake)
        if self._person.power_is_off:  # it may not have been stored, and to key the same stake twice does no harm
            yield from self.amount(spot, stake)

    def _look(self) -> Act:
        """Wait until the screen shows the table as it is."""
        if self._person.power_is_off:
            yield from self._person.power_back()
        yield from self._person.shown()

    def _dealers_name(self) -> str:
        """A sign-in takes the table over, so it keeps the dealer whom a script has named. It is never a real user."""
        staff = self._person.view.staff
        named = staff.next_dealer or staff.dealer
        return named if named and named not in staff.users else DEALER

    def _signed_in_page(self) -> _Page | None:
        page, person = self._page, self._person
        if page is None or page.controller is not person.controller or person.power_is_off:
            return None
        return page if page.is_signed_in else None

    def _send(self, request: CommandRequest) -> Act:
        person = self._person
        yield from self._look()
        while not (page := self._signed_in_page()):  # the power may fail again, even during the sign-in
            if not person.power_is_off:
                if self._page is None or self._page.controller is not person.controller:
                    self._page = _Page(person.controller)
                self._page.sign_in(self._dealers_name())
            yield from self._look()
        replies: list[Json] = []
        page.endpoint.answer(replace(request, token=page.token, moment=page.endpoint.moment), replies.append)
        yield Until(lambda: replies or person.power_is_off or person.view.halt)
        yield TAP_SECONDS
        yield from person.taken_in()


def _request_for(command: str) -> CommandRequest:
    """The token and the moment are filled in as it is sent."""
    return CommandRequest("", "", command)
