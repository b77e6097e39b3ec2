"""The soak's own arithmetic: what one round's bets should pay, and the totals over all rounds."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

Keys = dict[str, Any]  # a table file's sections, with its decimals as text
Place = tuple[int, str]  # a seat and a bet


def in_cents(amount: str) -> int:
    return int(Fraction(amount) * 100)


def percent(figure: str) -> Fraction:
    return Fraction(figure) / 100


class Row(NamedTuple):
    seat: int
    bet: str
    stake: int | None  # None for chips that nobody valued
    net: int | None
    multiple: str


@dataclass
class ExpectedTotals:
    """What the table's counters and jackpot meters should be."""

    settled: int = 0
    void: int = 0
    handle: int = 0
    win: int = 0
    unsigned: int = 0
    meters: dict[str, int] = field(default_factory=dict)


class Meter(NamedTuple):
    seed: int
    share: Fraction  # of each stake


class Hit(NamedTuple):
    seat: int
    meter: str
    share: Fraction  # of the meter


class ExpectedRound:
    """One round's stakes, and what each should win or lose."""

    def __init__(self, keys: Keys, bets: list[str], totals: ExpectedTotals) -> None:
        self.keys = keys
        self.bets = bets
        self.seats: list[int] = list(keys["table"]["seat_numbers"] or range(1, keys["table"]["seats"] + 1))
        self.totals = totals
        self.stakes: dict[Place, int | None] = {}
        self.insurance: list[tuple[int, str, int]] = []
        self.rows: list[Row] = []
        self.was_cut = False  # by the differential, which raises an alarm
        self._meters = _meters(keys, bets)
        self._levels = dict(totals.meters)
        self._is_linked = keys["floor"]["url"] is not None
        self._is_in_totals = False
        self.contributions: Counter[str] = Counter()
        self.hits: list[Hit] = []
        self.unpriced: list[Place] = []  # bets that have hit a meter of the floor's

    def limits(self, bet: str) -> tuple[int, int]:
        is_main = bet in ("player", "banker", "dragon", "tiger", "main", "equal", "double", "super")
        limits = self.keys["limits"]
        own = {name.replace("_", "-"): limit for name, limit in (limits["bets"] or {}).items()}
        kind = "even-money" if self.keys["game"] == "roulette" and ":" not in bet else bet.partition(":")[0]
        limit = own.get(bet.replace("_", "-")) or own.get(kind) or limits["main" if is_main else "side"]
        return in_cents(limit["min"]), in_cents(limit["max"])

    def fixed_stakes(self, bet: str) -> list[int]:
        """The stakes that a jackpot bet takes, or none for any other bet."""
        if bet == "power9":
            return [in_cents(self.keys["power9"]["stake"])]
        return list(map(in_cents, self.keys["jackpot"]["stakes"])) if bet == "jackpot" else []

    def close(self, lying: dict[Place, int | None]) -> None:
        with_hands = {seat for seat, bet in lying if bet in ("main", "equal", "double", "super")}
        for (seat, bet), cents in lying.items():
            needs_a_hand = bet == "jackpot" or self.keys["game"] == "blackjack"
            if needs_a_hand and seat not in with_hands:
                continue
            if not (fixed := self.fixed_stakes(bet)):
                self.stakes[seat, bet] = cents and min(cents, self.limits(bet)[1])
            elif cents is None or cents in fixed:
                self.stakes[seat, bet] = cents or min(fixed)
        if differential := self.keys["limits"]["differential"]:
            self._cut_the_heavier_side(in_cents(differential))

    def _cut_the_heavier_side(self, differential: int) -> None:
        sides = ("player", "banker") if self.keys["game"] == "baccarat" else ("dragon", "tiger")
        lighter, heavier = sorted(
            ({place: stake for place, stake in self.stakes.items() if stake and place[1] == side} for side in sides),
            key=lambda stakes: sum(stakes.values()),
        )
        allowed, bet = sum(lighter.values()) + differential, sum(heavier.values())
        self.was_cut = bet > allowed
        if self.was_cut:
            self.stakes |= {place: int(stake * Fraction(allowed, bet)) for place, stake in heavier.items()}

    def declared_multiple(self, bet: str, **facts: object) -> Fraction | int:
        """Of a side bet that the table file declares."""
        for row in self.keys["side_bets"][bet]["pays"]:
            wanted = {name: row[name] if isinstance(row[name], tuple) else [row[name]] for name in facts.keys() & row}
            if all(facts[name] in values for name, values in wanted.items()):
                return Fraction(row["pays"])
        return -1

    def seats_on(self, *bets: str) -> list[int]:
        return [seat for seat in self.seats if any((seat, bet) in self.stakes for bet in bets)]

    def pay(self, seat: int, bet: str, multiple: Fraction | int, stake: int | None = None) -> None:
        """A loss is a multiple below zero. Insurance gives its own `stake`."""
        stake = stake or self.stakes[seat, bet]
        self.rows.append(Row(seat, bet, stake, stake and self._net(stake, Fraction(multiple)), str(multiple)))

    def feed_meters(self, bet: str) -> None:
        for seat in self.seats_on(bet):
            for name, meter in self._meters.items():
                cents = int((self.stakes[seat, bet] or 0) * meter.share)
                self._levels[name] += cents
                self.contributions[name] += cents

    def award(self, seat: int, bet: str, prize: Fraction | int, meter: str = "") -> None:
        """`prize` is cents, or the part of a meter, for the highest stake. The stake is collected."""
        stake = self.stakes[seat, bet] or 0
        share = prize * Fraction(stake, max(self.fixed_stakes(bet)))
        won = int(share * (self._levels[meter] if meter else 1))
        if meter:
            self._levels[meter] = max(self._levels[meter] - won, self._meters[meter].seed)
            self.hits.append(Hit(seat, meter, share))
        if meter and self._is_linked:
            self.unpriced.append((seat, bet))
            won = 0
        self.rows.append(Row(seat, bet, stake, won - stake, ""))

    def take_prices(self, prices: tuple[int, ...]) -> None:
        """The floor gives one for each hit, before the round has ended or after."""
        won = dict(zip(self.unpriced, prices, strict=True))
        self.rows = [row._replace(net=row.net and row.net + won.get((row.seat, row.bet), 0)) for row in self.rows]
        self.unpriced = []
        if self._is_in_totals:
            self.totals.win -= sum(prices)
            self.totals.unsigned += len(prices)

    def void(self) -> None:
        every = [*((*place, stake) for place, stake in self.stakes.items()), *self.insurance]
        self.rows = [Row(seat, bet, stake, stake and 0, "0") for seat, bet, stake in every]
        self.contributions, self.hits, self.unpriced = Counter(), [], []
        self.totals.void += 1

    def add_to_totals(self) -> None:
        self.add_to(self.totals)
        self._is_in_totals = True

    def add_to(self, totals: ExpectedTotals) -> ExpectedTotals:
        totals.settled += 1
        totals.handle += sum(row.stake or 0 for row in self.rows)
        totals.win -= sum(row.net or 0 for row in self.rows)
        totals.unsigned += len(self.hits) - len(self.unpriced)
        totals.meters = self._levels
        return totals

    def _net(self, stake: int, multiple: Fraction) -> int:
        if multiple > 0:
            return self._to_coins(stake * multiple)
        if -1 < multiple < 0:  # it is what goes back to the player that is rounded
            return min(0, self._to_coins(stake + stake * multiple) - stake)
        return stake * multiple.numerator // multiple.denominator

    def _to_coins(self, cents: Fraction) -> int:
        payouts = self.keys["payouts"]
        coin = 1 if payouts["rounding"] == "cent-down" else in_cents(payouts["smallest_chip"])
        coins, left_over = divmod(cents, coin)
        if left_over and payouts["rounding"] == "chip-up":
            coins += 1
        return coin * coins


def opening_totals(keys: Keys, bets: list[str]) -> ExpectedTotals:
    return ExpectedTotals(meters={name: meter.seed for name, meter in _meters(keys, bets).items()})


def _meters(keys: Keys, bets: list[str]) -> dict[str, Meter]:
    if "power9" in bets:
        given = keys["power9"]
        names = ("star", "banker", "player")
        return {name: Meter(in_cents(given[f"{name}_seed"]), percent(given[f"{name}_percent"])) for name in names}
    if "jackpot" in bets:
        return {"jackpot": Meter(in_cents(keys["jackpot"]["seed"]), percent(keys["jackpot"]["percent"]))}
    return {}
