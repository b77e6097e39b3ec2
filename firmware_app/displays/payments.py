"""The list of payments as people read it: its rows for a screen or the console, and its pages for the prompt."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from firmware_app.displays.fitting import AmountPage
from firmware_app.displays.wording import led_money, odds_text, seat_name, spot_name
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.records.outcomes import CheckedSpot
from firmware_app.region.notation import PLAIN, Notation
from firmware_app.station.view import View
from firmware_app.table.payments.checker import mistake_in_words
from firmware_app.table.payments.lines import AWARD, LOST, PUSH, UNDO_IF_DONE, VOID, WON, Act, Line, PaymentList
from firmware_app.table.view import TableView

TOTAL = "total"  # the `why` of a row that sums other lines, and names no bet


def rows(payments: PaymentList, view: TableView) -> list[Line]:
    """Where the seats share a layout, the losers are one row, and each colour's wins follow their total."""
    if not view.game.colours:
        return list(payments.lines)
    wrong = {mistake.spot for mistake in payments.mistakes}
    losers = [line for line in payments.lines if line.why == LOST and line.spot not in wrong]
    others = [line for line in payments.lines if line not in losers]
    found = [line for line in others if line.is_undo] + ([_total("take", ANY_SEAT, losers)] if losers else [])
    for seat, group in groupby((line for line in others if not line.is_undo), key=lambda line: line.spot.seat):
        lines = list(group)
        wins = [line for line in lines if line.why == WON]
        if wins and all(line.amount is not None for line in wins):
            found.append(_total("pay", seat, wins))
        found += lines
    return found


def verb(line: Line) -> str:
    if line.is_undo:
        return "take back" if line.act == "take" else "put back"
    return line.act


def reason(line: Line) -> str:
    if line.why == UNDO_IF_DONE:
        return f"if it was {'paid' if line.act == 'take' else 'taken'}"
    if line.is_undo:
        return f"it was {'paid' if line.act == 'take' else 'taken'}"
    return f"{line.why}, at {odds_text(line.odds)}" if line.odds else line.why


def amount_text(line: Line, money: Notation = PLAIN) -> str:
    if line.amount is not None:
        return money.brief(line.amount)
    return odds_text(line.multiple) if line.multiple and line.act != "return" else ""


def mistake_of(line: Line, payments: PaymentList) -> CheckedSpot | None:
    is_of_the_bet = line.why != AWARD and not line.is_undo
    return next((mistake for mistake in payments.mistakes if mistake.spot == line.spot and is_of_the_bet), None)


def in_words(payments: PaymentList, view: TableView, money: Notation = PLAIN) -> Iterator[str]:
    """A line of text for each row."""
    for line in rows(payments, view):
        act = "" if line.why == TOTAL and line.act == "pay" else verb(line)
        stake = f", stake {money.brief(line.stake)}" if line.stake and line.stake != line.amount else ""
        mistake = mistake_of(line, payments)
        state = f"WRONG: {mistake_in_words(mistake, money.brief)}" if mistake else line.state
        what = " ".join(filter(None, [act.upper(), _name(line, view).upper(), amount_text(line, money)]))
        yield f"{what} ({reason(line)}{stake}): {state}"


def mistake_pages(view: TableView) -> Iterator[str]:
    for mistake in view.payments.mistakes:
        name = spot_name(mistake.spot, view)
        yield f"{'COLLECT' if mistake.checked == 'not-collected' else 'WRONG PAY'} {name}"
        amount, _, fault = mistake_in_words(mistake, led_money(view).brief).partition(" ")
        yield AmountPage(name, amount, before="", after=fault)


def line_pages(view: TableView) -> list[str]:
    """Where payments are checked, a line leaves the prompt once it is done. Elsewhere the prompt says that it was."""
    payments, pages = view.payments, []
    shown = ("due",) if view.rules.payment_check != "off" else ("due", "done")
    for line in rows(payments, view):
        if line.state in shown and not mistake_of(line, payments) and not _needs_no_words(line):
            pages += _pages(line, view)
    return pages


def award_pages(view: View) -> list[str]:
    """Of the awards that are to be paid now."""
    if not isinstance(view, TableView):
        return []
    due = (line for line in view.payments.lines if line.why == AWARD and line.state == "due")
    return [page for line in due for page in _pages(line, view)]


def result_pages(view: TableView) -> list[str]:
    """All that the prompt says of a round that is settled or void."""
    lines, pages = view.payments.lines, [*mistake_pages(view), *line_pages(view)]
    if view.payment_stops_play:
        pages += ["OR CALL SUPERVISOR"]
    if view.settlement and view.settlement.result is None:
        return [*pages, "VOID: RETURN BETS"] if any(line.is_undo for line in lines) else ["VOID: RETURN BETS", *pages]
    if view.pays_unseen:
        pages.append("PAY THE GREEN SPOTS")
    moves = [line for line in lines if line.act != "return" and not _needs_no_words(line)]
    if not moves and not view.pays_unseen and not view.payments.mistakes:
        pages.append("NOTHING TO PAY")
    if view.losers_lying and (view.rules.payment_check != "off" or view.rules.reopens_itself):
        pages.append("TAKE THE RED SPOTS")
    if pages or any(line.state in ("sign off", "pending") for line in lines):
        return pages
    return ["ALL PAID", "PRESS B"] if view.rules.has_keypad else ["ALL PAID"]


def _total(act: Act, seat: int, lines: Sequence[Line]) -> Line:
    amounts = [line.amount for line in lines if line.amount is not None]
    amount = sum(amounts) if len(amounts) == len(lines) else None
    is_done = all(line.state == "done" for line in lines)
    return Line(act, Spot(seat, ""), TOTAL, None, amount, state="done" if is_done else "due")


def _needs_no_words(line: Line) -> bool:
    """The spot's light says it all. Insurance has no light, and a split's hands share one."""
    if line.hand or line.odds or line.is_undo:
        return False
    return line.takes_just_the_stake or line.why in (PUSH, VOID) or (line.why == TOTAL and line.act == "take")


def _name(line: Line, view: TableView) -> str:
    seat = seat_name(line.spot.seat, view)
    if line.why == TOTAL:
        return f"{seat} TOTAL" if line.act == "pay" else "THE LOSERS"
    if line.why == AWARD:
        return f"{seat} JACKPOT"
    return f"{seat} HAND {line.hand}" if line.hand else spot_name(line.spot, view)


def _pages(line: Line, view: TableView) -> list[str]:
    has_more_offers = sum(each.spot == line.spot for each in view.payments.lines) > 1
    name = " ".join(filter(None, [_name(line, view), odds_text(line.odds) if line.odds and has_more_offers else ""]))
    amount = amount_text(line, led_money(view))
    if line.why == TOTAL:
        return [AmountPage(name, amount)]
    if line.state == "done":
        done = AmountPage(name, amount, before=f"{'PAID' if line.act == 'pay' else 'TOOK'} {name}")
        return [] if line.is_undo or line.why == AWARD else [done]
    page = AmountPage(name, amount, before=f"{verb(line).upper()} {name}")
    return [f"{reason(line).upper()}:", page] if line.why == UNDO_IF_DONE else [page]
