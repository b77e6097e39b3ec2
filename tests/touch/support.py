"""Staff with PINs, and the touch screen's endpoint on a simulated table."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from firmware_app.console import users
from firmware_app.console.login import Logins
from firmware_app.touch.endpoint import TouchEndpoint
from firmware_app.touch.requests import CommandRequest, Proof, SignIn
from hal_sim.person import Until
from tests.support import bench

PINS = {"day": "1111", "night": "2222", "pit": "3333"}
CARDS = {"day": ";0001234?", "pit": ";0009876?"}
PIT = Proof("pit", PINS["pit"])


@cache
@patch.object(users, "COST", 16)  # the real cost is tested once, with the console's logins
def _staff():
    known = {}
    for name, pin in PINS.items():
        users.add(name, "supervisor" if name == "pit" else "dealer", None, known)
        users.set_pin(name, pin, known)
        users.set_card(name, CARDS.get(name), known)
    return known


def add_staff(state):
    with users.editing_users(state) as known:
        known.update(_staff())


class Screen:
    def __init__(self, table):
        self.table = table
        self.endpoint = TouchEndpoint(table.host.controller, Logins(table.host))
        self.token = ""

    def send(self, request):
        """Returns a list, which will hold the answer."""
        answers = []
        self.endpoint.answer(request, answers.append)
        return answers

    def ask(self, request):
        answers = self.send(request)
        self.table.perform(iter([Until(lambda: answers), 0.1]))
        return answers[0]

    def sign_in(self, name="day", **proof):
        answer = self.ask(SignIn(Proof(**proof) if "card" in proof else Proof(name, proof.get("pin") or PINS[name])))
        self.token = answer.get("token", self.token)
        return answer.get("refused", "")

    def request(self, command, **fields):
        return CommandRequest(**{"token": self.token, "moment": self.endpoint.moment, "command": command} | fields)

    def give(self, command, **fields):
        """Returns why it was refused, if it was."""
        return self.ask(self.request(command, **fields)).get("refused", "")


@contextmanager
def screen(state, table="baccarat", settings=""):
    add_staff(state)
    with bench(f"set screen.controls true; {settings}", state, table) as sim:
        yield Screen(sim)
