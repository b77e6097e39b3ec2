"""Round after round at a table with a dealer, each checked against the dealer's own account."""

from typing import Any

from firmware_app.games.bets import Spot
from firmware_app.games.money import with_cents
from firmware_app.station.view import Task
from hal_sim.script.readings import result_in_words, round_in_words
from hal_sim.soak.account import GAMES
from hal_sim.soak.account.slip import Books, Slip
from hal_sim.soak.gremlin import RATE, Gremlin
from hal_sim.soak.hand import Hand, VoidedError
from hal_sim.soak.players import Players
from hal_sim.soak.shoe_care import ShoeCare
from hal_sim.soak.transcript import Transcript

LONGEST_MISHAP_SECONDS = 15


class Shift:
    def __init__(self, script: Transcript) -> None:
        table = script.table_file
        self._script = script
        self._gremlin = Gremlin(script)
        self._shoe = ShoeCare(script, self._gremlin)
        self._books = Books()
        self._mishaps_before = (0, 0)  # as the last two rounds began
        reopens_itself = table.rules.shoe_deals or table.rules.has_wheel or not script.has("keypad")
        self._has_time = not reopens_itself or table.rules.pay_interval > LONGEST_MISHAP_SECONDS

    def play_round(self, number: int) -> bool:
        """Returns whether it was settled."""
        script, gremlin = self._script, self._gremlin
        self._mishaps_before = self._mishaps_before[1], script.mishaps.total()
        slip = Slip(script.keys, script.table_file.bets, self._books)
        players = Players(script, gremlin, slip)
        hand = Hand(script, gremlin, self._shoe.pack, players, slip)
        self._sign_off()
        self._shoe.prepare(hand)
        players.bet()
        for device in ("lights", "display"):
            gremlin.pull(device, RATE * script.has(device))
        result = self._deal(hand, slip, number)
        players.free_the_sensor()
        gremlin.plug(*gremlin.unplugged)
        if result is None or not self._pay(slip, result, hand, number):
            result = None
            slip.void()
            script.do("void")
        else:
            slip.enter()
            self._next()
        script.expect(f"round {number + 1}")
        script.expect("task bets")
        script.expect(f"recorded {round_in_words(result, slip.rows)}")
        script.expect(f"books {self._books_in_words()}")
        self._shoe.end_round()
        return result is not None

    def _deal(self, hand: Hand, slip: Slip, number: int) -> dict[str, Any] | None:
        try:
            result = GAMES[self._script.keys["game"]](hand, slip)
        except VoidedError:
            return None
        hand.finish()
        if self._has_time or self._script.view.round == number:
            self._check_result(slip, result)
        if self._script.mishaps.total() == self._mishaps_before[0]:  # an alarm may come a round after its cause
            self._script.expect("alarm none")
        return result

    def _pay(self, slip: Slip, result: dict[str, Any], hand: Hand, number: int) -> bool:
        """Returns whether the result stands."""
        script = self._script
        if not self._has_time or script.view.round != number:
            return True
        mishaps = script.mishaps.total()
        self._shoe.overdraw()
        self._gremlin.strike(may_blind=True, rate=2 * RATE)
        self._gremlin.mend()
        if script.mishaps.total() != mishaps:
            self._check_result(slip, result)
        self._check_lights(slip)
        hand.keep_secrets()
        return not script.befalls("void after the result", RATE / 2, "keypad", "key_switch")

    def _check_result(self, slip: Slip, result: dict[str, Any]) -> None:
        script = self._script
        script.expect("task pay" + "".join(f", {name} lost" for name in script.view.lost))
        places = [(row.seat, row.bet) for row in slip.rows]
        for row in slip.rows:
            if row.net is not None and places.count((row.seat, row.bet)) == 1:
                script.expect(f"net {row.seat} {row.bet} {with_cents(row.net)}")
        script.expect(f"shown {round_in_words(result, slip.rows)}")

    def _check_lights(self, slip: Slip) -> None:
        script = self._script
        for row in slip.rows:
            if row.net and script.sim.rig.led(Spot(row.seat, row.bet)) is not None:
                script.expect(f"light {row.seat} {row.bet} {'win' if row.net > 0 else 'lose'}")

    def _next(self) -> None:
        script = self._script
        if self._gremlin.with_power_cut("next", 0.4, 4 * RATE * self._has_time) and script.view.task is Task.PAY:
            script.do("next")

    def _sign_off(self) -> None:
        script = self._script
        while self._books.unsigned and script.has("keypad", "key_switch") and script.chance.random() < 0.7:
            script.do("sign-off")
            self._books.unsigned -= 1

    def _books_in_words(self) -> str:
        books = self._books
        money = {"handle": books.handle, "win": books.win, **books.meters}
        counts = {"settled": books.settled, "void": books.void, "unsigned": books.unsigned}
        return result_in_words(counts | {name: with_cents(cents) for name, cents in money.items()})
