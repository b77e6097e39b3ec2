"""A table's money, kept apart from the core's own sums, and checked after every event."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

from firmware_app.records import events
from firmware_app.records.outcomes import LateAward, MeterMoves, RoundEnded, Settlement, SignedOff
from hal_sim.soak.account.expected_round import ExpectedRound, opening_totals
from tests.proof.core.recount import recount, rows_of
from tests.proof.core.run import check, was_refused


class Floor:
    """The shared meters of a floor with one table."""

    def __init__(self, seeds):
        self._seeds = seeds
        self._before = {}  # the levels, by the serial of the moves that changed them
        self.levels = dict(seeds)
        self.unanswered = {}  # the moves and their prices, by serial

    def take(self, moves):
        if moves.replaces:
            self.levels = self._before[moves.replaces]
            self.unanswered.pop(moves.replaces, None)
        self._before[moves.serial] = dict(self.levels)
        for name, cents in moves.contributions.items():
            self.levels[name] += cents
        prices = []
        for hit in moves.hits:
            prices.append(int(self.levels[hit.meter] * Fraction(hit.share)))
            self.levels[hit.meter] = max(self._seeds[hit.meter], self.levels[hit.meter] - prices[-1])
        if prices:
            self.unanswered[moves.serial] = moves, tuple(prices)

    def owed(self):
        """What is not yet priced, by round, seat and bet."""
        return {
            (moves.round, hit.seat, hit.bet): price
            for moves, prices in self.unanswered.values()
            for hit, price in zip(moves.hits, prices, strict=True)
        }


class TableMoney:
    def __init__(self, run, keys):
        self._run = run
        self._keys = keys | {"floor": {"url": None}}  # so that the account prices each hit itself
        self._file = run.table_file
        self._totals = opening_totals(keys, self._file.bets)
        self._round = run.station.round
        self._expected = None  # of the round's latest settlement
        self._corrections = 0
        self._awards = Counter()  # of rounds that have ended, and priced late
        self._signed_off = Counter()
        self._amounts = defaultdict(set)  # all that was ever laid or keyed on each spot
        self._maximums = {limit.most for limit in self._file.rules.limits.values()}
        self.felt = {}
        self.floor = Floor(self._totals.meters)

    def new_round(self):
        """It has a copy of the totals, so a round that is voided or settled again leaves no trace."""
        return ExpectedRound(self._keys, self._file.bets, replace(self._totals))

    def rows(self, settlement):
        """With the price that the floor will give for each hit that is pending."""
        owed = self.floor.owed()
        return Counter(
            row._replace(net=row.net + owed.get((settlement.round, row.seat, row.bet), 0)) if bet.pending else row
            for bet, row in zip(settlement.bets, rows_of(settlement.bets), strict=True)
        )

    def see(self, event, outcomes):
        late = self._note(event, outcomes)
        for outcome in outcomes:
            match outcome:
                case MeterMoves():
                    self.floor.take(outcome)
                case Settlement():
                    self._settled(outcome)
                case RoundEnded():
                    self._ended()
                case SignedOff(award):
                    self._signed_off[award] += 1
                case LateAward(award, bet):
                    check("money", late.pop((award.round, award.seat, bet), None) == award.cents, "not owed", outcome)
                    self._awards[award] += 1
        check("money", not late, "the floor's price was not awarded", late)
        self._round = self._run.station.round
        if self._run.turns[-1].snapshot:
            self.check_totals()

    def check_totals(self):
        core, totals, number = self._run.core, self._totals, self._round.number
        unpriced = sum(price for (round_, _, _), price in self.floor.owed().items() if round_ < number)
        counters = core.state.counters
        found = counters.rounds, counters.voids, counters.handle, counters.win - unpriced
        wanted = totals.settled, totals.void, totals.handle, totals.win - self._corrections
        check("money", found == wanted, "the totals differ", found, wanted)
        settlement = self._round.settlement
        awards = self._awards + Counter(settlement.awards if settlement else ())
        accounted = self._signed_off + Counter(self._round.unsigned)
        check("money", awards == accounted, "each award must be signed off once, or wait", awards, accounted)

    def _note(self, event, outcomes):
        """Returns the awards that this event prices for rounds that have ended."""
        match event:
            case events.Chips(spot, cents):
                self._amounts[spot].add(cents)
                self.felt[spot] = cents
                if cents == 0 and not event.covered:
                    del self.felt[spot]
            case events.AmountKeyed():
                self._amounts[event.spot].add(event.cents)
            case events.LimitsChanged():
                self._maximums.add(event.most)
            case events.MeterAdjusted() if not was_refused(outcomes):
                self._totals.meters = self._totals.meters | {event.meter: event.cents}
            case events.Corrected() if not was_refused(outcomes):
                self._corrections += event.now - event.was
                self._run.counts["payouts corrected"] += 1
            case events.HitsPriced():
                owed = self.floor.owed()
                self.floor.unanswered.pop(event.serial, None)
                priced = owed.keys() - self.floor.owed().keys()
                return {hit: owed[hit] for hit in priced if hit[0] < self._round.number}
        return {}

    def _settled(self, settlement):
        round_ = self._round if settlement.round == self._round.number else self._run.station.round
        if settlement is not round_.last_settlement:
            return  # the same event replaced it, so nobody saw it
        self._expected = expected = self.new_round()
        self._run.counts["settlements recounted"] += 1
        if settlement.result is None:
            expected.stakes = {(bet.seat, bet.bet): bet.stake for bet in settlement.bets}
            expected.void()
            is_refund = not settlement.awards and not any(bet.net for bet in settlement.bets)
            check("money", is_refund, "a void moves money", settlement)
            return
        result = recount(round_, settlement, expected)
        check("money", result == settlement.result, "the result differs", settlement.result, result)
        check("money", self.rows(settlement) == Counter(expected.rows), "the bets differ", settlement, expected.rows)
        expected.add_to_totals()
        self._check_stakes(settlement, expected)
        if round_.settlement:
            self._check_payments(settlement, round_.payment_list)

    def _check_stakes(self, settlement, expected):
        if self._file.rules.differential:
            return  # it plays for a share, which only the rounds that the account deals can check
        for (seat, bet), stake in expected.stakes.items():
            known = stake is None or stake in self._amounts[seat, bet] or stake in self._maximums
            check("money", known or stake in expected.fixed_stakes(bet), f"nobody bet {stake} on {bet}", settlement)

    def _check_payments(self, settlement, payments):
        """What the dealer is told to take and pay must come to each bet's net."""
        moved = Counter()
        for line in payments.lines:
            is_of_this_round = line.why != "jackpot award" or line.serial == settlement.round
            if is_of_this_round and not line.is_undo:
                moved[line.spot] += {"pay": 1, "take": -1, "return": 0}[line.act] * (line.amount or 0)
        for bet in settlement.bets:
            moved[bet.spot] -= bet.net or 0
        check("money", not any(moved.values()), "the payments differ from the nets", payments, settlement)

    def _ended(self):
        settlement, counts = self._round.last_settlement, self._run.counts
        self._totals, self._expected = self._expected.totals, None
        self._awards.update(settlement.awards)
        levels = self.floor.levels if self._file.rules.linked else settlement.meters
        check("money", levels == self._totals.meters, "the meters differ", levels, self._totals.meters)
        counts["rounds"] += 1
        counts["void"] += settlement.result is None
        counts["bets"] += len(settlement.bets)
        counts["meters hit"] += sum(map(settlement.hit_a_meter, settlement.bets))
