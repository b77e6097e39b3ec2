"""Two runs of the core that differ only in face-down cards give the same outputs after every event.

tests/table/test_secrecy.py makes the same comparison of what only the wires can show.
"""

import json
import random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from firmware_app.board.board_state import board_state
from firmware_app.displays import text
from firmware_app.games.cards import DECK
from firmware_app.records import events, redaction
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.sources.shoe import Shoe
from firmware_app.touch.screen_state import screen_state
from tests.core.no_wires import CoreBench
from tests.floor.caller import LINKED
from tests.support import ANGEL_EYE
from tests.sweeps import how_many

STORIES = 51  # for each table
RUNS = 9  # of each story, each with other secrets

# `+` is a card that is the same in every run, `?` one that stays face down, and `!` a call that nobody can check yet.
SQUEEZE = [
    "cards ? ? ? ?",
    "cards ? ? ? ? ? ? ?",
    "cards + ? + ?; open player",
    "cards ? + ? + ?; open banker",
    "cards + + + +; open banker; open player; cards ?",
    "cards + + + +; open player; open banker; cards ? ? ?",
    "cards 4C AD KD JC; open player; open banker; cards ? +; open banker",
    "cards 4C AD KD JC; open player; open banker; cards + ?; open player",
    "cards 9C AD KD JC; open player; open banker; cards ?; keep; confirm; next; close; cards ? ?",
    "cards 9C AD KD JC; open player; open banker; cards ?; discard; confirm; next; cards + + + +; open player",
    "cards ? ? ? ?; void; cards + + + +; open player; open banker",
    "unplug shoe; key-card ?; key-card ?; key-card ?; key-card ?",
    "cards + ? + ?; open player; check; correct remove 1",
    "cards + ? + ?; open player; check; correct insert 2 ?; correct replace 4 ?",
]
READING_SHOE = [
    *SQUEEZE,
    "cards ?; misread; cards ? ?; key-card ?",
    "shuffle; cards 2C ? ? 9C AD KD JC; open player; open banker; next",
]
DEALING_SHOE = [
    *SQUEEZE,
    "cards ? ? ? ?; call !",
    "cards ? ? ? ?; call !; misread",
    "cards + ? + ?; call !; open player",
    "cards ? ? ? ? ?; call !; void",
    "hide player-1; hide banker-1; reveal ? player-1; reveal ? banker-1",
    "burn 2C; burn ?; burn ?; cards 9C AD KD JC; call player; open player; open banker; next",
]
NIU_NIU = [
    "dice 4 4; cards ? ? ? ? ? ? ?",
    "dice 4 4; cards + + + + + ? ? ? ? ?; open dealer",
    "dice 4 4; cards ? ? ? ? ? + + + + + ?; open 1",
    "dice 4 4; cards KS 4H 6C 3D 5D KD QD TD 3S 7H ?; open dealer; open 1",
    "dice 4 4; cards ? ? ? ? ? ? ? ? ? ?; void",
    "close; cards ?; discard; dice 4 4; cards ? ?",
    "dice 4 4; cards + + + + + ? ? ? ? ?; open dealer; check; correct remove 2; correct insert 11 ?",
]

# These move no card to another place, so they may come at any point of a story.
AT_ANY_POINT = [
    "power-cut; confirm",
    "door open",
    "unplug chips",
    "cut-card",
    "sign-off",
    "accept",
    "elapse shoe-result",
]
AT_THE_END = [
    "next", "void", "discard", "keep", "no-card", "confirm", "shuffle", "power-cut", "unplug shoe", "misread",
    "elapse pay-interval", "elapse abandon",
]  # fmt: skip
BACCARAT_BETS = "bet 1 player 100; bet 2 banker 100; bet 1 player-pair 5; bet 2 banker-pair 5; bet 1 power9 5"
BACCARAT_CHIPS = ["bet 1 player-insurance 5", "bet 2 banker-insurance 5", "lift 1 player-pair", "lift 2 banker-pair"]


class Table(NamedTuple):
    preset: str
    settings: str
    deals: list
    bets: str = BACCARAT_BETS
    chips: list = BACCARAT_CHIPS  # moves of chips whose answer could go by the cards


TABLES = {
    "reading shoe": Table("squeeze", "", READING_SHOE),
    "reading shoe, one deck, linked": Table("squeeze", f"set shoe.decks 1; {LINKED}", READING_SHOE),
    "dealing shoe": Table("squeeze", ANGEL_EYE, DEALING_SHOE),
    "dealing shoe, one deck": Table("squeeze", f"{ANGEL_EYE}; set shoe.decks 1", DEALING_SHOE),
    "niu-niu by seat": Table(
        "niu-niu", "set niu_niu.reveal by-seat", NIU_NIU, "bet 1 equal 5; bet 1 jackpot 5", ["bet 1 super 5"]
    ),
}


class Watched(CoreBench):
    """Keeps what the core gives out after each event."""

    def __init__(self, table, opening):
        """The opening is the same in every run, so it is not watched."""
        super().__init__(table.settings, table.preset)
        self._seen = None
        self.do(table.bets, opening)
        self._seen = []

    def send(self, event):
        outcomes = super().send(event)
        if self._seen is not None:
            self._seen.append((outcomes, replace(self.view, game=None), self.core.station.timers))
        return outcomes

    def outputs(self):
        """The board and the panels are drawn from the view alone, so they are drawn only of the last."""
        view = self.view
        pages = text.prompt(view), text.totals(view), text.result(view)
        screens = json.dumps([board_state(self.table_file, view), screen_state(view)])
        return self._seen, screens, pages, self.public_records()

    def _step_elapse(self, wait):
        self.send(events.Elapsed(wait))

    def _step_hide(self, place):
        self.send(events.CardDrawn(None, place))

    def _step_reveal(self, card, place):
        self.send(events.CardRevealed(card, place, frame=card))

    def _step_burn(self, card):
        self.send(events.CardBurnt(card, starts_shoe=not self.view.shoe.to_burn, frame=card))


def fill(story, mark, choices, chance):
    return " ".join(chance.choice(choices) if word == mark else word for word in story.replace(";", " ;").split())


def make_story(table, deal, chance):
    steps = deal.split("; ")
    for meddling in chance.choices([*AT_ANY_POINT, *table.chips], k=chance.randrange(3)):
        steps.insert(chance.randint(1, len(steps)), meddling)
    steps += chance.choices([*AT_THE_END, *table.chips], k=chance.randrange(4))
    return fill("; ".join(steps), "+", DECK, chance)


def with_secrets(story, chance):
    """Few cards to choose from make pairs, naturals and impossible cards likely."""
    shown = [word for word in story.split() if word in DECK]
    cards = chance.choice([DECK, chance.sample(DECK, 2), ["9C", "QH"], shown or DECK])
    return fill(fill(story, "?", cards, chance), "!", ["player", "banker", "tie banker-pair"], chance)


def find_a_leak(table, stories=STORIES, runs=RUNS):
    """Two runs whose outputs differ, if there are any."""
    for seed in range(stories):
        chance = random.Random(f"{table.settings} {seed}")
        story = make_story(table, table.deals[seed % len(table.deals)], chance)
        opening = story[: story.rfind(";", 0, story.index("?")) + 1]
        first, *others = (with_secrets(story, chance).removeprefix(opening) for _ in range(runs))
        outputs = Watched(table, opening).do(first).outputs()
        for other in others:
            if Watched(table, opening).do(other).outputs() != outputs:
                return opening, first, other
    return None


@pytest.mark.parametrize("name", TABLES)
def test_face_down_cards_make_no_difference(name):
    table = TABLES[name]
    assert find_a_leak(table, how_many(short=len(table.deals), long=STORIES), how_many(short=4, long=RUNS)) is None


@pytest.mark.parametrize("guess", ["QC", "9H"])
def test_a_keyed_card_is_refused_alike_whether_or_not_it_lies_face_down(guess):
    CoreBench(ANGEL_EYE, "squeeze").do(f"cards QC 4S AC 4H; key-card {guess}; expect alarm bad-move")


@pytest.mark.parametrize("name", ["reading shoe, one deck, linked", "dealing shoe, one deck", "niu-niu by seat"])
def test_it_finds_an_alarm_that_goes_by_face_down_cards(name, monkeypatch):
    check = Shoe.check

    def check_every_card(shoe):
        check(shoe)
        shoe._check_values(shoe._round.cards.on_felt)

    monkeypatch.setattr(Shoe, "check", check_every_card)
    assert find_a_leak(TABLES[name])


def test_it_finds_a_void_hand_in_the_record_of_its_round(monkeypatch):
    monkeypatch.setattr(Dealt, "in_words", property(lambda cards: tuple(map(str, cards.on_felt))))
    assert find_a_leak(TABLES["reading shoe"])


@pytest.mark.slow
def test_it_finds_a_concealed_call_that_is_left_in_the_records(monkeypatch):
    monkeypatch.setattr(redaction, "is_left_out_if_concealed", lambda entry: False)
    assert find_a_leak(TABLES["dealing shoe"])


@pytest.mark.parametrize(("kind", "field"), [(events.CardDrawn, "card"), (events.CardDrawn, "frame")])
def test_it_finds_a_secret_field_that_is_declared_public(kind, field, monkeypatch):
    monkeypatch.setitem(redaction.FIELDS[kind], field, None)
    assert find_a_leak(TABLES["dealing shoe"])
