"""The soak's taking and paying, where payments are checked: right dealing, planted mistakes, and the tray."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import briefly, with_cents
from firmware_app.region.notation import notation_of
from hal_sim.soak.account.expected_round import ExpectedRound, Row
from hal_sim.soak.faults import Faults
from hal_sim.soak.players import Players
from hal_sim.soak.transcript import RATE, Transcript

OPENER = 100_000_000
CHIP = 2500
BY_HAND_SHARE = 0.6  # of the spots that a reader checks. `settle` does the rest, from the table's own list
INSIDE = ("straight", "split", "street", "corner", "six-line")


class PayOut:
    """It pays by the soak's own sums, so it knows what the table should find, and what each mistake costs the tray."""

    def __init__(self, script: Transcript, faults: Faults) -> None:
        self._script = script
        self._faults = faults
        self._chance = script.chance
        self._stops = script.table_file.rules.payment_check == "stop"
        self._settle_wait = f"wait {script.table_file.rules.settle_seconds + 0.5:g}"
        self._slips = 0
        self._lost = 0  # to the mistakes that were left wrong
        self._wrong: dict[Spot, int] = {}  # in this round, with what each costs
        self._findings: dict[Spot, str] = {}  # what the table should make of each spot that was dealt with by hand
        script.do(f"tray in {briefly(OPENER)}")
        self.open_shift()

    def open_shift(self) -> None:
        script, self._lost = self._script, 0
        if script.view.staff.in_shift:
            script.do("console shift close")
        script.do("console shift open", f"console float {with_cents(script.sim.rig.tray.count())}")

    def move_the_books(self) -> None:
        """Now and then there is a fill, a credit or a buy-in."""
        script, amount = self._script, briefly(self._chance.randrange(1, 200) * 500)
        if self._chance.random() >= 0.1:
            return
        self._slips += 1
        kind = self._chance.choice(["fill", "credit", "buy-in"])
        entry = (
            f"buy-in {script.table_file.seats[0]} {amount}" if kind == "buy-in" else f"{kind} {amount} S{self._slips}"
        )
        script.do(f"tray {'in' if kind == 'fill' else 'out'} {amount}", f"console {entry}")

    def take_and_pay(self, expected: ExpectedRound, players: Players) -> None:
        self._wrong, self._findings = {}, {}
        for row in expected.rows:
            spot = Spot(row.seat, row.bet)
            if self._is_plain(row, expected, players) and self._chance.random() < BY_HAND_SHARE:
                assert row.stake and row.net, "a plain bet has both"  # noqa: PT018
                self._findings[spot] = "right"
                if row.net > 0:
                    self._pay(spot, row.stake, row.net)
                else:
                    self._take(spot, row.stake)
        self._script.do("settle")

    def end_round(self, number: int) -> None:
        """The dealer's key comes first if a loser is to be left, since `next` would clear it away."""
        script = self._script
        if "not-collected" in self._findings.values():
            next_alone = script.button("B", "next")
            script.do(next_alone)
            self._accept_and(number, next_alone)
            script.do(*(f"lift {spot.seat} {spot.bet}" for spot in list(script.sim.rig.stacks)))
        else:
            script.do("next")
            self._accept_and(number, "next")
        for spot, finding in self._findings.items():
            script.expect(f"checked {spot.seat} {spot.bet} {finding}")
            script.note(f"payment: found {finding}")
        self._lost += sum(self._wrong.values())

    def count_the_tray(self) -> None:
        script = self._script
        script.do(f"console count {with_cents(script.sim.rig.tray.count())}", "console shift report")
        money = notation_of(script.sim.rig.table_file.region, "ascii")
        script.do(f"expect console Variance {money.unsigned.full(-self._lost)}")
        if self._lost:
            script.do(f"expect console which leaves {money.full(0)} unexplained")

    def _accept_and(self, number: int, step: str) -> None:
        if self._stops and self._wrong:
            self._script.expect(f"round {number}")
            self._script.do("console accept", step)

    def _is_plain(self, row: Row, expected: ExpectedRound, players: Players) -> bool:
        """One stake that a reader has valued and nobody has touched, to be paid or taken whole on its spot."""
        spot, view = Spot(row.seat, row.bet), self._script.table_view
        is_on_spot = row.multiple and row.bet.partition(":")[0] not in INSIDE and spot in expected.stakes
        is_whole = row.stake and row.net and (row.net > 0 or row.net == -row.stake) and spot not in view.raised
        is_left = any(line.spot == spot for line in self._script.sim.dealer.paying.left_to_do(view))
        return bool(is_on_spot and is_whole and is_left and players.lies_as_read(spot, row.stake))

    def _pay(self, spot: Spot, stake: int, net: int) -> None:
        script, chance, where = self._script, self._chance, f"{spot.seat} {spot.bet}"
        if script.happens("payment: too much", 8 * RATE):
            script.do(f"pay {where} {briefly(net + CHIP)}", self._settle_wait, "expect alarm wrong-pay")
            self._put_right_or_leave(spot, [f"take {where} {briefly(CHIP)}"], "over", CHIP)
        elif script.happens("payment: too little", 8 * RATE, when=net > 1):
            paid = chance.randrange(1, net)
            script.do(f"pay {where} {briefly(paid)}", f"lift {where}", "expect alarm wrong-pay")
            mend = [f"bet {where} {briefly(stake + paid)}", f"pay {where} {briefly(net - paid)}"]
            self._put_right_or_leave(spot, mend, "short", paid - net)
        else:
            self._pay_rightly(where, net)
            script.do(*chance.choice([[], [f"bet {where} 25"], [f"lift {where}"], [f"colour-up {where}"]]))

    def _pay_rightly(self, where: str, net: int) -> None:
        script, way = self._script, self._chance.choice(["at once", "in two goes", "with change", "coloured up"])
        if way == "in two goes" and net > 1:
            first = self._chance.randrange(1, net)
            script.do(f"pay {where} {briefly(first)}", f"pay {where} {briefly(net - first)}")
        elif way == "with change":
            script.do(f"pay {where} {briefly(net + CHIP)}", f"take {where} {briefly(CHIP)}")
        else:
            if way == "coloured up":
                script.do(f"colour-up {where}")
            self._faults.with_power_cut(f"pay {where} {briefly(net)}", 0.3, 4 * RATE)

    def _take(self, spot: Spot, stake: int) -> None:
        script, where = self._script, f"{spot.seat} {spot.bet}"
        if script.happens("payment: loser paid", 4 * RATE):
            script.do(f"pay {where} {briefly(stake)}", self._settle_wait, "expect alarm wrong-pay", f"take {where}")
        elif script.happens("payment: loser left", 8 * RATE, "keypad"):
            script.do(f"overlook {where}")
            self._findings[spot], self._wrong[spot] = "not-collected", stake
        else:
            self._faults.with_power_cut(f"take {where}", 0.3, 4 * RATE)
            if self._chance.random() < 0.3:
                script.do(f"bet {where} 25")  # for the next round

    def _put_right_or_leave(self, spot: Spot, mend: list[str], finding: str, cost: int) -> None:
        if self._chance.random() < 0.5:
            self._script.do(*mend)
        else:
            self._findings[spot], self._wrong[spot] = finding, cost
