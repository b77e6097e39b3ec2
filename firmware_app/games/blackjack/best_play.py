"""The house edge of the main bet under best play."""

from firmware_app.games.blackjack.rules import BlackjackSettings
from firmware_app.games.chances import Estimate, Progress


def best_play_edge(settings: BlackjackSettings, decks: int, progress: Progress) -> Estimate:
    raise NotImplementedError
