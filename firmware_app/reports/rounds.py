"""What became of finished rounds."""

from collections import Counter
from collections.abc import Iterable, Iterator

from firmware_app.games import game_class
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.records.events import Corrected
from firmware_app.records.outcomes import LateAward, RoundEnded, Settlement
from firmware_app.records.redaction import PublicRecord, finished_only


def net_now(recalled: list[PublicRecord], spot: Spot) -> Cents | None:
    """A bet's net in a recalled round, after its corrections. None if no such bet was settled."""
    net, number = None, recalled[0].round
    for record in recalled:
        entry = record.entry
        if isinstance(entry, Settlement):
            nets = [bet.net or 0 for bet in entry.bets if bet.spot == spot and entry.result is not None]
            net = sum(nets) if nets else None
        elif isinstance(entry, Corrected) and (entry.round, entry.spot) == (number, spot) and not record.refused:
            net = entry.now
        elif isinstance(entry, LateAward) and (entry.award.round, entry.award.seat, entry.bet) == (number, *spot):
            net = (net or 0) + entry.award.cents
    return net


def with_final_settlements(records: Iterable[PublicRecord]) -> Iterator[PublicRecord]:
    """Finished rounds, without the settlements that a void or a later one replaced."""
    last = None
    for record in finished_only(records):
        if isinstance(record.entry, Settlement):
            last = record
            continue
        if isinstance(record.entry, RoundEnded) and last:
            yield last
            last = None
        yield record


def wheel_numbers(records: Iterable[PublicRecord]) -> Counter[int]:
    settled = (each.entry for each in with_final_settlements(records) if isinstance(each.entry, Settlement))
    return Counter(
        each.result["number"] for each in settled if each.result and "wheel" in game_class(each.game).equipment
    )
