"""The history of a table's jackpot hits."""

from pathlib import Path
from typing import NamedTuple

from firmware_app.journal.history import history
from firmware_app.table.outcomes import Award, Settlement, SignedOff


class Hit(NamedTuple):
    award: Award
    at: int  # milliseconds since 1970
    signed_off_at: int | None = None
    voided: bool = False


def jackpot_hits(state: Path) -> list[Hit]:
    hits: dict[Award, Hit] = {}
    latest: tuple[Award, ...] = ()
    for record, entry in history(state):
        if isinstance(entry, SignedOff):
            hits[entry.award] = hits[entry.award]._replace(signed_off_at=record.at)
        elif isinstance(entry, Settlement):
            for award in latest:
                if award.round == entry.round and award not in entry.awards:
                    hits[award] = hits[award]._replace(voided=True)
            hits |= {award: Hit(award, record.at) for award in entry.awards if award not in hits}
            latest = entry.awards
    return list(hits.values())
