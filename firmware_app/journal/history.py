"""Reading a journal back, with its chain checked on the way."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.journal.chain import checked, genesis
from firmware_app.journal.store import read_journal
from firmware_app.journal.telling import Told, finished_only, tell
from firmware_app.table.events import Corrected
from firmware_app.table.outcomes import LateAward, RoundEnded, Settlement

OUTCOMES_BEFORE = 100  # read back this far, to find the event that the first outcome belongs to


def history(state: Path) -> Iterator[Told]:
    """Everything, the round in play included."""
    with read_journal(state) as journal:
        yield from tell(checked(journal.records(), genesis(journal.kind), journal.head))


def latest(state: Path, count: int) -> list[Told]:
    """Of the round in play, even that a secret report came is left out."""
    with read_journal(state) as journal:
        told = list(tell(journal.records(after=journal.head.seq - 2 * count - OUTCOMES_BEFORE)))
    ended = max((each.seq for each in told if isinstance(each.entry, RoundEnded)), default=0)
    return [each for each in told if each.seq < ended or not each.concealed][-count:]


def recall(state: Path, number: int) -> list[Told]:
    """A finished round, and any corrections that were made to it later."""
    with read_journal(state) as journal:
        first = journal.first_of_round(number)
        start = journal.link(max(0, first - OUTCOMES_BEFORE)) or genesis(journal.kind)
        told = []
        for each in tell(checked(journal.records(after=start.seq), start, journal.head)):
            told.append(each)
            if isinstance(each.entry, RoundEnded) and each.entry.round == number:
                records = [journal.records_of_kind(kind, after=each.seq) for kind in ("corrected", "late-award")]
                later = [each for each in tell(sorted(chain(*records))) if _amends(each) == number]
                return [each for each in told if each.round == number] + later
    raise UnusableInputError(
        f"round {number} is not over, or has not been played. A round is over once the next is opened."
    )


def _amends(told: Told) -> int | None:
    entry = told.entry
    return entry.round if isinstance(entry, Corrected) else entry.award.round if isinstance(entry, LateAward) else None


def net_now(told: list[Told], spot: Spot) -> Cents | None:
    """A bet's net in a recalled round, after its corrections. None if no such bet was settled."""
    net = None
    for each in told:
        entry = each.entry
        if isinstance(entry, Settlement):
            nets = [bet.net or 0 for bet in entry.bets if bet.spot == spot and entry.result is not None]
            net = sum(nets) if nets else None
        elif isinstance(entry, Corrected) and entry.spot == spot and _amends(each) == told[0].round:
            net = entry.now
        elif isinstance(entry, LateAward) and (entry.award.seat, entry.bet) == spot and _amends(each) == told[0].round:
            net = (net or 0) + entry.award.cents
    return net


def with_final_settlements(state: Path) -> Iterator[Told]:
    """Finished rounds, without the settlements that a void or a later one replaced."""
    last = None
    for each in finished_only(history(state)):
        if isinstance(each.entry, Settlement):
            last = each
            continue
        if isinstance(each.entry, RoundEnded) and last:
            yield last
            last = None
        yield each


def wheel_numbers(state: Path) -> Counter[int]:
    results = (each.entry.result for each in with_final_settlements(state) if isinstance(each.entry, Settlement))
    return Counter(result["number"] for result in results if result and "number" in result)
