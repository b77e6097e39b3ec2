"""Finished rounds as rows, for a spreadsheet or a program. Amounts are always plain, and times UTC."""

import csv
import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TextIO

from firmware_app.games.money import Cents, with_cents
from firmware_app.records.events import Corrected
from firmware_app.records.outcomes import LateAward, Settlement
from firmware_app.records.redaction import PublicRecord
from firmware_app.records.region import NO_REGION
from firmware_app.region.local_time import clock_time
from firmware_app.reports.describe import in_words
from firmware_app.reports.players import Rating

Row = tuple[str | int | Decimal | None, ...]

BET_COLUMNS = ("time", "round", "game", "status", "seat", "bet", "stake", "net", "user", "reason")
EVENT_COLUMNS = ("seq", "time", "round", "kind", "user", "text", "fields")
PLAYER_COLUMNS = ("player", "rounds", "handle", "average_bet", "win", "theoretical")


def bet_rows(records: Iterable[PublicRecord]) -> Iterator[Row]:
    """A correction is two rows, one that reverses the old net and one with the new, so that nets always sum."""
    for each in records:
        entry, time = each.entry, clock_time(each.at, NO_REGION)
        if isinstance(entry, Settlement):
            for bet in entry.bets:
                amounts = _amount(bet.stake), _amount(bet.net)
                yield time, entry.round, entry.game, entry.status, bet.seat, bet.bet, *amounts, "", entry.void_reason
        elif isinstance(entry, LateAward):
            award = entry.award
            yield time, award.round, "", "award", award.seat, entry.bet, None, _amount(award.cents), "", ""
        elif isinstance(entry, Corrected) and not each.refused:
            for status, net in (("reversal", -entry.was), ("correction", entry.now)):
                yield time, entry.round, "", status, *entry.spot, None, _amount(net), entry.user, entry.reason


def event_rows(records: Iterable[PublicRecord]) -> Iterator[Row]:
    for each in records:
        text = "; ".join(line.strip() for line in in_words(each))
        time = clock_time(each.at, NO_REGION)
        yield each.public_seq, time, each.round, each.kind, each.user, text, json.dumps(each.fields)


def player_rows(ratings: dict[str, Rating]) -> Iterator[Row]:
    for player, rating in ratings.items():
        yield player, rating.rounds, *map(_amount, rating.amounts.values())


def write_csv(columns: tuple[str, ...], rows: Iterable[Row], out: TextIO) -> None:
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows(map(_not_a_formula, row) for row in rows)


def write_json_lines(columns: tuple[str, ...], rows: Iterable[Row], out: TextIO) -> None:
    for row in rows:
        line = dict(zip(columns, row, strict=True))
        nested = {"fields": json.loads(str(line["fields"]))} if "fields" in line else {}
        out.write(json.dumps(line | nested, default=str) + "\n")


def _amount(cents: Cents | None) -> Decimal | None:
    return None if cents is None else Decimal(with_cents(cents))


def _not_a_formula(cell: str | int | Decimal | None) -> str | int | Decimal | None:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell
