"""Whether a table file's devices can play its game."""

import re

from firmware_app.config.schema import Setup, unused_sections
from firmware_app.errors import KeyProblemError
from firmware_app.games.game import Game


def require_devices_that_suit(game: Game, setup: Setup) -> None:
    for section, lacks in unused_sections(game.equipment).items():
        given = getattr(setup, section)
        if getattr(given, "driver", "none") != "none":
            raise KeyProblemError(f"{section}.driver", f'{setup.game} has no {lacks}. Set it to "none".')
        if not hasattr(given, "driver") and given != type(given)():
            raise KeyProblemError(section, f"{setup.game} has no {lacks}. Remove the section.")
    _require_a_whole_cabinet(game, setup)
    if setup.keypad.driver == "none" and (game.needs_keypad or "dice" in game.equipment):
        raise KeyProblemError("keypad.driver", f"this table's {setup.game} needs the dealer's keys. Fit a keypad.")
    if setup.lights.road != "none" and game.roads is None:
        raise KeyProblemError("lights.road", f'{setup.game} keeps no roads. Set it to "none".')
    if setup.display.history and "wheel" not in game.equipment:
        raise KeyProblemError("display.history", f"{setup.game} has no numbers to show. Set it to 0.")
    faces = setup.dice.faces
    if setup.dice.driver != "none" and len(faces) != 6 * game.dice:
        raise KeyProblemError("dice.faces", f"it has {len(faces)} UIDs. List {6 * game.dice}: six for each die.")
    if len({uid.upper() for uid in faces if re.fullmatch(r"[0-9A-Fa-f]{16}", uid)}) < len(faces):
        raise KeyProblemError("dice.faces", "each must be 16 hex digits, and no two alike.")
    _require_a_shoe_that_suits(game, setup)


def _require_a_shoe_that_suits(game: Game, setup: Setup) -> None:
    shoe = setup.shoe
    if shoe.decks > (game.most_decks or shoe.decks):
        raise KeyProblemError("shoe.decks", f"{shoe.decks} is too many for {setup.game}. It must be {game.most_decks}.")
    if shoe.driver == "angel-eye" and not game.places:
        raise KeyProblemError("shoe.driver", f"angel-eye cannot deal {setup.game}. Choose another shoe.")
    if shoe.driver == "angel-eye" and shoe.hides_values and game.face_down:
        raise KeyProblemError(
            "shoe.hides_values",
            "such a shoe gives its values when the hand is over, which tells on face-down cards. "
            "Set the shoe to give each value as it is drawn.",
        )


def _require_a_whole_cabinet(game: Game, setup: Setup) -> None:
    if "cabinet" not in game.equipment:
        for panel in {"credit", "bet", "win"} & setup.display.panels.keys():
            raise KeyProblemError(f"display.{panel}", f"{setup.game} has no cabinet. Set it to 0.")
        return
    for section in ("buttons", "validator", "printer", "door"):
        if getattr(setup, section).driver == "none":
            raise KeyProblemError(f"{section}.driver", f"a cabinet holds money, and needs its {section}. Set it.")
