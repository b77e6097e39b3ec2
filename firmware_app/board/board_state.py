"""The public view as the JSON that the pages draw. Amounts are text, so that a browser does no sums on money."""

from collections import Counter
from fractions import Fraction
from math import ceil
from typing import Any

from firmware_app.board.cabinet_state import cabinet_state
from firmware_app.board.calls import calls
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.table_file import TableFile
from firmware_app.displays import text
from firmware_app.games.game import Game
from firmware_app.games.money import Cents, briefly
from firmware_app.games.roads import Roads
from firmware_app.records.outcomes import SettledBet
from firmware_app.station.view import View
from firmware_app.table.view import TableView

Json = dict[str, Any]

# Every state has every key, so that a program need not ask which kind it has.
_EMPTY: Json = {
    **{key: [] for key in ("hands", "dice", "seats_won", "offers", "payments", "reserves")},
    **dict.fromkeys(("void", "last_hand", "shuffling"), False),
    **dict.fromkeys(("result", "roads", "numbers", "cabinet")),
}


def board_state(table_file: TableFile, view: View) -> Json:
    rules, game, counters = view.rules, view.game, view.counters
    limits = {game.bets[bet].family or bet: limit for bet, limit in rules.limits.items()}
    state = _EMPTY | {
        "name": table_file.setup.table.name or rules.table_id,
        "game": rules.game,
        "layout": game.layout,
        "scheme": game.scheme,
        "round": view.round,
        "task": view.task,
        "halt": view.halt,
        "stopped": view.halt or view.pause,
        "pays": [
            {"bet": bet, "pays": pays, "limits": limit and f"{briefly(limit.least)} – {briefly(limit.most)}"}  # noqa: RUF001
            for bet, pays in game.pay_lines(rules.bets).items()
            for limit in [limits.get(bet) or limits.get(bet.partition(" ")[0])]
        ],
        "meters": {name: f"{level // 100:,}.{level % 100:02}" for name, level in view.meters.items()},
        "pending": [
            {"seat": hit.seat, "meter": hit.meter, "round": moves.round}
            for moves in view.pending_hits
            for hit in moves.hits
        ],
        "floor_lost": view.floor_lost,
        "prompt": [page.upper() for page in text.prompt(view)],
        "alarms": calls(view),
        "lost": view.lost,
        "counters": {
            "settled": counters.rounds,
            "void": counters.voids,
            "alarms": counters.alarms,
            "unsigned": len(view.unsigned),
        },
    }
    if isinstance(view, CabinetView):
        return state | {"cabinet": cabinet_state(view)}
    assert isinstance(view, TableView)
    return state | _table_state(view)


def _table_state(view: TableView) -> Json:
    settlement, shoe = view.settlement, view.shoe
    decided = settlement.bets if settlement else view.early_bets
    return {
        "hands": [
            {"name": hand.name, "cards": hand.cards, "total": hand.total, "in_turn": hand.in_turn}
            for hand in view.hands
        ],
        "dice": view.dice,
        "void": bool(settlement and settlement.result is None),
        "result": settlement and settlement.result,
        "seats_won": sorted({bet.seat for bet in decided if _is_main_win(bet, view.game)}),
        "offers": [
            {"on": offer.insures, "pays": f"{float(offer.pays):g}", "on_tie": offer.on_tie} for offer in view.offers
        ],
        "last_hand": shoe.hands_left == 1,
        "shuffling": shoe.hands_left == 0 or shoe.awaits_first_card or shoe.to_burn > 0,
        "roads": _roads(roads, shoe.marks) if (roads := shoe.roads) else None,
        "numbers": view.game.statistics(shoe.marks),
        "payments": [_payment(bet, view) for bet in decided],
        "reserves": [
            {"seat": spot.seat, "bet": spot.bet, "amount": briefly(most)} for spot, most in view.reserves.items()
        ],
    }


def _is_main_win(bet: SettledBet, game: Game) -> bool:
    return bet.verdict == "win" and game.bets[bet.bet].kind == "main"


def _payment(bet: SettledBet, view: TableView) -> Json:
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
        "seat": text.seat_name(bet.seat, view) or "?",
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
