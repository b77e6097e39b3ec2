"""From a round's bets to the lines that they call for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from firmware_app.games.bets import LOSE, Bet, Part, Spot
from firmware_app.games.game import Deal, TableGame
from firmware_app.games.money import Cents, Rounding
from firmware_app.records.outcomes import SettledBet, Settlement
from firmware_app.table.insurance import Policies
from firmware_app.table.payments.lines import JACKPOT, LOST, PUSH, VOID, WON, WON_NOTHING, Line
from firmware_app.table.stakes import Stakes

_fraction = lru_cache(maxsize=256)(Fraction)  # reading one from text is slow, and a table has few odds


class Owed(NamedTuple):
    """What one spot's bet calls for."""

    spot: Spot
    lines: Sequence[Line]
    stakes: Cents | None  # all that should lie there, doubles and splits included
    is_whole: bool = True  # no part of the bet is still to be decided
    is_on_spot: bool = False  # its chips are taken from the spot and paid onto it, where a reader can see them

    @property
    def is_void(self) -> bool:
        return any(line.why == VOID for line in self.lines)

    def sum_of(self, act: str) -> Cents:
        return sum(line.amount or 0 for line in self.lines if line.act == act)


class OwedLines:
    """Works out what is owed on one round's bets. It keeps no state of its own."""

    def __init__(self, game: TableGame, rounding: Rounding, stakes: Stakes, policies: Policies, deal: Deal) -> None:
        self._bets = game.bets
        self._rounding = rounding
        self._stakes = stakes
        self._policies = policies
        self._deal = deal

    def before_the_result(self) -> Iterator[Owed]:
        """The dealer collects a jackpot bet's stake at once, whatever it goes on to win."""
        for spot, stake in self._stakes.played.items():
            if self._bets[spot.bet].kind == "jackpot":
                yield Owed(spot, [_collect(spot, stake)], stake, is_whole=False)
            elif parts := self._deal.parts(spot):
                yield self._of_parts(spot, stake, parts)

    def at_the_result(self, settlement: Settlement) -> Iterator[Owed]:
        for spot, group in groupby(settlement.bets, key=lambda bet: bet.spot):
            rows, kind = list(group), self._bets[spot.bet].kind
            if settlement.result is None:
                yield self._of_void(spot, rows)
            elif kind == "insurance":
                yield self._of_insurance(spot, rows)
            elif kind == "jackpot":
                yield _of_jackpot(rows[0], settlement)
            else:
                yield self._of_parts(spot, rows[0].stake, self._parts_of(rows[0]))

    def _parts_of(self, bet: SettledBet) -> Sequence[Part]:
        """In a replay, an earlier release's settlement stands even where this one's deal differs."""
        whole, parts = _fraction(bet.multiple), self._deal.parts(bet.spot) if self._deal.finished else ()
        return parts if parts and sum(part.payout or 0 for part in parts) == whole else [Part(whole)]

    def _of_parts(self, spot: Spot, stake: Cents | None, parts: Sequence[Part]) -> Owed:
        bet, decided = self._bets[spot.bet], [part for part in parts if part.payout is not None]
        loses_more = any(part.loses_more_than_lies for part in decided)
        return Owed(
            spot,
            [self._line(spot, bet, stake, part) for part in decided],
            stake and stake * sum(part.stakes for part in parts),
            is_whole=len(decided) == len(parts),
            is_on_spot=not (bet.paid_apart or loses_more),
        )

    def _line(self, spot: Spot, bet: Bet, stake: Cents | None, part: Part, odds: str = "", serial: int = 0) -> Line:
        multiple = part.payout
        assert multiple is not None, "a part has a line only once it is decided"
        lying, net = stake and stake * part.stakes, stake and self._rounding.net(stake, multiple)
        if not multiple or net == 0:
            return Line(
                "return", spot, WON_NOTHING if multiple > 0 else PUSH, lying, lying, "0", part.name, odds, serial
            )
        if multiple.numerator < 0:
            return Line("take", spot, part.why or LOST, lying, net and -net, str(multiple), part.name, odds, serial)
        commission = max(0, ceil(multiple) * stake - net) if bet.commission and stake and net else 0
        return Line("pay", spot, part.why or WON, lying, net, str(multiple), part.name, odds, serial, commission)

    def _of_insurance(self, spot: Spot, rows: Sequence[SettledBet]) -> Owed:
        offers = (policy.offer for policy in self._policies.taken if policy.spot == spot)
        odds = [str(offer.pays) for offer in offers]
        lines = [
            self._line(spot, self._bets[spot.bet], row.stake, Part(_fraction(row.multiple)), at, serial)
            for serial, (row, at) in enumerate(zip(rows, odds + [""] * len(rows), strict=False))
        ]
        return Owed(spot, lines, None)

    def _of_void(self, spot: Spot, rows: Sequence[SettledBet]) -> Owed:
        count = max(1, self._deal.stakes_down(spot).start)
        lying = [row.stake and row.stake * count for row in rows]
        lines = [Line("return", spot, VOID, stake, stake, serial=serial) for serial, stake in enumerate(lying)]
        return Owed(spot, lines, lying[0])


def _collect(spot: Spot, stake: Cents | None) -> Line:
    return Line("take", spot, JACKPOT, stake, stake, str(LOSE))


def _of_jackpot(bet: SettledBet, settlement: Settlement) -> Owed:
    """A meter's award is not among these lines: it outlasts its round until a supervisor signs it off."""
    from_a_meter = settlement.hit_a_meter(bet)
    lines = [_collect(bet.spot, bet.stake)]
    if bet.prize and not from_a_meter:
        lines.append(Line("pay", bet.spot, JACKPOT, bet.stake, bet.prize))
    return Owed(bet.spot, lines, bet.stake, is_on_spot=not from_a_meter)
