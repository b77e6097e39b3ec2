"""The public view as the JSON that the pages draw. Amounts are text, so that a browser does no sums on money."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Any

from firmware_app.board.cabinet_sign import cabinet_sign
from firmware_app.board.calls import calls
from firmware_app.config.table_file import TableFile
from firmware_app.displays import text
from firmware_app.games.game import Game
from firmware_app.games.money import Cents, briefly
from firmware_app.games.roads import Roads
from firmware_app.table.outcomes import Alarm, SettledBet
from firmware_app.table.view import View

Json = dict[str, Any]

HOT_AND_COLD = 4


def sign(table_file: TableFile, view: View, alarms: Iterable[Alarm]) -> Json:
    rules, game, settlement, counters = view.rules, view.game, view.settlement, view.counters
    limits = {game.bets[bet].family or bet: limit for bet, limit in rules.limits.items()}
    return {
        "name": table_file.setup.table.name or rules.table_id,
        "game": rules.game,
        "scheme": game.scheme,
        "round": view.round,
        "task": view.task,
        "halt": view.halt,
        "stopped": view.halt or view.pause,
        "hands": [
            {"name": hand.name, "cards": hand.cards, "total": hand.total, "in_turn": hand.in_turn}
            for hand in view.hands
        ],
        "dice": view.dice,
        "void": bool(settlement and settlement.result is None),
        "result": settlement and settlement.result,
        "seats_won": sorted({bet.seat for bet in _decided(view) if _is_main_win(bet, game)}),
        "pays": [
            {"bet": bet, "pays": pays, "limits": limit and f"{briefly(limit.least)} – {briefly(limit.most)}"}  # noqa: RUF001
            for bet, pays in game.pay_lines(rules.bets).items()
            for limit in [limits.get(bet) or limits.get(bet.partition(" ")[0])]
        ],
        "offers": [
            {"on": offer.insures, "pays": f"{float(offer.pays):g}", "on_tie": offer.on_tie} for offer in view.offers
        ],
        "meters": {name: f"{level // 100:,}.{level % 100:02}" for name, level in view.meters.items()},
        "last_hand": view.shoe.hands_left == 1,
        "shuffling": view.shoe.hands_left == 0 or view.shoe.awaits_first_card or view.shoe.to_burn > 0,
        "roads": _roads(roads, view.shoe.marks) if (roads := view.shoe.roads) else None,
        "numbers": _numbers(view.shoe.marks) if game.colours else None,
        "cabinet": view.cabinet and cabinet_sign(view.cabinet, game),
        "pending": [
            {"seat": hit.seat, "meter": hit.meter, "round": moves.round}
            for moves in view.pending_hits
            for hit in moves.hits
        ],
        "floor_lost": view.floor_lost,
        "prompt": [page.upper() for page in text.prompt(view)],
        "payments": [_payment(bet, view) for bet in _decided(view)],
        "reserves": [
            {"seat": spot.seat, "bet": spot.bet, "amount": briefly(most)} for spot, most in view.reserves.items()
        ],
        "alarms": calls(view, alarms),
        "lost": view.lost,
        "counters": {
            "settled": counters.rounds,
            "void": counters.voids,
            "alarms": counters.alarms,
            "unsigned": len(view.unsigned),
        },
    }


def _decided(view: View) -> tuple[SettledBet, ...]:
    return view.settlement.bets if view.settlement else view.early_bets


def _is_main_win(bet: SettledBet, game: Game) -> bool:
    return bet.verdict == "win" and game.bets[bet.bet].kind == "main"


def _payment(bet: SettledBet, view: View) -> Json:
    """One line of the dealer's list. A jackpot's stake was collected at the close, so only its prize is left."""
    multiple = Fraction(bet.multiple or 0)
    amount: Cents | None = bet.prize or (None if bet.net is None else abs(bet.net))
    act = "pay" if bet.prize or multiple > 0 else "take" if bet.verdict == "lose" else "return"
    if bet.pending:
        act, amount = "pending", 0
    elif any(
        (award.seat, award.cents) == (bet.seat, bet.prize) for award in view.unsigned if award.round == view.round
    ):
        act = "sign off"
    elif view.settlement and view.settlement.result and bet.spot in view.shown_early:
        act = "done"
    commission = 0
    if view.game.bets[bet.bet].commission and multiple > 0 and bet.stake and bet.net:
        commission = max(0, ceil(multiple) * bet.stake - bet.net)
    return {
        "seat": view.colours[bet.seat - 1] if 0 < bet.seat <= len(view.colours) else str(bet.seat or "?"),
        "bet": bet.bet,
        "stake": "?" if bet.stake is None else briefly(bet.stake),
        "act": act,
        "amount": ""
        if act in ("return", "pending")
        else f"{float(abs(multiple)):g} to 1"
        if amount is None
        else briefly(amount),
        "commission": briefly(commission) if commission else "",
    }


def _roads(roads: Roads, marks: tuple[str, ...]) -> Json:
    grids = {name: getattr(roads, name) for name in ("bead_plate", "big", "big_eye", "small", "cockroach")}
    cells = {name: [[*where, *cell] for where, cell in grid.items()] for name, grid in grids.items()}
    return cells | {"ask": {"r": roads.ask_red, "b": roads.ask_blue}, "counts": Counter("".join(marks))}


def _numbers(marks: tuple[str, ...]) -> Json:
    """Of numbers that have come equally often, the hotter is the one that came last."""
    newest_first = [int(mark) for mark in reversed(marks)]
    counts = Counter(newest_first)
    ranked = [number for number, _ in counts.most_common()] + [n for n in range(37) if n not in counts]
    return {
        "last": newest_first[:24],
        "spins": len(marks),
        "hot": [[number, counts[number]] for number in ranked[:HOT_AND_COLD] if counts[number]],
        "cold": [[number, counts[number]] for number in ranked[: -HOT_AND_COLD - 1 : -1] if marks],
        "counts": [counts[number] for number in range(37)],
    }
