"""What `croupier check` finds in a table file whose keys are valid."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, gcd, lcm
from pathlib import Path

from drivers.max7219 import MOST_RELIABLE_MODULES
from firmware_app.config import wiring
from firmware_app.config.chip_register import ChipRegister, RegisterError, load_register
from firmware_app.config.table_file import TableFile
from firmware_app.games.money import Cents, briefly, cents
from firmware_app.games.odds import OddsSheet, odds_sheet

FULL_STACK = 5  # chips, on half the spots of a full table
MOST_LOADS = 32


@dataclass
class Inspection:
    """The lines that `croupier check` prints. Any failure fails the check."""

    facts: list[str]
    warnings: list[str]
    failures: list[str]


def inspect_table(
    table_file: TableFile, state: Path | None, sheet: OddsSheet | None = None, *, with_odds: bool = True
) -> Inspection:
    setup = table_file.setup
    summary = f"{setup.table.id}: {setup.game}, {setup.table.seats} seats, {len(table_file.bets)} bets"
    inspection = Inspection([summary], list(wiring.warnings(table_file)), wiring.conflicts(table_file))
    _inspect_display(table_file, inspection)
    _inspect_readers(table_file, inspection)
    if not with_odds:
        return inspection
    sheet = sheet or odds_sheet(table_file.game, table_file.bets, setup.shoe.decks, lambda done, total: None)
    _inspect_odds(table_file, sheet, inspection)
    path = (state or Path()) / setup.chip_register.file
    register: ChipRegister = {}
    if table_file.readers and (state or path.is_absolute()):
        try:
            register, warnings = load_register(path, table_file.region)
            inspection.warnings += [f"chip_register: {warning}" for warning in warnings]
            _inspect_chips(register, table_file, inspection)
        except RegisterError as error:
            inspection.failures.append(f"chip_register.file: {error}")
    if setup.payments.check != "off":
        smallest = gcd(*(chip.cents for chip in register.values())) or cents(setup.payouts.smallest_chip)
        _inspect_payments(table_file, sheet, smallest, inspection)
    return inspection


def _inspect_chips(register: ChipRegister, table_file: TableFile, inspection: Inspection) -> None:
    inspection.facts.append(f"chip_register: {len(register)} chips")
    colours = table_file.game.colours
    if colours and (strays := [uid for uid, chip in register.items() if chip.colour not in colours]):
        inspection.warnings.append(
            f"chip_register: {len(strays)} chips, such as {strays[0]}, have no seat's colour and will have no value. "
            f"In a column headed colour, give each one of: {', '.join(colours)}."
        )


def _inspect_display(table_file: TableFile, inspection: Inspection) -> None:
    modules = table_file.setup.display.modules
    if modules > MOST_RELIABLE_MODULES:
        inspection.warnings.append(
            f"display: its chain has {modules} modules, and one of over {MOST_RELIABLE_MODULES} is unreliable. "
            "Shorten a panel, or set it to 0. If you keep them all and the far ones garble, lower display.clock_khz."
        )


def _inspect_readers(table_file: TableFile, inspection: Inspection) -> None:
    grace = table_file.setup.table.close_grace
    for name, antennas in table_file.antennas.items():
        bus, readers = table_file.setup.readers[name], len({antenna.reader for antenna in antennas.values()})
        stacks = ceil(len(antennas) / 2)
        # An empty spot is read as well, unless a presence sensor shows that it is empty.
        empty = min(len(antennas) - stacks, len(antennas.keys() - set(table_file.presence)))
        seconds = stacks * bus.reading_seconds(FULL_STACK) + empty * bus.reading_seconds(0)
        inspection.facts.append(
            f"readers.{name}: {len(antennas)} spots on {readers} {'reader' if readers == 1 else 'readers'}. "
            f"With stacks of {FULL_STACK} on {stacks} of them, the closing sweep takes about {seconds:.1f} s "
            "(computed, not measured)"
        )
        if readers + 1 > MOST_LOADS:
            inspection.warnings.append(
                f"readers.{name}: {readers} readers and the adapter are over the {MOST_LOADS} loads that an RS-485 bus "
                "takes. Use multiplexers, or share its spots between buses."
            )
        if seconds > grace:
            inspection.warnings.append(
                f"readers.{name}: that sweep outlasts table.close_grace, so the dealer would have to confirm late "
                "chips. Raise its baud, or share its spots between buses."
            )


def _inspect_payments(table_file: TableFile, sheet: OddsSheet, chip: Cents, inspection: Inspection) -> None:
    """A payout that no chips can make up would be found wrong, however well it was dealt."""
    setup, rules = table_file.setup, table_file.rules
    step = lcm(chip, 100)  # small chips are for commission, and stakes are whole
    read = {spot.bet for antennas in table_file.antennas.values() for spot in antennas}
    if not read:
        inspection.warnings.append("payments.check: the table has no chip readers, so every payment will be unseen.")
    if setup.payments.check == "stop" and not (setup.console.fitted or (rules.has_keypad and setup.key_switch.fitted)):
        inspection.warnings.append(
            "payments.check: with no key switch or serial console, only `croupier console` can accept a wrong payment."
        )
    checked = {table_file.game.bets[bet].family or bet: bet for bet in rules.limits if bet in read}
    for line, bet in checked.items():
        multiples = [payout for payout in sheet.payouts(line) if isinstance(payout, Fraction)]
        least = ceil(Fraction(rules.limits[bet].least, step)) * step
        nets = ((stake, rules.rounding.net(stake, pays)) for stake in (least, least + step) for pays in multiples)
        between = next(((stake, net) for stake, net in nets if net % chip), None)
        if between and not table_file.game.bets[bet].paid_apart:
            inspection.warnings.append(
                f"payments.check: {briefly(between[0])} on {line} can come to {briefly(abs(between[1]))}, which falls "
                f"between chips of {briefly(chip)}, so a right payment would be found wrong. Set payouts.rounding to "
                "chip-down or chip-up, and payouts.smallest_chip to the smallest that the table has."
            )


def _inspect_odds(table_file: TableFile, sheet: OddsSheet, inspection: Inspection) -> None:
    setup, rules = table_file.setup, table_file.rules
    exempt = {*setup.table.favours_player, *(cell.offer.bet for cell, _ in sheet.insurance)}
    for bet, edge in sheet.edges.items():
        inspection.facts.append(f"{bet}: house edge {edge:.4%}")
        if edge < 0 and bet not in exempt:
            inspection.failures.append(
                f"{bet} favours the player by {-edge:.2%}. Lower what it pays, or say that "
                f'this is meant with favours_player = ["{bet}"] under [table].'
            )
    _inspect_machines(sheet, inspection)
    for bet, limit in rules.limits.items():
        odds = sheet.bets.get(table_file.game.bets[bet].family or bet)
        chances = odds.chances.items() if odds and odds.house_edge >= 0 else ()
        gains = [rules.rounding.net(limit.least, pays) * share for pays, share in chances if isinstance(pays, Fraction)]
        if sum(gains) > 0:
            inspection.warnings.append(
                f"payouts.rounding: rounded up, {briefly(limit.least)} on {bet} favours the player."
            )
    inspection.warnings += [
        f"insurance on {cell.position} favours the player by {float(-odds.house_edge):.2%}."
        for cell, odds in sheet.insurance
        if odds.house_edge < 0
    ]


def _inspect_machines(sheet: OddsSheet, inspection: Inspection) -> None:
    """A machine returns the same for any number of lines, so one figure stands for them all."""
    least, most = sheet.allowed_return
    for name, odds in sheet.machines.items():
        returns = f"machines.{name}: it returns {float(odds.total_return):.4%}"
        inspection.facts.append(returns)
        if odds.total_return < least:
            inspection.failures.append(f"{returns}, under slot.least_return of {float(least):.2%}. Raise its pays.")
        elif odds.total_return > most:
            inspection.failures.append(f"{returns}, over slot.most_return of {float(most):.2%}. Lower its pays.")
