"""Game after game at a slot cabinet, each checked against the soak's own calculation."""

from copy import deepcopy

from firmware_app.games.money import briefly
from hal_sim.script.readings import round_in_words
from hal_sim.soak.account import slot
from hal_sim.soak.account.expected_round import ExpectedRound, ExpectedTotals, Row, in_cents
from hal_sim.soak.account.slot import ExpectedMoney
from hal_sim.soak.cabinet_staff import Attendant, Cashier
from hal_sim.soak.faults import Faults
from hal_sim.soak.floor_link import Played
from hal_sim.soak.technician import Technician
from hal_sim.soak.transcript import RATE, Transcript

MOST_OF_ANY_KIND = 3  # for one game. Bills follow, since in a harsh soak most tickets are worthless
MOST_NOTES = 12  # for one game, before the player settles for the least bet
MOST_TRIES = 1200  # a cabinet that needs more takes no money, which the game's check then shows


class CabinetRounds:
    """Plays a cabinet's games, one for each call of `play_round`."""

    def __init__(self, script: Transcript) -> None:
        self._script = script
        self._keys = keys = script.keys
        self._money = ExpectedMoney()
        faults = Faults(script)
        self._floor = faults.floor
        self._attendant = Attendant(script, faults, self._money)
        self._cashier = Cashier(script, self._attendant, self._money, self._floor)
        self._technician = Technician(script, self, self._floor)
        self._line_bets = sorted(map(in_cents, keys["slot"]["line_bets"]))
        self._spin_seconds = keys["cabinet"]["spin_seconds"]
        self._machine, self._lines, self._line_bet = keys["slot"]["games"][0].lower(), 1, self._line_bets[0]
        self._on_auto = False

    def play_round(self) -> bool:
        """Returns whether it was settled, which a cabinet's always is."""
        script, money = self._script, self._money
        if self._floor:
            self._floor.before_round()
        if not self._on_auto:
            self._technician.between_rounds()
            self._technician.begin_round(self.copy_books())
        number = script.view.round
        button = "auto-play" if self._on_auto else self._get_ready()
        lines, line_bet = self._bet(button)
        stake = lines * line_bet
        (paid, *free), pay = slot.play(self._keys["machines"][self._machine], lines, script.chance)
        script.do(*(f"stops {' '.join(map(str, spin['stops']))}" for spin in (paid, *free)))
        money.play(stake, pay * line_bet, in_cents(self._keys["cabinet"]["hand_pay_over"]))
        if button == "auto-play":
            self._auto_play(stake)
        else:
            self._play(button, number)
        result = {"machine": self._machine, "lines": lines, **paid, "free_spins": free, "pay": pay}
        script.expect(f"round {number + 1}")
        expected = ExpectedRound(self._keys, [], ExpectedTotals())
        expected.rows.append(Row(1, "spin", stake, pay * line_bet - stake, ""))
        script.expect(f"recorded {round_in_words(result, expected.rows)}")
        if self._floor:
            self._floor.add(Played(number, result, expected, []))
            self._floor.check()
        self._attendant.check_money()
        self._attendant.pay_by_hand()
        script.expect("task bets")
        return True

    def finish(self) -> None:
        if self._on_auto:
            self._script.do("button auto-play")
        self._technician.salvage()
        if self._floor:
            self._floor.finish()
            self._attendant.check_money()

    # The technician's `Books`.

    def copy_books(self) -> ExpectedMoney:
        return deepcopy(self._money)

    def go_back(self, possible: list[ExpectedMoney]) -> None:
        (earlier,) = possible
        self._money.go_back(earlier, forgets_tickets=self._floor is None)

    def count_void(self) -> None:
        """No stake was in it."""

    def check_books(self) -> None:
        self._attendant.check_money()

    def before_loss(self) -> None:
        """A cabinet has no shift to close."""

    def after_loss(self) -> None:
        """The choice of game and bet may have gone back too."""
        self._choose(self._machine, self._lines, self._line_bet)

    def after_void(self) -> None:
        """There is no shoe to shuffle."""

    def _get_ready(self) -> str:
        """Returns the button that will start the game."""
        script, chance = self._script, self._script.chance
        self._attendant.between_acts()
        if self._money.credit and chance.random() < 0.15:
            self._cashier.cash_out()
        if chance.random() < 0.1:
            self._cashier.put_in()
        if chance.random() < 0.15:
            machine = chance.choice(self._keys["slot"]["games"]).lower()
            lines = chance.randint(1, len(self._keys["machines"][machine]["lines"]))
            self._choose(machine, lines, chance.choice(self._line_bets))
        button = chance.choice(["spin"] * 6 + ["handle", "max-bet", "auto-play"])
        for notes in range(MOST_TRIES):
            lines, line_bet = self._bet(button)
            if self._money.credit >= lines * line_bet:
                break
            if notes == MOST_NOTES:
                button = "spin"
                self._choose(self._machine, 1, self._line_bets[0])
            elif script.happens("spin without the credit", 10 * RATE):
                script.do(button)
            elif notes < MOST_OF_ANY_KIND:
                self._cashier.put_in()
            else:
                self._cashier.put_in_a_bill()
        return button

    def _choose(self, machine: str, lines: int, line_bet: int) -> None:
        self._machine, self._lines, self._line_bet = machine, lines, line_bet
        self._script.do(f"game {machine}", f"lines {lines}", f"line-bet {briefly(line_bet)}")

    def _bet(self, button: str) -> tuple[int, int]:
        if button == "max-bet":
            return len(self._keys["machines"][self._machine]["lines"]), self._line_bets[-1]
        return self._lines, self._line_bet

    def _play(self, button: str, number: int) -> None:
        script, chance = self._script, self._script.chance
        device, milliseconds = chance.choice(["validator", "printer"]), int(self._spin_seconds * 1000) + 200
        if self._attendant.with_mishaps(f"button {button}", "game", device, milliseconds, 2 * RATE):
            if script.view.round == number and not script.cabinet.in_play:  # the press was lost
                script.do(f"button {button}")
        elif script.happens("button pressed in mid-game", 4 * RATE, when=self._spin_seconds > 0.3):
            script.do(f"button {chance.choice(['spin', 'max-bet', 'lines', 'line-bet', 'game', 'cash-out'])}")
        elif script.happens("door opened in mid-game", RATE, "door"):
            script.do("door open", "wait 3", "door shut")
        script.do("next")

    def _auto_play(self, stake: int) -> None:
        """It must stop by itself for a hand pay, or when the credit is too low."""
        script, money = self._script, self._money
        script.do("wait 0.81" if self._on_auto else "button auto-play")
        self._on_auto = money.credit >= stake and not money.hand_pays
        if self._on_auto and script.chance.random() < 0.4:
            script.do("button auto-play")
            self._on_auto = False
        script.do("next")
