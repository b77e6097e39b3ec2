"""Every type of event, in every state of every game, has a defined answer."""

import json
import re
from typing import NamedTuple, get_args

import msgspec
import pytest
from msgspec.structs import replace

from firmware_app.board.board_state import board_state
from firmware_app.cabinet.lock_ups import Cause
from firmware_app.cabinet.state import NoteStage
from firmware_app.core import Core
from firmware_app.displays import text
from firmware_app.games import game_names
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode, Concealed, Outcome, Refused, RoundEnded, Settlement
from firmware_app.records.rules import Rules
from firmware_app.station.commands import CommandEvent
from firmware_app.table.phases import ROUND, Blocker, Phase
from firmware_app.table.sources.dice import Dice
from firmware_app.table.sources.shake import Shake
from firmware_app.table.view import TableView
from firmware_app.touch.screen_state import screen_state
from tests.core.every_event import MOVES, TICKET, every_event
from tests.core.no_wires import CoreBench, table_file
from tests.floor.caller import LINKED
from tests.support import ANGEL_EYE, BANKER_NATURAL
from tests.sweeps import sample

VOID = events.Key("void", supervisor=True)
ROUND_COMMANDS = (events.Key, events.CardKeyed)
TABLE_CLOSED, IN_SERVICE = events.TableOpened(False, user="pit"), events.Service("lamps", user="tech")

# What an effect may say of a command's arguments, though the view lists the command.
BAD_ARGUMENTS = re.compile(
    "no card is due|there is no card to take back|.* takes no keyed amount now|the minimum is over the maximum"
    "|a meter cannot stand below its seed|that ticket is unknown, or has been paid|that ticket is in the validator"
    "|this table has no seat 99|no rated player is at seat 1|this shift has no entry 99"
    "|slip A1 has been entered already|entry 1 is this shift's float.*|that does not fit the deal at that place"
)


class Case(NamedTuple):
    """A table, the steps that lead to each state to be swept, and the blockers that those must include."""

    table: str
    settings: str
    states: list
    blockers: frozenset = frozenset()


def card_game(table, settings, bet, begun, rest, *more, blockers=()):
    """`begun` stops in mid-hand, and `rest` goes on to the result. The hand is held if its shoe is spent."""
    begun = f"{bet}; {begun}"
    states = [
        [bet],
        [begun],
        [begun, "power-cut"],
        [begun, "misread"],
        ["cut-card", begun, VOID, "next", begun],
        [begun, rest],
        [begun, VOID],
        *more,
    ]
    standing = {Blocker.CARD_TO_KEY, Blocker.CARDS_TO_CHECK, Blocker.HOLD, *blockers}
    return Case(table, f"set shoe.hands_after_cut 0; {settings}", states, frozenset(standing))


def wheel(*whats, spin="001"):
    return [events.WheelReport(what, spin, 17 if what == "number" else None) for what in whats]


BANKER, NIU_BET, RED = "bet 1 banker 100", "bet 1 equal 10", "bet 1 red 5"
PAID_WRONGLY = f"bet 1 player 10; bet 2 banker 100; {BANKER_NATURAL}; bet 2 banker 195"
DISPUTE = events.Key("hold", supervisor=True, reason="a test", user="pit")
BOOKS = [events.Shift(True, user="pit"), events.Booked("float", 500, user="pit"), events.Seated(1, "A1")]
CALL = "call banker banker-pair"
NIU_HANDS = "KS 4H 6C 3D 5D KD QD TD 3S 7H"
NIU_STATES = [
    [NIU_BET],
    [NIU_BET, "close"],
    [NIU_BET, "close", events.Shaken()],
    [NIU_BET, "close; power-cut"],
    [NIU_BET, "close", events.DiceUnread("a die is cocked")],
    [NIU_BET, "dice 3 4"],
    [NIU_BET, "dice 3 4; cards KS KS; misread; cards 3D 5D KD QD TD 3S 7H; open dealer"],
    [NIU_BET, f"dice 3 4; cards {NIU_HANDS}; open dealer; open 1"],
    [NIU_BET, "close", VOID],
]
ROULETTE_STATES = [
    [RED],
    [RED, *wheel("closed")],
    [RED, *wheel("closed", "unread")],
    [RED, "close; power-cut; ball 17"],
    [RED, *wheel("closed", "number")],
    [RED, *wheel("closed", "number"), events.WheelReport("number", "001", 3)],
    [RED, *wheel("closed"), *wheel("closed", spin="002")],
    [RED, *wheel("closed", "void")],
    [RED, "close", events.Key("ball 17", to_check=True)],
    [RED, "ball 17; next", RED],
]

TABLES = {
    "baccarat": card_game(
        "baccarat", "", BANKER, "cards QC 4S", "cards AC 4H",
        ["power-cut"], ["shuffle"], [TABLE_CLOSED], [IN_SERVICE], [BANKER, "close"], [f"{BANKER_NATURAL} 9D"],
        ["bet 1 player 300; cards 6C 3D KS QH"],
    ),
    "baccarat, dealing shoe": card_game(
        "baccarat", ANGEL_EYE, BANKER, "cards QC 4S", f"cards AC 4H; {CALL}",
        [BANKER_NATURAL], [BANKER_NATURAL, "call tie"], [BANKER_NATURAL, CALL, "cards 9D"],
        ["cards QC", events.CardDrawn("2C", "player-1")], [events.CardDrawn(None, "player-1")],
        blockers=[Blocker.SHOE_CALL],
    ),
    "baccarat, checked": Case(
        "smart-baccarat", "",
        [
            [PAID_WRONGLY], [PAID_WRONGLY, "next"], [PAID_WRONGLY, "next", "cards 9S"], [PAID_WRONGLY, DISPUTE],
            [PAID_WRONGLY, "slow-readers", events.Key("next")], [PAID_WRONGLY, "next; accept; next"],
            [PAID_WRONGLY, VOID], ["bet 1 power9 5; cards 4D 9C 4S QH; sign-off"], [BANKER, "cards QC", DISPUTE],
            [*BOOKS, BANKER], [*BOOKS, BANKER, "cards QC", events.HandOver(True, "Ann", user="pit")],
        ],
        frozenset({Blocker.HOLD}),
    ),
    "baccarat, linked": Case(
        "baccarat", LINKED, [[], ["close"], [BANKER_NATURAL], ["bet 1 power9 5; cards 4D 9C 4S QH"], ["close", VOID],
        ["bet 1 power9 5; cards 4D 9C 4S QH", events.HitsPriced(1, (70_000,))]],
    ),
    "baccarat, no keypad": Case(
        "baccarat", "set keypad.driver none; set key_switch.driver none; set console.driver none",
        [["power-cut"], ["misread"], [BANKER_NATURAL], ["misread", events.Elapsed("abandon")]],
        frozenset({Blocker.CARD_TO_KEY, Blocker.CARDS_TO_CHECK}),
    ),
    "squeeze": card_game(
        "squeeze", "", BANKER, "cards QC 4S AC", "cards 4H; open player; open banker",
        ["cards QC; misread; cards AC 4H; open banker"],
    ),
    "squeeze, dealing shoe": card_game(
        "squeeze", ANGEL_EYE, BANKER, "cards QC 4S AC", f"cards 4H; {CALL}; open player; open banker",
        [BANKER_NATURAL, CALL], blockers=[Blocker.SHOE_CALL],
    ),
    "dragon-tiger": card_game("dragon-tiger", "", "bet 1 dragon 10", "cards QC", "cards 4S"),
    "blackjack": card_game(
        "blackjack", "", "bet 1 main 10", "cards 8S AD 8C", "stand; cards 9H",
        ["bet 1 main 10; cards 8S 7D 8C; split"], ["bet 1 main 10; cards TS TD 6C; surrender"],
    ),
    "niu-niu": Case(
        "niu-niu", "set niu_niu.reveal by-seat", NIU_STATES,
        frozenset({Blocker.CARD_TO_KEY, Blocker.CARDS_TO_CHECK, Blocker.HOLD}),
    ),
    "roulette": Case(
        "roulette", "", ROULETTE_STATES, frozenset({Blocker.NUMBER_TO_KEY, Blocker.CARDS_TO_CHECK, Blocker.HOLD})
    ),
}  # fmt: skip

BILL, STACKED, CLEAR = events.Escrowed(2000, "", 0), events.NoteMoved("vend-valid"), events.NoteMoved("clear")
CREDIT = [BILL, STACKED, CLEAR]
PRINTING = [*CREDIT, events.CashOut(TICKET, 0)]
TICKET_IN = events.Escrowed(0, TICKET, 0)
CABINET_STATES = [
    ("", []),
    ("", CREDIT),
    ("", [BILL]),
    ("", [events.Escrowed(0, "", 0)]),
    ("", [BILL, events.Condition(events.VALIDATOR, "jam")]),
    ("", [BILL, STACKED]),
    ("", [BILL, events.NoteMoved("power-up")]),
    ("", [*CREDIT, events.Button("spin")]),
    ("", [*CREDIT, events.Button("auto-play"), events.ReelsStopped((0,) * 5)]),
    ("", [*CREDIT, events.Button("spin"), "door open"]),
    ("", [*CREDIT, "unplug printer"]),
    ("", [*CREDIT, TABLE_CLOSED]),
    ("", [*CREDIT, IN_SERVICE]),
    ("", [*CREDIT, events.JournalDamaged("it has lost its end", next_round=2)]),
    ("", PRINTING),
    ("", [*PRINTING, events.Printed("printed")]),
    ("", [*PRINTING, events.Printed("printed"), TICKET_IN]),
    ("", [*PRINTING, events.Printed("in doubt")]),
    (LINKED, [TICKET_IN]),
]


@pytest.fixture(autouse=True)
def _load_each_game_once(monkeypatch):
    """A game holds nothing of any round, and loading it is most of the cost of a new core."""
    loaded, load = {}, Rules.load_game

    def load_once(rules):
        key = rules.game, rules.seats, msgspec.json.encode(rules.settings)
        if key not in loaded:
            loaded[key] = load(rules)
        return loaded[key]

    monkeypatch.setattr(Rules, "load_game", load_once)


@pytest.fixture
def fired(monkeypatch):
    """Each round that the machine has moved, with the row that moved it."""
    moves, fire = [], ROUND.fire

    def note_and_fire(trigger, round_):
        source = round_.phase
        moved = fire(trigger, round_)
        moves.append((round_, (source, trigger, round_.phase)))
        return moved

    monkeypatch.setattr(ROUND, "fire", note_and_fire)
    return moves


def but_for_alarms(view):
    return replace(
        view, game=None, alarms=(), latest_alarm=None, alarm_count=0, counters=replace(view.counters, alarms={})
    )


def refusal_in(outcomes):
    for outcome in outcomes:
        if isinstance(outcome, Refused):
            return outcome.why
        if isinstance(outcome, Alarm) and outcome.code is AlarmCode.BAD_MOVE:
            return outcome.detail
    return ""


class Sweep:
    """Sends each event to a core in one state, and checks the answer."""

    def __init__(self, table, settings, steps, fired):
        bench = CoreBench(settings, table).do(*steps)
        self.file, self._history, self._fired = bench.table_file, bench.events, fired
        self.station, self.view = bench.core.station, bench.view
        self._rows = {row.name: row for row in self.station.commands()}
        self._started, self._story = bench.started, steps
        self.rows_used = set()

    def run(self):
        all_events = every_event(self.file)
        assert {type(event) for event in all_events} == set(get_args(events.Event))
        named = {self.station._name_of(event) for event in all_events if isinstance(event, CommandEvent)}
        unsent = self._rows.keys() - named - {"insure"}  # which only some games have a bet for
        assert {name.split()[0] for name in unsent} <= {move.split()[0] for move in MOVES}
        core = None
        for event in self._sampled(all_events):
            core = core or self._new_core()
            try:
                if not self._send(core, event):
                    core = None
            except Exception as error:
                error.add_note(f"after {self._story}, on {event!r}")
                raise

    def _sampled(self, all_events):
        """Every command or number that could move the round on, and other events that differ from state to state."""
        always, others = [], []
        for event in all_events:
            is_allowed = isinstance(event, ROUND_COMMANDS) and self.station._name_of(event) in self.view.allowed
            is_number = isinstance(event, events.WheelReport) and event.what == "number" and self.file.rules.has_wheel
            (always if is_allowed or is_number else others).append(event)
        return [*always, *sample(others, 20, seed=f"{self.file.source} {self._story}")]

    def trust(self, *stored):
        """What a replay does with outcomes that this release would not have given."""
        core = self._new_core()
        round_ = core.station.round
        for outcome in stored:
            core.station.trust(outcome)
        self._check_phases(round_, core)
        self._draw(core.station.view())
        return core.station

    def _new_core(self):
        core = Core.first(self._started)
        for event in self._history:
            core.apply(event)
        self._fired.clear()
        return core

    def _send(self, core, event):
        """Returns whether it was a refused command, after which the core will do for the next event."""
        round_ = None if self.file.is_cabinet else core.station.round
        outcomes = core.apply(event)
        assert all(isinstance(outcome, Outcome) for outcome in outcomes)
        view = core.station.view()
        assert core.station.lights_view() == view.lights
        unchanged = but_for_alarms(view) == but_for_alarms(self.view)
        if not unchanged or view.alarms:
            self._draw(view)
        assert all(timer.seconds >= 0 for timer in core.station.timers)
        if round_:
            self._check_phases(round_, core)
        if not isinstance(event, CommandEvent):
            return False
        refusal = refusal_in(outcomes)
        self._check_command(event, refusal)
        if not refusal:
            return False
        assert unchanged
        assert len([outcome for outcome in outcomes if not isinstance(outcome, Concealed)]) == 1
        return True

    def _draw(self, view):
        json.dumps(board_state(self.file, view))
        assert text.prompt(view)
        if isinstance(view, TableView):
            assert json.loads(json.dumps(screen_state(view)))["heading"]

    def _check_phases(self, round_before, core):
        """A round's phase is where the machine's rows have taken it, and a round is left only once it has ended."""
        phases = {round_before: self.station.round.phase}
        for round_, row in self._fired:
            assert row[0] is phases.get(round_, ROUND.start)
            phases[round_] = row[2]
            self.rows_used.add(row)
        self._fired.clear()
        current = core.station.round
        assert current.phase is phases.pop(current, ROUND.start)
        for round_, phase in phases.items():
            replaced_by_new_rules = round_.number == current.number and phase is Phase.BETTING
            assert phase is Phase.ENDED or replaced_by_new_rules

    def _check_command(self, event, refusal):
        name = self.station._name_of(event)
        row = self._rows.get(name)
        if row is None or row.event is not type(event):
            assert refusal
        elif isinstance(event, events.Key) and row.role == "supervisor" and not event.supervisor:
            assert refusal == f"{name} needs the supervisor's key"
        elif name in self.view.allowed:
            assert self.view.allowed[name] == row.role
            round_is_not_over = isinstance(event, events.Corrected) and event.round >= self.view.round
            assert not refusal or BAD_ARGUMENTS.fullmatch(refusal) or round_is_not_over
        elif row.useful:
            assert refusal


def sweeping_states(case):
    """In the closing sweep, before and after the deal has begun, and with a doubt that it has left."""
    bet = f"1 {table_file(case.table, case.settings).bets[0]}"
    closing = f"bet {bet} 10; slow-readers; close"
    begun = {"roulette": "ball 17", "niu-niu": events.Key("dice 3 4")}.get(case.table, "cards QC")
    return [[closing], [closing, begun], [closing, f"closing-read {bet} 20 late; swept"]]


def a_settlement(case):
    for steps in case.states:
        for _, entry in CoreBench(case.settings, case.table).do(*steps).stored:
            if isinstance(entry, Settlement) and entry.result:
                return entry
    raise AssertionError("no state has a result")


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.slow
def test_every_event_has_an_answer_in_every_state_of_a_table(name, fired):
    case = TABLES[name]
    settlement = a_settlement(case)
    phases, blockers, shakes, rows = set(), set(), set(), set()
    for steps in [*case.states, *sweeping_states(case)]:
        sweep = Sweep(case.table, case.settings, steps, fired)
        round_ = sweep.station.round
        phases.add(round_.phase)
        blockers |= round_.blockers
        shakes |= {source.state for source in round_.sources if isinstance(source, Dice)}
        sweep.run()
        paid = replace(settlement, round=round_.number)
        for stored, phase in ((paid, Phase.PAYING), (replace(paid, result=None), Phase.VOID)):
            trusting = sweep.trust(stored).round
            assert (trusting.phase, trusting.settlement) == (phase, stored)
            assert sweep.trust(stored, RoundEnded(round_.number)).round.number > round_.number
        rows |= sweep.rows_used
    assert phases == set(Phase) - {Phase.ENDED}  # the next round has opened before anyone can look
    has_keypad = table_file(case.table, case.settings).rules.has_keypad
    assert blockers == case.blockers | {Blocker.SWEEP} | ({Blocker.STAKES_TO_CHECK} if has_keypad else set())
    assert shakes == (set(Shake) if case.table == "niu-niu" else set())
    every_row = {(row.source, row.trigger, row.dest) for row in ROUND.rows}
    assert rows <= every_row
    assert every_row - rows <= {(Phase.PAYING, "reopen", Phase.DEALING)}
    if name in ("baccarat, dealing shoe", "blackjack", "roulette"):  # these can take a result back
        assert rows == every_row


def test_the_swept_tables_have_every_game_and_every_blocker():
    games = {table_file(case.table).rules.game for case in TABLES.values()}
    assert games | {"slot"} == set(game_names())
    assert set().union(*(case.blockers for case in TABLES.values())) == set(Blocker) - {
        Blocker.SWEEP,
        Blocker.STAKES_TO_CHECK,
    }


def test_every_event_has_an_answer_in_every_state_of_a_cabinet(fired):
    views = []
    for settings, steps in CABINET_STATES:
        sweep = Sweep("slot", settings, steps, fired)
        sweep.run()
        views.append(sweep.view)
    # A note that is gone or in doubt has left the validator. The second shows as a lock-up.
    assert {view.note for view in views} == {None, *NoteStage} - {NoteStage.GONE, NoteStage.IN_DOUBT}
    assert {lock_up.cause for view in views for lock_up in view.lock_ups} == set(Cause)
    for state in ("in_play", "auto_play", "printing", "tickets", "claim"):
        assert any(getattr(view, state) for view in views), state


@pytest.mark.parametrize("key", ["void", "accept", "take-back", "sign-off"])
def test_a_supervisors_key_is_refused_without_the_switch(key):
    table = CoreBench().do(BANKER, "close")
    assert table.send(events.Key(key)) == [Alarm(AlarmCode.BAD_MOVE, f"{key} needs the supervisor's key")]


def test_a_keyed_card_that_is_refused_leaves_the_bets_open():
    CoreBench().do(BANKER, "key-card 9H 2; expect alarm bad-move; expect task bets")
