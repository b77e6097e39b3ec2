"""The pure core, driven by the scripts' own words, with no devices, disk or clock.

Use it for tests of rules. What is about timing, drivers, the disk or LEDs belongs on the wires: see tests/support.py.
"""

from functools import cache

from firmware_app.core import Core
from firmware_app.displays import text
from firmware_app.games.bets import Spot
from firmware_app.games.game import roll_move
from firmware_app.games.money import parse_amount
from firmware_app.journal import chain
from firmware_app.journal.replay import replay, turns
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, RoundEnded, Settlement
from firmware_app.records.redaction import redact
from firmware_app.station.view import Task
from hal_sim.script.report import RoundReport, codes
from tests.support import script

RELEASE = "test"
DEALERS_KEYS = ("confirm", "discard", "keep", "cut-card", "shuffle", "shake", "check", "burnt", "face-down", "undo")
SUPERVISORS_KEYS = ("accept", "sign-off", "take-back")
DECISIONS = ("stand", "double", "split", "surrender")


@cache
def table_file(table, settings=""):
    return script(settings, table).table_file


class CoreBench:
    """A core with a dealer who confirms nothing unasked, and chip readers that value every stake at once.

    A step such as `key-card 4S` is the method `_step_key_card`.
    """

    def __init__(self, settings="", table="baccarat"):
        self.table_file = table_file(table, settings)
        self.started = events.Started(RELEASE, self.table_file.rules, sweeps=True)
        self.core = Core.first(self.started)
        self._answers_sweeps = True
        self.stored = [(1, self.started)]  # each entry, with its round
        self.events = []  # all but the first
        self.rounds = []  # the JSON of each that has ended
        self._alarms = []
        self._report = None
        self._felt = {}
        self._places = []  # that a dealing shoe has named in this round

    @property
    def view(self):
        return self.core.station.view()

    @property
    def alarms(self):
        return codes(self._alarms)

    def public_records(self):
        return list(redact((seq, 0, number, entry) for seq, (number, entry) in enumerate(self.stored, 1)))

    def do(self, *steps):
        """Each is an event, or text of steps that are parted by semicolons."""
        for step in steps:
            if not isinstance(step, str):
                self.send(step)
                continue
            for words in filter(None, map(str.split, step.split(";"))):
                self._act(*words)
        return self

    def send(self, event):
        number = self.core.state.round
        outcomes = self.core.apply(event)
        self.events.append(event)
        self.stored.append((number, event))
        for outcome in outcomes:
            self.stored.append((number, outcome))
            if isinstance(outcome, Alarm):
                self._alarms.append(outcome)
            elif isinstance(outcome, Settlement):
                self._report = self._report_of(outcome)
            elif isinstance(outcome, RoundEnded):
                self.rounds.append(self._report.as_json())
                self._alarms, self._places = [], []
                number += 1
        if self.core.station.sweep and self._answers_sweeps:
            return outcomes + self.send(events.Swept())
        return outcomes

    def finish(self):
        """The JSON of each round, one that is being paid included. A replay of the records must agree."""
        head, records, replayed = chain.genesis("simulated"), [], None
        for number, entry in self.stored:
            records.append(chain.append(head, 0, number, entry))
            head = records[-1].link
        for turn in turns(records):
            replayed, outcomes = replay(replayed, turn)
            assert outcomes == turn.stored
        assert replayed.snapshot == self.core.snapshot
        return [*self.rounds, self._report.as_json()] if self.view.task is Task.PAY else self.rounds

    def _report_of(self, settlement):
        view = self.view
        roads = None if self.table_file.is_cabinet else view.shoe.roads
        return RoundReport(settlement, view.spots, self._alarms, roads, settlement.meters, None, [], {})

    def _act(self, verb, *words):
        if verb in DEALERS_KEYS or verb == "open":
            self.send(events.Key(" ".join([verb, *words])))
        elif verb in SUPERVISORS_KEYS:
            self.send(events.Key(verb, supervisor=True))
        elif verb in DECISIONS:
            self._decide(verb)
        else:
            getattr(self, f"_step_{verb.replace('-', '_')}")(*words)

    def _lay(self, spot, cents):
        self._felt[spot] = cents
        self.send(events.Chips(spot, cents))

    def _step_close(self):
        self.send(events.Key("close"))

    # A sweep is over at once, unless the steps say that the readers are slow.

    def _step_slow_readers(self):
        self._answers_sweeps = False

    def _step_closing_read(self, seat, bet, amount, *late):
        """The amount may be 0, `?` or `covered`."""
        spot = Spot(int(seat), bet)
        cents = self._felt[spot] = None if amount == "?" else 0 if amount in ("0", "covered") else parse_amount(amount)
        self.send(events.Chips(spot, cents, amount == "covered", "late" if late else "in time"))

    def _step_swept(self):
        self._answers_sweeps = True
        self.send(events.Swept())

    # Bets.

    def _step_bet(self, seat, bet, amount):
        spot = Spot(int(seat), bet)
        if self._is_keyed(bet):
            self._step_key_amount(seat, bet, amount)
        else:
            self._lay(spot, self._felt.get(spot, 0) + parse_amount(amount))

    def _step_lift(self, seat, bet):
        spot = Spot(int(seat), bet)
        if self._is_keyed(bet):
            self.send(events.AmountKeyed(spot, 0))
        else:
            self._lay(spot, 0)

    def _step_key_amount(self, seat, bet, amount):
        self.send(events.AmountKeyed(Spot(int(seat), bet), parse_amount(amount)))

    def _is_keyed(self, bet):
        return self.table_file.game.bets[bet].kind == "insurance"

    def _decide(self, move):
        """The player puts down the chips for a double or a split that the table has accepted."""
        self.send(events.Key(move))
        view = self.view
        for spot, raised in view.raised.items():
            if 0 < self._felt[spot] < view.stakes[spot] + raised:
                self._lay(spot, view.stakes[spot] + raised)

    # Cards, dice and the ball. A frame names its card, as a real shoe's does.

    def _step_cards(self, *cards):
        for card in cards:
            if not self.table_file.rules.shoe_deals:
                self.send(events.CardDrawn(card, frame=card))
            elif place := self._next_place():
                self._places.append(place)
                self.send(events.CardDrawn(card, place, frame=card))
            else:
                self.send(events.Overdraw("drawn", card, frame=card))

    def _next_place(self):
        round_ = self.core.station.round
        if round_.task in (Task.SHOE_RESULT, Task.PAY):
            return None
        places = (round_.cards.deal.due, *round_.game.places)
        return next((place for place in places if place and place not in self._places), None)

    def _step_call(self, *call):
        """A dealing shoe gives its own result. Scripts have no such step, since the simulated shoe works it out."""
        self.send(events.ShoeResult(call, frame=" ".join(call)))

    def _step_misread(self):
        self.send(events.Misread("the shoe could not read a card"))

    def _step_key_card(self, card, number=None):
        self.send(events.CardKeyed(card, number and int(number)))

    def _step_correct(self, how, step, card=None):
        is_move = card in DECISIONS
        self.send(events.CardCorrected(how, int(step), None if is_move else card, card if is_move else ""))

    def _step_no_card(self):
        self.send(events.CardKeyed(None))

    def _step_dice(self, *faces):
        self._close_if_open()
        if self.table_file.setup.dice.driver == "none":
            self.send(events.Key(roll_move(faces)))
        else:
            self.do(events.Shaken(), events.DiceRead.of([int(face) for face in faces]))

    def _step_ball(self, number):
        self._close_if_open()
        self.send(events.Key(f"ball {number}"))

    def _close_if_open(self):
        if not self.core.station.bets_are_closed:
            self._step_close()

    # The end of a round, and mishaps.

    def _step_next(self):
        """Before the result this is only a wrong key: nobody clears chips that are still in play."""
        if self.view.task is Task.PAY:
            for spot in [spot for spot, cents in self._felt.items() if cents != 0]:
                self._lay(spot, 0)
        self.send(events.Key("next"))

    def _step_void(self):
        self.send(events.Key("void", supervisor=True))
        self._step_next()

    def _step_power_cut(self):
        """The core is only told of the restart. Recovery from the disk is for tests on the wires."""
        self.send(events.Started(RELEASE, sweeps=True))

    def _step_unplug(self, device):
        self.send(events.DeviceLost(device, "it is unplugged"))

    def _step_plug(self, device):
        self.send(events.DeviceBack(device))

    def _step_door(self, position):
        self.send(events.Door({"open": True, "shut": False}[position]))

    def _step_expect(self, what, *words):
        wanted, view = " ".join(words), self.view
        if what == "alarm":
            found = self.alarms or ["none"]
        elif what == "task":
            found = [view.task]
        else:
            pages = {"prompt": text.prompt, "totals": text.totals, "result": text.result}[what](view)
            found = [" ".join(page.upper().split()) for page in pages]
        assert wanted in found, f"expected {what} '{wanted}', and found {found}"


def play(steps, table="baccarat"):
    """As `tests.support.play`. A bet's `light` is what the view asks for, even where there is no LED."""
    lines = [line.strip() for line in steps.split(";")]
    settings = "; ".join(line for line in lines if line.startswith("set "))
    return CoreBench(settings, table).do(*(line for line in lines if not line.startswith("set "))).finish()


def one_round(steps, table="baccarat"):
    (only,) = play(steps, table)
    return only
