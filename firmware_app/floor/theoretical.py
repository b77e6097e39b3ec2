"""What the house wins on average from a round's stakes.

Working out a game's edges takes seconds, so a linked table stores those of its rules for its next start.
"""

import hashlib
import logging
import threading
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware_app.files import replace_file
from firmware_app.records.outcomes import SettledBet
from firmware_app.records.rules import Rules
from firmware_app.release import release_name
from firmware_app.reports.edges import edges_under

log = logging.getLogger(__name__)

FILE_NAME = "floor.edges"

_WORKING_OUT = threading.Lock()  # so that a round waits for `prepare_edges`, and does not repeat its work


class BetEdges(Struct, frozen=True):
    by_bet: dict[str, float]
    by_machine: dict[str, float]  # each of a cabinet's machines has its own

    def theoretical(self, bets: Iterable[SettledBet], machine: str = "") -> Decimal:
        """In cents."""
        total = Decimal(0)
        for bet in bets:
            total += (bet.stake or 0) * Decimal(self.by_machine.get(machine, self.by_bet.get(bet.bet, 0.0)))
        return total


def prepare_edges(rules: Rules, state: Path) -> None:
    """A linked table runs this on a worker as it starts. Otherwise its first round would wait."""
    encoded_rules = msgspec.json.encode(rules)
    if _stored(encoded_rules, state) is None:
        encoded = msgspec.json.encode(edges_of(rules, state))
        try:
            replace_file(state / FILE_NAME, _checksum(encoded_rules, encoded) + b"\n" + encoded)
        except OSError as error:
            log.warning("The house edges cannot be stored, so the next start works them out again: %s", error)


def edges_of(rules: Rules, state: Path) -> BetEdges:
    with _WORKING_OUT:
        return _read_or_work_out(msgspec.json.encode(rules), state)


@lru_cache(maxsize=4)
def _read_or_work_out(encoded_rules: bytes, state: Path) -> BetEdges:
    if stored := _stored(encoded_rules, state):
        return stored
    edges = edges_under(msgspec.json.decode(encoded_rules, type=Rules))
    by_machine = {machine: edges.of("", machine) for machine in edges.sheet.machines}
    return BetEdges({bet: edges.of(bet) for bet in edges.game.bets}, by_machine)


def _stored(encoded_rules: bytes, state: Path) -> BetEdges | None:
    """None if the file is missing, damaged, or of other rules or another release."""
    try:
        checksum, _, encoded = (state / FILE_NAME).read_bytes().partition(b"\n")
    except OSError:
        return None
    return msgspec.json.decode(encoded, type=BetEdges) if checksum == _checksum(encoded_rules, encoded) else None


def _checksum(encoded_rules: bytes, encoded_edges: bytes) -> bytes:
    return hashlib.sha256(release_name().encode() + encoded_rules + encoded_edges).hexdigest().encode()
