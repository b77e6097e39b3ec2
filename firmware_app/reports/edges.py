"""Each bet's house edge, under the rules that a journal says were in force."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from firmware_app.games import game_class
from firmware_app.games.chances import GameChances
from firmware_app.games.game import Game
from firmware_app.games.odds import OddsSheet, odds_sheet, sheet_of
from firmware_app.records.events import Entry, Salvaged, Started
from firmware_app.records.rules import Rules


class Edges(NamedTuple):
    game: Game
    sheet: OddsSheet
    by_line: dict[str, float]

    def line_of(self, bet: str) -> str:
        """Its line of the odds sheet."""
        if bet not in self.game.bets:
            return bet
        return self.game.bets[bet].family or bet

    def of(self, bet: str, machine: str = "") -> float:
        """Each of a cabinet's machines has its own."""
        if odds := self.sheet.machines.get(machine):
            return float(1 - odds.total_return)
        return self.by_line.get(self.line_of(bet), 0.0)


class RulesSeen:
    """The latest rules of each game. After a change of game, the round in play still ends under the old one's."""

    def __init__(self) -> None:
        self._latest: dict[str, Rules] = {}

    def note(self, entry: Entry) -> None:
        if isinstance(entry, Started | Salvaged) and entry.rules:
            self._latest[entry.rules.game] = entry.rules

    def of(self, game: str) -> Rules | None:
        return self._latest.get(game)

    def edges(self, game: str) -> Edges:
        rules = self.of(game)
        return edges_under(rules) if rules else _without_edges(game)


def _without_edges(name: str) -> Edges:
    """For rounds whose rules were in a damaged record."""
    game = game_class(name)(game_class(name).Settings(), seats=(1,))
    return Edges(game, sheet_of(game, (), GameChances({})), {})


def edges_under(rules: Rules) -> Edges:
    """The first call for some rules takes seconds, so a running table makes it on a worker."""
    return _work_out(msgspec.json.encode(rules))


@lru_cache(maxsize=4)
def _work_out(encoded_rules: bytes) -> Edges:
    rules = msgspec.json.decode(encoded_rules, type=Rules)
    game = rules.load_game()
    sheet = odds_sheet(game, rules.bets, rules.decks)
    return Edges(game, sheet, sheet.edges)
