"""The history of a table's jackpot hits."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware_app.records.events import Corrected
from firmware_app.records.outcomes import Award, LateAward, Settlement, SignedOff
from firmware_app.records.redaction import PublicRecord
from firmware_app.region.local_time import clock_time
from firmware_app.region.notation import Notation
from firmware_app.reports.describe import describe_award


class Hit(NamedTuple):
    award: Award
    at: int  # milliseconds since 1970
    signed_off_at: int | None = None
    voided: bool = False
    corrected: bool = False


def describe_hit(hit: Hit, money: Notation) -> str:
    fates = [f"signed off {clock_time(hit.signed_off_at, money.region)}"] if hit.signed_off_at else []
    if hit.voided:
        fates.append("voided")
    if hit.corrected:
        fates.append("corrected")
    fate = ", ".join(fates) or "NOT SIGNED OFF"
    return f"{clock_time(hit.at, money.region)} round {hit.award.round}: {describe_award(hit.award, money)}; {fate}"


def jackpot_hits(records: Iterable[PublicRecord]) -> list[Hit]:
    hits: dict[Award, Hit] = {}
    latest: tuple[Award, ...] = ()
    for record in records:
        entry = record.entry
        if isinstance(entry, SignedOff) and entry.award in hits:
            hits[entry.award] = hits[entry.award]._replace(signed_off_at=record.at)
        elif isinstance(entry, LateAward):
            hits[entry.award] = Hit(entry.award, record.at)
        elif isinstance(entry, Corrected) and entry.by_cage and not record.refused:
            for award in [each for each in hits if (each.round, each.seat) == (entry.round, entry.spot.seat)]:
                hits[award] = hits[award]._replace(corrected=True)
        elif isinstance(entry, Settlement):
            for award in latest:
                if award.round == entry.round and award not in entry.awards:
                    hits[award] = hits[award]._replace(voided=True)
            hits |= {award: Hit(award, record.at) for award in entry.awards if award not in hits}
            latest = entry.awards
    return list(hits.values())
