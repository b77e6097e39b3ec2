"""A slot cabinet's part of the board's JSON."""

from typing import Any

from firmware_app.displays.cabinet_text import amounts
from firmware_app.games.game import Game
from firmware_app.games.money import briefly
from firmware_app.games.slot import Slot
from firmware_app.table.cabinet.view import CabinetView


def cabinet_sign(cabinet: CabinetView, game: Game) -> dict[str, Any]:
    assert isinstance(game, Slot)
    choice, reels = cabinet.choice, cabinet.reels
    reels = reels if reels and reels.machine == choice.machine else None  # or the player has moved to another game
    machine = game.machines[choice.machine]
    return {
        **amounts(cabinet),
        "title": machine.title,
        "games": [each.title for each in game.machines.values()],
        "strips": machine.strips,
        "paylines": machine.lines,
        "pay_table": machine.pay_table(),
        "lines": reels.lines if reels and cabinet.in_play else choice.lines,
        "line_bet": briefly(reels.stake // reels.lines if reels and cabinet.in_play else choice.line_bet),
        "spinning": cabinet.in_play,
        "stops": reels.stops if reels else 0,
        "window": (reels and reels.window) or machine.window([0] * len(machine.strips)),
        "wins": [
            {"line": win.line, "symbol": win.symbol, "count": win.count, "amount": briefly(win.cents)}
            for win in (reels.wins if reels else ())
        ],
        "free_spins": reels.free_spins_left if reels else 0,
        "auto_play": cabinet.auto_play,
        "lock_ups": cabinet.lock_ups,
        "hand_pays": [{"amount": briefly(owed.cents), "why": owed.why} for owed in cabinet.hand_pays],
    }
