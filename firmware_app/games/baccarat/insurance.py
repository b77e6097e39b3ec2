"""Which insurance a coup's open cards allow, and what it pays."""

from fractions import Fraction

from firmware_app.errors import KeyProblemError
from firmware_app.games.baccarat.settings import Insurance, InsuranceRow
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import LOSE, PUSH, Offer
from firmware_app.games.cards import Card, point_total, points


def other(side: Side) -> Side:
    return "banker" if side == "player" else "player"


class InsuranceTable:
    def __init__(self, settings: Insurance) -> None:
        self._settings = settings
        self._rows: dict[tuple[Side, str, int], list[InsuranceRow]] = {}
        for row in settings.offers:
            if row.against[0] > row.against[1]:
                raise KeyProblemError("insurance.offers", f"write against = {list(row.against[::-1])}, lowest first.")
            for side in SIDES if row.side == "either" else (row.side,):
                self._rows.setdefault((side, row.cards, row.total), []).append(row)

    @property
    def is_empty(self) -> bool:
        return not self._rows

    def offers(self, face_up: Coup) -> tuple[Offer, ...]:
        """`face_up` holds the open cards of a coup that is not yet decided."""
        rows = {side: self._row(side, face_up.hand(side), face_up.hand(other(side))) for side in SIDES}
        return tuple(
            Offer(f"{side}-insurance", side, Fraction(row.pays), Fraction(self._settings.cap), bool(row.on_tie))
            for side, row in rows.items()
            if row
        )

    def payout(self, offer: Offer, coup: Coup) -> Fraction:
        if offer.on_tie:
            return offer.pays if coup.winner == "tie" else LOSE
        if coup.winner == "tie":
            return PUSH if self._settings.on_tie == "push" else LOSE
        return LOSE if coup.winner == offer.insures else offer.pays

    def _row(self, side: Side, insured: tuple[Card, ...], rival: tuple[Card, ...]) -> InsuranceRow | None:
        third = points(insured[2]) if len(insured) == 3 else None
        for row in self._rows.get((side, f"{len(insured)}/{len(rival)}", point_total(insured)), ()):
            if row.against[0] <= point_total(rival) <= row.against[1] and row.third in (None, third):
                return row
        return None
