"""The public view as the JSON that the pages draw. Amounts are plain text, which a page puts in the currency."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from firmware_app.board.pay_state import pay_state
from firmware_app.board.worded_amounts import worded_amounts
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.table_file import TableFile
from firmware_app.displays import payments, text
from firmware_app.displays.calls import calls, passing_notice
from firmware_app.displays.reminders import reminders
from firmware_app.displays.wording import seat_name
from firmware_app.games.money import briefly, with_cents
from firmware_app.games.roads import Roads
from firmware_app.records.region import Region
from firmware_app.records.rules import Limit
from firmware_app.station.view import View
from firmware_app.table.payments.checker import mistake_in_words
from firmware_app.table.payments.lines import AWARD, PUSH, VOID, Line, PaymentList
from firmware_app.table.view import TableView

Json = dict[str, Any]

# A table's state and a cabinet's have the same keys, so that a program need not ask which it has.
_EMPTY: Json = {
    **{key: [] for key in ("hands", "dice", "seats_won", "offers", "payments", "last_payments", "listed", "reserves")},
    **{key: [] for key in ("notes", "multiples", "jackpots", "hits")},
    **dict.fromkeys(("void", "last_hand", "shuffling"), False),
    **dict.fromkeys(("result", "roads", "numbers", "cabinet")),
}


def board_state(table_file: TableFile, view: View) -> Json:
    # With no region, the words that are shared with the LEDs have plain amounts too.
    plain = replace(view, rules=replace(view.rules, region=Region()))
    state = _plain_state(table_file, plain)
    pages = [page for page in text.prompt(plain) if page.upper() not in state["listed"]]
    mistakes = [row["wrong"] for row in (*state["payments"], *state["last_payments"])]
    return state | {
        "money": money_state(view.rules.region),
        "worded_amounts": worded_amounts(pages, state["alarms"], mistakes),
    }


def money_state(region: Region) -> Json:
    """As the browser's Intl names them. It refuses a modifier, as in de_DE@euro, and its name for root is und."""
    locale = region.locale and region.locale.partition("@")[0].replace("_", "-")
    return {"currency": region.currency, "locale": "und" if locale == "root" else locale}


def _plain_state(table_file: TableFile, view: View) -> Json:
    rules, game, counters = view.rules, view.game, view.counters
    limits = _limits_by_line(view)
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
            {"bet": bet, "pays": pays, **_limits(limits.get(bet) or limits.get(bet.partition(" ")[0]))}
            for bet, pays in game.pay_lines(rules.bets).items()
        ],
        "labels": {name: game.bets[name].label for name in rules.bets if game.bets[name].is_declared},
        "differential": with_cents(rules.differential) if rules.differential else None,
        "meters": {name: f"{level // 100:,}.{level % 100:02}" for name, level in view.meters.items()},
        "pending": [
            {"seat": hit.seat, "meter": hit.meter, "round": moves.round}
            for moves in view.pending_hits
            for hit in moves.hits
        ],
        "floor_lost": view.floor_lost,
        "prompt": [page.upper() for page in text.prompt(view)],
        "alarms": [{"code": call.code, "detail": call.detail, "remedy": call.remedy} for call in calls(view)],
        "notice": {"serial": view.alarm_count, "text": passing_notice(view)},
        "reminders": list(reminders(view)) if isinstance(view, TableView) else [],
        "lost": view.lost,
        "counters": {
            "settled": counters.rounds,
            "void": counters.voids,
            "alarms": counters.alarms,
            "unsigned": len(view.unsigned),
        },
    }
    if isinstance(view, CabinetView):
        from firmware_app.board.cabinet_state import cabinet_state

        return state | {"cabinet": cabinet_state(view)}
    assert isinstance(view, TableView)
    return state | _table_state(view) | pay_state(view)


def _limits_by_line(view: View) -> dict[str, Limit]:
    """A line that stands for many positions shows the limit that most of them have."""
    found: defaultdict[str, list[Limit]] = defaultdict(list)
    for bet, limit in view.rules.limits.items():
        found[view.game.bets[bet].family or bet].append(limit)
    return {line: Counter(limits).most_common(1)[0][0] for line, limits in found.items()}


def _limits(limit: Limit | None) -> Json:
    if limit is None:
        return dict.fromkeys(("limits", "least", "most"))
    in_words = f"{briefly(limit.least)} – {briefly(limit.most)}"  # noqa: RUF001
    return {"limits": in_words, "least": with_cents(limit.least), "most": with_cents(limit.most)}


def _table_state(view: TableView) -> Json:
    settlement, shoe = view.settlement, view.shoe
    won = [spot for spot, verdict in view.decided.items() if verdict == "win"]
    return {
        "hands": [
            {"name": hand.name, "cards": hand.cards, "total": hand.total, "in_turn": hand.in_turn}
            for hand in view.hands
        ],
        "dice": view.dice,
        "void": bool(settlement and settlement.result is None),
        "result": settlement and settlement.result,
        "seats_won": sorted({spot.seat for spot in won if view.game.bets[spot.bet].kind == "main"}),
        "offers": [
            {"on": offer.insures, "pays": f"{float(offer.pays):g}", "on_tie": offer.on_tie} for offer in view.offers
        ],
        "last_hand": shoe.hands_left == 1,
        "shuffling": shoe.hands_left == 0 or shoe.awaits_first_card or shoe.to_burn > 0,
        "roads": _roads(roads, shoe.marks) if (roads := shoe.roads) else None,
        "numbers": view.game.statistics(shoe.marks),
        "payments": _rows(view.payments, view),
        "last_payments": _rows(view.last_payments, view) if view.last_payments else [],
        # The pages of the prompt that say no more than `payments` does.
        "listed": [page.upper() for page in (*payments.mistake_pages(view), *payments.line_pages(view))],
        "reserves": [
            {"seat": spot.seat, "bet": spot.bet, "amount": briefly(most)} for spot, most in view.reserves.items()
        ],
    }


def _rows(listed: PaymentList, view: TableView) -> list[Json]:
    return [_row(line, listed, view) for line in payments.rows(listed, view)]


def _row(line: Line, listed: PaymentList, view: TableView) -> Json:
    mistake, is_total = payments.mistake_of(line, listed), line.why == payments.TOTAL
    stake = "?" if line.stake is None else briefly(line.stake)
    if line.amount is None and line.multiple and line.act != "return":
        amount = f"{float(abs(Fraction(line.multiple))):g} to 1"
    else:
        amount = "" if line.why in (PUSH, VOID) else payments.amount_text(line)
    return {
        "seat": seat_name(line.spot.seat, view) or ("" if is_total else "?"),
        "bet": line.spot.bet,
        "hand": line.hand,
        "stake": "" if is_total or line.why == AWARD else stake,
        "act": line.act if line.state == "due" else line.state,
        "verb": payments.verb(line),
        "why": payments.reason(line),
        "amount": amount,
        "commission": briefly(line.commission) if line.commission else "",
        "wrong": mistake_in_words(mistake) if mistake else "",
    }


def _roads(roads: Roads, marks: tuple[str, ...]) -> Json:
    grids = {name: getattr(roads, name) for name in ("bead_plate", "big", "big_eye", "small", "cockroach")}
    cells = {name: [[*where, *cell] for where, cell in grid.items()] for name, grid in grids.items()}
    return cells | {"ask": {"r": roads.ask_red, "b": roads.ask_blue}, "counts": Counter("".join(marks))}
