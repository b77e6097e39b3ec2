"""What a cabinet's money should be, by what was put in, played and taken out."""

from dataclasses import dataclass, field

METERS = ("bills-in", "tickets-in", "coin-in", "coin-out", "tickets-out", "hand-pays")


@dataclass
class Till:
    credit: int = 0
    meters: dict[str, int] = field(default_factory=lambda: dict.fromkeys(METERS, 0))
    hand_pays: list[int] = field(default_factory=list)  # that wait for an attendant
    unpaid: set[str] = field(default_factory=set)  # the tickets that are worth money
    void_paper: int = 0  # what is written on tickets that were paid by hand instead

    def take_in(self, cents: int, ticket: str = "") -> None:
        self.meters["tickets-in" if ticket else "bills-in"] += cents
        self.credit += cents
        self.unpaid.discard(ticket)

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
        self.unpaid.add(ticket)

    def pay_by_hand(self) -> None:
        self.meters["hand-pays"] += self.hand_pays.pop(0)
