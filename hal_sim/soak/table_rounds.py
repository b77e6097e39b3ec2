"""Round after round at a table with a dealer, each checked against the soak's own calculation."""

from dataclasses import asdict, replace
from typing import Any

from firmware_app.games.bets import Spot
from firmware_app.games.money import with_cents
from firmware_app.station.view import Task
from hal_sim.script.readings import round_in_words, totals_in_words
from hal_sim.soak.account import GAMES
from hal_sim.soak.account.expected_round import ExpectedRound, ExpectedTotals, opening_totals
from hal_sim.soak.faults import Faults
from hal_sim.soak.floor_link import Played
from hal_sim.soak.pay_out import PayOut
from hal_sim.soak.players import Players
from hal_sim.soak.round_dealer import RoundDealer, VoidedError
from hal_sim.soak.shoe import ShoeCare
from hal_sim.soak.technician import Technician
from hal_sim.soak.transcript import RATE, Transcript

LONGEST_MISHAP_SECONDS = 15


class TableRounds:
    """Plays a table's rounds, one for each call of `play_round`."""

    def __init__(self, script: Transcript) -> None:
        table = script.table_file
        self._script = script
        self._faults = Faults(script)
        self._faults.set_devices_up()
        self._floor = self._faults.floor
        self._shoe = ShoeCare(script, self._faults)
        self._totals = opening_totals(script.keys, table.bets)
        self._pay_out = PayOut(script, self._faults) if table.rules.payment_check != "off" else None
        self._technician = Technician(script, self, self._floor)
        self._mishaps_before = (0, 0)  # as the last two rounds began
        # Whether a result stays on show for long enough to be checked after a mishap.
        self._has_time = not table.rules.reopens_itself or table.rules.pay_interval > LONGEST_MISHAP_SECONDS

    def play_round(self) -> bool:
        """Returns whether it was settled."""
        script, faults = self._script, self._faults
        self._mishaps_before = self._mishaps_before[1], self._mishaps_at_the_table
        if self._floor:
            self._floor.before_round()
            self._floor.check()
        if script.has("keypad"):  # or nobody could say that the shoe was shuffled, or check the cards
            self._technician.between_rounds()
        self._technician.begin_round(self._books_if_void)
        number = script.view.round
        expected = ExpectedRound(script.keys, script.table_file.bets, self._totals)
        players = Players(script, faults, expected)
        dealer = RoundDealer(script, faults, self._shoe, players, expected)
        self._sign_off()
        if self._pay_out:
            self._pay_out.move_the_books()
        self._shoe.prepare()
        players.bet()
        for device in ("lights", "display"):
            faults.pull(device, RATE, when=script.has(device))
        result = self._deal(dealer, expected, number)
        players.free_the_sensors()
        faults.plug(*faults.unplugged)
        if result is None or not self._pay(expected, result, number):
            if result is not None:  # it stands, if the journal loses its end just before the void
                self._technician.remember(expected.add_to(self.copy_books()))
            result = None
            expected.void()
            script.do("void")
        elif not (after_salvage := self._salvage_at_result(expected, number)):
            expected.add_to_totals()
            self._technician.remember(self.copy_books())
            self._next(expected, players, number)
        elif after_salvage == "stands":
            expected.add_to_totals()
        else:  # its records are damaged, so there is no recall of it to check
            self.count_void()
            self.check_books()
            return False
        script.expect(f"round {number + 1}")
        script.expect("task bets")
        self._check_record(Played(number, result, expected, self._shoe.pack.unseen))
        self.check_books()
        self._shoe.end_round()
        self._technician.remember(self._books_if_void)
        return result is not None

    # The technician's `Books`.

    def copy_books(self) -> ExpectedTotals:
        return replace(self._totals)

    def go_back(self, possible: list[ExpectedTotals]) -> None:
        self._totals = replace(next((each for each in possible if self._script.holds(self._books(each))), possible[-1]))

    def count_void(self) -> None:
        self._totals.void += 1

    def check_books(self) -> None:
        self._script.expect(self._books(self._totals))

    def before_loss(self) -> None:
        """A shift's report lacks the rounds that are lost, so the tray is counted while it can still be checked."""
        if self._pay_out:
            self._pay_out.count_the_tray()

    def after_loss(self) -> None:
        if self._pay_out:
            self._pay_out.open_shift()

    def after_void(self) -> None:
        script = self._script
        self._shoe.start_afresh()
        if script.has("wheel"):
            script.do("wait 1")
            if script.view.task is not Task.BETS:  # the wheel still shows a spin that the journal has lost
                script.expect("alarm misread")
                script.do("void")
                self.count_void()

    @property
    def _books_if_void(self) -> ExpectedTotals:
        return replace(self._totals, void=self._totals.void + 1)

    def _salvage_at_result(self, expected: ExpectedRound, number: int) -> str:
        script = self._script
        if self._pay_out or not self._has_time or script.view.round != number or not script.has("keypad"):
            return ""
        # A floor keeps what a lost round gave to its meters, and the account cannot follow that.
        outcome = self._technician.at_result(may_void=not (self._floor and expected.contributions))
        if outcome:
            script.do(*(f"lift {spot.seat} {spot.bet}" for spot in list(script.sim.rig.stacks)))
            self.after_void()
        return outcome

    def _books(self, totals: ExpectedTotals) -> str:
        figures: dict[str, Any] = asdict(totals) | ({"meters": self._floor.levels} if self._floor else {})
        return f"books {totals_in_words(**figures)}"

    def _check_record(self, played: Played) -> None:
        """If a hit's price came while the round was ending, the journal may hold it with the price or as pending."""
        number, result, expected, _ = played
        is_as_last_seen = self._script.holds(f"recorded {round_in_words(result, expected.rows)}")
        if self._floor:
            self._floor.price(number, expected)
        if not is_as_last_seen:
            self._script.expect(f"recorded {round_in_words(result, expected.rows)}")
        if self._floor:
            self._floor.add(played)
            self._floor.check()

    def finish(self) -> None:
        self._technician.salvage()
        if self._floor:
            self._floor.finish()
            self.check_books()
        if self._pay_out:
            self._pay_out.count_the_tray()

    def _deal(self, dealer: RoundDealer, expected: ExpectedRound, number: int) -> dict[str, Any] | None:
        try:
            result = GAMES[self._script.keys["game"]](dealer, expected)
        except VoidedError:
            return None
        dealer.finish()
        if self._has_time or self._script.view.round == number:
            self._check_result(expected, result)
        if self._is_calm:
            self._script.expect("alarm none")
        return result

    @property
    def _is_calm(self) -> bool:
        """An alarm may come a round after its cause."""
        return self._mishaps_at_the_table == self._mishaps_before[0]

    @property
    def _mishaps_at_the_table(self) -> int:
        """Those of the floor excuse no alarm."""
        return sum(count for name, count in self._script.mishaps.items() if not name.startswith("floor:"))

    def _pay(self, expected: ExpectedRound, result: dict[str, Any], number: int) -> bool:
        """Returns whether the result stands."""
        script = self._script
        if not self._has_time or script.view.round != number:
            return True
        mishaps = script.mishaps.total()
        self._shoe.overdraw()
        self._faults.inject(can_confirm=True, rate=2 * RATE)
        self._faults.mend()
        if script.mishaps.total() != mishaps or expected.unpriced:
            self._check_result(expected, result)
        self._check_lights(expected)
        self._shoe.check_hidden()
        is_voided = script.happens("void after the result", RATE / 2, "keypad", "key_switch")
        if is_voided and self._pay_out and script.chance.random() < 0.7:
            script.do("settle")
        return not is_voided

    def _check_result(self, expected: ExpectedRound, result: dict[str, Any]) -> None:
        script = self._script
        if self._floor and self._floor.price(script.view.round, expected):
            script.note("floor: hit priced in its round")
        script.expect("task pay" + "".join(f", {name} lost" for name in script.view.lost))
        places = [(row.seat, row.bet) for row in expected.rows]
        for row in expected.rows:
            if row.net is not None and places.count((row.seat, row.bet)) == 1:
                script.expect(f"net {row.seat} {row.bet} {with_cents(row.net)}")
        script.expect(f"shown {round_in_words(result, expected.rows)}")

    def _check_lights(self, expected: ExpectedRound) -> None:
        """A spot's light goes out once it is taken or paid, even if a late bet still lies there to be returned."""
        script = self._script
        lines = [line for line in script.table_view.payments.lines if line.act != "return"]
        for row in expected.rows:
            spot = Spot(row.seat, row.bet)
            is_out = self._pay_out and all(line.state == "done" for line in lines if line.spot == spot)
            if row.net and script.sim.rig.led(spot) is not None and not is_out and spot not in expected.unpriced:
                script.expect(f"light {row.seat} {row.bet} {'win' if row.net > 0 else 'lose'}")

    def _next(self, expected: ExpectedRound, players: Players, number: int) -> None:
        script = self._script
        if self._pay_out and script.view.round == number:
            self._pay_out.take_and_pay(expected, players)
            self._pay_out.end_round(number)
            if self._is_calm:
                script.expect("last-alarms none")
        elif self._faults.with_power_cut("next", 0.4, 4 * RATE, when=self._has_time) and script.view.task is Task.PAY:
            script.do("next")

    def _sign_off(self) -> None:
        script = self._script
        while self._totals.unsigned and script.has("keypad", "key_switch") and script.chance.random() < 0.7:
            script.do("sign-off")
            self._totals.unsigned -= 1
            self._technician.remember(self._books_if_void)
