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
STAND_IN = "/by-id/the-"  # in the name of each port that a default or a preset gives
NUMBERED_AS_PLUGGED_IN = ("/dev/ttyUSB", "/dev/ttyACM", "/dev/input/event")


@dataclass
class Inspection:
    """The lines that `croupier check` prints. Any failure fails the check."""

    facts: list[str]
    warnings: list[str]
    failures: list[str]


def inspect_table(
    table_file: TableFile,
    state: Path | None,
    sheet: OddsSheet | None = None,
    *,
    with_odds: bool = True,
    each_cell: bool = False,
) -> Inspection:
    setup = table_file.setup
    seats, bets = _counted(setup.table.seats, "seat"), _counted(len(table_file.bets), "bet")
    summary = f"{setup.table.id}: {setup.game}, {seats}, {bets}"
    inspection = Inspection([summary], list(wiring.warnings(table_file)), wiring.conflicts(table_file))
    _inspect_ports(table_file, inspection)
    _inspect_display(table_file, inspection)
    _inspect_readers(table_file, inspection)
    if not with_odds:
        return inspection
    sheet = sheet or odds_sheet(table_file.game, table_file.bets, setup.shoe.decks, lambda done, total: None)
    _inspect_odds(table_file, sheet, inspection)
    _inspect_side_bets(table_file, sheet, inspection)
    inspection.warnings += _insurance_warnings(sheet, each_cell)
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


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _inspect_chips(register: ChipRegister, table_file: TableFile, inspection: Inspection) -> None:
    inspection.facts.append(f"chip_register: {len(register)} chips")
    colours = table_file.game.colours.values()
    if colours and (strays := [uid for uid, chip in register.items() if chip.colour not in colours]):
        inspection.warnings.append(
            f"chip_register: {len(strays)} chips, such as {strays[0]}, have no seat's colour and will have no value. "
            f"In a column headed colour, give each one of: {', '.join(colours)}."
        )


def _inspect_ports(table_file: TableFile, inspection: Inspection) -> None:
    devices = table_file.setup.fitted_devices
    ports = {f"{key}.port": device.connection.port for key, device in devices.items() if device.connection}
    if stand_ins := [key for key, port in ports.items() if STAND_IN in port]:  # no warning: the simulator takes them
        inspection.facts.append(
            f"ports: before `croupier run`, replace the stand-in name in {', '.join(stand_ins)}. "
            "`ls -d /dev/*/by-id/*` lists what is plugged in"
        )
    for key, port in ports.items():
        if not port.startswith("/"):
            inspection.warnings.append(f"{key}: {port} is not a device's path. Take one from `ls -d /dev/*/by-id/*`.")
        elif port.startswith(NUMBERED_AS_PLUGGED_IN):
            inspection.warnings.append(
                f"{key}: {port} may be another device after a replug. Take a name from `ls -d /dev/*/by-id/*`."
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
            f"readers.{name}: {len(antennas)} spots on {_counted(readers, 'reader')}. "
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
    can_accept = setup.console.fitted or setup.screen.controls or (setup.keypad.fitted and setup.key_switch.fitted)
    if setup.payments.check == "stop" and not can_accept:
        inspection.warnings.append(
            "payments.check: with no key switch or serial console, only `croupier console` can accept a wrong payment."
        )
    if rules.differential:
        inspection.warnings.append(
            "payments.check: limits.differential shares stakes out to the cent. A supervisor must accept a payment "
            "that then falls between chips."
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


def _insurance_warnings(sheet: OddsSheet, each_cell: bool) -> list[str]:
    gains = [(cell.position, float(-odds.house_edge)) for cell, odds in sheet.insurance if odds.house_edge < 0]
    if each_cell or len(gains) < 2:
        return [f"insurance on {position} favours the player by {gain:.2%}." for position, gain in gains]
    position, gain = max(gains, key=lambda each: each[1])
    return [
        f"insurance favours the player in {len(gains)} of {len(sheet.insurance)} positions, by up to {gain:.2%} "
        f"({position}). `croupier check --all` lists them."
    ]


def _inspect_side_bets(table_file: TableFile, sheet: OddsSheet, inspection: Inspection) -> None:
    labels = {bet: table_file.game.bets[bet].label.upper() for bet in table_file.bets}
    for bet, label in labels.items():
        twins = [other for other in labels if other != bet and labels[other] == label]
        if twins and table_file.game.bets[bet].is_declared:
            inspection.warnings.append(
                f"side_bets.{bet}.label: {twins[0]} is called {label} too, so the dealer cannot tell them apart."
            )
    for bet, rows in sheet.rows_never_reached.items():
        if bet not in table_file.bets:
            inspection.warnings.append(f"side_bets.{bet}: it is not in table.bets, so it is not on offer.")
        inspection.warnings += [
            f"side_bets.{bet}.pays: row {row} can never be reached. No deal from this shoe fits it, or the rows "
            "before it take each one that does. Mend it, move it up or remove it."
            for row in rows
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
