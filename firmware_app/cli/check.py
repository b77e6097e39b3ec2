"""What `croupier check` finds in a table file whose keys are valid."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from drivers.bets.chip_register import RegisterError, load_register
from drivers.bets.reader_bus import sweep_seconds
from firmware_app.config import wiring
from firmware_app.config.table_file import TableFile
from firmware_app.games.money import briefly
from firmware_app.games.odds import odds_sheet

SLOW_SWEEP_SECONDS = 2.0


@dataclass
class Inspection:
    facts: list[str]
    warnings: list[str]
    failures: list[str]


def inspect_table(table_file: TableFile, state: Path | None) -> Inspection:
    setup = table_file.setup
    summary = f"{setup.table.id}: {setup.game}, {setup.table.seats} seats, bets {' '.join(table_file.bets)}"
    inspection = Inspection([summary], list(wiring.warnings(table_file)), wiring.conflicts(table_file))
    pins: defaultdict[str, list[int]] = defaultdict(list)
    for pin, user in wiring.pin_users(setup):
        pins[user].append(pin)
    inspection.facts += [f"{user}: GPIO {' '.join(map(str, numbers))}" for user, numbers in pins.items()]
    _inspect_readers(table_file, inspection)
    _inspect_odds(table_file, inspection)
    register = (state or Path()) / setup.chip_register.file
    if table_file.readers and (state or register.is_absolute()):
        try:
            inspection.facts.append(f"chip_register: {len(load_register(register))} chips")
        except RegisterError as error:
            inspection.failures.append(f"chip_register.file: {error}")
    return inspection


def _inspect_readers(table_file: TableFile, inspection: Inspection) -> None:
    for name, wired in table_file.readers.items():
        readers = sum(spot is not None for spot in wired)
        seconds = sweep_seconds(readers, table_file.setup.readers[name].baud)
        inspection.facts.append(f"readers.{name}: a sweep of {readers} readers takes about {seconds:.1f} s")
        if seconds > SLOW_SWEEP_SECONDS:
            inspection.warnings.append(
                f"readers.{name}: chips added just before the close may be read too late. "
                "Raise its baud, or share its spots between two buses."
            )


def _inspect_odds(table_file: TableFile, inspection: Inspection) -> None:
    setup, rules = table_file.setup, table_file.rules
    sheet = odds_sheet(table_file.game, table_file.bets, setup.shoe.decks)
    for bet, odds in sheet.bets.items():
        inspection.facts.append(f"{bet}: house edge {float(odds.house_edge):.4%}")
        if bet in setup.table.favours_player or table_file.game.bets[bet].kind == "insurance":
            continue
        if odds.house_edge < 0:
            inspection.failures.append(
                f"{bet} favours the player by {float(-odds.house_edge):.2%}. Lower what it pays, or say that "
                f'this is meant with favours_player = ["{bet}"] under [table].'
            )
        elif limit := rules.limits.get(bet):
            at_odds = [
                (payout, chance) for payout, chance in odds.chances.items() if isinstance(payout, Fraction)
            ]
            if sum(rules.rounding.net(limit.least, payout) * chance for payout, chance in at_odds) > 0:
                inspection.warnings.append(
                    f"payouts.rounding: rounded up, {briefly(limit.least)} on {bet} favours the player."
                )
    inspection.warnings += [
        f"insurance on {cell.position} favours the player by {float(-odds.house_edge):.2%}."
        for cell, odds in sheet.insurance
        if odds.house_edge < 0
    ]
