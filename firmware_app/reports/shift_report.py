"""A shift's figures in words, and as JSON."""

from collections.abc import Iterator
from typing import Any

from firmware_app.games.money import Cents, with_cents
from firmware_app.region.local_time import clock_time, gaming_day
from firmware_app.region.notation import Notation
from firmware_app.reports.columns import AmountColumns, currency_note
from firmware_app.reports.describe import describe_entry
from firmware_app.reports.shifts import ShiftFigures

NO_DEALER = "not named"


def shift_report(shift: ShiftFigures, money: Notation) -> Iterator[str]:
    title = f"Shift {shift.number}{' (open)' if shift.is_open else ''}" if shift.number else "The whole journal"
    pace = "" if shift.rounds_an_hour is None else f", {shift.rounds_an_hour:.1f} an hour"
    yield f"{title}: {clock_time(shift.opened_at, money.region)} to {clock_time(shift.last_at, money.region)}"
    if money.region.has_time:
        days = dict.fromkeys(str(gaming_day(at, money.region)) for at in (shift.opened_at, shift.last_at))
        yield f"Gaming day: {' to '.join(days)}"
    yield f"Dealers: {', '.join(filter(None, shift.by_dealer)) or NO_DEALER}"
    yield f"Rounds: {shift.rounds} settled{pace}; {shift.voids} void"
    yield from currency_note(money)
    yield from _bets(shift, money)
    if shift.unvalued:
        yield f"{shift.unvalued} bets were not valued, and are in no amount."
    if shift.awards:
        yield f"Meters' awards, which the cage pays: {money.full(shift.awards)}"
    yield from _cabinet(shift, money) if shift.cabinet or shift.tickets else _dealers(shift, money)
    if shift.entries or shift.wrong_pays:
        yield from _tray(shift, money)
    yield f"Alarms: {', '.join(f'{code} {count}' for code, count in shift.alarms.most_common()) or 'none'}"


def shift_json(shift: ShiftFigures) -> dict[str, Any]:
    amounts = _tray_amounts(shift) | {"awards": shift.awards, "wrong_pays": shift.wrong_pays}
    return {
        "shift": shift.number,
        "open": shift.is_open,
        "rounds": shift.rounds,
        "voids": shift.voids,
        **{name: None if cents is None else with_cents(cents) for name, cents in amounts.items()},
        "hold": _hold(shift),
        "unvalued_bets": shift.unvalued,
        "dealers": {
            name: {
                "rounds": figures.rounds,
                "handle": with_cents(figures.handle),
                "win": with_cents(figures.win),
                "put_right": figures.put_right,
                "stayed_wrong": figures.stayed_wrong,
                "wrong_pays": with_cents(figures.wrong_pays),
            }
            for name, figures in shift.by_dealer.items()
        },
    }


def _tray_amounts(shift: ShiftFigures) -> dict[str, Cents | None]:
    return {
        "opener": shift.counted("float"),
        "fills": shift.sum_of("fill"),
        "credits": shift.sum_of("credit"),
        "drop": shift.sum_of("buy-in"),
        "win": shift.win,
        "expected": shift.expected,
        "closer": shift.counted("count"),
        "variance": shift.variance,
    }


def _hold(shift: ShiftFigures) -> float | None:
    drop = shift.sum_of("buy-in")
    return shift.win / drop if drop else None


def _bets(shift: ShiftFigures, money: Notation) -> Iterator[str]:
    rows = {name: [f.bets, f.handle, f.win, round(f.theoretical_win)] for name, f in shift.by_bet.items()}
    if shift.corrections:
        rows["corrections"] = [0, 0, shift.corrections, 0]
    rows["all"] = [sum(row[column] for row in rows.values()) for column in range(4)]
    columns = AmountColumns(money, (cents for row in rows.values() for cents in row[1:]))
    yield f"{'Bet':18}{'Bets':>8}{columns.titles('Handle', 'House win', 'Theoretical')}"
    for name, (count, *amounts) in rows.items():
        yield f"{name:18}{count or '':>8}{columns.cells(*amounts)}"


def _dealers(shift: ShiftFigures, money: Notation) -> Iterator[str]:
    columns = AmountColumns(money, (cents for f in shift.by_dealer.values() for cents in (f.handle, f.win)))
    if shift.by_dealer:
        yield f"{'Dealer':18}{'Rounds':>8}{columns.titles('Handle', 'House win')}{'Put right':>10}{'Wrong':>6}"
    for name, f in shift.by_dealer.items():
        amounts = columns.cells(f.handle, f.win)
        yield f"{(name or NO_DEALER)[:17]:18}{f.rounds:>8}{amounts}{f.put_right:>10}{f.stayed_wrong:>6}"
        if f.stayed_wrong:
            yield f"  lost to lines that stayed wrong: {money.full(f.wrong_pays)}"


def _tray(shift: ShiftFigures, money: Notation) -> Iterator[str]:
    if shift.number:
        yield from (describe_entry(entry, money) for entry in shift.entries)
    amounts = _tray_amounts(shift)
    columns = AmountColumns(money, filter(None, amounts.values()))
    for name, cents in amounts.items():
        yield f"{name.capitalize():10}{columns.titles('not entered') if cents is None else columns.cells(cents)}"
    if (hold := _hold(shift)) is not None:
        yield f"Hold: {hold:.1%} of the drop"
    if shift.wrong_pays:
        words = f"Known wrong pays move the variance by {money.full(-shift.wrong_pays)}"
        if shift.variance is not None:
            words += f", which leaves {money.full(shift.variance + shift.wrong_pays)} unexplained"
        yield f"{words}."


def _cabinet(shift: ShiftFigures, money: Notation) -> Iterator[str]:
    if shift.cabinet:
        yield f"Meters: {', '.join(f'{meter} {money.full(amount)}' for meter, amount in shift.cabinet.items())}"
    if shift.tickets_paid_by_hand:
        yield f"Tickets paid by hand: {money.full(shift.tickets_paid_by_hand)}"
    if shift.tickets["expired"]:
        yield f"Expired tickets dropped from the ledger: {money.full(shift.tickets['expired'])}"
