"""The steps that only a touch screen has."""

from typing import cast, get_args

from firmware_app.games.cards import parse_card
from firmware_app.records.events import Correction
from hal_sim.script.simulation import Step
from hal_sim.script.words import Words

_BUTTONS = (
    "close",
    "next",
    "confirm",
    "check",
    "burnt",
    "no-card",
    "undo",
    "face-down",
    "cut-card",
    "shuffle",
    "discard",
    "keep",
)


def _needs_a_screen(words: Words) -> None:
    if not words.table_file.setup.screen.controls:
        raise ValueError("this step needs a touch screen, and the table has none. Set screen.controls.")


def _tap(words: Words) -> Step:
    _needs_a_screen(words)
    command = " ".join(words.rest())
    if command not in (*_BUTTONS, *words.table_file.game.keys.values()):
        raise ValueError(f"'{command[:40]}' is not a button. Write a move of the game, or: {', '.join(_BUTTONS)}.")
    return lambda sim: sim.dealer.screen.give(command)


def _correct_card(words: Words) -> Step:
    _needs_a_screen(words)
    words.plays_with("shoe")
    how = cast(Correction, words.choice("a correction", get_args(Correction)))
    step = words.number("a card's number in the round", range(1, 1000))
    right = "" if how == "remove" else words.word()
    if right in words.table_file.game.can_take_back:
        return lambda sim: sim.dealer.screen.correct(how, step, None, right)
    card = parse_card(right.upper()) if right else None
    return lambda sim: sim.dealer.screen.correct(how, step, card)


STEPS = {
    "tap COMMAND...": _tap,
    "correct-card insert|replace|remove NUMBER [CARD|DECISION]": _correct_card,
}
