"""Two rounds that differ only in face-down cards give the same bytes on every output until they are opened.

Whoever adds an output adds it to `Wiretap.outputs`. tests/core/test_secrecy.py tries far more rounds, with no wires.
"""

import json
import logging
import re
import tempfile
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware_app.board.board_state import board_state
from firmware_app.floor.endpoint import Endpoint
from firmware_app.floor.theoretical import prepare_edges
from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.cards import DECK
from firmware_app.journal.audit import verify
from firmware_app.journal.history import history
from firmware_app.records.redaction import finished_only
from firmware_app.reports.describe import describe, in_words
from firmware_app.reports.export import event_rows
from firmware_app.reports.hits import jackpot_hits
from firmware_app.touch.endpoint import fingerprint
from firmware_app.touch.screen_state import screen_state
from hal_sim.probe import Probe
from tests.console.terminal import PASSWORD, add_users
from tests.core import no_wires
from tests.floor.caller import LINKED, Caller
from tests.support import ANGEL_EYE, Bench, bench, one_round, play
from tests.sweeps import how_many


class Wiretap(Bench, logging.Handler):
    """Keeps all that leaves the controller, with its time."""

    def __init__(self, *arguments):
        Bench.__init__(self, *arguments)
        logging.Handler.__init__(self)
        self.heard = []
        self.link = Caller(self)
        with patch("os.urandom", bytes):  # the journal shows a user's salt
            add_users(self._state)
        for name in ("strip", "display"):
            self.tap(getattr(self.rig, name), name)
        buzzer = self.rig.table_file.setup.buzzer.pin
        self.rig.header.listeners[buzzer] = lambda: self.hear("buzzer", self.rig.header.output(buzzer))
        for cable in self.rig.cables.values():
            self.tap(cable, "serial")

    def tap(self, device, name):
        write = device.write
        device.write = lambda data: (self.hear(name, data), write(data))

    def hear(self, name, what):
        self.heard.append((round(self.clock.now, 9), name, what))

    def emit(self, record):
        self.hear("log", record.getMessage())

    def watch(self, view, outcomes):
        super().watch(view, outcomes)
        self.hear("view", repr(msgspec.structs.replace(view, game=None)))
        self.hear("board", json.dumps(board_state(self.rig.table_file, view)))
        self.hear("touch screen", json.dumps([screen_state(view), fingerprint(view)]))
        self.hear("outcomes", [line for outcome in outcomes for line in describe(outcome)])
        if view.rules.linked:
            self.hear_floor(self.link.batch())

    def hear_floor(self, batch):
        """The sealed heads differ by their key in any case. tests/floor shows that they are no hashes of the chain."""
        items = [msgspec.to_builtins(item) | {"age": 0} for item in batch.items]  # it is the time, which is kept anyway
        self.hear("floor", repr((items, batch.status, batch.more, batch.cursor.round, batch.cursor == batch.after)))

    def outputs(self, state):
        self.reporter.finish(self.view)
        typed = ["pit", PASSWORD, "status", "faults", "log 200", "meters", "jackpots", "recall 1", "trace shoe", ""]
        self.rig.console.send("\r".join(typed).encode(), chunk=64)
        self.clock.run(1)
        assert b"cards: " in b"".join(what for _, name, what in self.heard if name == "serial")
        self.hear("export", list(event_rows(finished_only(history(state)))))
        return (
            self.heard,
            self.rounds,
            list(self.reporter.unfinished(self.view)),
            verify(state),
            jackpot_hits(history(state)),
        )


def outputs(settings_, steps, table="squeeze"):
    logger = logging.getLogger()
    with tempfile.TemporaryDirectory() as folder, bench(settings_, Path(folder), table, Wiretap) as tap:
        if tap.view.rules.linked:
            prepare_edges(tap.view.rules, Path(folder))  # as the daemon does. It deals, and so logs, only at first
        level = logger.level
        logger.setLevel(logging.DEBUG)
        logger.addHandler(tap)
        try:
            tap.do(steps)
        finally:
            logger.removeHandler(tap)
            logger.setLevel(level)
        return tap.outputs(Path(folder))


CARD = st.sampled_from(DECK)
MEDDLING = st.lists(
    st.sampled_from(
        [
            "bet 1 player-insurance 5",
            "bet 2 banker-insurance 5",
            "lift 1 player-pair",
            "lift 2 banker-pair",
            "bet 1 power9 5",
            "power-cut; confirm",
            "press B",
            "press 7",
            "press 8",
            "press 0 2 enter",
            "wait 4",
        ]
    ),
    max_size=3,
).map("; ".join)
BETS = "bet 1 player 100; bet 2 banker 100; bet 1 player-pair 5; bet 2 banker-pair 5; bet 1 power9 5"

# `{}` is a card that is opened, and `?` one that stays face down and differs between the two rounds.
DEALS = [
    "cards ? ? ? ?",
    "cards ? ? ? ? ? ? ?",
    "cards {} ? {} ?; open player",
    "cards ? {} ? {} ?; open banker",
    "cards {} {} {} {}; open banker; open player; cards ?",
    "cards {} {} {} {}; open player; open banker; cards ? ? ?",
    "cards 4C AD KD JC; open player; open banker; cards ? {}; open banker",
    "cards 4C AD KD JC; open player; open banker; cards {} ?; open player",
    "cards 9C AD KD JC ?; open player; open banker; keep; next; cards ? ? ?",
    "cards ? ? ? ?; void",
    "shuffle; cards 2C ? ? 9C AD KD JC; open player; open banker; next",
]


@settings(max_examples=how_many(short=1, long=6))
@given(
    shoe=st.sampled_from(["", "set shoe.driver barcode", "set shoe.decks 1", f"set shoe.decks 1; {LINKED}"]),
    deal=st.sampled_from(DEALS),
    opened=st.lists(CARD, min_size=4, max_size=4),
    secrets=st.tuples(*[st.lists(CARD, min_size=7, max_size=7)] * 2),
    meddling=MEDDLING,
)
@example("set shoe.decks 1", DEALS[1], ["AS"] * 4, (["9S"] * 7, ["2S", "3S", "4S", "5S", "6S", "7S", "8S"]), "")
@example("", DEALS[2], ["QH", "9C"] * 2, (["QH", "9C"] * 4, ["2S", "2D"] * 4), "lift 2 banker-pair")
@example(LINKED, DEALS[2], ["QH", "9C"] * 2, (["QH", "9C"] * 4, ["2S", "2D"] * 4), "press 7; unplug shoe")
@example(LINKED, DEALS[-2], ["AS"] * 4, (["QH", "9C", "9C", "QH"], ["2S"] * 4), "")
@example(LINKED, DEALS[-1], ["AS"] * 4, (["9S"] * 7, ["2S"] * 7), "")
@example("", DEALS[-1], ["AS"] * 4, (["9S"] * 7, ["2S"] * 7), "")
@pytest.mark.slow
def test_face_down_cards_make_no_difference_to_any_output(shoe, deal, opened, secrets, meddling):
    first, second = (
        outputs(shoe, f"{BETS}; {deal.format(*opened).replace('?', '{}').format(*secret)}; {meddling}")
        for secret in secrets
    )
    assert first == second


@settings(max_examples=how_many(short=1, long=3))
@given(st.lists(CARD, min_size=15, max_size=15))
def test_a_niu_niu_hand_that_is_not_yet_opened_makes_no_difference(cards):
    steps = "bet 1 equal 5; bet 1 jackpot 5; dice 4 4; cards {} {} {} {} {} {} {} {} {} {}; open dealer; wait 5"
    first, second = (
        outputs("set niu_niu.reveal by-seat", steps.format(*cards[:5], *secret), "niu-niu")
        for secret in (cards[5:10], cards[10:])
    )
    assert first == second


@pytest.mark.slow
def test_a_shoe_that_calls_a_natural_early_gives_nothing_away():
    def seen(cards):
        heard, *rest = outputs(f"{ANGEL_EYE}; {LINKED}", f"{BETS}; cards {cards}; open player; wait 9")
        shown = {
            (name, what) for _, name, what in heard if name in ("strip", "display", "buzzer", "view", "board", "floor")
        }
        said = b"".join(what for _, name, what in heard if name == "serial" and what.isascii() and len(what) > 9)
        return shown, re.sub(rb"[\d:-]{8,}", b"", said), rest  # the shoe's own frames take their time

    assert seen("2C 9D 3S KH") == seen("2C 4D 3S KH")


def test_a_face_down_card_that_is_keyed_is_not_echoed():
    def seen(suit):
        return outputs("", f"unplug shoe; press C 9 {suit} enter; wait 1")

    assert seen("A") == seen("B")


def test_the_comparison_notices_a_leak(monkeypatch):
    monkeypatch.setattr(BaccaratDeal, "unread", property(lambda deal: [p for p, c in deal._cards.items() if not c]))
    assert outputs("", "cards 2C") != outputs("", "cards 3C")


def test_the_comparison_notices_a_leak_to_the_floor(monkeypatch):
    def all_cards(endpoint, view):
        return repr(Probe(endpoint._controller).round.cards.__dict__)

    def seen(card):
        return [what for _, name, what in outputs(LINKED, f"cards {card}")[0] if name == "floor"]

    assert seen("2C") == seen("3C") != []
    monkeypatch.setattr(Endpoint, "_status_of", all_cards)
    assert "2C" in seen("2C")[-1]


@pytest.mark.parametrize(
    ("settings_", "cards", "alarm"),
    [("set shoe.decks 1", "9S 9S KD KH", "impossible-card"), ("", "9S 2D KD KH 5C", "overdraw")],
)
def test_an_alarm_that_goes_by_the_cards_waits_for_their_opening(settings_, cards, alarm):
    steps = f"{settings_}; cards {cards}; open player; expect alarm none; open banker; expect alarm {alarm}"
    no_wires.play(steps, table="squeeze")


def test_unshuffled_waits_for_the_opening():
    steps = "cards AS 2S 3S 4S 5S; open player; open banker; open player; next; cards 6S 7S 8S KD"
    no_wires.play(f"{steps}; open banker; expect alarm none; open player; expect alarm unshuffled", table="squeeze")


@pytest.mark.parametrize("wrong", ["cards 9S 2D KH; open player; cards 3C", "cards 9S 2D KH 3C; open banker"])
def test_opening_a_hand_with_nothing_to_open_is_a_wrong_key(wrong):
    assert no_wires.one_round(f"{wrong}; open banker; open player", table="squeeze")["alarms"] == ["bad-move"]


def test_a_misread_card_is_asked_for_when_its_hand_is_opened():
    round_ = one_round(
        "cards 9S; misread; cards KH 3C; expect prompt OPEN EITHER HAND; open banker;"
        "expect prompt KEY CARD BANKER 1; key-card 2D; expect prompt OPEN PLAYER; open player",
        table="squeeze",
    )
    assert round_["result"]["banker"] == ["2D", "3C"]


def test_the_audit_gives_a_shoes_chain_head_once_its_burnt_cards_are_no_secret(state):
    hand = "cards 9C AD KD JC; open player; open banker; next"
    play(f"{hand}; shuffle; cards AC 5D; {hand}; {hand}", state, "squeeze")
    assert (verify(state).rounds, verify(state).head_round) == (3, 1)
    play("shuffle", state, "squeeze")
    assert verify(state).head_round == 3


def test_a_void_hand_keeps_even_the_places_of_its_cards(state):
    def recalled(cards):
        play(f"{ANGEL_EYE}; cards {cards}; void", state / cards, "squeeze")
        return [in_words(each) for each in history(state / cards) if each.kind == "card"]

    assert recalled("2C 7S 3C KH 9D") == recalled("7S 2C KH 3C 9D")


def test_a_hands_first_card_is_not_taken_for_the_shown_card_of_a_burn(state):
    play(f"{ANGEL_EYE}; press 9 enter; cards 9S", state, "squeeze")
    assert "9S" not in str([in_words(each) for each in history(state)])


@pytest.mark.parametrize("more", ["", "5D", "5D 6D 7D"])
def test_a_void_hand_is_not_told_to_have_been_a_natural(state, more):
    def recalled(cards):
        play(f"{ANGEL_EYE}; cards {cards} {more}; void", state / cards, "squeeze")
        return [line for each in history(state / cards) for line in in_words(each)]

    natural = recalled("9S 2D KH 3C")
    assert natural == recalled("2D 9S 2C KH") == recalled("2S 2D KH KC")
    assert natural.count("card ??") == 4 + len(more.split())


@pytest.mark.parametrize("ending", ["void; cards 9C AD KD JC; open player; open banker; next", "unplug shoe"])
def test_the_numbers_of_records_do_not_tell_that_a_face_down_hand_was_called(state, ending):
    def numbers(cards):
        play(f"{ANGEL_EYE}; cards {cards}; {ending}", state / cards, "squeeze")
        exported = [(seq, kind) for seq, _, _, kind, *_ in event_rows(finished_only(history(state / cards)))]
        assert [seq for seq, _ in exported] == sorted({seq for seq, _ in exported})
        return exported, verify(state / cards).records

    assert numbers("9S 2D KH 3C") == numbers("2S 2D KH KC")
