"""The part of the board's JSON that says what a table's bets can win, and which jackpots have been won."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import Any

from firmware_app.games.bets import Prize
from firmware_app.games.money import with_cents
from firmware_app.games.settings import in_figures
from firmware_app.table.view import TableView

Json = dict[str, Any]


def pay_state(view: TableView) -> Json:
    game, bets = view.game, view.rules.bets
    return {
        "notes": [note._asdict() for note in game.pay_notes(bets)],
        "multiples": [
            {"hand": hand, "pays": {bet: in_figures(multiple) for bet, multiple in by_bet.items()}}
            for hand, by_bet in game.multiples(bets).items()
        ],
        "jackpots": [_jackpot(view, bet) for bet in bets if game.bets[bet].kind == "jackpot"],
        "hits": list(_hits(view)),
    }


def _jackpot(view: TableView, bet: str) -> Json:
    sheet, stakes = view.game.prize_sheet(bet), sorted(set(view.game.bets[bet].stakes))
    shares = [Fraction(stake, stakes[-1]) for stake in stakes]
    return {
        "bet": bet,
        "stakes": list(map(with_cents, stakes)),
        "prizes": [
            {"for": event, "wins": [_win(prize, share) for share in shares]}
            for event, prize in sheet.prizes.items()
            if prize.flat or prize.meter
        ],
        "printed": [{"seat": seat, "cards": cards} for seat, cards in sheet.printed.items()],
        "notes": [note._asdict() for note in sheet.notes],
    }


def _win(prize: Prize, share: Fraction) -> Json:
    """Rounded down, so that the board never promises more than is paid."""
    if prize.meter:
        hundredths = floor(prize.share * share * 10_000)
        return {"amount": None, "meter": prize.meter, "percent": in_figures(Decimal(hundredths) / 100)}
    return {"amount": with_cents(floor(prize.flat * share)), "meter": None, "percent": None}


def _hits(view: TableView) -> Iterator[Json]:
    """This round's prizes, the largest first. Then the unsigned awards of earlier rounds."""
    if settlement := view.settlement:
        meters = {award.seat: award.meter for award in settlement.awards}
        for bet in sorted(settlement.bets, key=lambda bet: (-bet.prize, bet.seat)):
            if bet.prize:
                yield _hit(settlement.round, bet.seat, meters.get(bet.seat), bet.prize)
    for award in view.unsigned:
        if award.round != view.round:
            yield _hit(award.round, award.seat, award.meter, award.cents)


def _hit(number: int, seat: int, meter: str | None, cents: int) -> Json:
    return {"round": number, "seat": seat, "meter": meter, "amount": with_cents(cents)}
