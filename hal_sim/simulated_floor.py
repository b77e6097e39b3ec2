"""A floor in memory, in place of the database. It keeps meters, tickets and rounds by the rules in docs/floor.md.

It takes each item as it comes, and notes a complaint about any that a table should not have sent.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import msgspec

from firmware_app.floor import messages
from firmware_app.floor.messages import START, Answer, Batch, Cursor, Hello, Seed, Status, Verdict
from firmware_app.games.money import Cents

ADDRESS = "simulated"  # as `floor.url` gives it

Trouble = Literal["ok", "loses", "repeats", "delays", "dies-before-commit", "dies-after-commit"]


@dataclass
class Ticket:
    cents: Cents
    state: Literal["open", "held", "redeemed"] = "open"
    claim: int = 0  # that holds it


class SimulatedFloor:
    """The floor as one table meets it. The other tables are only what they do to its meters and tickets."""

    def __init__(self) -> None:
        self.trouble: Trouble = "ok"
        self.delay = 0.0  # of each answer, while the trouble is `delays`
        self.is_dead = False
        self.cursor = START
        self.levels: dict[str, Cents] = {}
        self.rounds: dict[int, messages.Round] = {}
        self.amendments: defaultdict[int, list[messages.Amendment]] = defaultdict(list)  # by round
        self.moves: defaultdict[int, list[messages.Moves]] = defaultdict(list)  # by round, but for those reversed
        self.prices: dict[int, tuple[Cents, ...]] = {}  # of the hits of each serial
        self.tickets: dict[str, Ticket] = {}
        self.told: defaultdict[int, list[str]] = defaultdict(list)  # the JSON of all that it heard, by round
        self.complaints: list[str] = []
        self._journal = ""
        self._seeds: dict[str, Cents] = {}
        self._serial = 0
        self._changes: dict[int, dict[str, Cents]] = {}  # what each serial did to each meter
        self._verdicts: dict[int, Verdict] = {}  # by claim
        self._last_status: Status | None = None

    def join(self, hello: Hello) -> Cursor:
        if self._journal not in ("", hello.journal):
            self.complaints.append("the table joined with another journal")
        self._journal = hello.journal
        return self.cursor

    def report(self, batch: Batch) -> None:
        if batch.after != self.cursor:
            self.complaints.append("a batch did not follow the cursor")
        self._open_meters(batch.status.seeds)
        if batch.status != self._last_status:
            self._last_status = batch.status
            self._note(batch.status.round, batch.status)
        for item in batch.items:
            self._note(getattr(item, "round", batch.status.round), item)
            self._count(item)
        self.cursor = batch.cursor

    def answer(self, status: Status) -> Answer:
        levels = {seed.name: self.levels[seed.name] for seed in status.seeds}
        prices = {serial: self.prices[serial] for serial in status.pending if serial in self.prices}
        return Answer(self._serial, levels, prices, self._verdicts.get(status.claim))

    def add(self, meter: str, cents: Cents) -> None:
        """A meter never stands below its seed."""
        self.levels[meter] = max(self._seeds[meter], self.levels[meter] + cents)

    def cash(self, number: str) -> None:
        """At the cage."""
        if number in self.tickets and self.tickets[number].state == "open":
            self.tickets[number].state = "redeemed"

    def _note(self, round_number: int, message: messages.Item | Status) -> None:
        self.told[round_number].append(msgspec.json.encode(message).decode())

    def _count(self, item: messages.Item) -> None:
        match item:
            case messages.Meters(seeds):
                self._open_meters(seeds)
            case messages.Round():
                if item.round in self.rounds:
                    self.complaints.append(f"round {item.round} came twice")
                self.rounds[item.round] = item
            case messages.Amendment():
                self.amendments[item.round].append(item)
            case messages.Moves():
                self._move_meters(item)
            case messages.Ticket():
                self._move_ticket(item)

    def _open_meters(self, seeds: tuple[Seed, ...]) -> None:
        for seed in seeds:
            self._seeds.setdefault(seed.name, seed.cents)
            self.levels.setdefault(seed.name, seed.cents)

    def _move_meters(self, moves: messages.Moves) -> None:
        if moves.serial in self.prices:
            self.complaints.append(f"the moves of round {moves.round} came twice")
        self._serial = moves.serial
        for meter, cents in self._changes.pop(moves.replaces, {}).items():
            self.add(meter, -cents)
        before, prices = dict(self.levels), []
        for meter, cents in moves.contributions.items():
            self.add(meter, cents)
        for hit in moves.hits:
            prices.append(self.levels[hit.meter] * hit.numerator // hit.denominator)
            self.add(hit.meter, -prices[-1])
        self._changes[moves.serial] = {meter: level - before[meter] for meter, level in self.levels.items()}
        self.prices[moves.serial] = tuple(prices)
        self.moves[moves.round] = [*(each for each in self.moves[moves.round] if each.serial != moves.replaces), moves]

    def _move_ticket(self, move: messages.Ticket) -> None:
        ticket = self.tickets.get(move.number)
        if move.fate == "issued" and ticket is None:
            self.tickets[move.number] = Ticket(move.cents)
        elif move.fate == "asked" and move.claim not in self._verdicts:
            self._verdicts[move.claim] = _hold(ticket, move.claim)
        elif ticket and (ticket.state, ticket.claim) == ("held", move.claim) and move.fate in ("released", "redeemed"):
            ticket.state = "open" if move.fate == "released" else "redeemed"
        elif move.fate != "released":  # a ticket that was refused is released too
            self.complaints.append(f"a ticket was {move.fate} twice, or without the floor's consent")


def _hold(ticket: Ticket | None, claim: int) -> Verdict:
    if ticket is None or ticket.state != "open":
        return Verdict(claim, 0, f"it is {ticket.state if ticket else 'unknown'}")
    ticket.state, ticket.claim = "held", claim
    return Verdict(claim, ticket.cents, "")
