"""A settled round, dealt again through the soak's account of its game, which shares no code with the core."""

from collections import deque
from fractions import Fraction
from random import Random

from hal_sim.soak.account import GAMES
from hal_sim.soak.account.expected_round import Row
from tests.proof.core.run import check


def rows_of(bets):
    return [Row(bet.seat, bet.bet, bet.stake, bet.net, bet.multiple) for bet in bets]


def recount(round_, settlement, expected):
    """Enters in `expected` what the settlement's stakes win on the round's cards. Returns the result."""
    is_blackjack = settlement.game == "blackjack"
    insured = [bet for bet in settlement.bets if bet.bet.endswith("insurance")]
    expected.stakes = {(bet.seat, bet.bet): bet.stake for bet in settlement.bets if bet not in insured}
    expected.insurance = [(bet.seat, bet.bet, bet.stake) for bet in insured if is_blackjack]
    felt = _Felt(round_, settlement)
    result = GAMES[settlement.game](felt, expected)
    check("money", not felt.cards, "the rules do not deal these cards", felt.cards, settlement)
    # Baccarat's odds go by the moment of the offer, so here only the arithmetic and the loser are checked.
    for bet in () if is_blackjack else insured:
        check("money", bet.net <= 0 or not bet.bet.startswith(result["winner"]), "a winner's insurance pays", bet)
        expected.pay(bet.seat, bet.bet, Fraction(bet.multiple), bet.stake)
    return result


class _Felt(Random):
    """The account's `TableActions`. It is the account's `chance` too, so that the players decide as they did."""

    def __init__(self, round_, settlement):
        super().__init__(0)
        self.chance = self
        self._dice = round_.cards.deal.dice
        self._result = settlement.result
        self._steps = deque(step for step in round_.cards.steps if step.move or step.place)
        self.cards = {step.place: step.card for step in self._steps if step.place}

    def choice(self, options):
        if "stand" not in options:
            return options[0]
        # A missed card that is keyed in may leave a later decision one that the rules no longer allow.
        while self._steps and self._steps[0].move and self._steps[0].move not in options:
            self._steps.popleft()
        return (self._steps and self._steps[0].move) or "hit"

    def draw(self, place, *, face_down=False, wish=""):
        check("money", self.cards.get(place), f"the rules deal {place}, which the table lacks", self._result)
        while self._steps.popleft().move:
            pass
        return self.cards.pop(place)

    def decide(self, move):
        self._steps.popleft()

    def turn(self, hand, cards):
        pass

    def offer(self, odds):
        return False

    def roll(self):
        return self._dice

    def spin(self):
        return self._result["number"]
