"""A slot's games, worked out from the strips, the lines and the pay table, and the cabinet's money."""

from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any

from hal_sim.soak.account.expected_round import Keys

METERS = ("bills-in", "tickets-in", "coin-in", "coin-out", "tickets-out", "hand-pays")


def play(design: Keys, lines: int, chance: Random) -> tuple[list[dict[str, Any]], int]:
    """Each spin's stops and window, and what they pay together in line bets."""
    spins: list[dict[str, Any]] = []
    pay, due = 0, 1
    while len(spins) < due:
        is_free, stops = bool(spins), _stops(design, chance)
        window = [
            [strip[(stop + row) % len(strip)] for row in range(design["rows"])]
            for strip, stop in zip(design["strips"], stops, strict=True)
        ]
        scatters = sum(symbol == design["scatter"] for reel in window for symbol in reel)
        won = lines * _for_count(design["scatter_pays"], scatters)
        for line in design["lines"][:lines]:
            won += _line(design, [reel[row - 1] for reel, row in zip(window, line, strict=True)])
        pay += won * (design["multiplier"] if is_free else 1)
        if design["retrigger"] or not is_free:
            due += _for_count(design["free_spins"], scatters)
        spins.append({"stops": stops, "window": window})
    return spins, pay


def _stops(design: Keys, chance: Random) -> list[int]:
    """Left to chance, a full line of one symbol would hardly ever come."""
    wish = chance.choice(sorted(design["pays"])) if chance.random() < 0.03 else None
    return [
        (strip.index(wish) - row + 1) % len(strip) if wish in strip else chance.randrange(len(strip))
        for strip, row in zip(design["strips"], design["lines"][0], strict=True)
    ]


def _line(design: Keys, symbols: list[str]) -> int:
    """Every paying symbol is tried, and the best is paid."""
    alike = {name: {name} if name in design["wild_except"] else {name, design["wild"]} for name in design["pays"]}
    runs = {name: [*takewhile(alike[name].__contains__, symbols)] for name in alike}
    return max(_for_count(design["pays"][name], len(run)) for name, run in runs.items())


def _for_count(awards: list[int] | None, count: int) -> int:
    return awards[count - 1] if awards and count else 0


@dataclass
class ExpectedMoney:
    """What a cabinet's money should be, by what was put in, played and taken out."""

    credit: int = 0
    meters: dict[str, int] = field(default_factory=lambda: dict.fromkeys(METERS, 0))
    hand_pays: list[int] = field(default_factory=list)  # that wait for an attendant
    unpaid: dict[str, int] = field(default_factory=dict)  # the tickets that are worth money, and what each is worth
    # How far the paper and the stacker must differ from the books: for tickets that were paid by hand instead, and
    # for what a damaged journal has lost.
    imbalance: int = 0

    def take_in(self, cents: int, ticket: str = "") -> None:
        self.meters["tickets-in" if ticket else "bills-in"] += cents
        self.credit += cents
        self.unpaid.pop(ticket, None)

    def play(self, stake: int, won: int, hand_pay_over: int) -> None:
        self.meters["coin-in"] += stake
        self.meters["coin-out"] += won
        self.credit -= stake
        if won > hand_pay_over:
            self.hand_pays.append(won)
        else:
            self.credit += won

    def issue(self, ticket: str, cents: int) -> None:
        self.meters["tickets-out"] += cents
        self.unpaid[ticket] = cents

    def go_back(self, earlier: "ExpectedMoney", *, forgets_tickets: bool) -> None:
        """The books lose all that came after `earlier`, though its notes are in the stacker and its tickets are out."""
        lost = {name: self.meters[name] - earlier.meters[name] for name in METERS}
        self.imbalance += lost["bills-in"] + lost["tickets-in"] - lost["tickets-out"]
        self.credit, self.meters = earlier.credit, dict(earlier.meters)
        if forgets_tickets:
            self.unpaid = dict(earlier.unpaid)

    def pay_by_hand(self) -> None:
        self.meters["hand-pays"] += self.hand_pays.pop(0)
