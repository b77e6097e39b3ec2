"""A shift's figures, as text."""

from collections.abc import Iterator

from firmware_app.games.money import with_cents
from firmware_app.journal.shifts import ShiftFigures
from firmware_app.journal.telling import clock_time


def shift_report(title: str, shift: ShiftFigures) -> Iterator[str]:
    pace = "" if shift.rounds_an_hour is None else f", {shift.rounds_an_hour:.1f} an hour"
    yield f"{title}: {clock_time(shift.opened_at)} to {clock_time(shift.last_at)}"
    yield f"Dealers: {', '.join(shift.dealers) or 'not named'}"
    yield f"Rounds: {shift.rounds} settled{pace}; {shift.voids} void"
    yield f"{'Bet':18}{'Bets':>8}{'Handle':>16}{'House win':>16}{'Theoretical':>16}"
    rows = {name: [f.bets, f.handle, f.win, round(f.theoretical_win)] for name, f in shift.by_bet.items()}
    if shift.corrections:
        rows["corrections"] = [0, 0, shift.corrections, 0]
    rows["all"] = [sum(row[column] for row in rows.values()) for column in range(4)]
    for name, (count, *amounts) in rows.items():
        yield f"{name:18}{count or '':>8}" + "".join(f"{with_cents(cents):>16}" for cents in amounts)
    if unvalued := sum(figures.unvalued for figures in shift.by_bet.values()):
        yield f"{unvalued} bets were not valued, and are in no amount."
    if shift.cabinet:
        yield f"Meters: {', '.join(f'{meter} {with_cents(amount)}' for meter, amount in shift.cabinet.items())}"
    if shift.tickets_paid_by_hand:
        yield f"Tickets paid by hand: {with_cents(shift.tickets_paid_by_hand)}"
    if shift.tickets["expired"]:
        yield f"Expired tickets dropped from the ledger: {with_cents(shift.tickets['expired'])}"
    yield f"Alarms: {', '.join(f'{code} {count}' for code, count in shift.alarms.most_common()) or 'none'}"
