"""A dealer who taps whatever the screen offers can neither crash the table nor leave it with no way on."""

import random

import pytest

from firmware_app.games.cards import DECK
from firmware_app.records import events
from firmware_app.station.view import Task
from firmware_app.touch.requests import CommandRequest, event_of, on_the_screen
from firmware_app.touch.screen_state import screen_state
from tests.core.no_wires import DECISIONS, CoreBench
from tests.support import ANGEL_EYE
from tests.sweeps import how_many

BY_HAND = "set screen.controls true; set shoe.driver none"
TABLES = [
    ("starter", ""),
    ("baccarat", ""),
    ("baccarat", ANGEL_EYE),
    ("squeeze", BY_HAND),
    ("squeeze", ANGEL_EYE),
    ("dragon-tiger", BY_HAND),
    ("blackjack", BY_HAND),
    ("blackjack", ""),
    ("niu-niu", f"{BY_HAND}; set niu_niu.reveal by-seat; set shaker.driver none; set dice.driver none"),
    ("roulette", "set wheel.driver none"),
]
MOST_TAPS_TO_A_RESULT = 200


def tap(core, command, chance):
    view = core.view
    seat = chance.choice(view.rules.all_seats[:2])
    bets = [offer.bet for offer in view.offers] if command == "insure" else view.rules.bets[:2]
    how, step = chance.choice(["insert", "replace", "remove"]), chance.randint(1, len(view.steps) + 1)
    card, move = chance.choice(DECK), ""
    if command == "correct-card" and (how == "remove" or chance.random() < 0.2):
        card, move = "", "" if how == "remove" else chance.choice(DECISIONS)
    give = CommandRequest("", "", command, card, move, how, step, seat, chance.choice(bets), "10", "A1", reason="x")
    core.send(event_of(give, "day", view))


def do_as_it_says(core, chance):
    """The open picker or the first large button. With neither, the screen is waiting for the shoe."""
    view, shown = core.view, screen_state(core.view)
    if control := shown["picker"] or next(iter(shown["buttons"]), ""):
        commands = [name for name in on_the_screen(view) if control in (name, name.partition(" ")[0])]
        tap(core, chance.choice(commands), chance)
    elif shown["heading"] == "No seat has a stake":
        tap(core, "stake", chance)
    elif view.task is Task.SHOE_RESULT:
        core.send(events.Elapsed("shoe-result"))
    else:
        assert not view.is_by_hand, shown["heading"]
        core.send(events.CardDrawn(chance.choice(DECK), view.due if view.rules.shoe_deals else None))


@pytest.mark.parametrize(("table", "settings"), TABLES)
def test_after_any_taps_the_screens_own_words_finish_the_round(table, settings):
    for seed in range(how_many(short=2, long=10)):
        chance, core = random.Random(seed), CoreBench(settings, table)
        for _ in range(40):
            if chance.random() < 0.5:
                do_as_it_says(core, chance)
            elif chance.random() < 0.05 and core.view.rules.has_shoe:
                core.do("plug shoe" if core.view.lost else "unplug shoe")
            else:
                kinds = {name.partition(" ")[0]: name for name in on_the_screen(core.view) if name != "void"}
                tap(core, chance.choice(list(kinds.values())), chance)
        number = core.view.round
        for _ in range(MOST_TAPS_TO_A_RESULT):
            if core.view.round == number:
                do_as_it_says(core, chance)
        assert core.view.round > number, (seed, screen_state(core.view)["heading"])
        core.finish()
