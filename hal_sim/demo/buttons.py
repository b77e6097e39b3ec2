"""The page's buttons that always send the same step, and the legends of its keypad."""

from collections.abc import Iterable

from firmware_app.config.table_file import TableFile
from firmware_app.controller import key_entry
from firmware_app.errors import UnusableInputError
from hal_sim.demo.picture import SUIT_SIGNS
from hal_sim.script.parse import parse_step

KEYS = "123A456B789C*0#D"
_KEY_NAMES = {key_entry.ENTER: "enter", key_entry.CLEAR: "clear"}
_LEGENDS = {
    **key_entry.ONE_PRESS,
    **key_entry.WITH_ENTER,
    key_entry.ENTER: "enter",
    key_entry.CLEAR: "clear",
    key_entry.TURN_PAGE: "page",
    key_entry.CARD: "card",
    key_entry.AMOUNT: "amount",
    key_entry.SUPERVISE: "supervisor",
}
_FOR_A_SHOE = ("discard", "keep", "cut-card", "shuffle", "card")


def buttons(table_file: TableFile) -> dict[str, list[tuple[str, str]]]:
    """Each group's buttons, as their words and their step. The table is offered only those that it can take."""
    if table_file.is_cabinet:
        groups = {"faults": ["mend validator", "mend printer"], "pit": ["sign-off"]}
    else:
        moves = [move for move in _moves(table_file).values() if not move.startswith(("dice ", "ball "))]
        burnt = [] if table_file.setup.shoe.fitted else ["tap burnt"]
        groups = {
            "dealer": ["close", "settle", "next", "confirm", *moves],
            "shoe": ["misread", "shuffle", *burnt] if "shoe" in table_file.game.equipment else [],
            "pit": ["void-only", "accept", "sign-off"],
        }
    return {name: [(_words(step), step) for step in _playable(steps, table_file)] for name, steps in groups.items()}


def keypad(table_file: TableFile) -> list[dict[str, str]]:
    """A key that begins several moves, such as each `ball`, is named by their first word."""
    if not table_file.setup.keypad.fitted:
        return []
    has_shoe = "shoe" in table_file.game.equipment
    legends = {key: name for key, name in _LEGENDS.items() if has_shoe or name not in _FOR_A_SHOE}
    legends |= {keys[0]: move if len(keys) == 1 else move.split()[0] for keys, move in _moves(table_file).items()}
    suits = {key: SUIT_SIGNS[suit] for key, suit in key_entry.SUIT_KEYS.items() if has_shoe}
    return [
        {
            "key": key,
            "legend": legends.get(key, "").replace("-", " "),
            "suit": suits.get(key, ""),
            "step": f"press {_KEY_NAMES.get(key, key)}",
        }
        for key in KEYS
    ]


def _moves(table_file: TableFile) -> dict[str, str]:
    """By their keys. A game that is dealt face up has no hand to open."""
    game = table_file.game
    return {keys: move for keys, move in game.keys.items() if game.face_down or not move.startswith("open ")}


def _words(step: str) -> str:
    return step.removeprefix("tap ").removesuffix("-only").capitalize()


def _playable(steps: Iterable[str], table_file: TableFile) -> list[str]:
    playable = []
    for step in steps:
        try:
            parse_step(step, table_file)
        except UnusableInputError:
            continue
        playable.append(step)
    return playable
