"""A linked table's floor: the troubles of its link, the other tables, and the check of what it has counted."""

from typing import Any, NamedTuple

from firmware_app.games.money import briefly
from hal_sim.script.floor_steps import moves_in_words
from hal_sim.script.readings import round_in_words
from hal_sim.simulated_floor import SimulatedFloor
from hal_sim.soak.account.expected_round import ExpectedRound
from hal_sim.soak.transcript import RATE, Transcript

RECOVERY = 0.3  # the chance, before each round, that the link's trouble ends
DOWN = "unplug floor"
SILENT = "floor loses"
TROUBLES = {
    "floor: link down": [DOWN],
    "floor: answers lost": [SILENT],
    "floor: answers repeated": ["floor repeats"],
    "floor: answers late": [f"floor delays {seconds}" for seconds in (0.1, 0.7, 3, 7.9, 9, 30)],
    "floor: power cut before its commit": ["floor dies-before-commit"],
    "floor: power cut after its commit": ["floor dies-after-commit"],
}


class Played(NamedTuple):
    """A round that has ended."""

    number: int
    result: dict[str, Any] | None
    expected: ExpectedRound
    secrets: list[str]


class FloorLink:
    """The account does not work out what a shared meter pays. It takes the price that the simulated floor gave."""

    def __init__(self, script: Transcript, floor: SimulatedFloor) -> None:
        self._script = script
        self._floor = floor
        self._trouble = ""  # the line that began it
        self._played: list[Played] = []
        self._checked = 0  # how many of those
        self.awaits_salvage = False  # a link may stop at a damaged record

    @property
    def is_well(self) -> bool:
        """Whether the table must by now have told the floor everything, and had its answer."""
        return self._trouble in ("", "floor repeats") and not self.awaits_salvage

    @property
    def is_silent(self) -> bool:
        return self._trouble in (DOWN, SILENT)

    @property
    def levels(self) -> dict[str, int]:
        """What the meters must show. While the link has trouble they are an estimate, which is not checked."""
        return self._floor.levels if self.is_well else self._script.view.meters

    @property
    def hits_priced(self) -> int:
        return sum(map(len, self._floor.prices.values()))

    def before_round(self) -> None:
        if self._script.chance.random() < RECOVERY:
            self.mend()
        self.disturb(4 * RATE)

    def disturb(self, rate: float) -> None:
        """At any moment. A trouble lasts until it is mended, which may be many rounds later."""
        script, chance, meters = self._script, self._script.chance, [*self._floor.levels]
        if script.happens("floor: another table feeds a meter", 4 * rate, when=bool(meters)):
            script.do(f"floor feeds {chance.choice(meters)} {briefly(chance.randint(1, 50_000))}")
        elif script.happens("floor: another table hits a meter", rate, when=bool(meters)):
            script.do(f"floor hits {chance.choice(meters)}")
        elif self._trouble:
            if chance.random() < 0.03:
                self.mend()
        elif script.happens(mishap := chance.choice([*TROUBLES]), rate):
            self._trouble = chance.choice(TROUBLES[mishap])
            script.do(self._trouble)

    def mend(self) -> None:
        if self._trouble:
            self._script.do("plug floor" if self._trouble == DOWN else "floor ok")
            self._trouble = ""

    def price(self, number: int, expected: ExpectedRound) -> bool:
        """Give a round's hits their prices, if the table has had them or must have. Returns whether it did."""
        is_pending = any(moves.round == number for moves in self._script.view.pending_hits)
        prices = [cents for moves in self._floor.moves[number] for cents in self._floor.prices[moves.serial]]
        # With too few prices or too many, the hits stay unpriced, and the floor's round shows what is wrong.
        if expected.unpriced and len(prices) == len(expected.unpriced) and (self.is_well or not is_pending):
            expected.take_prices(tuple(prices))
            return True
        return False

    def add(self, played: Played) -> None:
        self._played.append(played)

    def check(self) -> None:
        """Take in the prices of late hits. Once the link is well, check each round that the floor has got since."""
        unchecked = self._played[self._checked :]
        for number, _, expected, _ in unchecked:
            if self.price(number, expected):
                self._script.note("floor: hit priced after its round")
        if not self.is_well:
            return
        for number, result, expected, secrets in unchecked:
            words = round_in_words(result, expected.rows) + moves_in_words(expected.contributions, expected.hits)
            self._script.expect(f"floor round {number} {words}")
            if secrets:
                self._script.expect(f"floor untold {number} {' '.join(secrets)}")
        self._script.expect(f"floor counted {sum(each.result is not None for each in self._played)} settled")
        self._checked = len(self._played)

    def finish(self) -> None:
        """Every round is checked again, since nothing that was sent later may have changed it."""
        self.mend()
        self._checked = 0
        self.check()
