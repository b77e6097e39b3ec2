"""The history of a table's jackpot hits."""

from pathlib import Path
from typing import NamedTuple

from firmware_app.journal.history import history
from firmware_app.journal.narration import describe_award
from firmware_app.journal.telling import clock_time
from firmware_app.table.outcomes import Award, LateAward, Settlement, SignedOff


class Hit(NamedTuple):
    award: Award
    at: int  # milliseconds since 1970
    signed_off_at: int | None = None
    voided: bool = False


def describe_hit(hit: Hit) -> str:
    fates = [f"signed off {clock_time(hit.signed_off_at)}"] if hit.signed_off_at else []
    fate = ", ".join(fates + ["voided"] * hit.voided) or "NOT SIGNED OFF"
    return f"{clock_time(hit.at)} round {hit.award.round}: {describe_award(hit.award)}; {fate}"


def jackpot_hits(state: Path) -> list[Hit]:
    hits: dict[Award, Hit] = {}
    latest: tuple[Award, ...] = ()
    for told in history(state):
        entry = told.entry
        if isinstance(entry, SignedOff):
            hits[entry.award] = hits[entry.award]._replace(signed_off_at=told.at)
        elif isinstance(entry, LateAward):
            hits[entry.award] = Hit(entry.award, told.at)
        elif isinstance(entry, Settlement):
            for award in latest:
                if award.round == entry.round and award not in entry.awards:
                    hits[award] = hits[award]._replace(voided=True)
            hits |= {award: Hit(award, told.at) for award in entry.awards if award not in hits}
            latest = entry.awards
    return list(hits.values())
