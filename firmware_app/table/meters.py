"""One round's part in the jackpots. Every jackpot bet of every game is paid through it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import floor

from firmware_app.games.bets import Meter, Prize, Spot
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import Award, Hit, MeterMoves, SettledBet, Settlement, SignedOff
from firmware_app.station.jackpots import Jackpots
from firmware_app.station.station import Emit
from firmware_app.table.payments.lines import AWARD, Line, LineState


class Meters:
    """One round's working copy. Its levels count only once the round ends, so a void moves no meter."""

    def __init__(self, meters: Mapping[str, Meter], stored: Mapping[str, Cents], round_number: int) -> None:
        self._meters = meters
        self._round = round_number
        self.levels = {name: max(meter.seed, stored.get(name, 0)) for name, meter in meters.items()}
        self.contributions: dict[str, Cents] = {}
        self.hits: list[Hit] = []
        self.awards: list[Award] = []

    def contribute(self, bet: str, stake: Cents) -> None:
        for name, meter in self._meters.items():
            if meter.bet == bet and (amount := floor(stake * meter.contribution)):
                self.levels[name] += amount
                self.contributions[name] = self.contributions.get(name, 0) + amount

    def pay(self, spot: Spot, prize: Prize) -> Cents | None:
        """The award is fixed and the meter reseeded at once, so that the next winner sees what is left."""
        amount = floor(self.levels[prize.meter] * prize.share)
        self.levels[prize.meter] = max(self._meters[prize.meter].seed, self.levels[prize.meter] - amount)
        self.hits.append(Hit(*spot, prize.meter, str(prize.share)))
        self.awards.append(Award(self._round, spot.seat, prize.meter, amount))
        return amount


class FloorsMeters(Meters):
    """Meters that only the floor moves. A hit is pending until the floor has priced it."""

    def __init__(
        self, meters: Mapping[str, Meter], stored: Mapping[str, Cents], number: int, prices: Iterable[Cents]
    ) -> None:
        super().__init__(meters, stored, number)
        self._prices = iter(prices)

    def contribute(self, bet: str, stake: Cents) -> None:
        """The floor has been told of it."""

    def pay(self, spot: Spot, prize: Prize) -> Cents | None:
        amount = next(self._prices, None)
        if amount is not None:
            self.awards.append(Award(self._round, spot.seat, prize.meter, amount))
        return amount


class RoundJackpots:
    """What one round has won, signed off and sent to the floor."""

    def __init__(self, jackpots: Jackpots, meters: Mapping[str, Meter], number: int, linked: bool, emit: Emit) -> None:
        self._jackpots = jackpots
        self._meters = meters
        self._number = number
        self._linked = linked
        self._emit = emit
        self._levels_before: dict[str, Cents] = {}
        self._prices: tuple[Cents, ...] = ()
        self.sent: MeterMoves | None = None
        self._signed_off: list[Award] = []
        self._to_pay: list[Award] = []  # signed off, and not yet taken as paid
        self._ordered_in_deal: list[Award] = []

    @property
    def has_paid_an_award(self) -> bool:
        """One of this round's own."""
        return any(award.round == self._number for award in self._signed_off)

    def meters(self) -> Meters:
        return Meters(self._meters, self._jackpots.meters, self._number)

    def settle(self, price: Callable[[Meters], Iterable[SettledBet]]) -> tuple[tuple[SettledBet, ...], Meters]:
        """A linked table prices twice: to find what to send to the floor, and then with the floor's awards."""
        meters = self.meters()
        bets = tuple(price(meters))
        if self._linked:
            self._send(meters)
            meters = FloorsMeters(self._meters, self._jackpots.meters, self._number, self._prices)
            bets = tuple(price(meters))
        return bets, meters

    def void(self) -> Meters:
        if self._linked:
            self._send(self.meters())
        return self.meters()

    def take_prices(self, prices: tuple[Cents, ...]) -> None:
        self._prices = prices

    def unsigned(self, settlement: Settlement | None) -> list[Award]:
        """Every award that is still to be signed off, this round's included, oldest first."""
        return [*self._jackpots.unsigned, *self._unsigned_of(settlement)]

    def sign_off(self, settlement: Settlement | None) -> None:
        award = self.unsigned(settlement)[0]
        self._jackpots.sign_off_oldest()
        self._signed_off.append(award)
        self._to_pay.append(award)
        self._emit(SignedOff(award))

    def take_awards_as_paid(self) -> None:
        """Play has moved on since they were ordered."""
        self._to_pay.clear()

    def note_ordered_in_deal(self) -> None:
        self._ordered_in_deal = list(self._to_pay)

    def lines(self, settlement: Settlement | None) -> Iterator[Line]:
        """Awards to pay now, and this round's that must wait. An earlier round's is no line until it is signed off."""
        for award in self._to_pay:
            yield self._line(award, "done" if settlement and award in self._ordered_in_deal else "due")
        yield from (self._line(award, "sign off") for award in self._unsigned_of(settlement))
        for bet in settlement.bets if settlement else ():
            if bet.pending:
                yield Line("pay", bet.spot, AWARD, None, None, serial=self._number, state="pending")

    def end(self, settlement: Settlement, levels: Mapping[str, Cents]) -> None:
        self._jackpots.add_unsigned(self._unsigned_of(settlement))
        self._jackpots.set_levels({**self._jackpots.meters, **levels})

    def _line(self, award: Award, state: LineState) -> Line:
        meter = self._meters.get(award.meter)  # a new table file may have dropped it
        spot = Spot(award.seat, meter.bet if meter else award.meter)
        return Line("pay", spot, AWARD, None, award.cents, serial=award.round, state=state)

    def _unsigned_of(self, settlement: Settlement | None) -> list[Award]:
        return [award for award in settlement.awards if award not in self._signed_off] if settlement else []

    def _send(self, meters: Meters) -> None:
        """Send this round's contributions and hits. Sending none reverses what was sent before."""
        sent, hits = self.sent, tuple(meters.hits)
        if (meters.contributions, hits) == ((sent.contributions, sent.hits) if sent else ({}, ())):
            return
        if sent is None:
            self._levels_before = dict(self._jackpots.meters)
        self._jackpots.set_levels(meters.levels if meters.contributions or hits else self._levels_before)
        self._prices = ()
        self.sent = self._jackpots.send(self._number, meters.contributions, hits, sent)
        self._emit(self.sent)
