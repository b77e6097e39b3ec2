"""What `croupier check` finds in a table file whose keys are valid."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from drivers.bets.chip_register import RegisterError, load_register
from drivers.bets.reader_bus import sweep_seconds
from firmware_app.config import wiring
from firmware_app.config.table_file import TableFile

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
