"""A slot cabinet's part of the board's JSON."""

from typing import Any

from firmware_app.cabinet.state import LineWin, Reels
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.cabinet_text import amounts, lines_at
from firmware_app.games.money import briefly, with_cents
from firmware_app.games.slot.reels import SCATTERED, Machine, Window
from firmware_app.records.outcomes import AlarmCode


def cabinet_state(cabinet: CabinetView) -> dict[str, Any]:
    game, choice, reels = cabinet.game, cabinet.choice, cabinet.reels
    machine = game.machines[choice.machine]
    if reels and (reels.machine != choice.machine or not _fits(reels, machine)):
        reels = None  # the player has moved to another game, or a new table file has changed this one
    lines, line_bet = choice.lines, choice.line_bet
    played, played_bet = "", None
    if reels and cabinet.in_play:
        lines, line_bet = reels.lines, reels.stake // reels.lines
    elif reels and (reels.lines, reels.stake) != (choice.lines, choice.stake):  # as after MAX BET
        played = lines_at(reels.lines, reels.stake // reels.lines)
        played_bet = {"lines": reels.lines, "line_bet": with_cents(reels.stake // reels.lines)}
    return {
        **amounts(cabinet),
        "title": machine.title,
        "games": [each.title for each in game.machines.values()],
        "strips": machine.strips,
        "paylines": machine.lines,
        "pay_table": machine.pay_table(),
        "lines": lines,
        "line_bet": briefly(line_bet),
        "played": played,  # the last game's bet, if it is not the one now chosen
        "played_bet": played_bet,
        "spinning": cabinet.in_play,
        "stops": reels.stops if reels else 0,
        "window": (reels and reels.window) or _resting_window(machine),
        "wins": _wins(reels, machine) if reels else [],
        "ahead": bool(reels and reels.won > reels.stake),  # a win below the bet is not to be celebrated
        "can_spin": "spin" in cabinet.buttons,
        "busy": "printing" if cabinet.printing else "checking" if cabinet.claim else "",
        "ticket_refused": any(alarm.code == AlarmCode.TICKET_REFUSED for alarm in cabinet.alarms),
        "free_spins": reels.free_spins_left if reels else 0,
        "auto_play": cabinet.auto_play,
        "lock_ups": list(map(str, cabinet.lock_ups)),
        "hand_pays": [{"amount": briefly(owed.cents)} for owed in cabinet.hand_pays],
    }


def _resting_window(machine: Machine) -> Window:
    """With no game to show, the reels must not look as if they had won."""
    windows = (machine.window([stop] * len(machine.strips)) for stop in range(min(map(len, machine.strips))))
    losing = (window for window in windows if not machine.wins(window, len(machine.lines)))
    return next(losing, machine.window([0] * len(machine.strips)))


def _fits(reels: Reels, machine: Machine) -> bool:
    shape = [len(column) for column in reels.window]
    return reels.lines <= len(machine.lines) and shape in ([], [machine.rows] * len(machine.strips))


def _wins(reels: Reels, machine: Machine) -> list[dict[str, Any]]:
    """The best come first, for a screen that has no room for all."""
    return [_win(win, reels, machine) for win in sorted(reels.wins, key=lambda win: -win.cents)]


def _win(win: LineWin, reels: Reels, machine: Machine) -> dict[str, Any]:
    """Its cells are the reel and row of each symbol that takes part."""
    if win.line == SCATTERED:
        cells = [
            (reel, row)
            for reel, column in enumerate(reels.window)
            for row, symbol in enumerate(column)
            if symbol == win.symbol
        ]
    else:
        cells = list(enumerate(machine.lines[win.line - 1][: win.count]))
    return {"line": win.line, "symbol": win.symbol, "count": win.count, "amount": briefly(win.cents), "cells": cells}
